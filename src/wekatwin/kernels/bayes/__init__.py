"""The Bayesian learners. The first four files are NaiveBayes.

naive_bayes  fits, with a normal curve for a numeric column
mixture      a sum of curves in its place, one for each training value (-K)
posterior    predicts from either
normal       the distribution function of the curves
multinomial  NaiveBayesMultinomial
network      BayesNet's tables
structure    BayesNet's choice of parents
"""
