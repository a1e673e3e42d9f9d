"""Find a DecisionStump's one test. Rows whose value is missing have a third branch of their own."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import LARGEST, add_up, has_missing, is_nominal, positions
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import helper, kernel
from wekatwin.kernels.trees import criterion
from wekatwin.kernels.trees.branching import LEFT, RIGHT, Work, clear, copy_tallies, new_work
from wekatwin.kernels.trees.tree import most_branches

MISSING = 2
#: The rows of the table that follow its three branches: the known rows, and all rows.
KNOWN, ALL = 3, 4


@kernel
def sort_columns(columns: Floats, n_labels: Ints) -> Codes:
    """Return WEKA's one list of rows as each numeric column in turn has sorted it.

    No weight plays a part, so the rounds of boosting share these.
    """
    numeric = [column for column in range(len(n_labels)) if not is_nominal(n_labels[column])]
    rows, sorter = positions(columns.shape[1]), new_sorter(columns.shape[1])
    lists = np.empty((len(numeric), len(rows)), np.uint32)
    for place, column in enumerate(numeric):
        sort_rows(columns[column], rows, sorter)
        for position in range(len(rows)):
            lists[place, position] = rows[position]
    return lists


@kernel
def choose(
    columns: Floats,
    n_labels: Ints,
    y: NDArray[Any],
    weights: Floats,
    lists: Codes,
    best: Floats,
    logs: Floats,
) -> tuple[int, float, bool]:
    """Fill `best` with five tallies. Return the column, the cut, and whether any test was tried."""
    size = best.shape[1]
    table, by_label = np.empty((5, size)), np.empty((most_branches(n_labels), size))
    work, rows = new_work(weights, size, logs), positions(len(y))
    return _best_column(columns, n_labels, y, rows, lists, work, by_label, table, best)


@helper
def _best_column(
    columns: Floats,
    n_labels: Ints,
    y: NDArray[Any],
    rows: Codes,
    lists: Codes,
    work: Work,
    by_label: Floats,
    table: Floats,
    best: Floats,
) -> tuple[int, float, bool]:
    winner, least, best_cut, n_sorted = 0, LARGEST, 0.0, 0
    for column in range(len(n_labels)):
        values, nominal = columns[column], is_nominal(n_labels[column])
        labels, unsorted = by_label[: n_labels[column]], rows
        clear(table)
        clear(labels)
        n_known = len(rows)
        for row in unsorted:  # in the order that the last column has left
            if values[row] != values[row]:
                tally, n_known = table[MISSING], n_known - 1
            else:
                tally = labels[np.uint32(values[row])] if nominal else table[KNOWN]
            criterion.add(y, row, work.weight_of[row], tally)
        if nominal:
            score, cut = _best_label(y, labels, work, table)
        else:
            rows, n_sorted = lists[n_sorted], n_sorted + 1
            score, cut = _best_cut(y, values, rows[:n_known], work, table)
        if column == 0 or score < least:
            winner, least, best_cut = column, score, cut
            copy_tallies(table, best)
            for row in unsorted:
                criterion.add(y, row, work.weight_of[row], best[ALL])
    return winner, best_cut, least < LARGEST


@kernel
def distributions(tallies: Floats, values: Floats) -> Floats:
    """Return each branch's shares of a nominal class. `values` is the column that was chosen.

    A branch without weight takes the missing branch's. Where that has none too, WEKA fails.
    """
    shares = np.empty((3, tallies.shape[1]))
    third = MISSING if has_missing(values) else KNOWN
    for branch, own in enumerate((LEFT, RIGHT, third)):
        for source in (own, third, ALL):
            total = add_up(tallies[source])
            if total != 0:
                break
        for label in range(tallies.shape[1]):
            share = tallies[source, label] / total if total != 0 else 1 / tallies.shape[1]
            shares[branch, label] = share
    return shares


@helper
def _best_label(y: NDArray[Any], labels: Floats, work: Work, table: Floats) -> tuple[float, float]:
    """Try each label against the rest, and leave the best in `table`."""
    for label in range(len(labels)):
        for place in range(table.shape[1]):
            table[KNOWN, place] += labels[label, place]
    trial, least, best = work.moving[:3], LARGEST, 0
    copy_tallies(table, trial)
    for label in range(len(labels)):
        for place in range(table.shape[1]):
            trial[LEFT, place] = labels[label, place]
            trial[RIGHT, place] = table[KNOWN, place] - labels[label, place]
        score = criterion.after_split(y, trial, work.logs)
        if score < least:
            least, best = score, label
            copy_tallies(trial, table[:3])
    return least, float(best)


@helper
def _best_cut(
    y: NDArray[Any], values: Floats, rows: Codes, work: Work, table: Floats
) -> tuple[float, float]:
    """Try each gap between the sorted known `rows`, and leave the best in `table`."""
    copy_tallies(table[KNOWN:], table[RIGHT : RIGHT + 1])
    limit = criterion.shortlist(y, values, rows, work, table[:3])
    trial, least, cut = work.moving[:3], LARGEST, 0.0
    copy_tallies(table, trial)
    for position in range(len(rows) - 1):
        row = rows[position]
        criterion.add(y, row, work.weight_of[row], trial[LEFT])
        criterion.add(y, row, -work.weight_of[row], trial[RIGHT])
        if work.scores[position] <= limit:
            score = criterion.after_split(y, trial, work.logs)
            if score < least:
                least, cut = score, (values[row] + values[rows[position + 1]]) / 2
                copy_tallies(trial, table[:3])
    return least, cut
