"""WEKA's figures for a set of predictions, and its text for them. Bagging prints some too."""
