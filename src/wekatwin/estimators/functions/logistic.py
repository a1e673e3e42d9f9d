"""Logistic as a scikit-learn estimator."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.estimators.base import WekaClassifier
from wekatwin.estimators.functions.linear import LinearTerms
from wekatwin.learners.functions import logistic


@dataclass(repr=False, eq=False, kw_only=True)
class Logistic(WekaClassifier, LinearTerms, learner=logistic.Logistic):
    """WEKA's multinomial logistic regression. Once it is fitted, `str` gives WEKA's text.

    A missing value counts as its column's mean or mode.

    Parameters
    ----------
    alpha : float, default=1e-8
        ``-R``. The ridge: the loss gains this times the square of each coefficient.
    max_iter : int, default=-1
        ``-M``. The most iterations; -1 goes on until the search converges.
    solver : {"bfgs", "cg"}, default="bfgs"
        "cg" is ``-C`` (not in 3.6): conjugate gradients, which need less memory for many columns.
    standardize : bool, default=True
        False is ``-S`` (from 3.8.5). Standardise the columns for the search and the ridge.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    coef_, intercept_, coef_names_
        As in scikit-learn's LogisticRegression: a row for each of `classes_`, or with two classes
        one row, for the second. WEKA's text has the first class there, and so the other sign.
    n_iter_
        The number of iterations that the search took.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> model = wt.Logistic().fit("diabetes")
    >>> model.coef_names_[1], round(float(model.coef_[0, 1]), 4)
    ('plas', 0.0352)
    """

    solver: str = "bfgs"
    standardize: bool = True
    alpha: float = 1e-8
    max_iter: int = -1
    weka_version: str = "3.9"

    @property
    def n_iter_(self) -> int:
        return getattr(self._fitted.model, "iterations", 0)

    def _filtered_terms(self, model: Any) -> tuple[Floats, Floats]:
        terms = np.pad(model.terms, [(0, 1), (0, 0)])[self._fitted.classes.argsort()]
        if len(terms) == 2:
            terms = terms[1:] - terms[0]
        return terms[:, 1:], terms[:, 0]
