"""`naive_bayes` fits and predicts; `normal` is the distribution function that it needs."""
