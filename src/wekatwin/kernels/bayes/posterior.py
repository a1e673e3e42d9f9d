"""NaiveBayes's prediction: each class's prior, times a factor for each known value."""

import math

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.exponential import exp
from wekatwin.kernels.arithmetic.numeric import add_up, first_largest, is_nominal
from wekatwin.kernels.bayes import mixture
from wekatwin.kernels.bayes.mixture import Kernels
from wekatwin.kernels.bayes.naive_bayes import DEVIATION, MEAN, Estimates, height_of
from wekatwin.kernels.bayes.normal import interval
from wekatwin.kernels.compiler.jit import helper, inlined_helper, kernel_with_work

_FLOOR, _RESCUE = 1e-75, 1e75
_RECENT = 64
#: How a row's factors are combined. WEKA's product can leave the range of a double. The sum of
#: logarithms cannot, and is slower. The third gives NaN for a row with a factor below the floor.
PRODUCT, LOGARITHMS, LOGARITHMS_ABOVE_FLOOR = range(3)
_OVERFLOWS = (
    "NaiveBayes cannot use a column with values so large that their sums overflow; WEKA fails "
    "there too. Scale that column down, or make such values missing."
)


def _work(estimates: Estimates, kernels: Kernels | None, columns: Floats, *_: object) -> int:
    n_centres = len(kernels.centres) if kernels else 0
    return columns.shape[1] * (len(estimates.precision) * estimates.parameters.shape[1] + n_centres)


@kernel_with_work(_work)
def predict(
    estimates: Estimates,
    kernels: Kernels | None,
    columns: Floats,
    n_labels: Ints,
    subspaces: Ints,
    density: bool,
    java_exp: bool,
    method: int,
) -> Floats:
    """Return models × rows × classes, for `subspaces` as in `naive_bayes.fit`.

    With `density`, an interval's probability is divided by its width.
    """
    (prior, precision, parameters), first = estimates, 0
    n_classes = parameters.shape[1]
    result = np.empty((len(subspaces), columns.shape[1], n_classes))
    recent = np.empty(_RECENT), np.empty((_RECENT, n_classes))
    for model in range(len(subspaces)):
        chosen, own_prior = subspaces[model], prior[model * n_classes : (model + 1) * n_classes]
        own = Estimates(own_prior, precision[model * len(chosen) :], parameters[first:])
        first += _predict(
            own,
            kernels,
            columns,
            n_labels,
            chosen,
            density,
            java_exp,
            method,
            recent,
            result[model],
        )
    return result


@helper
def _predict(
    estimates: Estimates,
    kernels: Kernels | None,
    columns: Floats,
    n_labels: Ints,
    chosen: Ints,
    density: bool,
    java_exp: bool,
    method: int,
    recent: tuple[Floats, Floats],
    result: Floats,
) -> int:
    """Fill `result`, and return how many rows of parameters the `chosen` columns have.

    `recent` keeps the latest points and their factors: most columns have few distinct values.
    """
    (prior, precision, parameters), (points, factors), first = estimates, recent, 0
    for row in range(len(result)):
        for label in range(len(prior)):
            result[row, label] = prior[label] if method == PRODUCT else math.log(prior[label])
    for place, column in enumerate(chosen):
        values, own, step = columns[column], parameters[first:], precision[place]
        first += height_of(n_labels[column])
        if is_nominal(n_labels[column]):
            _multiply_labels(result, values, own, method)
            continue
        for slot in range(_RECENT):
            points[slot] = np.nan
        for row in range(len(values)):
            if values[row] != values[row]:
                continue
            steps = np.rint(values[row] / step)
            slot = int(steps) & (_RECENT - 1) if abs(steps) < 2**53 else 0
            point = steps * step if density or kernels is None else values[row]
            if points[slot] != point:
                points[slot] = point
                _find_factors(own, kernels, column, point, step, density, java_exp, factors[slot])
            _multiply(result[row], factors[slot], method)
    for row in range(len(result)):
        _normalise(result[row], method)
    return first


@helper
def _multiply_labels(result: Floats, values: Floats, shares: Floats, method: int) -> None:
    for row in range(len(values)):
        if values[row] == values[row]:
            _multiply(result[row], shares[int(values[row])], method)


@helper
def _find_factors(
    parameters: Floats,
    kernels: Kernels | None,
    column: int,
    point: float,
    step: float,
    density: bool,
    java_exp: bool,
    factors: Floats,
) -> None:
    for label in range(len(factors)):
        if kernels is None:
            offset, deviation = point - parameters[MEAN, label], parameters[DEVIATION, label]
            chance = interval(offset, step, deviation, java_exp)
            factors[label] = chance / step if density else chance
        else:
            place, own = column * len(factors) + label, parameters[:, label]
            factors[label] = mixture.factor(kernels, place, own, point, step, density, java_exp)
        if factors[label] != factors[label]:
            raise DataError(_OVERFLOWS)


@inlined_helper
def _multiply(shares: Floats, factors: Floats, method: int) -> None:
    if method != PRODUCT:
        for label in range(len(shares)):
            shares[label] += math.log(max(_FLOOR, factors[label]))
            if method == LOGARITHMS_ABOVE_FLOOR and factors[label] < _FLOOR:
                shares[label] = np.nan
        return
    largest = 0.0
    for label in range(len(shares)):
        shares[label] *= max(_FLOOR, factors[label])
        largest = max(largest, shares[label])
    if 0 < largest < _FLOOR:
        for label in range(len(shares)):
            shares[label] *= _RESCUE


@helper
def _normalise(shares: Floats, method: int) -> None:
    if method != PRODUCT:
        largest = shares[first_largest(shares)]
        for label in range(len(shares)):
            shares[label] = exp(shares[label] - largest)
    total = add_up(shares)
    for label in range(len(shares)):
        shares[label] /= total
