"""The estimators of `learners.lazy`."""
