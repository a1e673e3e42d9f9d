"""NaiveBayes -K: for a numeric column, a normal curve about each rounded value of a class."""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import TOLERANCE, is_nominal, positions
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.bayes import naive_bayes
from wekatwin.kernels.bayes.naive_bayes import CURVE_OVERFLOWS, DEVIATION, RECENT, Counts, Estimates
from wekatwin.kernels.bayes.normal import normal_cdf
from wekatwin.kernels.compiler.jit import as_int64, helper, kernel, kernel_with_work

#: Where a plain model has the mean, `Estimates.parameters` has the class's weight in the column.
WEIGHT = naive_bayes.MEAN
#: WEKA stops adding curves once all the others could add less than this share.
_NEGLIGIBLE = 0.01


class Kernels(NamedTuple):
    """The centres of the curves, by column and then by class, ascending, and their weights."""

    #: Where each column's and class's centres start, and the last end. A nominal column has none.
    starts: Ints
    centres: Floats
    weights: Floats


def fit(
    columns: Floats, n_labels: Ints, y: Codes, weights: Floats, n_classes: int
) -> tuple[Estimates, Counts, Kernels]:
    estimates, counts = naive_bayes.new_estimates(n_labels, n_classes)
    room = np.count_nonzero(n_labels == 0) * len(y)
    starts = np.zeros(len(columns) * n_classes + 1, np.int64)
    kernels = Kernels(starts, np.empty(room), np.zeros(room))
    _fit(columns, n_labels, y, weights, estimates, counts, kernels)
    used = slice(starts[-1])
    return (
        estimates,
        counts,
        Kernels(starts, kernels.centres[used].copy(), kernels.weights[used].copy()),
    )


@kernel
def _fit(
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    weights: Floats,
    estimates: Estimates,
    counts: Counts,
    kernels: Kernels,
) -> None:
    prior, precision, parameters = estimates
    rows, sorter, n_classes = positions(len(y)), new_sorter(len(y)), len(prior)
    # Each numeric column's known rows in ascending order. The sums follow the last order.
    ascending, n_known = np.empty(columns.shape, np.uint32), np.zeros(len(columns), np.int64)
    for column in range(len(columns)):
        if not is_nominal(n_labels[column]):
            n_known[column] = sort_rows(columns[column], rows, sorter)
            gap = naive_bayes.mean_gap(columns[column], rows[: n_known[column]])
            precision[column] = max(gap, TOLERANCE)
            for position in range(len(y)):
                ascending[column, position] = rows[position]
    by_class, bounds = np.empty(len(y), np.uint32), np.empty(n_classes + 2, np.int64)
    naive_bayes.group(rows, y, by_class, bounds)
    naive_bayes.fit_prior(rows, y, weights, prior)

    by_value, centre_of = np.empty(len(y), np.uint32), np.empty(len(y), np.int64)
    first, end = 0, as_int64(0)
    for column in range(len(columns)):
        values, size, step = columns[column], n_labels[column], precision[column]
        if not is_nominal(size):
            naive_bayes.group(ascending[column], y, by_value, bounds)
        for label in range(n_classes):
            members = by_class[bounds[label] : bounds[label + 1]]
            if is_nominal(size):
                own = slice(first, first + size)
                counts.totals[column, label] = naive_bayes.weigh_labels(
                    values, members, weights, counts.labels[own, label], parameters[own, label]
                )
            else:
                start, in_order = end, by_value[bounds[label] : bounds[label + 1]]
                end = _number_centres(values, in_order, weights, step, start, centre_of)
                total = _weigh_centres(values, members, weights, step, centre_of, kernels)
                span = kernels.centres[end - 1] - kernels.centres[start] if end > start else 0.0
                spread = span / math.sqrt(total) if span > 0 else 0.0
                parameters[first + WEIGHT, label] = counts.totals[column, label] = total
                parameters[first + DEVIATION, label] = max(spread, step / 6)
            kernels.starts[column * n_classes + label + 1] = end
        first += naive_bayes.height_of(size)


@helper
def _number_centres(
    values: Floats, ascending: Codes, weights: Floats, step: float, start: int, centre_of: Ints
) -> int:
    """Note each row's centre, or -1 if it has none. Return where the centres end."""
    end, last = start, np.nan
    for row in ascending:
        centre_of[row] = -1
        if values[row] == values[row] and weights[row] != 0:
            rounded = np.rint(values[row] / step) * step
            end += rounded != last
            centre_of[row], last = end - 1, rounded
    return end


@helper
def _weigh_centres(
    values: Floats, rows: Codes, weights: Floats, step: float, centre_of: Ints, kernels: Kernels
) -> float:
    total = 0.0
    for row in rows:
        centre = centre_of[row]
        if centre >= 0:
            if kernels.weights[centre] == 0:  # the first row decides between 0 and -0, which prints
                kernels.centres[centre] = np.rint(values[row] / step) * step
            kernels.weights[centre] += weights[row]
            total += weights[row]
    return total


def _work(estimates: Estimates, kernels: Kernels, columns: Floats, *_: object) -> int:
    return columns.size + columns.shape[1] * len(kernels.centres)


@kernel_with_work(_work)
def predict(
    estimates: Estimates,
    kernels: Kernels,
    columns: Floats,
    n_labels: Ints,
    density: bool,
    method: int,
) -> Floats:
    """Return rows × classes. With `density`, round values, and divide factors by the step."""
    prior, precision, parameters = estimates
    n_classes, first = len(prior), 0
    result = naive_bayes.priors_for(columns.shape[1], prior, method)
    recent = np.empty(RECENT, np.float64), np.empty((RECENT, n_classes), np.float64)
    for column in range(len(columns)):
        values, own = columns[column], parameters[first:]
        if is_nominal(n_labels[column]):
            naive_bayes.multiply_labels(result, values, own, method)
        else:
            starts = kernels.starts[column * n_classes :]
            part = Kernels(starts, kernels.centres, kernels.weights)
            _multiply_mixtures(
                result, values, own, part, precision[column], density, method, *recent
            )
        first += naive_bayes.height_of(n_labels[column])
    naive_bayes.normalise(result, method)
    return result


@helper
def _multiply_mixtures(
    result: Floats,
    values: Floats,
    parameters: Floats,
    kernels: Kernels,
    step: float,
    density: bool,
    method: int,
    points: Floats,
    recent: Floats,
) -> None:
    """`recent` keeps the factors of the latest `points`: most columns have few distinct values."""
    for slot in range(RECENT):
        points[slot] = np.nan
    for row in range(len(values)):
        if values[row] != values[row]:
            continue
        steps = np.rint(values[row] / step)
        slot = int(steps) & (RECENT - 1) if abs(steps) < 2**53 else 0
        point = steps * step if density else values[row]
        if points[slot] != point:
            points[slot] = point
            for label in range(recent.shape[1]):
                own = slice(kernels.starts[label], kernels.starts[label + 1])
                centres, weights = kernels.centres[own], kernels.weights[own]
                total, deviation = parameters[WEIGHT, label], parameters[DEVIATION, label]
                if len(centres):
                    factor = _sum_of_curves(point, centres, weights, total, step, deviation)
                    factor /= total * step if density else total
                else:
                    factor = _interval(point, step, deviation)
                if factor != factor:
                    raise DataError(CURVE_OVERFLOWS)
                recent[slot, label] = factor
        naive_bayes.multiply(result[row], recent[slot], method)


@helper
def _sum_of_curves(
    point: float, centres: Floats, weights: Floats, total: float, step: float, deviation: float
) -> float:
    """Add the curves from `point` upwards, and then downwards, for as long as they matter."""
    above, stop = 0, len(centres)
    while above < stop:
        middle = (above + stop) >> 1
        above, stop = (middle + 1, stop) if centres[middle] < point else (above, middle)
    found = visited = 0.0
    for direction in (1, -1):
        place = above if direction == 1 else above - 1
        while 0 <= place < len(centres):
            chance = _interval(centres[place] - point, step, deviation)
            found += chance * weights[place]
            visited += weights[place]
            if chance * (total - visited) < found * _NEGLIGIBLE:
                break
            place += direction
    return found


@helper
def _interval(offset: float, step: float, deviation: float) -> float:
    return normal_cdf((offset + step / 2) / deviation) - normal_cdf((offset - step / 2) / deviation)
