"""NaiveBayes.

naive_bayes  fits and predicts, with a normal curve for a numeric column
mixture      the same with a sum of curves, one for each training value (-K)
cuts         supervised discretisation, which makes a numeric column nominal (-D)
normal       the distribution function of the curves
"""
