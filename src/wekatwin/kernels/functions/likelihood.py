"""What Logistic minimises: the negative log-likelihood, plus a ridge.

The unknowns are classes × (intercept, then a coefficient a column), and the scores classes × rows.
Both leave out the last class, whose score is 0.
"""

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.arithmetic.exponential import exp
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel, kernel_with_work
from wekatwin.kernels.functions.products import add_multiple, add_product

#: A cell here costs far less than a unit of work, and a thread for each pass would cost more.
_CELLS_IN_ONE = 256


@kernel
def first_guess(y: Ints, n_classes: int, width: int) -> Floats:
    """Return unknowns that give the classes' shares of the rows, whatever those weigh."""
    counts, unknowns = np.ones(n_classes), np.zeros((n_classes - 1, width))
    for label in y:
        counts[label] += 1
    for label in range(n_classes - 1):
        unknowns[label, 0] = ln(counts[label]) - ln(counts[-1])
    return unknowns


@kernel
def probabilities(scores: Floats) -> Floats:
    """Return rows × classes, the last class among them."""
    result = np.empty((scores.shape[1], len(scores) + 1))
    for row in range(len(result)):
        for label in range(len(scores) + 1):
            own, total = scores[label, row] if label < len(scores) else 0.0, 0.0
            for other in range(len(scores)):
                total += exp(scores[other, row] - own)
            result[row, label] = 1 / (total + exp(-own))
    return result


@kernel
def moments(rows: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Return each column's Σ weight·x and Σ weight·x·x."""
    sums, squares = np.zeros(rows.shape[1]), np.zeros(rows.shape[1])
    for row in range(len(rows)):
        for column in range(len(sums)):
            weighted = weights[row] * rows[row, column]
            sums[column] += weighted
            squares[column] += weighted * rows[row, column]
    return sums, squares


@kernel_with_work(lambda unknowns, columns, *_: len(unknowns) * columns.size // _CELLS_IN_ONE)
def loss(
    unknowns: Floats, columns: Floats, y: Ints, weights: Floats, ridge: float, by_logs: bool
) -> tuple[float, Floats]:
    """Return the loss, and the scores. `columns` starts with one of ones.

    `by_logs` adds the classes up as logarithms. The earlier way of WEKA's can overflow.
    """
    scores = np.zeros((len(unknowns), len(y)))
    for label in range(len(unknowns)):
        add_product(scores[label], unknowns[label], columns)
    if by_logs:
        shifts, log_totals = np.zeros(len(y)), _log_totals(scores)
    else:
        shifts, _, log_totals = _shifted_powers(scores)
        for row in range(len(y)):
            log_totals[row] = ln(log_totals[row])
    total = 0.0
    for row in range(len(y)):
        own = scores[y[row], row] if y[row] < len(scores) else 0.0
        total -= weights[row] * (own - shifts[row] - log_totals[row])
    for label in range(len(unknowns)):
        for place in range(1, unknowns.shape[1]):
            total += ridge * unknowns[label, place] * unknowns[label, place]
    return total, scores


@kernel_with_work(lambda unknowns, scores, *_: unknowns.size * scores.shape[1] // _CELLS_IN_ONE)
def gradient(
    unknowns: Floats, scores: Floats, y: Ints, weights: Floats, ridge: float, rows: Floats
) -> Floats:
    """`rows` is rows × (1, then the columns)."""
    _, powers, totals = _shifted_powers(scores)
    slopes = np.zeros(unknowns.shape)
    for label in range(len(unknowns)):
        _add_rows(slopes[label], rows, powers[label], totals, weights, y, label)
        add_multiple(slopes[label, 1:], 2 * ridge, unknowns[label, 1:])
    return slopes


@helper
def _add_rows(
    slopes: Floats, rows: Floats, powers: Floats, totals: Floats, weights: Floats, y: Ints, own: int
) -> None:
    for row in range(len(y)):
        expected = weights[row] * (powers[row] / totals[row])
        observed = weights[row] if y[row] == own else 0.0
        for place in range(len(slopes)):
            slopes[place] = (
                slopes[place] + expected * rows[row, place] - observed * rows[row, place]
            )


@allocating_helper
def _log_totals(scores: Floats) -> Floats:
    """For each row, ln Σ exp(score)."""
    totals, ratios = np.zeros(scores.shape[1]), np.zeros(scores.shape[1])
    for label in range(len(scores)):
        for row in range(len(totals)):
            ratios[row] = exp(-abs(totals[row] - scores[label, row]))
        for row in range(len(totals)):
            totals[row] = max(totals[row], scores[label, row]) + ln(1 + ratios[row])
    return totals


@allocating_helper
def _shifted_powers(scores: Floats) -> tuple[Floats, Floats, Floats]:
    """Return each row's largest score, exp(score - that), and their sum with the last class's."""
    n_rows = scores.shape[1]
    shifts, powers, totals = np.empty(n_rows), np.empty(scores.shape), np.empty(n_rows)
    for row in range(n_rows):
        shifts[row] = scores[0, row]
        for label in range(1, len(scores)):
            shifts[row] = max(shifts[row], scores[label, row])
    for row in range(n_rows):
        totals[row] = exp(-shifts[row])
    for label in range(len(scores)):
        for row in range(n_rows):
            powers[label, row] = exp(scores[label, row] - shifts[row])
            totals[row] += powers[label, row]
    return shifts, powers, totals
