"""Grow a J48 tree quickly when every weight is a small whole number and nothing is missing.

All sums are then whole numbers, so their order is free, and the tree is the one that `grow`
gives. Rotated data is always of this kind.

- A row of weight 3 stands here as three rows of weight 1, side by side.
- A column with few distinct values, nominal or not, is kept as counts by value and class. Only
  the smaller children of a node are counted; the largest gets what is left.
- Any other column is sorted once, and its order is handed down.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import (
    LARGEST,
    TOLERANCE,
    exceeds,
    is_nominal,
    positions,
    xlogx_table,
)
from wekatwin.kernels.compiler.jit import as_int64, helper, inlined_helper, kernel
from wekatwin.kernels.j48 import mutable_tree
from wekatwin.kernels.j48.grow import adopt
from wekatwin.kernels.j48.index import (
    END,
    FIRST,
    LIST,
    Index,
    Levels,
    Lists,
    index_columns,
    new_index,
)
from wekatwin.kernels.j48.mutable_tree import NODES, MutableArrays, MutableTree, Records, Settings
from wekatwin.kernels.j48.prune import prune
from wekatwin.kernels.j48.scan import Scan, make_offers, new_scan
from wekatwin.kernels.j48.split import winning_column
from wekatwin.kernels.trees.tree import AT_MOST, Tree, branch_of, most_branches

#: A node still to grow, where its counts go, and which copy of the index holds its lists.
_TASK = np.dtype([("node", "i8"), ("slot", "i8"), ("uncounted", "i8"), ("copy", "i8")])
#: Beyond this mean weight, the copies take too much memory, and save too little time.
_MOST_COPIES = 3


class Spare(NamedTuple):
    branch_of_row: Codes
    rows: Codes
    branch_weights: Floats
    tally: Codes  # of rows, by branch and class
    #: In two places WEKA counts rows, whatever they weigh. There the copies must not count.
    is_copy: Flags
    n_originals: int


@kernel
def applies(columns: Floats, y: Codes, weights: Floats, n_classes: int) -> bool:
    plain, total = len(y) > 0, 0.0
    for row in range(len(y)):
        weight = weights[row]
        plain &= (y[row] < n_classes) & (weight >= 1) & (weight == np.floor(weight))
        total += weight
    plain &= total <= _MOST_COPIES * len(y)
    for column in range(len(columns)):
        if not plain:
            break
        for row in range(len(y)):
            plain &= abs(columns[column, row]) < LARGEST / 2  # known, and no midpoint overflows
    return plain


def build(
    columns: Floats, n_labels: Ints, y: Codes, weights: Floats, settings: Settings
) -> tuple[Tree, Floats]:
    """Return the pruned tree, and its nodes' class weights."""
    is_copy = np.zeros(len(y), np.bool_)
    if weights[weights.argmax()] > 1:
        rows = np.arange(len(y)).repeat(weights.astype(np.int64))
        is_copy = np.diff(rows, prepend=-1) == 0
        columns, y, weights = columns.take(rows, axis=1), y[rows], np.ones(len(rows))
    index, table = index_columns(columns, n_labels), xlogx_table(len(y))
    grown = _grow(columns, n_labels, y, weights, is_copy, settings, table, *index)
    return prune(grown, columns, y, settings)


@kernel
def _grow(
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    weights: Floats,
    is_copy: Flags,
    settings: Settings,
    table: Floats,
    levels: Levels,
    lists: Lists,
) -> MutableArrays:
    """Do what `grow.grow` does, without binary splits of nominal columns."""
    tree = mutable_tree.new_root(positions(len(y)), weights, settings.n_classes)
    index, widest = new_index(columns, levels, lists), most_branches(n_labels)
    scan = new_scan(len(n_labels), index.n_levels, len(y), settings.n_classes)
    # A smaller child has at most half of its parent's rows, so few tables are live at once.
    n_tables = 2 + int(np.log2(len(y)))
    counts = np.empty((n_tables, settings.n_classes, index.n_levels), np.uint32)
    pending = np.zeros(n_tables * widest, _TASK)
    pending[0]["uncounted"] = True
    spare = new_spare(widest, settings.n_classes, is_copy)
    mutable_tree.weigh(tree, as_int64(0), y)
    top = as_int64(1)
    while top:
        tree = mutable_tree.with_room(tree, widest, as_int64(0))
        top = _grow_on(
            tree, pending, top, counts, index, scan, spare, columns, n_labels, y, settings, table
        )
    return tree[:]


@inlined_helper
def new_spare(widest: int, n_classes: int, is_copy: Flags) -> Spare:
    n_rows = len(is_copy)
    tally, branches = np.empty(widest * n_classes, np.uint32), np.empty(widest, np.float64)
    side, moved = np.empty(n_rows, np.uint32), np.empty(n_rows, np.uint32)
    return Spare(side, moved, branches, tally, is_copy, _n_originals(positions(n_rows), is_copy))


@helper
def _grow_on(
    tree: MutableTree,
    pending: Records,
    top: int,
    counts: Codes,
    index: Index,
    scan: Scan,
    spare: Spare,
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    settings: Settings,
    table: Floats,
) -> int:
    """Work off `pending` for as long as the tree has room. Return how many entries are left."""
    while top and tree.used[NODES] + len(spare.branch_weights) <= len(tree.nodes):
        top -= 1
        node, slot, copy = pending[top]["node"], pending[top]["slot"], pending[top]["copy"]
        if pending[top]["uncounted"]:
            count_rows(index, mutable_tree.rows_of(tree, node)[0], y, counts[slot])
            if node > 0:
                _subtract(counts[slot], counts[slot - 1])
        own = counts[slot]
        largest = split_counted(
            tree, node, copy, own, index, scan, spare, columns, n_labels, y, settings, table
        )
        if largest < 0:
            continue
        first, count = tree.nodes[node]["first_child"], tree.nodes[node]["n_children"]
        for offset in range(count):  # the largest goes in first, and so comes out last
            task = pending[top]
            task["node"], task["copy"] = first + (largest + offset) % count, 1 - copy
            task["slot"], task["uncounted"] = slot + (offset > 0), offset > 0
            top += 1
    return top


@inlined_helper
def split_counted(
    tree: MutableTree,
    node: int,
    copy: int,
    counts: Codes,
    index: Index,
    scan: Scan,
    spare: Spare,
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    settings: Settings,
    table: Floats,
) -> int:
    """`grow.split_node` for a node with these `counts`, whose sorted lists are in this `copy`.

    The tree must have room. Return the largest branch, or -1 if no child can be split in its turn.
    """
    side, moved, branches, tally, is_copy, n_originals = spare
    if not mutable_tree.may_split(tree, node, settings.min_weight):
        return -1
    rows, class_weights = mutable_tree.rows_of(tree, node)[0], tree.class_weights[node]
    lists = copy, tree.nodes[node]["start"], tree.nodes[node]["stop"]
    n_rows = len(rows) if n_originals == len(y) else _n_originals(rows, is_copy)
    make_offers(scan, index, lists, n_rows, counts, class_weights, n_labels, y, settings, table)
    column = winning_column(scan.offers, n_labels, n_originals)
    if column < 0:
        return -1

    offer, values = scan.offers[column], columns[column]
    if is_nominal(n_labels[column]):
        for branch in range(n_labels[column]):
            branches[branch] = scan.level_sizes[index.places[column, FIRST] + branch]
    adopt(tree, node, column, offer, branches, n_labels[column], settings)
    if not is_nominal(n_labels[column]) and settings.lower_cuts:
        exactly = settings.numeric_test == AT_MOST
        cut = _lowered_cut(index, column, values, offer["cut"], exactly)
        tree.nodes[node]["cut"] = _first_zero(values) if cut == 0 else cut
    largest = _divide_rows(tree, node, values, y, side, moved, tally)

    first, growing = tree.nodes[node]["first_child"], False
    for child in range(first, first + tree.nodes[node]["n_children"]):
        growing |= mutable_tree.may_split(tree, child, settings.min_weight)
    if not growing:
        return -1
    _divide_lists(tree, node, index, copy, side)
    return largest


@helper
def _n_originals(rows: Codes, is_copy: Flags) -> int:
    count = len(rows)
    for row in rows:
        count -= is_copy[row]
    return count


@helper
def count_rows(index: Index, rows: Codes, y: Codes, counts: Codes) -> None:
    """Count `rows` by class and level."""
    for label in range(counts.shape[0]):
        for level in range(counts.shape[1]):
            counts[label, level] = 0
    for row in rows:
        own, levels = counts[y[row]], index.level_of[row]
        for place in range(len(levels)):
            own[levels[place]] += 1


@helper
def _subtract(counts: Codes, parent_counts: Codes) -> None:
    for label in range(counts.shape[0]):
        for level in range(counts.shape[1]):
            parent_counts[label, level] -= counts[label, level]


@helper
def _lowered_cut(index: Index, column: int, values: Floats, cut: float, exactly: bool) -> float:
    """`mutable_tree.lowered_cut` without a look at every row, where that is possible."""
    first, end = index.places[column, FIRST], index.places[column, END]
    if end > first:
        return mutable_tree.lowered_cut(index.levels_as_met[first:end], cut, exactly)
    order = index.order[index.places[column, LIST]]
    low, high = 0, len(order)
    while high - low > 1:
        middle = (low + high) // 2
        value = values[order[middle]]
        if value <= cut if exactly else value - cut < TOLERANCE:
            low = middle
        else:
            high = middle
    found = values[order[low]]
    while not exactly and low > 0 and not exceeds(found, values[order[low - 1]]):
        low -= 1
        if values[order[low]] != found:  # within the tolerance, the earlier row wins
            return mutable_tree.lowered_cut(values, cut, exactly)
    return found


@helper
def _first_zero(values: Floats) -> float:
    """The index does not tell 0 from -0, but a tree's text does, and the earlier row wins."""
    for value in values:
        if value == 0:
            return float(value)
    return 0.0


@helper
def _divide_rows(
    tree: MutableTree, node: int, values: Floats, y: Codes, side: Codes, spare: Codes, tally: Codes
) -> int:
    """Part the node's rows in place, and note each row's branch. Return the largest branch."""
    parent, children = tree.nodes[node], mutable_tree.children_of(tree, node)
    (rows, _), n_classes = mutable_tree.rows_of(tree, node), tree.class_weights.shape[1]
    first, test, cut = parent["first_child"], parent["test"], parent["cut"]
    for cell in range(len(children) * n_classes):
        tally[cell] = 0
    for position in range(len(rows)):
        row = spare[position] = rows[position]
        taken = side[row] = np.uint32(branch_of(test, cut, values[row]))
        tally[taken * np.uint32(n_classes) + y[row]] += 1

    largest, start = 0, parent["start"]
    for branch in range(len(children)):
        child, size = children[branch], 0
        for label in range(n_classes):
            tree.class_weights[first + branch, label] = tally[branch * n_classes + label]
            size += int(tally[branch * n_classes + label])
        child["start"], child["stop"], child["total"] = start, start + size, size
        tally[branch] = start  # from here on, the branch's cursor
        start += size
        if size > children[largest]["total"]:
            largest = branch
    for position in range(len(rows)):
        row = spare[position]
        tree.rows[tally[side[row]]] = row
        tally[side[row]] += 1
    return largest


@helper
def _divide_lists(tree: MutableTree, node: int, index: Index, copy: int, side: Codes) -> None:
    """Move the node's part of each sorted list to the other copy, child by child."""
    start, stop = tree.nodes[node]["start"], tree.nodes[node]["stop"]
    children = mutable_tree.children_of(tree, node)
    for number in range(len(index.order)):
        rows, values = index.rows[copy, number, start:stop], index.values[copy, number, start:stop]
        new_rows, new_values = index.rows[1 - copy, number], index.values[1 - copy, number]
        if len(children) == 2:  # both cursors stay in registers, and nothing branches
            left, right = children[0]["start"], children[1]["start"]
            for position in range(len(rows)):
                goes_right = as_int64(side[rows[position]])
                place = np.uint64(left + (-goes_right & (right - left)))
                new_rows[place], new_values[place] = rows[position], values[position]
                left += 1 - goes_right
                right += goes_right
            continue
        for child in children:
            child["stop"] = child["start"]
        for position in range(len(rows)):
            child = children[side[rows[position]]]
            new_rows[child["stop"]], new_values[child["stop"]] = rows[position], values[position]
            child["stop"] += 1
