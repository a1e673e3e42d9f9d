"""The learners as scikit-learn estimators."""

# Importing a class enters it in `base.ESTIMATORS`, by which a learner finds its estimator.
from wekatwin.estimators import baselines, ensembles, j48, single, trees

__all__ = ["baselines", "ensembles", "j48", "single", "trees"]
