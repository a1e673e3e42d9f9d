"""NaiveBayes -K: for a numeric column, a normal curve about each rounded value of a class."""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import TOLERANCE, is_nominal
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.bayes import naive_bayes
from wekatwin.kernels.bayes.naive_bayes import DEVIATION, Counts, Estimates
from wekatwin.kernels.bayes.normal import interval
from wekatwin.kernels.compiler.jit import as_int64, helper, kernel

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
    columns: Floats, n_labels: Ints, y: Codes, weights: Floats, estimates: Estimates, counts: Counts
) -> Kernels:
    """`naive_bayes.fit`, and then a mixture in place of each numeric column's curves."""
    chosen = naive_bayes.every_column(len(columns))
    by_class, bounds = naive_bayes.fit(columns, n_labels, y, weights, chosen, estimates, counts)
    room = np.count_nonzero(n_labels == 0) * len(y)
    starts = np.zeros(counts.totals.size + 1, np.int64)
    kernels = Kernels(starts, np.empty(room), np.zeros(room))
    _fit(columns, n_labels, weights, by_class, bounds, estimates, kernels)
    return Kernels(
        starts, kernels.centres[: starts[-1]].copy(), kernels.weights[: starts[-1]].copy()
    )


@kernel
def _fit(
    columns: Floats,
    n_labels: Ints,
    weights: Floats,
    by_class: Codes,
    bounds: Ints,
    estimates: Estimates,
    kernels: Kernels,
) -> None:
    prior, precision, parameters = estimates
    sorter, centre_of = new_sorter(len(weights)), np.empty(len(weights), np.int64)
    first, end = 0, as_int64(0)
    for column in range(len(columns)):
        for label in range(len(prior)):
            if not is_nominal(n_labels[column]):
                step = precision[column] = max(precision[column], TOLERANCE)
                values, rows = columns[column], by_class[bounds[label] : bounds[label + 1]]
                start, ascending = end, rows.copy()
                sort_rows(values, ascending, sorter)
                end = _number_centres(values, ascending, weights, step, start, centre_of)
                total = _weigh_centres(values, rows, weights, step, centre_of, kernels)
                span = kernels.centres[end - 1] - kernels.centres[start] if end > start else 0.0
                spread = span / math.sqrt(total) if span > 0 else 0.0
                parameters[first + WEIGHT, label] = total
                parameters[first + DEVIATION, label] = max(spread, step / 6)
            kernels.starts[column * len(prior) + label + 1] = end
        first += naive_bayes.height_of(n_labels[column])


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


@helper
def factor(
    kernels: Kernels,
    place: int,
    parameters: Floats,
    point: float,
    step: float,
    density: bool,
    java_exp: bool,
) -> float:
    """Return one class's factor. `place` is in `kernels.starts`, and `parameters` are its two."""
    own, total = slice(kernels.starts[place], kernels.starts[place + 1]), parameters[WEIGHT]
    centres, weights, deviation = kernels.centres[own], kernels.weights[own], parameters[DEVIATION]
    if len(centres) == 0:
        return interval(point, step, deviation, java_exp)
    found = _sum_of_curves(point, centres, weights, total, step, deviation, java_exp)
    return found / (total * step if density else total)


@helper
def _sum_of_curves(
    point: float,
    centres: Floats,
    weights: Floats,
    total: float,
    step: float,
    deviation: float,
    java_exp: bool,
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
            chance = interval(centres[place] - point, step, deviation, java_exp)
            found += chance * weights[place]
            visited += weights[place]
            if chance * (total - visited) < found * _NEGLIGIBLE:
                break
            place += direction
    return found
