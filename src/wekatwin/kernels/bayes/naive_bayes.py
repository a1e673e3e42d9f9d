"""NaiveBayes: counts for nominal columns, and a normal curve on rounded values for numeric ones.

WEKA sorts its rows by each numeric column in turn before it sums them. We do too, because on
rotated data the last bit of a mean can change a prediction.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import is_nominal, positions
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import helper, kernel_with_work

_NO_SPREAD = 1e-10
#: The precision of a column that has no two different values.
DEFAULT_STEP = 0.01
MEAN, DEVIATION = range(2)


class Estimates(NamedTuple):
    prior: Floats
    #: Per column: the grid to which numeric values are rounded.
    precision: Floats
    #: A row for each label of a nominal column, and two (mean, deviation) for a numeric one, in
    #: column order; a column for each class.
    parameters: Floats


class Counts(NamedTuple):
    """What a model's text shows, and prediction does not need."""

    #: Laid out as `Estimates.parameters`: each label's weight, plus 1.
    labels: Floats
    #: Columns × classes: the sum of those, or the weight of a numeric column's known rows.
    totals: Floats


def heights(n_labels: Ints) -> Ints:
    """Return how many rows of `Estimates.parameters` each column has."""
    return np.where(n_labels > 0, n_labels, 2)


@helper
def height_of(n_labels: int) -> int:
    return n_labels if is_nominal(n_labels) else 2


@lru_cache
def every_column(count: int) -> Ints:
    """Return the `subspaces` of one model that has all columns."""
    return np.arange(count)[None]


def new_estimates(
    n_labels: Ints, n_classes: int, step: float, n_models: int = 1
) -> tuple[Estimates, Counts]:
    """A `step` above 0 is every column's precision. `fit` then takes the rows in their order.

    Several models lie end to end in each array, and in `n_labels`.
    """
    shape, precision = (int(heights(n_labels).sum()), n_classes), np.where(n_labels, 0.0, step)
    estimates = Estimates(np.empty(n_models * n_classes), precision, np.empty(shape))
    return estimates, Counts(np.zeros(shape), np.zeros((len(n_labels), n_classes)))


def _work(
    columns: Floats, n_labels: Ints, y: Codes, weights: Floats, subspaces: Ints, *_: object
) -> int:
    return subspaces.size * len(y) // 8  # a cell costs a small part of what J48's does


@kernel_with_work(_work)
def fit(
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    weights: Floats,
    subspaces: Ints,
    estimates: Estimates,
    counts: Counts,
) -> tuple[Codes, Ints]:
    """Fill what `new_estimates` gave, with a model for each list of columns in `subspaces`.

    Return the last model's rows class by class, and where each class starts.
    """
    (prior, precision, parameters), n_classes = estimates, counts.totals.shape[1]
    by_class, bounds = np.empty(len(y), np.uint32), np.empty(n_classes + 2, np.int64)
    sorter, end, unweighted = new_sorter(len(y)), 0, True
    for weight in weights:
        unweighted &= weight == 1
    # Whole counts and mean gaps do not depend on the rows' order, so all models share them.
    starts, gaps = np.zeros(len(columns) + 1, np.int64), np.zeros(len(columns))
    for column in range(len(columns)):
        starts[column + 1] = starts[column] + (n_labels[column] + 1) * n_classes
    tallies = np.zeros(starts[-1], np.uint32)

    for model in range(len(subspaces)):
        rows, chosen = positions(len(y)), subspaces[model]
        steps, totals = precision[model * len(chosen) :], counts.totals[model * len(chosen) :]
        needs_groups = model == 0 or not unweighted
        for place, column in enumerate(chosen):
            if not is_nominal(n_labels[column]) and steps[place] == 0:
                n_known = sort_rows(columns[column], rows, sorter)
                if gaps[column] == 0:
                    gaps[column] = _mean_gap(columns[column], rows[:n_known])
                steps[place] = gaps[column]
            needs_groups |= not is_nominal(n_labels[column])
        if needs_groups:
            _group(rows, y, by_class, bounds)
        own_prior = prior[model * n_classes : (model + 1) * n_classes]
        if unweighted:
            for label in range(n_classes):
                own_prior[label] = (bounds[label + 1] - bounds[label] + 1) / (len(y) + n_classes)
        else:
            _fit_prior(rows, y, weights, own_prior)

        for place, column in enumerate(chosen):
            values, size = columns[column], n_labels[column]
            first, end = end, end + height_of(size)
            own, counted, total = parameters[first:end], counts.labels[first:end], totals[place]
            if is_nominal(size) and unweighted:
                _count_labels(values, y, tallies[starts[column] :], counted, total, own)
                continue
            for label in range(n_classes):
                members = by_class[bounds[label] : bounds[label + 1]]
                if is_nominal(size):
                    total[label] = _weigh_labels(
                        values, members, weights, counted[:, label], own[:, label]
                    )
                else:
                    curve = _fit_curve(values, members, weights, steps[place])
                    own[MEAN, label], own[DEVIATION, label], total[label] = curve
    return by_class, bounds


@helper
def _group(rows: Codes, y: Codes, by_class: Codes, bounds: Ints) -> None:
    """Put each class's rows side by side, still in their order."""
    for label in range(len(bounds)):
        bounds[label] = 0
    for code in y:
        bounds[code + 2] += 1
    for label in range(2, len(bounds)):
        bounds[label] += bounds[label - 1]
    for row in rows:
        by_class[np.uint64(bounds[y[row] + 1])] = row
        bounds[y[row] + 1] += 1


@helper
def _fit_prior(rows: Codes, y: Codes, weights: Floats, prior: Floats) -> None:
    total = float(len(prior))
    for label in range(len(prior)):
        prior[label] = 1.0
    for row in rows:
        prior[y[row]] += weights[row]
        total += weights[row]
    for label in range(len(prior)):
        prior[label] /= total


@helper
def _mean_gap(values: Floats, rows: Codes) -> float:
    total, count = 0.0, 0
    for position in range(len(rows) - 1):
        gap = values[rows[position + 1]] - values[rows[position]]
        total += gap  # not largest - smallest, which rounds differently
        count += gap != 0
    return total / count if count else DEFAULT_STEP


@helper
def _count_labels(
    values: Floats, y: Codes, tally: Codes, counts: Floats, totals: Floats, shares: Floats
) -> None:
    """`_weigh_labels` for all classes at once, where every row weighs 1.

    `tally` is 0 until the column is counted.
    """
    n_labels, n_classes = shares.shape
    if tally[0] == 0:
        for cell in range((n_labels + 1) * n_classes):
            tally[cell] = 1
        for row in range(len(y)):
            value = values[row] if values[row] < n_labels else float(n_labels)  # missing is last
            tally[np.uint64(int(value) * n_classes + int(y[row]))] += 1
    for label in range(n_classes):
        total = 0.0
        for line in range(n_labels):
            counts[line, label] = tally[line * n_classes + label]
            total += counts[line, label]
        for line in range(n_labels):
            shares[line, label] = counts[line, label] / total
        totals[label] = total


@helper
def _weigh_labels(
    values: Floats, rows: Codes, weights: Floats, counts: Floats, shares: Floats
) -> float:
    """Fill one class's `counts` and `shares`, and return the counts' total."""
    total = float(len(shares))
    for label in range(len(shares)):
        counts[label] = 1.0
    for row in rows:
        if values[row] == values[row]:
            counts[np.uint32(values[row])] += weights[row]
            total += weights[row]
    for label in range(len(shares)):
        shares[label] = counts[label] / total
    return total


@helper
def _fit_curve(
    values: Floats, rows: Codes, weights: Floats, step: float
) -> tuple[float, float, float]:
    """Return the mean, the deviation and the weight."""
    mean = deviation = total = 0.0
    for watchful in (False, True):
        # WEKA keeps the last deviation above _NO_SPREAD that it saw on the way. That shows only
        # if the final one is below it, so only then is there a second, watchful pass.
        total = moment = square = 0.0
        for row in rows:
            if values[row] != values[row]:
                continue
            rounded = np.rint(values[row] / step) * step
            total += weights[row]
            moment += rounded * weights[row]
            square += rounded * rounded * weights[row]
            if watchful and total > 0:
                seen = math.sqrt(abs(square - moment / total * moment) / total)
                deviation = seen if seen > _NO_SPREAD else deviation
        if watchful or total <= 0:
            break
        mean = moment / total
        seen = math.sqrt(abs(square - mean * moment) / total)
        if seen > _NO_SPREAD:
            deviation = seen
            break
    return mean, max(deviation, step / 6), total
