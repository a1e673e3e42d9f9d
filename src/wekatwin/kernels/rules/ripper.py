"""One rule of JRip: deal the rows, grow the rule on one part, and prune it on the other.

With fractional weights the order of a sum shows in the last bit, and gains are compared exactly.
So a rule sorts its one list of rows by each numeric column in turn, as WEKA does, and sums in the
order that the list then has.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.arithmetic.numeric import LN2, exceeds, is_nominal
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel
from wekatwin.kernels.java_random import shuffle
from wekatwin.kernels.rules.conditions import CONDITION, Conditions
from wekatwin.kernels.rules.description_length import Target, rule_length
from wekatwin.kernels.trees.tree import AT_MOST, BELOW, LEAF, ONE_LABEL, most_branches

#: Far more than rounding can move a gain, for each unit of weight.
_SLACK = 1e-9


class _Candidate(NamedTuple):
    """A condition, and what the rows that meet it weigh."""

    gain: float
    test: int
    cut: float
    positive: float
    total: float


@kernel
def deal(state: Ints, rows: Codes, y: Codes, n_classes: int, n_folds: int) -> Codes:
    """Return `rows` in an order in which each fold is a block. Each class is shuffled by itself."""
    ends = np.zeros(n_classes + 1, np.int64)
    for row in rows:
        ends[y[row] + 1] += 1
    for label in range(n_classes):
        ends[label + 1] += ends[label]
    grouped = np.empty(len(rows), np.uint32)
    for row in rows:
        grouped[ends[y[row]]] = row
        ends[y[row]] += 1
    start = 0
    for label in range(n_classes):
        shuffle(state, grouped[start : ends[label]])
        start = ends[label]

    dealt, filled = np.empty(len(rows), np.uint32), 0
    for fold in range(n_folds):
        for position in range(fold, len(rows), n_folds):
            dealt[filled] = grouped[position]
            filled += 1
    return dealt


@kernel
def learn_rule(
    start: Conditions,
    growing: Codes,
    pruning: Codes,
    by_accuracy: bool,
    columns: Floats,
    n_labels: Ints,
    target: Target,
) -> tuple[Conditions, Flags, float]:
    """Grow a rule from `start`, and prune it. Return it, the training rows that it covers, and its
    length in bits. The sorts for the first new condition reorder `growing`."""
    rule = _grow(start, growing, columns, n_labels, target)
    rule = rule[: _best_length(rule, pruning, by_accuracy, columns, target)]
    covers = np.ones(columns.shape[1], np.bool_)
    for condition in rule:
        values, test, cut = columns[condition["column"]], condition["test"], condition["cut"]
        for row in range(len(covers)):
            covers[row] &= _meets(test, cut, values[row])
    return rule, covers, rule_length(len(rule), target.n_possible_conditions)


@allocating_helper
def _grow(
    rule: Conditions, rows: Codes, columns: Floats, n_labels: Ints, target: Target
) -> Conditions:
    """Add the condition of the best gain, for as long as there is one."""
    positive, total = _weigh(rows, target)
    if not exceeds(total, 0.0):
        return rule
    sorter, sums = new_sorter(len(rows)), np.empty((most_branches(n_labels), 2), np.float64)
    rate = (positive + 1) / (total + 1)
    while exceeds(1.0, rate):
        best, best_column = _Candidate(0.0, LEAF, 0.0, 0.0, 0.0), -1
        kept, n_kept = np.empty(len(rows), np.uint32), 0
        for column in range(len(columns)):
            values, so_far = columns[column], best.gain
            if not is_nominal(n_labels[column]):
                n_known = sort_rows(values, rows, sorter)
                best = _try_cuts(best, values, rows[:n_known], rate, target)
            elif not _tests(rule, column):
                best = _try_labels(best, values, rows, rate, target, sums[: n_labels[column]])
            if best.gain > so_far:  # the next step gets the rows in the order that they have now
                best_column, n_kept = column, _keep(best.test, best.cut, values, rows, kept)
        if best_column < 0 or exceeds(target.min_weight, best.positive):
            break
        rule, rows = _extended(rule, best_column, best.test, best.cut), kept[:n_kept]
        rate = (best.positive + 1) / (best.total + 1)
    return rule


@allocating_helper
def _best_length(
    rule: Conditions, rows: Codes, by_accuracy: bool, columns: Floats, target: Target
) -> int:
    """Return the length of the shortest start of `rule` that does best on `rows`: by precision, or
    by the accuracy on all of them. Without rows, the whole rule stays."""
    positive, whole = _weigh(rows, target)
    if not exceeds(whole, 0.0):
        return len(rule)
    best_length, best_worth = 0, (positive + 1) / (whole + 2)
    kept, rejected = np.empty(len(rows), np.uint32), 0.0
    for place in range(len(rule)):
        values, test, cut = columns[rule[place]["column"]], rule[place]["test"], rule[place]["cut"]
        for row in rows:
            negative = target.weights[row] - target.positives[row]
            rejected += 0.0 if _meets(test, cut, values[row]) else negative
        rows = kept[: _keep(test, cut, values, rows, kept)]
        positive, total = _weigh(rows, target)
        worth = (positive + rejected) / whole if by_accuracy else (positive + 1) / (total + 2)
        if worth > best_worth:
            best_length, best_worth = place + 1, worth
    return best_length


@helper
def _weigh(rows: Codes, target: Target) -> tuple[float, float]:
    positive = total = 0.0
    for row in rows:
        positive += target.positives[row]
        total += target.weights[row]
    return positive, total


@helper
def _meets(test: int, cut: float, value: float) -> bool:
    """JRip's conditions are "=", "<=" and ">=". A missing value meets none."""
    return value == cut if test == ONE_LABEL else value <= cut if test == AT_MOST else value >= cut


@allocating_helper
def _extended(rule: Conditions, column: int, test: int, cut: float) -> Conditions:
    longer = np.empty(len(rule) + 1, CONDITION)
    for place in range(len(rule)):
        longer[place] = rule[place]
    last = longer[len(rule)]
    last["column"], last["test"], last["cut"] = column, test, cut
    last["side"], last["share"] = test == BELOW, 0.0
    return longer


@helper
def _tests(rule: Conditions, column: int) -> bool:
    found = False
    for condition in rule:
        found |= condition["column"] == column
    return found


@helper
def _keep(test: int, cut: float, values: Floats, rows: Codes, kept: Codes) -> int:
    """Copy the rows that meet a condition to `kept`, and return their number."""
    n_kept = 0
    for row in rows:
        kept[n_kept] = row
        n_kept += _meets(test, cut, values[row])
    return n_kept


@helper
def _try_labels(
    best: _Candidate, values: Floats, rows: Codes, rate: float, target: Target, sums: Floats
) -> _Candidate:
    for label in range(len(sums)):
        sums[label, 0] = sums[label, 1] = 0.0
    for row in rows:
        if values[row] == values[row]:
            sums[np.uint32(values[row]), 0] += target.positives[row]
            sums[np.uint32(values[row]), 1] += target.weights[row]
    for label in range(len(sums)):
        positive, total = sums[label, 0], sums[label, 1]
        if _may_beat(best.gain, positive, total, rate):
            best = _better(best, ONE_LABEL, float(label), positive, total, rate)
    return best


@helper
def _try_cuts(
    best: _Candidate, values: Floats, rows: Codes, rate: float, target: Target
) -> _Candidate:
    """Try ">= value" and then "<= value" for each value of the sorted `rows`."""
    positive_above, total_above = _weigh(rows, target)
    positive_below = total_below = 0.0
    position = 0
    while position < len(rows):
        cut = values[rows[position]]
        if _may_beat(best.gain, positive_above, total_above, rate):
            best = _better(best, BELOW, cut, positive_above, total_above, rate)
        while position < len(rows) and not values[rows[position]] > cut:
            positive, weight = target.positives[rows[position]], target.weights[rows[position]]
            positive_below, total_below = positive_below + positive, total_below + weight
            positive_above, total_above = positive_above - positive, total_above - weight
            position += 1
        if _may_beat(best.gain, positive_below, total_below, rate):
            best = _better(best, AT_MOST, cut, positive_below, total_below, rate)
    return best


@helper
def _may_beat(gain: float, positive: float, total: float, rate: float) -> bool:
    """Spare most logarithms. With x = a/b, ln x is at most (x - 1)(x + 5)/(4x + 2)."""
    a, b = positive + 1, rate * (total + 1)
    needed = gain * LN2 - _SLACK * a
    return not positive * (a - b) * (a + 5 * b) < needed * b * (4 * a + 2 * b)


@helper
def _better(
    best: _Candidate, test: int, cut: float, positive: float, total: float, rate: float
) -> _Candidate:
    gain = positive * (ln((positive + 1) / (total + 1)) / LN2 - ln(rate) / LN2)
    return _Candidate(gain, test, cut, positive, total) if gain > best.gain else best
