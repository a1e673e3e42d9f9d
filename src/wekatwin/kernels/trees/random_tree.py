"""Grow a RandomTree, and refit it to held-out rows.

A node has one list of rows. Each numeric column that it tries sorts that list again, and the
children inherit the last order, so every sum is in WEKA's order. In a forest, `counted` takes over
wherever the order cannot matter.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import TOLERANCE, add_up, is_nominal, positions
from wekatwin.kernels.arithmetic.sorting import Sorter, new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import as_int64, helper, kernel
from wekatwin.kernels.java_random import below
from wekatwin.kernels.trees import counted, criterion
from wekatwin.kernels.trees.branching import (
    DEEPEST_OVERFLOW,
    Work,
    copy_tallies,
    enter,
    make_shares,
    new_work,
    send,
    sent,
    weights_of,
)
from wekatwin.kernels.trees.counted import Counter, Ranks
from wekatwin.kernels.trees.scatter import MEAN, SCATTER, WEIGHT
from wekatwin.kernels.trees.tree import (
    BELOW,
    ENDLESS,
    LABEL,
    LEAF,
    Tree,
    TreeArrays,
    branch_of,
    most_branches,
)

#: A known weight below the tolerance gives equal shares.
_NEGLIGIBLE = float(np.nextafter(TOLERANCE, 0))
#: Marks a node that `counted` has not taken over.
_SORTING = -1


class Settings(NamedTuple):
    n_tried: int
    min_weight: float
    #: For a numeric class: a node stops below this part of the root's variance.
    min_variance: float
    #: 0 for no limit.
    max_depth: int
    first_wins_ties: bool
    #: An empty leaf gives no prediction, and not its parent's.
    abstain: bool
    summary_size: int


class Notes(NamedTuple):
    #: By node: its summary, and whether no row reaches it.
    summaries: Floats
    empty: Flags
    #: By column: the nodes that split on it, and the sum of their gains.
    split_counts: Ints
    split_gains: Floats


class _Search(NamedTuple):
    """Working space for choosing a node's test."""

    #: The generator, and the columns in the order that its draws have left.
    state: Ints
    window: Codes
    #: Two tables and sets of shares: the best column's so far, and the one being tried.
    tables: Floats
    shares: Floats
    work: Work
    sorter: Sorter


class _Stack(NamedTuple):
    """The nodes that wait, and their rows."""

    #: For each: its number, its depth, where its rows start, how many they are, and `_SORTING` or
    #: else a bit for each of the first columns that is known to have one value there.
    nodes: Ints
    rows: Codes
    weights: Floats


@kernel
def unpack_bag(drawn: Codes, has_class: Flags, as_weights: bool) -> tuple[Codes, Floats]:
    """Return the drawn rows that have a class, and every row's weight.

    They are `bags.as_counts`'s rows if `as_weights`, and otherwise `bags.as_copies`'s.
    """
    rows, weights, count = np.empty(len(has_class), np.uint32), np.zeros(len(has_class)), 0
    for row in drawn:
        weights[row] = weights[row] + 1 if as_weights else 1.0
    for position in range(len(has_class) if as_weights else len(drawn)):
        row = rows[count] = position if as_weights else as_int64(drawn[position])
        count += has_class[row] & (weights[row] > 0)
    return rows[:count], weights


def grow(*arguments: Any) -> tuple[Tree, Notes]:
    """Call `_grow` with ever more room, until the tree fits."""
    room = 4 * len(arguments[4]) + 64
    while True:
        tree, notes = _grow(room, *arguments)
        if len(tree[0]):
            return Tree(*tree), Notes(*notes)
        room *= 4


@kernel
def _grow(
    room: int,
    columns: Floats,
    n_labels: Ints,
    y: NDArray[Any],
    weights: Floats,
    growing: Codes,
    ranks: Ranks | None,
    state: Ints,
    settings: Settings,
    logs: Floats,
) -> tuple[TreeArrays, tuple[Any, ...]]:
    """Grow on the rows `growing`, which may repeat. With too little `room`, return no nodes.

    With `ranks`, the weights must be whole and above 0, and `logs` must reach their sum.
    """
    size, widest, n_columns = settings.summary_size, most_branches(n_labels), len(n_labels)
    indices, numbers = np.empty((4, room), np.int64), np.empty((2, room))
    proba = np.empty((room, 1 if isinstance(y[0], float) else size))
    tree = Tree(indices[0], indices[1], numbers[0], indices[2], indices[3], numbers[1], proba)
    summaries, empty = np.empty((room, size)), np.empty(room, np.bool_)
    notes = Notes(summaries, empty, np.zeros(n_columns, np.int64), np.zeros(n_columns))
    search = _Search(
        state.copy(), positions(n_columns), np.empty((2, widest, size)), np.empty((2, widest)),
        new_work(weights, size, logs), new_sorter(len(growing)),
    )  # fmt: skip
    stack = _Stack(np.empty((room, 5), np.int64), np.empty(room, np.uint32), np.empty(room))
    counter = counted.new_counter(0 if ranks is None else ranks.most, size, weights)

    n = _grow_nodes(
        tree, notes, columns, n_labels, y, growing.copy(), ranks, settings, search, stack, counter
    )
    if n < 0:
        raise DataError(ENDLESS)
    _predict_at_nodes(tree, notes, y, n, settings.abstain)
    grown = (
        tree.test[:n].copy(), tree.column[:n].copy(), tree.cut[:n].copy(),
        tree.first_child[:n].copy(), tree.n_children[:n].copy(), tree.share[:n].copy(),
        proba[:n].copy(),
    )  # fmt: skip
    return grown, (summaries[:n].copy(), empty[:n].copy(), notes.split_counts, notes.split_gains)


@helper
def _grow_nodes(
    tree: Tree,
    notes: Notes,
    columns: Floats,
    n_labels: Ints,
    y: NDArray[Any],
    own_rows: Codes,
    ranks: Ranks | None,
    settings: Settings,
    search: _Search,
    stack: _Stack,
    counter: Counter,
) -> int:
    """Return the number of nodes; 0 if they have too little room, and -1 if they have no end."""
    summaries, weight_of, waiting = notes.summaries, search.work.weight_of, stack.nodes
    for position in range(len(own_rows)):
        row = stack.rows[position] = own_rows[position]
        stack.weights[position] = weight_of[row]
    criterion.summarise(y, own_rows, weight_of, summaries[0])
    floor = settings.min_variance * (summaries[0, -1] / summaries[0, WEIGHT])
    _add_leaf(tree, notes, as_int64(0), 0.0, len(own_rows))
    _wait(waiting[0], as_int64(0), as_int64(0), as_int64(0), len(own_rows), as_int64(_SORTING))
    n_nodes = n_waiting = 1
    while n_waiting:
        n_waiting -= 1
        entry = waiting[n_waiting]
        node, depth, top, rows, constant = (
            entry[0],
            entry[1],
            entry[2],
            own_rows[: entry[3]],
            entry[4],
        )
        summary, stacked = summaries[node], stack.rows[top:]
        for position in range(len(rows)):
            rows[position] = stacked[position]
        if constant == _SORTING:
            enter(rows, stack.weights[top:], weight_of)
        if (
            criterion.is_settled(y, rows, weight_of, summary, floor)
            or criterion.weight(y, summary) < 2 * settings.min_weight
            or 0 < settings.max_depth <= depth
        ):
            continue
        if ranks is not None and constant == _SORTING and counted.applies(ranks, rows):
            # The summary may carry rounding from the parent's fractions.
            constant, summary = 0, search.work.moving[0]
            criterion.summarise(y, rows, weight_of, summary)
        column, gain, cut, best, constant = _choose(
            columns, n_labels, y, rows, summary, constant, ranks, settings, search, counter
        )
        if column < 0:
            continue
        if depth > DEEPEST_OVERFLOW and not np.isfinite(cut):
            return -1

        test, width = (LABEL, n_labels[column]) if is_nominal(n_labels[column]) else (BELOW, 2)
        if n_nodes + width > len(tree.test):
            return 0
        tree.test[node], tree.column[node], tree.cut[node] = test, column, cut
        tree.first_child[node], tree.n_children[node] = n_nodes, width
        notes.split_counts[column] += 1
        notes.split_gains[column] += gain
        copy_tallies(search.tables[best], summaries[n_nodes : n_nodes + width])
        values, shares, ends = columns[column], search.shares[best], counter.ends
        # A cut that has overflowed does not send the rows where they were counted.
        at_once = constant != _SORTING and np.isfinite(cut)
        if ranks is not None and at_once:
            codes, table = ranks.of_rows[column], summaries[n_nodes : n_nodes + width]
            if not counted.divide(rows, codes, values, test, cut, table, top, ends, stack.rows):
                return 0
        for branch in range(width - 1, -1, -1):  # branch 0 ends on top, and is grown first
            child = n_nodes + branch
            if at_once:
                count, taken = ends[branch] - top, int(add_up(summaries[child]))
            elif top + len(rows) > len(stack.rows):
                return 0
            else:
                way = test, cut, branch, shares[branch]
                count = taken = send(
                    rows, weight_of, values, way, stack.rows[top:], stack.weights[top:]
                )
            _add_leaf(tree, notes, child, shares[branch], count)
            _wait(
                waiting[n_waiting], child, depth + 1, top, count, constant if at_once else _SORTING
            )
            n_waiting, top = n_waiting + (count > 0), top + taken
        n_nodes += width
    return n_nodes


@helper
def _wait(entry: Ints, node: int, depth: int, start: int, count: int, constant: int) -> None:
    entry[0], entry[1], entry[2], entry[3], entry[4] = node, depth, start, count, constant


@helper
def _add_leaf(tree: Tree, notes: Notes, node: int, share: float, n_rows: int) -> None:
    tree.test[node], tree.column[node], tree.cut[node] = LEAF, 0, 0.0
    tree.first_child[node], tree.n_children[node] = 0, 0
    tree.share[node], notes.empty[node] = share, n_rows == 0


@helper
def _choose(
    columns: Floats,
    n_labels: Ints,
    y: NDArray[Any],
    rows: Codes,
    summary: Floats,
    constant: int,
    ranks: Ranks | None,
    settings: Settings,
    search: _Search,
    counter: Counter,
) -> tuple[int, float, float, int, int]:
    """Return the best of the columns drawn (or -1), its gain, cut and table, and `constant`."""
    state, window, tables, shares, work, sorter = search
    counting, node = constant != _SORTING, (0.0, 0.0)
    if ranks is not None and counting:
        node = counted.begin(summary, counter, work.logs)
    winner, best_gain, best_cut, best = -1, TOLERANCE, 0.0, 0
    for n_tried in range(len(window)):
        if n_tried >= settings.n_tried and winner >= 0:
            break
        column = _draw_column(state, window, n_tried)
        nominal, bit = is_nominal(n_labels[column]), 1 << column if column < 63 else 0
        table, gain, cut = tables[1 - best, : n_labels[column] if nominal else 2], 0.0, 0.0
        if not counting:
            if not nominal:
                sort_rows(columns[column], rows, sorter)
            gain, cut = criterion.offer(
                y, columns[column], nominal, rows, work,
                table, shares[1 - best, : len(table)], _NEGLIGIBLE, best_gain,
            )  # fmt: skip
        elif ranks is not None and not constant & bit:
            gain, cut = counted.offer(
                y, ranks, column, nominal, rows, counter, node, work.logs, table
            )
            constant |= bit if gain == -np.inf else 0
        if gain > best_gain or (
            gain == best_gain and column < winner and not settings.first_wins_ties
        ):
            winner, best_gain, best_cut, best = column, gain, cut, 1 - best
    if counting and winner >= 0:
        for branch in range(n_labels[winner] if is_nominal(n_labels[winner]) else 2):
            shares[best, branch] = add_up(tables[best, branch]) / node[1]
    return winner, best_gain, best_cut, best, constant


@helper
def _draw_column(state: Ints, window: Codes, n_tried: int) -> int:
    """Draw one of the columns not yet tried. The window's order carries over to the next node."""
    last = len(window) - 1 - n_tried
    drawn = below(state, last + 1)
    window[drawn], window[last] = window[last], window[drawn]
    return as_int64(window[last])


@kernel
def backfit(
    tree: Tree,
    notes: Notes,
    columns: Floats,
    y: NDArray[Any],
    weights: Floats,
    held_rows: Codes,
    abstain: bool,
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
    _predict_at_nodes(tree, notes, y, len(tree.test), abstain)


@helper
def _predict_at_nodes(
    tree: Tree, notes: Notes, y: NDArray[Any], n_nodes: int, abstain: bool
) -> None:
    """Give each node its prediction. An empty one takes its parent's, or with `abstain` none."""
    nothing = np.nan if isinstance(y[0], float) else 0.0
    for label in range(tree.proba.shape[1]):
        tree.proba[0, label] = 0.0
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
