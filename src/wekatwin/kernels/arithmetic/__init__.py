"""WEKA's and Java's arithmetic and sorting, to the bit."""
