"""NaiveBayes in its several forms, and BayesNet."""
