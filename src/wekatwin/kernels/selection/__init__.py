"""Attribute selection: how much a column says of the class, or of another column."""
