"""The estimators of `learners.bayes`."""
