"""The figures of WEKA's Preprocess tab for one column."""

from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Counts(NamedTuple):
    missing: int
    distinct: int
    #: How many values occur in one row only.
    unique: int


class Spread(NamedTuple):
    minimum: float
    maximum: float
    mean: float
    deviation: float


def counts_of(column: NDArray[np.float64]) -> Counts:
    known = column[~np.isnan(column)]
    _, sizes = np.unique(known, return_counts=True)
    return Counts(len(column) - len(known), len(sizes), int((sizes == 1).sum()))


def spread_of(column: NDArray[np.float64], weights: NDArray[np.float64]) -> Spread:
    """A weight counts as so many rows, in the mean and in the deviation's n − 1."""
    used = ~np.isnan(column) & (weights != 0)
    values, weights = column[used], weights[used]
    if not len(values):
        return Spread(nan, nan, nan, nan)
    with np.errstate(all="ignore"):  # Infinity is a value in ARFF
        total = weights.sum()
        mean = (values * weights).sum() / total
        variance = (weights * (values - mean) ** 2).sum() / (total - 1) if total > 1 else nan
    return Spread(values.min(), values.max(), mean, sqrt(variance) if variance >= 0 else nan)


def label_totals(
    column: NDArray[np.float64], weights: NDArray[np.float64], labels: int
) -> list[tuple[int, float]]:
    """Return each label's number of rows and their weight."""
    known = ~np.isnan(column)
    codes = column[known].astype(np.intp)
    rows, weight = np.bincount(codes, None, labels), np.bincount(codes, weights[known], labels)
    return list(zip(rows.tolist(), weight.tolist(), strict=True))
