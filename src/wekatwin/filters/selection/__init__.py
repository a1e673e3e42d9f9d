"""Attribute selection: an evaluator gives merits to columns, and a search chooses by them."""
