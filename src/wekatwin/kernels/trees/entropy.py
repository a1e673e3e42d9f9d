"""How a nominal class scores a split: by information gain. A tally is the weight of each class.

Gains are compared exactly, so every sum that can decide is in WEKA's order, with a correctly
rounded logarithm. That logarithm is slow. A rough one, whose error is known, first rules out the
cuts and columns that cannot win.
"""

import numpy as np

from wekatwin.arrays import Codes, Floats
from wekatwin.kernels.arithmetic.numeric import (
    LARGEST,
    LN2,
    TOLERANCE,
    add_up,
    first_largest,
    is_zero,
    xlogx,
)
from wekatwin.kernels.compiler.jit import approximate_helper, as_int64, helper
from wekatwin.kernels.trees.branching import (
    LEFT,
    RIGHT,
    Work,
    clear,
    copy_tallies,
    cut_between,
    make_shares,
)

#: The middles of 128 equal steps from 1 to 2: their reciprocals and their logarithms.
_MIDDLES = 1 + (np.arange(128) + 0.5) / 128
_STEPS = np.column_stack([1 / _MIDDLES, np.log(_MIDDLES)])
#: The rough logarithm is off by 2e-8 at most. Per unit of weight a gain holds four, so this covers
#: the difference of two rough gains, in bits or in nats, twice over.
SLACK = 5e-7


@helper
def add(y: Codes, row: int, weight: float, tally: Floats) -> None:
    tally[y[row]] += weight


@helper
def summarise(y: Codes, rows: Codes, weight_of: Floats, summary: Floats) -> None:
    for label in range(len(summary)):
        summary[label] = 0.0
    for row in rows:
        summary[y[row]] += weight_of[row]


@helper
def weight(y: Codes, summary: Floats) -> float:
    return add_up(summary)


@helper
def is_settled(y: Codes, rows: Codes, weight_of: Floats, summary: Floats, floor: float) -> bool:
    return is_zero(summary[first_largest(summary)] - add_up(summary))


@helper
def answer(y: Codes, summary: Floats, proba: Floats) -> bool:
    total = add_up(summary)
    if total > 0:
        for label in range(len(summary)):
            proba[label] = summary[label] / total
    return total > 0


@helper
def before_split(table: Floats, logs: Floats) -> float:
    terms = total = 0.0
    for label in range(table.shape[1]):
        margin = 0.0
        for branch in range(table.shape[0]):
            margin += table[branch, label]
        terms -= xlogx(margin, logs)
        total += margin
    return 0.0 if is_zero(total) else (terms + xlogx(total, logs)) / (total * LN2)


@helper
def after_split(y: Codes, table: Floats, logs: Floats) -> float:
    terms = total = 0.0
    for branch in range(table.shape[0]):
        margin = 0.0
        for label in range(table.shape[1]):
            terms += xlogx(table[branch, label], logs)
            margin += table[branch, label]
        terms -= xlogx(margin, logs)
        total += margin
    return 0.0 if is_zero(total) else -terms / (total * LN2)


@helper
def offer(
    y: Codes,
    values: Floats,
    nominal: bool,
    rows: Codes,
    work: Work,
    table: Floats,
    shares: Floats,
    negligible: float,
    to_beat: float,
) -> tuple[float, float]:
    weight_of, missing_rows = work.weight_of, work.missing_rows
    clear(table)
    n_missing, missing = 0, 0.0
    for row in rows:  # without a branch, which would often be mispredicted
        is_known = values[row] == values[row]
        branch = np.uint32((values[row] if is_known else 0.0) if nominal else RIGHT)
        table[branch, y[row]] += weight_of[row] * is_known
        missing_rows[np.uint64(n_missing)] = row
        n_missing += not is_known
    for row in missing_rows[:n_missing]:
        missing += weight_of[row]

    # Sharing out the missing rows adds weight and no information, so this bounds the gain.
    before, known = _rough_before(table)
    known_rows = rows[: len(rows) - n_missing]
    after = (
        _rough_after(table) if nominal else _score_cuts(y, values, known_rows, work, table[RIGHT])
    )
    if known > 2 * TOLERANCE and before - after < (to_beat - SLACK) * (known + missing) * LN2:
        return -np.inf, 0.0

    cut = 0.0 if nominal else _best_cut(y, values, known_rows, work, table, _limit(after, known))
    for side in range(len(shares)):
        shares[side] = add_up(table[side])
    make_shares(shares, negligible)
    for row in missing_rows[:n_missing]:
        for side in range(len(shares)):
            table[side, y[row]] += shares[side] * weight_of[row]
    return before_split(table, work.logs) - after_split(y, table, work.logs), cut


@helper
def shortlist(y: Codes, values: Floats, rows: Codes, work: Work, table: Floats) -> float:
    total = 0.0
    for branch in range(len(table)):
        total += add_up(table[branch])
    return _limit(_score_cuts(y, values, rows, work, table[RIGHT]), total)


@helper
def _limit(best_score: float, total: float) -> float:
    """The highest rough score that may belong to the best cut. Without weight, all cuts tie."""
    return min(best_score + SLACK * total, LARGEST) if total > 2 * TOLERANCE else LARGEST


@approximate_helper
def _rough_xlogx(x: float) -> float:
    x = max(x, 0.0)
    bits = np.float64(x).view(np.int64) & 0x7FFFFFFFFFFFFFFF
    mantissa = np.int64(bits & 0xFFFFFFFFFFFFF | 0x3FF0000000000000).view(np.float64)
    step = np.uint64((bits >> 45) & 127)
    rest = mantissa * _STEPS[step, 0] - 1
    return float(x * (((bits >> 52) - 1023) * LN2 + _STEPS[step, 1] + rest * (1 - rest / 2)))


@helper
def _rough_before(table: Floats) -> tuple[float, float]:
    """Return weight × entropy in nats before the split, and that weight."""
    terms = total = 0.0
    for label in range(table.shape[1]):
        margin = 0.0
        for branch in range(table.shape[0]):
            margin += table[branch, label]
        terms -= _rough_xlogx(margin)
        total += margin
    return terms + _rough_xlogx(total), total


@helper
def _rough_after(table: Floats) -> float:
    terms = 0.0
    for branch in range(table.shape[0]):
        margin = 0.0
        for label in range(table.shape[1]):
            margin += table[branch, label]
            terms -= _rough_xlogx(table[branch, label])
        terms += _rough_xlogx(margin)
    return terms


@helper
def _score_cuts(y: Codes, values: Floats, rows: Codes, work: Work, known: Floats) -> float:
    """Give each cut its rough weight × entropy, or infinity within a tie. Return the lowest."""
    weight_of, moving, scores, _, _ = work
    left, right, terms = moving[0], moving[1], moving[2]
    left_total, total, all_terms = 0.0, add_up(known), 0.0
    for label in range(len(known)):
        left[label], right[label], terms[label] = 0.0, known[label], 0.0
    best, one_moved = np.inf, False  # since the terms were last brought up to date
    for position in range(len(rows) - 1):
        row = rows[position]
        own, moved = as_int64(y[row]), weight_of[row]
        left[y[row]] += moved
        right[y[row]] -= moved
        left_total += moved
        if not values[row] < values[rows[position + 1]]:
            scores[position], one_moved = np.inf, False
            continue
        for label in range(own if one_moved else 0, own + 1 if one_moved else len(known)):
            term = _rough_xlogx(left[label]) + _rough_xlogx(right[label])
            all_terms += term - terms[label]
            terms[label] = term
        scores[position] = _rough_xlogx(left_total) + _rough_xlogx(total - left_total) - all_terms
        best, one_moved = min(best, scores[position]), True
    return best


@helper
def _best_cut(
    y: Codes, values: Floats, rows: Codes, work: Work, table: Floats, limit: float
) -> float:
    """Try the cuts up to `limit`. `table` has all rows on the right, and ends at the best cut."""
    weight_of, moving, scores, _, logs = work
    moving, n_cuts, last = moving[:2], 0, -1
    for position in range(len(rows) - 1):
        n_cuts += scores[position] <= limit
        last = position if scores[position] <= limit else last
    copy_tallies(table, moving)
    before = before_split(moving, logs) if n_cuts > 1 else 0.0
    best_gain, cut = -np.inf, 0.0
    for position in range(last + 1):
        row = rows[position]
        moving[LEFT, y[row]] += weight_of[row]
        moving[RIGHT, y[row]] -= weight_of[row]
        if scores[position] <= limit:
            gain = before - after_split(y, moving, logs) if n_cuts > 1 else 0.0
            if gain > best_gain:
                best_gain, cut = gain, cut_between(values[row], values[rows[position + 1]])
                copy_tallies(moving, table)
    return cut
