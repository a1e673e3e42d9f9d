"""ARFF files: tokens, then a header, then rows; and writing."""
