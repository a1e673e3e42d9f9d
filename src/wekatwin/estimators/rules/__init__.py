"""The estimators of `learners.rules`."""
