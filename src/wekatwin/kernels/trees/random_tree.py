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
from wekatwin.kernels.compiler.jit import as_int64, helper, inlined_helper, kernel
from wekatwin.kernels.java_random import below
from wekatwin.kernels.trees import counted, criterion
from wekatwin.kernels.trees.branching import (
    DEEPEST_OVERFLOW,
    Work,
    copy_tallies,
    enter,
    make_shares,
    n_branches,
    new_work,
    send,
    sent,
    weights_of,
)
from wekatwin.kernels.trees.counted import Counter, Ranks
from wekatwin.kernels.trees.squared_error import MEAN, SQUARED_ERROR, WEIGHT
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
#: What growing returns in place of a count.
_NO_ROOM, _NO_END = -1, -2
#: A node that waits to be split.
_WAITING = np.dtype(
    [
        ("node", np.int64),
        ("depth", np.int64),
        ("start", np.int64),  # of its rows on the stack
        ("n_rows", np.int64),
        ("is_counted", np.int64),  # `counted` has taken over, and the stack has no weights for it
        ("constant_columns", np.int64),  # a bit for each of the first 63 that has one value there
    ]
)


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


class _Training(NamedTuple):
    columns: Floats
    n_labels: Ints
    y: NDArray[Any]
    settings: Settings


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
    counter: Counter


class _Split(NamedTuple):
    #: -1 if no column gains anything.
    column: int
    gain: float
    cut: float
    #: Which of `_Search.tables` and `_Search.shares` describe its branches.
    table: int


class _Stack(NamedTuple):
    """The nodes that wait, and their rows."""

    waiting: NDArray[Any]
    rows: Codes
    weights: Floats
    #: The rows of the node that was taken off last.
    current_rows: Codes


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
        counted.new_counter(0 if ranks is None else ranks.most, size, weights),
    )  # fmt: skip
    stack = _Stack(
        np.empty(room, _WAITING), np.empty(room, np.uint32), np.empty(room), growing.copy()
    )

    n = _grow_nodes(tree, notes, _Training(columns, n_labels, y, settings), ranks, search, stack)
    if n == _NO_END:
        raise DataError(ENDLESS)
    n = 0 if n == _NO_ROOM else n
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
    training: _Training,
    ranks: Ranks | None,
    search: _Search,
    stack: _Stack,
) -> int:
    """Return the number of nodes, or `_NO_ROOM`, or `_NO_END`."""
    y, settings, weight_of = training.y, training.settings, search.work.weight_of
    _push_root(tree, notes, y, weight_of, stack)
    floor = settings.min_variance * (notes.summaries[0, -1] / notes.summaries[0, WEIGHT])
    n_nodes = n_waiting = as_int64(1)
    while n_waiting:
        n_waiting -= 1
        entry = stack.waiting[n_waiting]
        rows, summary = _pop_rows(stack, entry, weight_of), notes.summaries[entry["node"]]
        if (
            criterion.is_settled(y, rows, weight_of, summary, floor)
            or criterion.weight(y, summary) < 2 * settings.min_weight
            or 0 < settings.max_depth <= entry["depth"]
        ):
            continue
        if ranks is not None and not entry["is_counted"] and counted.applies(ranks, rows):
            # The summary may carry rounding from the parent's fractions.
            entry["is_counted"], summary = True, search.work.moving[0]
            criterion.summarise(y, rows, weight_of, summary)
        split = _choose(training, rows, summary, entry, ranks, search)
        if split.column < 0:
            continue
        if entry["depth"] > DEEPEST_OVERFLOW and not np.isfinite(split.cut):
            return _NO_END
        n_labels = training.n_labels[split.column]
        if n_nodes + n_branches(n_labels) > len(tree.test):
            return _NO_ROOM
        n_nodes = _add_fork(tree, notes, entry["node"], n_nodes, n_labels, split, search)
        values = training.columns[split.column]
        n_waiting = _push_children(tree, notes, values, ranks, search, stack, n_waiting)
        if n_waiting == _NO_ROOM:
            return _NO_ROOM
    return n_nodes


@inlined_helper
def _push_root(tree: Tree, notes: Notes, y: NDArray[Any], weight_of: Floats, stack: _Stack) -> None:
    rows, root = stack.current_rows, stack.waiting[0]
    for position in range(len(rows)):
        stack.rows[position], stack.weights[position] = rows[position], weight_of[rows[position]]
    criterion.summarise(y, rows, weight_of, notes.summaries[0])
    _make_leaf(tree, as_int64(0), 0.0)
    notes.empty[0] = len(rows) == 0
    root["node"], root["depth"], root["start"], root["n_rows"] = 0, 0, 0, len(rows)
    root["is_counted"], root["constant_columns"] = False, 0


@inlined_helper
def _pop_rows(stack: _Stack, entry: Any, weight_of: Floats) -> Codes:
    """Copy a node's rows off the stack, where its children's will take their place."""
    rows, stacked = stack.current_rows[: entry["n_rows"]], stack.rows[entry["start"] :]
    for position in range(len(rows)):
        rows[position] = stacked[position]
    if not entry["is_counted"]:
        enter(rows, stack.weights[entry["start"] :], weight_of)
    return rows


@inlined_helper
def _add_fork(
    tree: Tree, notes: Notes, node: int, first: int, n_labels: int, split: _Split, search: _Search
) -> int:
    """Give `node` its test, and leaves from `first` on. Return where they end."""
    end = first + n_branches(n_labels)
    tree.test[node] = LABEL if is_nominal(n_labels) else BELOW
    tree.column[node], tree.cut[node] = split.column, split.cut
    tree.first_child[node], tree.n_children[node] = first, end - first
    notes.split_counts[split.column] += 1
    notes.split_gains[split.column] += split.gain
    copy_tallies(search.tables[split.table], notes.summaries[first:end])
    for child in range(first, end):
        _make_leaf(tree, child, search.shares[split.table, child - first])
    return end


@helper
def _make_leaf(tree: Tree, node: int, share: float) -> None:
    tree.test[node], tree.column[node], tree.cut[node] = LEAF, 0, 0.0
    tree.first_child[node], tree.n_children[node], tree.share[node] = 0, 0, share


@helper
def _push_children(
    tree: Tree,
    notes: Notes,
    values: Floats,
    ranks: Ranks | None,
    search: _Search,
    stack: _Stack,
    n_waiting: int,
) -> int:
    """Replace the entry at `n_waiting` by its children. Return how many wait, or `_NO_ROOM`."""
    parent, weight_of, ends = stack.waiting[n_waiting], search.work.weight_of, search.counter.ends
    node, depth, top = parent["node"], parent["depth"] + 1, parent["start"]
    rows, constant_columns = stack.current_rows[: parent["n_rows"]], parent["constant_columns"]
    test, cut, first = tree.test[node], tree.cut[node], tree.first_child[node]
    table = notes.summaries[first : first + tree.n_children[node]]
    # A cut that has overflowed does not send the rows where they were counted.
    is_counted = parent["is_counted"] != 0 and np.isfinite(cut)
    if ranks is not None and is_counted:
        codes = ranks.of_rows[tree.column[node]]
        if not counted.divide(rows, codes, values, test, cut, table, top, ends, stack.rows):
            return _NO_ROOM
    for branch in range(len(table) - 1, -1, -1):  # branch 0 ends on top, and is grown first
        if is_counted:
            count, taken = ends[branch] - top, int(add_up(table[branch]))
        elif top + len(rows) > len(stack.rows):
            return _NO_ROOM
        else:
            way = test, cut, branch, tree.share[first + branch]
            count = taken = send(
                rows, weight_of, values, way, stack.rows[top:], stack.weights[top:]
            )
        notes.empty[first + branch] = count == 0
        child = stack.waiting[n_waiting]
        child["node"], child["depth"], child["start"] = first + branch, depth, top
        child["n_rows"], child["is_counted"] = count, is_counted
        child["constant_columns"] = constant_columns
        n_waiting, top = n_waiting + (count > 0), top + taken
    return n_waiting


@helper
def _choose(
    training: _Training,
    rows: Codes,
    summary: Floats,
    entry: Any,
    ranks: Ranks | None,
    search: _Search,
) -> _Split:
    """Return the best of the columns drawn."""
    columns, n_labels, y, settings = training
    state, window, tables, shares, work, sorter, counter = search
    is_counted, entropy_and_weight = entry["is_counted"] != 0, (0.0, 0.0)
    if ranks is not None and is_counted:
        entropy_and_weight = counted.begin(summary, counter, work.logs)
    best = _Split(as_int64(-1), TOLERANCE, 0.0, as_int64(0))
    for n_tried in range(len(window)):
        if n_tried >= settings.n_tried and best.column >= 0:
            break
        column, spare = _draw_column(state, window, n_tried), 1 - best.table
        nominal, bit = is_nominal(n_labels[column]), 1 << column if column < 63 else 0
        table, gain, cut = tables[spare, : n_branches(n_labels[column])], 0.0, 0.0
        if not is_counted:
            if not nominal:
                sort_rows(columns[column], rows, sorter)
            gain, cut = criterion.offer(
                y, columns[column], nominal, rows, work,
                table, shares[spare, : len(table)], _NEGLIGIBLE, best.gain,
            )  # fmt: skip
        elif ranks is not None and not entry["constant_columns"] & bit:
            gain, cut = counted.offer(
                y, ranks, column, nominal, rows, counter, entropy_and_weight, work.logs, table
            )
            entry["constant_columns"] |= bit if gain == -np.inf else 0
        wins_tie = gain == best.gain and column < best.column and not settings.first_wins_ties
        if gain > best.gain or wins_tie:
            best = _Split(column, gain, cut, spare)
    if is_counted and best.column >= 0:
        for branch in range(n_branches(n_labels[best.column])):
            shares[best.table, branch] = add_up(tables[best.table, branch]) / entropy_and_weight[1]
    return best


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
            # Only the mean is used. WEKA prints a leaf with its growing weight and error, and a
            # fork that has become a leaf with the weight of all held-out rows.
            summary[MEAN] = fresh[MEAN] if fresh[WEIGHT] > 0 or node == 0 else 0.0
            if was_fork and tree.test[node] == LEAF:
                summary[WEIGHT], summary[SQUARED_ERROR] = all_held, fresh[SQUARED_ERROR]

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
