"""The learners as scikit-learn estimators, in the same folders and files as in `learners`."""
