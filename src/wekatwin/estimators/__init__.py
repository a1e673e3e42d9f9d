"""The learners as scikit-learn estimators."""

# Importing a class enters it in `base.ESTIMATORS`, by which a learner finds its estimator.
from wekatwin.estimators import ensembles, single

__all__ = ["ensembles", "single"]
