"""Supervised discretisation (Fayyad and Irani 1993): cut where it shortens the classes' code."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.arithmetic.gamma import ln_gamma
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.arithmetic.numeric import LN2, add_up, is_zero, positions, xlogx
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import helper, kernel

#: Rows of class weights: the two sides of the gap in hand, those of the best gap, and the run.
_LEFT, _RIGHT, _BEST_LEFT, _BEST_RIGHT, _WHOLE = range(5)


class Criterion(NamedTuple):
    """How a cut's cost is counted."""

    #: Name the cut among the gaps between different values, and not among all neighbours.
    counts_gaps: bool
    #: Kononenko's (1995) lengths of code, in place of Fayyad and Irani's.
    kononenko: bool
    #: For `xlogx`.
    table: Floats


@kernel
def find_cuts(
    columns: Floats, is_cut: Flags, y: Codes, weights: Floats, n_classes: int, criterion: Criterion
) -> tuple[Ints, Floats]:
    """Return where each column's cuts start and the last one's end, and the cuts, ascending."""
    rows, sorter = positions(len(y)), new_sorter(len(y))
    sums, pending = np.empty((5, n_classes), np.float64), np.empty(len(y) + 1, np.int64)
    # WEKA goes from the last column to the first, and each sort starts from the one before.
    points, first = np.empty(columns.size, np.float64), columns.size
    starts = np.empty(len(columns) + 1, np.int64)
    starts[-1] = first
    for column in range(len(columns) - 1, -1, -1):
        values = columns[column]
        stop = sort_rows(values, rows, sorter) if is_cut[column] else 0
        # The run in hand goes from the top of `pending` to `stop`, so the highest cut comes first.
        pending[0], top = 0, 0
        while top >= 0:
            start = pending[top]
            n_left = _paying_cut(values, rows[start:stop], y, weights, sums, criterion)
            if n_left:
                top += 1
                pending[top] = start + n_left
                continue
            if start:
                first -= 1
                points[first] = (values[rows[start - 1]] + values[rows[start]]) / 2
            stop, top = start, top - 1
        starts[column] = first
    for column in range(len(starts)):
        starts[column] -= first
    return starts, points[first:]


@helper
def _paying_cut(
    values: Floats, rows: Codes, y: Codes, weights: Floats, sums: Floats, criterion: Criterion
) -> int:
    """Return how many of the sorted `rows` lie left of their best cut; 0 if it does not pay."""
    total, table, sides = 0.0, criterion.table, sums[:_BEST_LEFT]
    for label in range(sums.shape[1]):
        sums[_LEFT, label] = sums[_RIGHT, label] = sums[_WHOLE, label] = 0.0
    for row in rows:
        sums[_RIGHT, y[row]] += weights[row]
        sums[_WHOLE, y[row]] += weights[row]
        total += weights[row]
    before = after = entropy(sums[_WHOLE], table)
    n_left = n_gaps = 0
    for position in range(len(rows) - 1):
        row = rows[position]
        sums[_LEFT, y[row]] += weights[row]
        sums[_RIGHT, y[row]] -= weights[row]
        if values[row] < values[rows[position + 1]]:
            n_gaps += 1
            within = entropy_within(sides, table)
            if within < after:
                after, n_left = within, position + 1
                for label in range(sums.shape[1]):
                    sums[_BEST_LEFT, label] = sums[_LEFT, label]
                    sums[_BEST_RIGHT, label] = sums[_RIGHT, label]
    if n_left == 0:
        return 0
    n_present, left, right = _n_present(sums[_WHOLE]), sums[_BEST_LEFT], sums[_BEST_RIGHT]
    naming = ln(float(n_gaps if criterion.counts_gaps else len(rows) - 1)) / LN2
    if criterion.kononenko:
        shares = _shares_cost(left, n_present) + _shares_cost(right, n_present)
        uncut = _order_cost(sums[_WHOLE]) + _shares_cost(sums[_WHOLE], n_present)
        return n_left if uncut > naming + shares + (_order_cost(left) + _order_cost(right)) else 0
    saved = n_present * before - _n_present(right) * entropy(right, table)
    saved -= _n_present(left) * entropy(left, table)
    cost = naming + (ln(3.0**n_present - 2) / LN2 - saved)
    return n_left if before - after > cost / total else 0


@helper
def _shares_cost(class_weights: Floats, n_classes: float) -> float:
    """The bits that say how many rows each class has."""
    places, bars = add_up(class_weights) + n_classes - 1, n_classes - 1
    return (ln_gamma(places + 1) - ln_gamma(bars + 1) - ln_gamma(places - bars + 1)) / LN2


@helper
def _order_cost(class_weights: Floats) -> float:
    """The bits that then say which row has which class."""
    within = 0.0
    for weight in class_weights:
        within += ln_gamma(weight + 1)
    return (ln_gamma(add_up(class_weights) + 1) - within) / LN2


@helper
def _n_present(class_weights: Floats) -> float:
    count = 0.0
    for weight in class_weights:
        count += weight > 0
    return count


@helper
def entropy(class_weights: Floats, table: Floats) -> float:
    terms = total = 0.0
    for weight in class_weights:
        terms -= xlogx(weight, table)
        total += weight
    return 0.0 if is_zero(total) else (terms + xlogx(total, table)) / (total * LN2)


@helper
def entropy_within(parts: Floats, table: Floats) -> float:
    """The entropy that is left once the part is known. `parts` is parts × classes."""
    terms = total = 0.0
    for part in range(len(parts)):
        own = 0.0
        for label in range(parts.shape[1]):
            terms += xlogx(parts[part, label], table)
            own += parts[part, label]
        terms -= xlogx(own, table)
        total += own
    return 0.0 if is_zero(total) else -terms / (total * LN2)


@kernel
def apply_cuts(columns: Floats, is_cut: Flags, starts: Ints, points: Floats) -> Floats:
    """Return `columns`, with the number of cuts below each known value of those that are cut."""
    coded = np.empty(columns.shape, np.float64)
    for column in range(len(columns)):
        for row in range(columns.shape[1]):
            value = coded[column, row] = columns[column, row]
            if is_cut[column] and value == value:
                cut = starts[column]
                while cut < starts[column + 1] and value > points[cut]:
                    cut += 1
                coded[column, row] = cut - starts[column]
    return coded
