"""Pearson's correlation of columns of any kind.

A numeric column is one series of numbers. A nominal column is a series of 0 and 1 for each label,
which is read from its codes and never stored.
"""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.compiler.jit import helper, kernel, kernel_with_work

#: Stands for the label of a numeric column's series.
_NUMBERS = -1.0


class Series(NamedTuple):
    #: Without missing values.
    columns: Floats
    #: Per column: where its series start; and where the last one's end.
    starts: Ints
    #: Per series, as is the rest: the column that it comes from.
    source: Ints
    label: Floats
    #: How many rows have the label. Every row has that of a numeric column.
    n_rows: Floats
    mean: Floats
    #: The sum of the squared distances from the mean.
    squares: Floats


def series_of(columns: Floats, n_labels: Ints, means: Floats) -> Series:
    """`means` is per column, and counts only for the numeric ones."""
    sizes = np.maximum(n_labels, 1)
    starts, source = np.append(0, sizes.cumsum()), np.arange(len(sizes)).repeat(sizes)
    label = np.where(n_labels[source] > 0, np.arange(len(source)) - starts[source], _NUMBERS)
    return Series(columns, starts, source, label, *_moments(columns, source, label, means))


@kernel
def _moments(
    columns: Floats, source: Ints, labels: Floats, numeric_means: Floats
) -> tuple[Floats, Floats, Floats]:
    counts, means, squares = np.empty(len(source)), np.empty(len(source)), np.empty(len(source))
    for at in range(len(source)):
        values, label = columns[source[at]], labels[at]
        counts[at] = _n_with_both(values, label, values, label)
        mean = numeric_means[source[at]] if label == _NUMBERS else counts[at] / len(values)
        means[at], squares[at] = mean, _sum_of_products(values, label, mean, values, label, mean)
    return counts, means, squares


@kernel_with_work(lambda own, other: len(own.source) * len(other.source) * own.columns.shape[1])
def products(own: Series, other: Series) -> Floats:
    """Return, for each of `own` and each of `other`, the sum of their deviations' products."""
    found = np.empty((len(own.source), len(other.source)))
    for first in range(len(own.source)):
        for second in range(len(other.source)):
            found[first, second] = _product(own, first, other, second)
    return found


@kernel_with_work(lambda own, chosen, *_: len(chosen) * own.columns.shape[1])
def mean_correlations(own: Series, chosen: Ints, other: Series, partner: int, place: int) -> Floats:
    """Return CFS's correlation of the column `partner` of `other` with each `chosen` column.

    The series of the column with the later place make the outer loop. The class has the place -1.
    """
    found, undefined = np.empty(len(chosen)), 0.0 if place < 0 else 1.0
    for number in range(len(chosen)):
        if chosen[number] > place:
            found[number] = _mean_correlation(own, chosen[number], other, partner, undefined)
        else:
            found[number] = _mean_correlation(other, partner, own, chosen[number], undefined)
    return found


@helper
def _mean_correlation(
    own: Series, column: int, other: Series, partner: int, undefined: float
) -> float:
    """Each pair of series counts by the share of the rows that have both labels."""
    values, others, total = own.columns[column], other.columns[partner], 0.0
    for first in range(own.starts[column], own.starts[column + 1]):
        for second in range(other.starts[partner], other.starts[partner + 1]):
            count = _n_with_both(values, own.label[first], others, other.label[second])
            spread, r = own.squares[first] * other.squares[second], undefined
            if count and spread > 0:
                r = abs(_product(own, first, other, second)) / math.sqrt(spread)
            total += count / len(values) * r
    is_nominal = max(own.label[own.starts[column]], other.label[other.starts[partner]]) >= 0
    return undefined if total == 0 and is_nominal else total


@helper
def _product(own: Series, first: int, other: Series, second: int) -> float:
    values, others = own.columns[own.source[first]], other.columns[other.source[second]]
    return _sum_of_products(
        values, own.label[first], own.mean[first], others, other.label[second], other.mean[second]
    )


@helper
def _sum_of_products(
    values: Floats, label: float, mean: float, others: Floats, other_label: float, other_mean: float
) -> float:
    total = 0.0
    for row in range(len(values)):
        deviation = _entry(values[row], label) - mean
        total += deviation * (_entry(others[row], other_label) - other_mean)
    return total


@helper
def _entry(value: float, label: float) -> float:
    return value if label == _NUMBERS else 1.0 if value == label else 0.0


@helper
def _n_with_both(values: Floats, label: float, others: Floats, other_label: float) -> int:
    count = 0
    for row in range(len(values)):
        has_first = (label == _NUMBERS) | (values[row] == label)
        count += int(has_first & ((other_label == _NUMBERS) | (others[row] == other_label)))
    return count
