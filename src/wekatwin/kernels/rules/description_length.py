"""What JRip's rules for one class cost: the bits that describe them, and their errors.

These are Quinlan's description lengths (ICML 1995). They are compared exactly, so each sum is in
WEKA's order.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.arithmetic.numeric import LN2, exceeds, reaches
from wekatwin.kernels.compiler.jit import helper, kernel

#: The columns of a table of counts. It has a line for each rule, with the weight of the rows that
#: it is first to cover, and a last line for the rows that none covers.
TOTAL, POSITIVE, NEGATIVE = range(3)


class Target(NamedTuple):
    """The class whose rules are sought."""

    #: Of all training rows.
    weights: Floats
    #: Each row's weight if it is of this class, and otherwise 0.
    positives: Floats
    #: Its part of the weight of the classes that have no rules yet.
    share: float
    n_possible_conditions: float
    #: The weight of positive rows that a condition must keep.
    min_weight: float
    #: Whether a rule that is half wrong is given up.
    check_errors: bool


class _Totals(NamedTuple):
    covered: float
    uncovered: float
    false_positive: float
    false_negative: float


@kernel
def count(earlier: Floats, covers: Flags, rows: Codes, target: Target) -> Floats:
    """Return the `earlier` counts with more rules, which are counted on `rows`, in place of their
    last line. `covers` is those rules × all training rows."""
    first = len(earlier) - 1
    counts = np.zeros((first + len(covers) + 1, 3), np.float64)
    for line in range(first):
        for part in range(3):
            counts[line, part] = earlier[line, part]
    for row in rows:
        rule = 0
        while rule < len(covers) and not covers[rule, row]:
            rule += 1
        weight, positive = target.weights[row], target.positives[row]
        counts[first + rule, TOTAL] += weight
        counts[first + rule, POSITIVE] += positive
        counts[first + rule, NEGATIVE] += weight - positive
    return counts


@kernel
def price(
    earlier: Floats,
    covers: Flags,
    lengths: Floats,
    rows: Codes,
    rows_without: Codes,
    target: Target,
) -> float:
    """Return the bits that the first rule of `covers` adds between the earlier and the later ones.

    `rows` are those that the earlier rules leave, in the order in which they are counted with the
    rule, and `rows_without` without it.
    """
    counts, without = count(earlier, covers, rows, target), earlier
    if len(covers) > 1:
        without = count(earlier, covers[1:], rows_without, target)
    elif len(earlier) == 1:  # no rule would be left
        without = np.empty((1, 3), np.float64)
        for part in range(3):
            without[0, part] = counts[0, part] + counts[1, part]
    with_rule = _shortest_data_length(counts, lengths[1:], target) + lengths[0]
    return with_rule - _shortest_data_length(without, lengths[1:], target)


@kernel
def worth_keeping(counts: Floats, lengths: Floats, target: Target) -> Flags:
    """Try to strike each rule, from last to first, and return which are left."""
    totals, kept = _add_up(counts), np.empty(len(lengths), np.bool_)
    for rule in range(len(lengths) - 1, -1, -1):
        totals, saving = _try_to_strike(totals, counts[rule], lengths[rule], target)
        kept[rule] = saving != saving
    return kept


@helper
def rule_length(n_conditions: int, n_possible: float) -> float:
    """The bits that choose a rule's conditions among those that are possible. Half of them count,
    since columns are redundant."""
    k = float(n_conditions)
    if k == 0:
        return 0.0
    length = _lg(k)
    if k > 1:
        length += 2 * _lg(length)
    return 0.5 * (length + _subset_length(n_possible, k, k / n_possible))


@helper
def _shortest_data_length(counts: Floats, later_lengths: Floats, target: Target) -> float:
    """The length of the errors, less what striking the later rules saves, from first to last."""
    totals, savings = _add_up(counts), 0.0
    first = len(counts) - 1 - len(later_lengths)
    for later in range(len(later_lengths)):
        totals, saving = _try_to_strike(totals, counts[first + later], later_lengths[later], target)
        if saving == saving:
            savings += saving
    return _data_length(totals, target.share) - savings


@helper
def _add_up(counts: Floats) -> _Totals:
    covered, false_positive, last = 0.0, 0.0, len(counts) - 1
    for rule in range(last):
        covered += counts[rule, TOTAL]
        false_positive += counts[rule, NEGATIVE]
    return _Totals(covered, counts[last, TOTAL], false_positive, counts[last, POSITIVE])


@helper
def _try_to_strike(
    totals: _Totals, own: Floats, length: float, target: Target
) -> tuple[_Totals, float]:
    """Return the totals without the rule, and the saving; or, if it stays, the same totals and NaN.

    Nothing is counted again: later rules do not get the rows that it gives up.
    """
    without = _Totals(
        totals.covered - own[TOTAL],
        totals.uncovered + own[TOTAL],
        totals.false_positive - own[NEGATIVE],
        totals.false_negative + own[POSITIVE],
    )
    saving = _data_length(totals, target.share) + length - _data_length(without, target.share)
    is_half_wrong = reaches(own[NEGATIVE] / own[TOTAL], 0.5)
    if reaches(saving, 0.0) or (target.check_errors and is_half_wrong):
        return without, saving
    return totals, np.nan


@helper
def _data_length(totals: _Totals, class_share: float) -> float:
    """The bits that name the errors. `class_share` of them are expected among the covered rows."""
    covered, uncovered, false_positive, false_negative = totals
    n_errors = false_positive + false_negative
    among_covered = among_uncovered = 0.0
    if exceeds(covered, uncovered):
        among_covered = _subset_length(covered, false_positive, class_share * n_errors / covered)
        if exceeds(uncovered, 0.0):
            among_uncovered = _subset_length(uncovered, false_negative, false_negative / uncovered)
    else:
        if exceeds(covered, 0.0):
            among_covered = _subset_length(covered, false_positive, false_positive / covered)
        expected = (1 - class_share) * n_errors
        among_uncovered = _subset_length(uncovered, false_negative, expected / uncovered)
    return _lg(covered + uncovered + 1) + among_covered + among_uncovered


@helper
def _subset_length(n: float, k: float, chance: float) -> float:
    """The bits that name k things of n, if each has this chance to be one of them."""
    chosen = -k * _lg(chance) if exceeds(chance, 0.0) else 0.0
    return chosen - (n - k) * _lg(1 - chance)


@helper
def _lg(x: float) -> float:
    return ln(x) / LN2
