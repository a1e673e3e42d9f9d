"""For the learners that take no row weights."""

from typing import Any, Self

from wekatwin.estimators import inputs
from wekatwin.estimators.base import Twin


class Unweighted(Twin):
    """Its `fit` has no `sample_weight`, from which scikit-learn's ensembles know to resample."""

    @inputs.refusing_target
    def fit(self, X: Any, y: Any = None) -> Self:  # type: ignore[override]
        """Build the model that WEKA builds from these rows, in this order.

        Parameters
        ----------
        X : DataFrame, array, Dataset, path or name of a bundled data set
            Categorical, text and boolean columns are nominal. NaN is a missing value.
        y : array-like, optional
            The classes; None or NaN where one is missing. A Dataset or file brings its own.
        """
        return super().fit(X, y)
