"""How a numeric class scores a split: by the fall in the sum of squared errors.

A tally is the moments Σw, Σyw and Σy²w. They are kept raw, and each product is bracketed as in
WEKA: small nodes often tie on paper, and rounding then picks the column.
"""

import numpy as np

from wekatwin.arrays import Codes, Floats
from wekatwin.kernels.arithmetic.numeric import LARGEST
from wekatwin.kernels.compiler.jit import helper
from wekatwin.kernels.trees.branching import (
    LEFT,
    RIGHT,
    Work,
    clear,
    copy_tallies,
    cut_between,
    make_shares,
)

#: The places in a tally.
WEIGHT, SUM, SQUARES = range(3)
#: A node's summary has its weight too, and then these.
MEAN, SQUARED_ERROR = 1, 2


@helper
def add(y: Floats, row: int, weight: float, tally: Floats) -> None:
    tally[WEIGHT] += weight
    tally[SUM] += y[row] * weight
    tally[SQUARES] += y[row] * y[row] * weight


@helper
def _squared_error(tally: Floats) -> float:
    return tally[SQUARES] - tally[SUM] * tally[SUM] / tally[WEIGHT]


@helper
def summarise(y: Floats, rows: Codes, weight_of: Floats, summary: Floats) -> None:
    summary[WEIGHT] = summary[SUM] = summary[SQUARES] = 0.0
    for row in rows:
        add(y, row, weight_of[row], summary)
    summary[MEAN], summary[SQUARED_ERROR] = summary[SUM] / summary[WEIGHT], _squared_error(summary)


@helper
def weight(y: Floats, summary: Floats) -> float:
    return summary[WEIGHT]


@helper
def is_settled(y: Floats, rows: Codes, weight_of: Floats, summary: Floats, floor: float) -> bool:
    handed = summary[WEIGHT], summary[MEAN]  # by the parent; only the error is summed afresh
    summarise(y, rows, weight_of, summary)
    summary[WEIGHT], summary[MEAN] = handed
    return summary[SQUARED_ERROR] / summary[WEIGHT] < floor


@helper
def answer(y: Floats, summary: Floats, proba: Floats) -> bool:
    proba[0] = summary[MEAN]
    return True


@helper
def after_split(y: Floats, table: Floats, logs: Floats) -> float:
    total = 0.0
    for branch in range(len(table)):
        if table[branch, WEIGHT] > 0:
            total += _squared_error(table[branch])
    return total


@helper
def offer(
    y: Floats,
    values: Floats,
    nominal: bool,
    rows: Codes,
    work: Work,
    table: Floats,
    shares: Floats,
    negligible: float,
    to_beat: float,
) -> tuple[float, float]:
    weight_of, total = work.weight_of, work.moving[2]
    clear(table)
    first_missing = len(rows)
    for position in range(len(rows)):
        row = rows[position]
        if values[row] == values[row]:
            add(y, row, weight_of[row], table[int(values[row]) if nominal else RIGHT])
        else:
            first_missing = min(first_missing, position)
    for moment in range(3):
        total[moment] = 0.0
        for branch in range(len(table)):
            total[moment] += table[branch, moment]
    cut = 0.0 if nominal else _best_cut(y, values, rows[:first_missing], work, table)

    for branch in range(len(table)):
        shares[branch] = table[branch, WEIGHT]
    make_shares(shares, 0.0)
    # RandomTree does not sort by a nominal column, so known rows may follow. WEKA's
    # RandomTree.numericDistribution counts those a second time.
    for row in rows[first_missing:]:
        for branch in range(len(table)):
            table[branch, WEIGHT] += shares[branch] * weight_of[row]
            table[branch, SUM] += shares[branch] * y[row] * weight_of[row]
            table[branch, SQUARES] += shares[branch] * y[row] * y[row] * weight_of[row]
        add(y, row, weight_of[row], total)

    gain = _squared_error(total) - after_split(y, table, work.logs)
    for branch in range(len(table)):
        source = table[branch] if table[branch, WEIGHT] > 0 else total
        table[branch, MEAN], table[branch, SQUARED_ERROR] = source[SUM] / source[WEIGHT], 0.0
    return gain, cut


@helper
def shortlist(y: Floats, values: Floats, rows: Codes, work: Work, table: Floats) -> float:
    for position in range(len(rows) - 1):
        is_gap = values[rows[position]] < values[rows[position + 1]]
        work.scores[position] = 0.0 if is_gap else np.inf
    return 0.0


@helper
def _best_cut(y: Floats, values: Floats, rows: Codes, work: Work, table: Floats) -> float:
    """Try every gap. `table` has all rows on the right at first, and ends at the best cut."""
    moving, least, cut = work.moving[:2], LARGEST, 0.0
    copy_tallies(table, moving)
    for position in range(len(rows) - 1):
        row = rows[position]
        moved = work.weight_of[row]
        for moment, term in enumerate((moved, y[row] * moved, y[row] * (y[row] * moved))):
            moving[LEFT, moment] += term
            moving[RIGHT, moment] -= term
        below, above = values[row], values[rows[position + 1]]
        if below < above:
            score = after_split(y, moving, work.logs)
            if score < least:
                least, cut = score, cut_between(below, above)
                copy_tallies(moving, table)
    return cut
