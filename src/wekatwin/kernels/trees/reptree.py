"""Grow a REPTree, and prune it on held-out rows.

Unlike J48 it compares gains exactly, so every sum here is in WEKA's order.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.jit import allocating_helper, as_int64, helper, kernel
from wekatwin.kernels.numeric import LN2, add_up, exceeds, first_largest, is_nominal, is_zero, xlogx
from wekatwin.kernels.sorting import new_sorter, sort_rows
from wekatwin.kernels.trees.tree import BELOW, ENDLESS, LABEL, LEAF, Tree, branch_of, most_branches

#: A cut that has overflowed sends all rows one way. By this depth, nothing will put an end to that.
_DEEPEST_OVERFLOW = 1000
_LEFT, _RIGHT = range(2)


class Limits(NamedTuple):
    min_weight: float
    #: Negative for no limit.
    max_depth: int


class Notes(NamedTuple):
    """Per node: what the growing rows and the held-out rows left there."""

    grown: Floats
    held_out: Floats
    errors: Floats
    parent: Ints


def new_notes(n_nodes: int, n_classes: int) -> Notes:
    grown, held_out = np.zeros((2, n_nodes, n_classes))
    return Notes(grown, held_out, np.zeros(n_nodes), np.zeros(n_nodes, np.int64))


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
    y: Codes,
    lists: Codes,
    root: tuple[Floats, float],
    held_rows: Codes,
    limits: Limits,
    table: Floats,
) -> int:
    """Fill `tree` and `notes`. Return the number of nodes, or 0 if they have too little room.

    `root` is every row's weight and the growing rows' total; `notes.grown[0]` is their classes'.
    """
    n_classes, widest = tree.proba.shape[1], most_branches(n_labels)
    weight_of, total = root
    weight_of = weight_of.copy()
    # Two sets of counts and shares: the best column's so far, and the one being tried.
    counts, spare = np.empty((2, widest, n_classes), np.float64), np.empty((2, n_classes))
    shares = np.empty((2, widest), np.float64)
    weights, held_weights = _gather(weight_of, lists[0]), _gather(weight_of, held_rows)
    pending = [((as_int64(0), as_int64(0), total), lists, weights, held_rows, held_weights)]
    n_nodes = 1
    while len(pending):
        (node, depth, total), lists, weights, held_rows, held_weights = pending.pop()
        _note_distribution(tree, notes, node, lists.shape[1] > 0, y, held_rows, held_weights)
        grown = notes.grown[node]
        pure = is_zero(grown[first_largest(grown)] - add_up(grown))
        if total < 2 * limits.min_weight or pure or 0 <= limits.max_depth <= depth:
            continue

        for position in range(len(weights)):
            weight_of[lists[0, position]] = weights[position]
        winner, best_gain, best_cut, best = -1, -np.inf, 0.0, 0
        for column in range(len(n_labels)):
            width = n_labels[column] if is_nominal(n_labels[column]) else 2
            gain, cut = _score(
                columns[column], is_nominal(n_labels[column]), y, lists[column], weight_of,
                counts[1 - best, :width], shares[1 - best, :width], spare, table,
            )  # fmt: skip
            if gain > best_gain:
                winner, best_gain, best_cut, best = column, gain, cut, 1 - best
        width, heavy = n_labels[winner] if is_nominal(n_labels[winner]) else 2, 0
        for branch in range(width):
            heavy += add_up(counts[best, branch]) >= limits.min_weight
        if heavy < 2 or not exceeds(best_gain, 0.0):
            continue
        if depth > _DEEPEST_OVERFLOW and not np.isfinite(best_cut):
            raise DataError(ENDLESS)
        if n_nodes + width > len(tree.test):
            return 0

        test = LABEL if is_nominal(n_labels[winner]) else BELOW
        tree.test[node], tree.column[node], tree.cut[node] = test, winner, best_cut
        tree.first_child[node], tree.n_children[node] = n_nodes, width
        for branch in range(width):
            tree.share[n_nodes], notes.parent[n_nodes] = shares[best, branch], node
            for label in range(n_classes):
                notes.grown[n_nodes, label] = counts[best, branch, label]
            way = (test, best_cut, branch, shares[best, branch])
            rows, child_weights = _send(lists[0], weights, columns[winner], way)
            child_lists = _keep_rows(lists, rows, len(y))
            rows, child_held_weights = _send(held_rows, held_weights, columns[winner], way)
            child = as_int64(n_nodes), depth + 1, add_up(counts[best, branch])
            pending.append((child, child_lists, child_weights, rows, child_held_weights))
            n_nodes += 1
    return n_nodes


@kernel
def finish(tree: Tree, notes: Notes, n_nodes: int, pruned: bool) -> None:
    """Prune from the bottom up, and let the held-out rows into the distributions."""
    for node in range(n_nodes - 1, -1, -1):
        if pruned and tree.test[node] != LEAF:
            first = tree.first_child[node]
            errors = add_up(notes.errors[first : first + tree.n_children[node]])
            if errors >= notes.errors[node]:
                tree.test[node] = LEAF
            else:
                notes.errors[node] = errors
    for node in range(n_nodes):
        weights = notes.grown[node]
        for label in range(len(weights)):
            weights[label] += notes.held_out[node, label]
        total = add_up(weights)
        for label in range(len(weights)):
            inherited = tree.proba[notes.parent[node], label]
            tree.proba[node, label] = weights[label] / total if total > 0 else inherited
        if not total > 0:
            tree.share[node] = 0.0


@allocating_helper
def _gather(weights: Floats, rows: Codes) -> Floats:
    result = np.empty(len(rows), np.float64)
    for position in range(len(rows)):
        result[position] = weights[rows[position]]
    return result


@helper
def _note_distribution(
    tree: Tree, notes: Notes, node: int, has_rows: bool, y: Codes, rows: Codes, weights: Floats
) -> None:
    """Normalise the node's growing weights, and try them on the held-out `rows`."""
    total = add_up(notes.grown[node])
    for label in range(tree.proba.shape[1]):
        inherited = tree.proba[notes.parent[node], label]
        own = has_rows and total > 0
        tree.proba[node, label] = notes.grown[node, label] / total if own else inherited
    predicted = first_largest(tree.proba[node])
    for position in range(len(rows)):
        notes.held_out[node, y[rows[position]]] += weights[position]
        if y[rows[position]] != predicted:
            notes.errors[node] += weights[position]


@helper
def _entropy_before(counts: Floats, table: Floats) -> float:
    terms = total = 0.0
    for label in range(counts.shape[1]):
        margin = 0.0
        for branch in range(counts.shape[0]):
            margin += counts[branch, label]
        terms -= xlogx(margin, table)
        total += margin
    return 0.0 if is_zero(total) else (terms + xlogx(total, table)) / (total * LN2)


@helper
def _entropy_after(counts: Floats, table: Floats) -> float:
    terms = total = 0.0
    for branch in range(counts.shape[0]):
        margin = 0.0
        for weight in counts[branch]:
            terms += xlogx(weight, table)
            margin += weight
        terms -= xlogx(margin, table)
        total += margin
    return 0.0 if is_zero(total) else -terms / (total * LN2)


@helper
def _score(
    values: Floats,
    nominal: bool,
    y: Codes,
    rows: Codes,
    weight_of: Floats,
    counts: Floats,
    shares: Floats,
    moving: Floats,
    table: Floats,
) -> tuple[float, float]:
    """Fill one column's branches × classes `counts` and its `shares`. Return gain and cut."""
    n_branches, n_classes = counts.shape
    for branch in range(n_branches):
        for label in range(n_classes):
            counts[branch, label] = 0.0
    n_known = 0
    for row in rows:
        if values[row] == values[row]:
            counts[int(values[row]) if nominal else _RIGHT, y[row]] += weight_of[row]
            n_known += 1
    cut = 0.0 if nominal else _find_cut(values, y, rows[:n_known], weight_of, counts, moving, table)

    for branch in range(n_branches):
        shares[branch] = add_up(counts[branch])
    known = add_up(shares)
    for branch in range(n_branches):
        shares[branch] = shares[branch] / known if known > 0 else 1.0 / n_branches
    for row in rows[n_known:]:
        for branch in range(n_branches):
            counts[branch, y[row]] += shares[branch] * weight_of[row]
    return _entropy_before(counts, table) - _entropy_after(counts, table), cut


@helper
def _find_cut(
    values: Floats,
    y: Codes,
    rows: Codes,
    weight_of: Floats,
    counts: Floats,
    moving: Floats,
    table: Floats,
) -> float:
    """Try every gap. `counts` has all rows on the right at first, and ends at the best cut."""
    for label in range(counts.shape[1]):
        moving[_LEFT, label], moving[_RIGHT, label] = 0.0, counts[_RIGHT, label]
    before = _entropy_before(moving, table)
    best_gain, cut = -np.inf, 0.0
    for position in range(len(rows) - 1):
        row = rows[position]
        moving[_LEFT, y[row]] += weight_of[row]
        moving[_RIGHT, y[row]] -= weight_of[row]
        below, above = values[row], values[rows[position + 1]]
        if below < above:
            gain = before - _entropy_after(moving, table)
            if gain > best_gain:
                best_gain, cut = gain, (above + below) / 2
                if cut <= below:
                    cut = above
                for label in range(counts.shape[1]):
                    for side in (_LEFT, _RIGHT):
                        counts[side, label] = moving[side, label]
    return cut


@allocating_helper
def _send(
    rows: Codes, weights: Floats, values: Floats, way: tuple[int, float, int, float]
) -> tuple[Codes, Floats]:
    """Return the rows that take one branch, and their weights there."""
    test, cut, branch, share = way
    kept, kept_weights = np.empty(len(rows), np.uint32), np.empty(len(rows), np.float64)
    count = 0
    for position in range(len(rows)):
        value = values[rows[position]]
        kept[count] = rows[position]
        if value == value:
            kept_weights[count] = weights[position]
            count += branch_of(test, cut, value) == branch
        else:
            kept_weights[count] = share * weights[position]
            count += share > 0
    return kept[:count], kept_weights[:count]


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
