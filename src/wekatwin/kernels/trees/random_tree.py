"""Grow a RandomTree, and refit it to held-out rows.

A node has one list of rows. Each numeric column that it tries sorts that list again, and the
children inherit the last order, so every sum is in WEKA's order.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.java_random import below
from wekatwin.kernels.jit import as_int64, helper, kernel
from wekatwin.kernels.numeric import TOLERANCE, add_up, is_nominal, positions
from wekatwin.kernels.sorting import new_sorter, sort_rows
from wekatwin.kernels.trees import criterion
from wekatwin.kernels.trees.branching import (
    DEEPEST_OVERFLOW,
    copy_tallies,
    enter,
    make_shares,
    new_work,
    send,
    sent,
    weights_of,
)
from wekatwin.kernels.trees.scatter import MEAN, SCATTER, WEIGHT
from wekatwin.kernels.trees.tree import BELOW, ENDLESS, LABEL, LEAF, Tree, branch_of, most_branches

#: A known weight below the tolerance gives equal shares.
_NEGLIGIBLE = float(np.nextafter(TOLERANCE, 0))


class Settings(NamedTuple):
    n_tried: int
    min_weight: float
    #: For a numeric class: a node stops below this part of the root's variance.
    min_variance: float
    #: 0 for no limit.
    max_depth: int
    first_wins_ties: bool


class Notes(NamedTuple):
    #: By node: its summary, and whether no row reaches it.
    summaries: Floats
    empty: Flags
    #: By column: the nodes that split on it, and the sum of their gains.
    split_counts: Ints
    split_gains: Floats


@kernel
def grow(
    tree: Tree,
    notes: Notes,
    columns: Floats,
    n_labels: Ints,
    y: NDArray[Any],
    weights: Floats,
    growing: Codes,
    state: Ints,
    settings: Settings,
    logs: Floats,
) -> int:
    """Fill `tree` and `notes`. Return the number of nodes, or 0 if they have too little room."""
    summaries, room, widest = notes.summaries, len(tree.test), most_branches(n_labels)
    work, sorter = new_work(weights, summaries.shape[1], logs), new_sorter(len(growing))
    window, own_rows = positions(len(n_labels)), growing.copy()
    # Two tables and sets of shares: the best column's so far, and the one being tried.
    tables, shares = np.empty((2, widest, summaries.shape[1])), np.empty((2, widest))
    # The nodes that wait, each with its depth and its stretch of a stack of rows.
    pending = np.empty((room, 4), np.int64)
    stack_size = 2 * len(growing) + room
    stacked_rows, stacked_weights = np.empty(stack_size, np.uint32), np.empty(stack_size)
    for position in range(len(growing)):
        stacked_rows[position] = growing[position]
        stacked_weights[position] = weights[growing[position]]
    criterion.summarise(y, growing, weights, summaries[0])
    floor = settings.min_variance * (summaries[0, -1] / summaries[0, WEIGHT])
    pending[0, 0], pending[0, 1], pending[0, 2], pending[0, 3] = 0, 0, 0, len(growing)
    n_nodes = n_pending = 1
    while n_pending:
        n_pending -= 1
        node, depth = pending[n_pending, 0], pending[n_pending, 1]
        top, rows = pending[n_pending, 2], own_rows[: pending[n_pending, 3]]
        for position in range(len(rows)):
            rows[position] = stacked_rows[top + position]
        enter(rows, stacked_weights[top:], work.weight_of)
        if (
            criterion.is_settled(y, rows, work.weight_of, summaries[node], floor)
            or criterion.weight(y, summaries[node]) < 2 * settings.min_weight
            or 0 < settings.max_depth <= depth
        ):
            continue

        winner, best_gain, best_cut, best = -1, TOLERANCE, 0.0, 0
        for n_tried in range(len(window)):
            if n_tried >= settings.n_tried and winner >= 0:
                break
            column = draw_column(state, window, n_tried)
            nominal = is_nominal(n_labels[column])
            width = n_labels[column] if nominal else 2
            if not nominal:
                sort_rows(columns[column], rows, sorter)
            gain, cut = criterion.offer(
                y, columns[column], nominal, rows, work,
                tables[1 - best, :width], shares[1 - best, :width], _NEGLIGIBLE, best_gain,
            )  # fmt: skip
            if gain > best_gain or (
                gain == best_gain and column < winner and not settings.first_wins_ties
            ):
                winner, best_gain, best_cut, best = column, gain, cut, 1 - best
        if winner < 0:
            continue
        if depth > DEEPEST_OVERFLOW and not np.isfinite(best_cut):
            raise DataError(ENDLESS)

        test, width = (LABEL, n_labels[winner]) if is_nominal(n_labels[winner]) else (BELOW, 2)
        if n_nodes + width > room:
            return 0
        tree.test[node], tree.column[node], tree.cut[node] = test, winner, best_cut
        tree.first_child[node], tree.n_children[node] = n_nodes, width
        notes.split_counts[winner] += 1
        notes.split_gains[winner] += best_gain
        copy_tallies(tables[best], summaries[n_nodes : n_nodes + width])
        for branch in range(width - 1, -1, -1):  # branch 0 ends on top, and is grown first
            if top + len(rows) > stack_size:
                return 0
            child, way = n_nodes + branch, (test, best_cut, branch, shares[best, branch])
            count = send(
                rows, work.weight_of, columns[winner], way,
                stacked_rows[top:], stacked_weights[top:],
            )  # fmt: skip
            tree.share[child], notes.empty[child] = shares[best, branch], count == 0
            if count:
                pending[n_pending, 0], pending[n_pending, 1] = child, depth + 1
                pending[n_pending, 2], pending[n_pending, 3] = top, count
                n_pending, top = n_pending + 1, top + count
        n_nodes += width
    return n_nodes


@helper
def draw_column(state: Ints, window: Codes, n_tried: int) -> int:
    """Draw one of the columns not yet tried. The window's order carries over to the next node."""
    last = len(window) - 1 - n_tried
    drawn = below(state, last + 1)
    window[drawn], window[last] = window[last], window[drawn]
    return as_int64(window[last])


@kernel
def backfit(
    tree: Tree, notes: Notes, columns: Floats, y: NDArray[Any], weights: Floats, held_rows: Codes
) -> None:
    """Replace each node's prediction and shares by those of the held-out rows that reach it."""
    numeric = isinstance(y[0], float)
    weight_of, fresh = weights.copy(), np.empty(notes.summaries.shape[1])
    pending = [(as_int64(0), held_rows, weights_of(held_rows, weights))]
    all_held = add_up(pending[0][2])
    while len(pending):
        node, rows, own_weights = pending.pop()
        enter(rows, own_weights, weight_of)
        criterion.summarise(y, rows, weight_of, fresh)
        summary, values = notes.summaries[node], columns[tree.column[node]]
        notes.empty[node], was_fork = len(rows) == 0, tree.test[node] != LEAF
        first = tree.first_child[node]
        shares = tree.share[first : first + tree.n_children[node]]
        for branch in range(len(shares)):
            shares[branch] = 0.0
        for row in rows:
            if was_fork and values[row] == values[row]:
                shares[branch_of(tree.test[node], tree.cut[node], values[row])] += weight_of[row]
        if not add_up(shares) > 0:
            tree.test[node] = LEAF

        if not numeric:
            for label in range(len(fresh)):
                summary[label] = fresh[label]
        else:
            # Only the mean is used. WEKA prints a leaf with its growing weight and scatter, and a
            # fork that has become a leaf with the weight of all held-out rows.
            summary[MEAN] = fresh[MEAN] if fresh[WEIGHT] > 0 or node == 0 else 0.0
            if was_fork and tree.test[node] == LEAF:
                summary[WEIGHT], summary[SCATTER] = all_held, fresh[SCATTER]

        if tree.test[node] != LEAF:
            make_shares(shares, 0.0)
            for branch in range(len(shares)):
                way = (tree.test[node], tree.cut[node], branch, shares[branch])
                child_rows, child_weights = sent(rows, weight_of, values, way)
                pending.append((first + branch, child_rows, child_weights))


@kernel
def finish(tree: Tree, notes: Notes, y: NDArray[Any], n_nodes: int, abstain: bool) -> None:
    """Give each node its prediction. An empty one takes its parent's, or with `abstain` none."""
    nothing = np.nan if isinstance(y[0], float) else 0.0
    criterion.answer(y, notes.summaries[0], tree.proba[0])
    for node in range(n_nodes):
        first = tree.first_child[node]
        for child in range(first, first + tree.n_children[node]):
            empty, proba = notes.empty[child], tree.proba[child]
            if empty or not criterion.answer(y, notes.summaries[child], proba):
                for label in range(len(proba)):
                    proba[label] = nothing if empty and abstain else tree.proba[node, label]
            if empty:
                tree.share[child] = 0.0
                for place in range(notes.summaries.shape[1]):
                    notes.summaries[child, place] = 0.0
