"""Cross-validation, its scores, and the differences between two runs."""
