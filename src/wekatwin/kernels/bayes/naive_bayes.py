"""NaiveBayes: counts for nominal columns, and a normal curve on rounded values for numeric ones.

WEKA sorts its rows by each numeric column in turn before it sums them. We do too, because on
rotated data the last bit of a mean can change a prediction.
"""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import add_up, is_nominal
from wekatwin.kernels.arithmetic.sorting import new_sorter, note_order, sort_again, sort_rows
from wekatwin.kernels.bayes.normal import normal_cdf
from wekatwin.kernels.compiler.jit import helper, inlined_helper, kernel_with_work

_FLOOR, _RESCUE = 1e-75, 1e75
_NO_SPREAD = 1e-10
RECENT = 64
MEAN, DEVIATION = range(2)
CURVE_OVERFLOWS = (
    "NaiveBayes cannot use a column with values so large that their sums overflow; WEKA fails "
    "there too. Scale that column down, or make such values missing."
)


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


def _fitting_work(
    columns: Floats, n_labels: Ints, y: Codes, weights: Floats, n_classes: int, subspaces: Ints
) -> int:
    return subspaces.size * len(y) // 8  # a cell costs a small part of what J48's does


@kernel_with_work(_fitting_work)
def fit(
    columns: Floats, n_labels: Ints, y: Codes, weights: Floats, n_classes: int, subspaces: Ints
) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """Fit a model to each row of `subspaces`, which lists its columns.

    Return their priors and precisions, a row each, and their parameters, one model after another.
    Then come the two arrays of `Counts`, which are whole only if there is one model.
    """
    height, widest, unweighted = 0, 0, True
    for column in subspaces.ravel():
        height += height_of(n_labels[column])
        widest = max(widest, n_labels[column])
    for row in range(len(y)):
        unweighted &= weights[row] == 1
    priors = np.empty((len(subspaces), n_classes), np.float64)
    precisions = np.empty(subspaces.shape, np.float64)
    parameters = np.empty((height, n_classes), np.float64)
    counts = np.empty((height, n_classes), np.float64)
    totals = np.empty((len(n_labels), n_classes), np.float64)
    rows, by_class = np.empty(len(y), np.uint32), np.empty(len(y), np.uint32)
    sorter, bounds = new_sorter(len(y)), np.empty(n_classes + 2, np.int64)
    tally = np.empty((widest + 1) * n_classes, np.uint32)
    # What a later model can reuse: a column's sorted order, and its counts if they are whole.
    kept = len(n_labels) if len(subspaces) > 1 else 0, len(y) + 1
    orders, ties = np.empty(kept, np.uint32), np.empty(kept, np.uint32)
    gaps = np.zeros(len(n_labels), np.float64)
    seen = np.zeros(len(n_labels), np.int64)  # where its latest parameters end

    end = 0
    for member in range(len(subspaces)):
        for position in range(len(y)):
            rows[position] = position
        ordered = member == 0 or not unweighted
        for place, column in enumerate(subspaces[member]):
            if not is_nominal(n_labels[column]) and seen[column]:
                sort_again(columns[column], rows, sorter, orders[column], ties[column])
            elif not is_nominal(n_labels[column]):
                n_known = sort_rows(columns[column], rows, sorter)
                gaps[column] = mean_gap(columns[column], rows[:n_known])
                if len(subspaces) > 1:
                    note_order(columns[column], rows, orders[column], ties[column])
            precisions[member, place] = gaps[column]
            ordered |= not is_nominal(n_labels[column])
        if ordered:
            group(rows, y, by_class, bounds)
        fit_prior(rows, y, weights, bounds, unweighted, priors[member])

        for column in subspaces[member]:
            first, size, values = end, n_labels[column], columns[column]
            end += height_of(size)
            own, counted, total = parameters[first:end], counts[first:end], totals[column]
            if is_nominal(size) and unweighted and seen[column]:
                for line in range(size):
                    for label in range(n_classes):
                        own[line, label] = parameters[seen[column] - size + line, label]
            elif is_nominal(size) and unweighted:
                _count_labels(values, y, tally, counted, total, own)
            else:
                for label in range(n_classes):
                    members = by_class[bounds[label] : bounds[label + 1]]
                    if is_nominal(size):
                        total[label] = weigh_labels(
                            values, members, weights, counted[:, label], own[:, label]
                        )
                    else:
                        curve = _fit_curve(values, members, weights, gaps[column])
                        own[MEAN, label], own[DEVIATION, label], total[label] = curve
                        counted[MEAN, label] = counted[DEVIATION, label] = 0.0
            seen[column] = end
    return priors, precisions, parameters, counts, totals


@helper
def group(rows: Codes, y: Codes, by_class: Codes, bounds: Ints) -> None:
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
def fit_prior(
    rows: Codes, y: Codes, weights: Floats, bounds: Ints, unweighted: bool, prior: Floats
) -> None:
    total = float(len(prior) + (len(rows) if unweighted else 0))
    for label in range(len(prior)):
        prior[label] = 1.0 + (bounds[label + 1] - bounds[label] if unweighted else 0)
    if not unweighted:
        for row in rows:
            prior[y[row]] += weights[row]
            total += weights[row]
    for label in range(len(prior)):
        prior[label] /= total


@helper
def mean_gap(values: Floats, rows: Codes) -> float:
    total, count = 0.0, 0
    for position in range(len(rows) - 1):
        gap = values[rows[position + 1]] - values[rows[position]]
        total += gap  # not largest - smallest, which rounds differently
        count += gap != 0
    return total / count if count else 0.01


@helper
def _count_labels(
    values: Floats, y: Codes, tally: Codes, counts: Floats, totals: Floats, shares: Floats
) -> None:
    """`weigh_labels` for all classes at once, where every row weighs 1."""
    n_labels, n_classes = shares.shape
    for cell in range((n_labels + 1) * n_classes):
        tally[cell] = 1
    for row in range(len(y)):
        value = values[row] if values[row] < n_labels else float(n_labels)  # missing comes last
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
def weigh_labels(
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


def _prediction_work(
    priors: Floats,
    precisions: Floats,
    parameters: Floats,
    subspaces: Ints,
    columns: Floats,
    *_: object,
) -> int:
    return subspaces.size * columns.shape[1] * priors.shape[1]


@kernel_with_work(_prediction_work)
def predict(
    priors: Floats,
    precisions: Floats,
    parameters: Floats,
    subspaces: Ints,
    columns: Floats,
    n_labels: Ints,
    density: bool,
) -> Floats:
    """Return models × rows × classes, for models that are laid out as `fit` returns them.

    With `density`, an interval's probability is divided by its width.
    """
    n_classes, first = priors.shape[1], 0
    results = np.empty((len(priors), columns.shape[1], n_classes), np.float64)
    # The factors of recent grid points: most columns have few distinct values.
    recent = np.empty(RECENT, np.float64), np.empty((RECENT, n_classes), np.float64)
    for member in range(len(results)):
        result = results[member]
        for row in range(len(result)):
            for label in range(n_classes):
                result[row, label] = priors[member, label]
        for place, column in enumerate(subspaces[member]):
            values, own, step = columns[column], parameters[first:], precisions[member, place]
            if is_nominal(n_labels[column]):
                multiply_labels(result, values, own)
            else:
                _multiply_curves(result, values, own, step, density, *recent)
            first += height_of(n_labels[column])
        for row in range(len(result)):
            total = add_up(result[row])
            for label in range(n_classes):
                result[row, label] /= total
    return results


@helper
def multiply_labels(result: Floats, values: Floats, shares: Floats) -> None:
    for row in range(len(values)):
        if values[row] == values[row]:
            multiply(result[row], shares[int(values[row])])


@helper
def _multiply_curves(
    result: Floats,
    values: Floats,
    curves: Floats,
    step: float,
    density: bool,
    points: Floats,
    recent: Floats,
) -> None:
    for slot in range(RECENT):
        points[slot] = np.nan
    for row in range(len(values)):
        if values[row] != values[row]:
            continue
        point = np.rint(values[row] / step)
        slot = int(point) & (RECENT - 1) if abs(point) < 2**53 else 0
        if points[slot] != point:
            points[slot] = point
            for label in range(recent.shape[1]):
                offset, deviation = point * step - curves[MEAN, label], curves[DEVIATION, label]
                factor = normal_cdf((offset + step / 2) / deviation)
                factor -= normal_cdf((offset - step / 2) / deviation)
                if factor != factor:
                    raise DataError(CURVE_OVERFLOWS)
                recent[slot, label] = factor / step if density else factor
        multiply(result[row], recent[slot])


@inlined_helper
def multiply(shares: Floats, factors: Floats) -> None:
    largest = 0.0
    for label in range(len(shares)):
        shares[label] *= max(_FLOOR, factors[label])
        largest = max(largest, shares[label])
    if 0 < largest < _FLOOR:
        for label in range(len(shares)):
            shares[label] *= _RESCUE
