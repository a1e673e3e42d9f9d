"""WEKA's classifiers: their options, how they are built, and the models that result."""
