"""WEKA's folds as a scikit-learn splitter."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pandas.api.types import is_float_dtype
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_consistent_length

from wekatwin.data.examples import check_class, classes_of
from wekatwin.data.frames import as_pandas
from wekatwin.data.sampling.folds import folds_of
from wekatwin.data.sources import as_dataset
from wekatwin.errors import DataError
from wekatwin.estimators.base import Seed, java_seed
from wekatwin.estimators.inputs import class_codes, stands_for_dataset
from wekatwin.evaluation.protocols import CrossValidation


class WekaKFold(BaseCrossValidator):
    """WEKA's stratified folds, with the rows of each in the order in which WEKA uses them.

    The order is part of the result: an ensemble takes its seed from one of its training rows.

    Parameters
    ----------
    n_splits : int, default=10
        ``-x``. The number of folds.
    random_state : int, RandomState or None, default=1
        ``-s``. With a RandomState or None, each call of `split` draws a seed.
    stratified : bool, default=True
        False gives WEKA's folds for a numeric class. A Dataset or file knows which it has.

    Examples
    --------
    >>> import wekatwin as wt
    >>> from sklearn.model_selection import cross_val_predict
    >>> X, y = wt.load_dataset("labor").to_xy()
    >>> int((cross_val_predict(wt.J48(), X, y, cv=wt.WekaKFold()) == y).sum())
    42
    """

    stratified = True  # for the pickles of 0.1

    def __init__(
        self, n_splits: int = 10, random_state: Seed = 1, *, stratified: bool = True
    ) -> None:
        self.n_splits = n_splits
        self.random_state = random_state
        self.stratified = stratified
        if not isinstance(n_splits, Integral) or n_splits < 2:
            raise DataError(f"n_splits must be a whole number of at least 2, not {n_splits!r}.")

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Return the number of folds."""
        return self.n_splits

    def split(
        self, X: Any, y: Any = None, groups: Any = None
    ) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Yield the positions of each fold's training rows and test rows.

        A Dataset or file needs no `y`. `groups` is not used.
        """
        if stands_for_dataset(X) and y is None:
            check_class(data := as_dataset(X))
            codes = classes_of(data)
        elif not self.stratified:
            codes = np.zeros(len(X))
        elif y is None:
            raise DataError("WEKA's folds are stratified, so split needs y.")
        else:
            check_consistent_length(X, y := as_pandas(y))
            if is_float_dtype(y) and (np.nan_to_num(y) % 1).any():
                raise DataError("y is numeric: for WEKA's folds use WekaKFold(stratified=False).")
            codes, _ = class_codes(y)
        plan = CrossValidation(folds=self.n_splits, seed=java_seed(self.random_state))
        if plan.folds > len(codes):
            raise DataError(f"Cannot make {plan.folds} folds from {len(codes)} rows.")
        for train, test in folds_of(codes, int(plan.folds), plan.seed):
            yield train.astype(np.intp), test.astype(np.intp)
