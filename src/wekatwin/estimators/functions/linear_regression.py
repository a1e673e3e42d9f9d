"""LinearRegression as a scikit-learn estimator."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.estimators.base import WekaRegressor
from wekatwin.estimators.functions.linear import LinearTerms
from wekatwin.learners.functions import linear_regression


@dataclass(repr=False, eq=False, kw_only=True)
class LinearRegression(WekaRegressor, LinearTerms, learner=linear_regression.LinearRegression):
    """WEKA's linear regression, which by default leaves out the columns that do not help.

    A missing value counts as its column's mean. Once it is fitted, `str` gives WEKA's text.

    Parameters
    ----------
    selection : {"m5", "none", "greedy"}, default="m5"
        ``-S 0``, ``1`` or ``2``. While Akaike's criterion falls, drop the column with the least
        standardised coefficient ("m5"), or the one whose loss costs least ("greedy").
    drop_collinear : bool, default=True
        False is ``-C``. First drop columns whose standardised coefficient is above 1.5.
    alpha : float, default=1e-8
        ``-R``. The ridge, on standardised columns.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6". 3.8.0 to 3.8.2 and 3.9.0 to 3.9.2 are
        refused, since they solve the equations in a way of their own.

    Attributes
    ----------
    coef_, intercept_, coef_names_
        A coefficient for each column, which is 0 if that was dropped. A nominal column gives one
        for each set of its labels that WEKA tests, such as "size=medium,large".
    n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> line = wt.LinearRegression().fit([[1], [2], [3], [4]], [3.0, 5.0, 7.0, 9.0])
    >>> line.coef_.round(6).tolist(), round(line.intercept_, 6)
    ([2.0], 1.0)
    """

    selection: str = "m5"
    drop_collinear: bool = True
    alpha: float = 1e-8
    weka_version: str = "3.9"

    def _filtered_terms(self, model: Any) -> tuple[Floats, Floats]:
        return model.line.coefficients[None], np.array([model.line.intercept])

    @property
    def coef_(self) -> Floats:
        return super().coef_[0]

    @property
    def intercept_(self) -> float:
        return float(super().intercept_[0])
