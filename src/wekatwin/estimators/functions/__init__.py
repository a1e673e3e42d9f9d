"""The estimators of `learners.functions`."""
