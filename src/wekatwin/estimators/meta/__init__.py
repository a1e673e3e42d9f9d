"""The estimators of `learners.meta`."""
