"""Grow a REPTree, and prune it on held-out rows.

Each column is sorted once, and has its own list of a node's rows. Sums follow that list.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import TOLERANCE, add_up, first_largest, is_nominal
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import allocating_helper, as_int64, helper, kernel
from wekatwin.kernels.trees import criterion
from wekatwin.kernels.trees.branching import (
    DEEPEST_OVERFLOW,
    copy_tallies,
    enter,
    n_branches,
    new_work,
    sent,
    weights_of,
)
from wekatwin.kernels.trees.squared_error import MEAN, SUM, WEIGHT
from wekatwin.kernels.trees.tree import BELOW, ENDLESS, LABEL, LEAF, Tree, most_branches


class Limits(NamedTuple):
    min_weight: float
    #: For a numeric class: a node stops below this part of the root's variance.
    min_variance: float
    #: Negative for no limit.
    max_depth: int


class Notes(NamedTuple):
    """By node: the growing rows' summary, the held-out rows' tally, and the errors on those."""

    grown: Floats
    held_out: Floats
    errors: Floats
    parent: Ints
    #: Whether no growing row reaches it.
    empty: Flags


class _Rows(NamedTuple):
    #: The growing rows, in each column's order. `weights` follows the first list.
    lists: Codes
    weights: Floats
    held: Codes
    held_weights: Floats


def new_notes(n_nodes: int, tally_size: int) -> Notes:
    grown, held_out = np.zeros((2, n_nodes, tally_size))
    parent, empty = np.zeros(n_nodes, np.int64), np.zeros(n_nodes, np.bool_)
    return Notes(grown, held_out, np.zeros(n_nodes), parent, empty)


@kernel
def list_rows(columns: Floats, n_labels: Ints, rows: Codes) -> Codes:
    """Give each column its own list of `rows`: sorted if numeric, and missing values last."""
    lists = np.empty((len(n_labels), len(rows)), np.uint32)
    sorter = new_sorter(len(rows))
    for column in range(len(n_labels)):
        values, filled = columns[column], 0
        for late in (False, True):
            for row in rows:
                if (is_nominal(n_labels[column]) and values[row] != values[row]) == late:
                    lists[column, filled] = row
                    filled += 1
        if not is_nominal(n_labels[column]):
            sort_rows(values, lists[column], sorter)
    return lists


@kernel
def grow(
    tree: Tree,
    notes: Notes,
    columns: Floats,
    n_labels: Ints,
    y: NDArray[Any],
    weights: Floats,
    growing: Codes,
    lists: Codes,
    held_rows: Codes,
    limits: Limits,
    logs: Floats,
) -> int:
    """Fill `tree` and `notes`. Return the number of nodes, or 0 if they have too little room."""
    grown, widest = notes.grown, most_branches(n_labels)
    work = new_work(weights, grown.shape[1], logs)
    # Two tables and sets of shares: the best column's so far, and the one being tried.
    tables, shares = np.empty((2, widest, grown.shape[1])), np.empty((2, widest))
    criterion.summarise(y, growing, weights, grown[0])
    floor = limits.min_variance * (grown[0, -1] / grown[0, WEIGHT])
    own_weights, held_weights = weights_of(lists[0], weights), weights_of(held_rows, weights)
    # A node waits with its parent's rows, and takes its own in its turn. Thousands of branches
    # could not each hold the rows whose value is missing.
    pending = [(as_int64(0), as_int64(0), _Rows(lists, own_weights, held_rows, held_weights))]
    n_nodes, total = 1, add_up(weights_of(growing, weights))
    while len(pending):
        node, depth, rows = pending.pop()
        if node > 0:
            rows = _rows_at(tree, notes.parent[node], node, rows, columns, work.weight_of)
            total = criterion.weight(y, grown[node])
        lists, held_rows = rows.lists, rows.held
        _enter(rows, work.weight_of)
        notes.empty[node] = lists.shape[1] == 0
        _predict_at(tree, notes, y, node, grown[node])
        _try_held_rows(tree, notes, y, node, held_rows, work.weight_of)
        if (
            notes.empty[node]
            or criterion.is_settled(y, lists[0], work.weight_of, grown[node], floor)
            or total < 2 * limits.min_weight
            or 0 <= limits.max_depth <= depth
        ):
            continue

        winner, best_gain, best_cut, best = -1, TOLERANCE, 0.0, 0
        for column in range(len(n_labels)):
            width = n_branches(n_labels[column])
            gain, cut = criterion.offer(
                y, columns[column], is_nominal(n_labels[column]), lists[column], work,
                tables[1 - best, :width], shares[1 - best, :width], 0.0, best_gain,
            )  # fmt: skip
            if gain > best_gain:
                winner, best_gain, best_cut, best = column, gain, cut, 1 - best
        if winner < 0:
            continue
        test, width = (LABEL, n_labels[winner]) if is_nominal(n_labels[winner]) else (BELOW, 2)
        n_heavy = 0
        for branch in range(width):
            n_heavy += criterion.weight(y, tables[best, branch]) >= limits.min_weight
        if n_heavy < 2:
            continue
        if depth > DEEPEST_OVERFLOW and not np.isfinite(best_cut):
            raise DataError(ENDLESS)
        if n_nodes + width > len(tree.test):
            return 0

        tree.test[node], tree.column[node], tree.cut[node] = test, winner, best_cut
        tree.first_child[node], tree.n_children[node] = n_nodes, width
        copy_tallies(tables[best], grown[n_nodes : n_nodes + width])
        # The heaviest branch comes last, so that the rows of few ancestors are kept meanwhile.
        heaviest = first_largest(shares[best, :width])
        for offset in range(width):
            branch = (heaviest + offset) % width
            child = n_nodes + branch
            tree.share[child], notes.parent[child] = shares[best, branch], node
            pending.append((child, depth + 1, rows))
        n_nodes += width
    return n_nodes


@kernel
def prune(tree: Tree, notes: Notes, y: NDArray[Any], n_nodes: int, both: Floats) -> None:
    """Prune from the bottom up, and let the held-out rows into the predictions.

    `both` is room for a summary.
    """
    for node in range(n_nodes - 1, -1, -1):
        if tree.test[node] != LEAF:
            first = tree.first_child[node]
            errors = add_up(notes.errors[first : first + tree.n_children[node]])
            if errors >= notes.errors[node]:
                tree.test[node] = LEAF
            else:
                notes.errors[node] = errors
    for node in range(n_nodes):
        grown, held = notes.grown[node], notes.held_out[node]
        for place in range(len(both)):
            both[place] = grown[place] + held[place]
        has_weight = criterion.weight(y, both) > 0
        if isinstance(y[0], float):
            total = grown[MEAN] * grown[WEIGHT] + held[SUM]
            both[MEAN] = total / both[WEIGHT] if has_weight else grown[MEAN]
        notes.empty[node] &= not has_weight
        _predict_at(tree, notes, y, node, both)


@helper
def _predict_at(tree: Tree, notes: Notes, y: NDArray[Any], node: int, summary: Floats) -> None:
    """Set the node's prediction. Without one of its own it takes its parent's."""
    if notes.empty[node] or not criterion.answer(y, summary, tree.proba[node]):
        for label in range(tree.proba.shape[1]):
            tree.proba[node, label] = tree.proba[notes.parent[node], label]


@helper
def _try_held_rows(
    tree: Tree, notes: Notes, y: NDArray[Any], node: int, rows: Codes, weight_of: Floats
) -> None:
    mean, likeliest = tree.proba[node, 0], first_largest(tree.proba[node])
    for row in rows:
        criterion.add(y, row, weight_of[row], notes.held_out[node])
        if isinstance(y[row], float):
            notes.errors[node] += (mean - y[row]) * (mean - y[row]) * weight_of[row]
        elif y[row] != likeliest:
            notes.errors[node] += weight_of[row]


@helper
def _enter(rows: _Rows, weight_of: Floats) -> None:
    enter(rows.lists[0], rows.weights, weight_of)
    enter(rows.held, rows.held_weights, weight_of)


@allocating_helper
def _rows_at(
    tree: Tree, parent: int, node: int, parents_rows: _Rows, columns: Floats, weight_of: Floats
) -> _Rows:
    way = tree.test[parent], tree.cut[parent], node - tree.first_child[parent], tree.share[node]
    values = columns[tree.column[parent]]
    _enter(parents_rows, weight_of)
    growing, weights = sent(parents_rows.lists[0], weight_of, values, way)
    held, held_weights = sent(parents_rows.held, weight_of, values, way)
    return _Rows(_keep_rows(parents_rows.lists, growing, len(values)), weights, held, held_weights)


@allocating_helper
def _keep_rows(lists: Codes, rows: Codes, n_rows: int) -> Codes:
    """Return each list with only `rows` left in it."""
    wanted = np.empty(n_rows, np.uint32)
    for row in lists[0]:
        wanted[row] = 0
    for row in rows:
        wanted[row] = 1
    kept = np.empty((len(lists), len(rows)), np.uint32)
    for column in range(len(lists)):
        count = position = 0
        while count < len(rows):
            row = kept[column, count] = lists[column, position]
            count += wanted[row]
            position += 1
    return kept
