"""WEKA's ways of drawing from data: folds, noise, and the seed that a printed row gives."""
