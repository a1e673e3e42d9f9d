"""The learners as scikit-learn estimators."""

# Importing a class enters it in `base.ESTIMATORS`, by which a learner finds its estimator.
from wekatwin.estimators import ensembles, j48, single, trees

__all__ = ["ensembles", "j48", "single", "trees"]
