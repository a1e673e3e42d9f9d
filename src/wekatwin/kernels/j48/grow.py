"""Grow a J48 tree from any data.

With fractional weights the order of a sum shows in the last bit, and that bit can decide a tie
between classes. So each node sorts its one list of rows by each numeric column in turn, as WEKA
does, and sums in the order that the list then has. `counts` is the quick way for data that
has no fractions.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import add_up, exceeds, is_nominal
from wekatwin.kernels.arithmetic.sorting import Sorter, new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import (
    allocating_helper,
    as_int64,
    helper,
    inlined_helper,
    kernel,
)
from wekatwin.kernels.j48 import mutable_tree, split
from wekatwin.kernels.j48.mutable_tree import NODES, MutableArrays, MutableTree, Records, Settings
from wekatwin.kernels.j48.split import OFFER
from wekatwin.kernels.trees.tree import AT_MOST, ENDLESS, LABEL, LEAF, ONE_LABEL, most_branches

_ALL_NODES = 2**62


class Scratch(NamedTuple):
    offers: Records
    #: For each column, the weights of its known rows, by class.
    margins: Floats
    #: For the nominal column in hand, the same by label, and by both.
    branches: Floats
    counts: Floats
    #: The node's rows as each run of nominal columns has met them, and each column's run.
    orders: Codes
    run_of: Ints
    sorter: Sorter
    #: Each row's weight at the node in hand.
    weight_of: Floats
    values: Floats
    labels: Codes


@kernel
def grow(
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    weights: Floats,
    rows: Codes,
    settings: Settings,
    table: Floats,
) -> MutableArrays:
    """Split `rows` for as long as that pays. They must have a class, and are overwritten."""
    tree = mutable_tree.new_root(rows, weights, settings.n_classes)
    scratch = new_scratch(n_labels, len(y), settings.n_classes)
    root, end = as_int64(0), as_int64(_ALL_NODES)
    return split_nodes(tree, root, end, scratch, columns, n_labels, y, settings, table)[:]


@allocating_helper
def new_scratch(n_labels: Ints, n_rows: int, n_classes: int) -> Scratch:
    widest, run_of, n_runs = most_branches(n_labels), np.empty(len(n_labels), np.int64), 0
    for column in range(len(n_labels)):
        n_runs += _starts_run(n_labels, column)
        run_of[column] = n_runs - 1
    return Scratch(
        np.empty(len(n_labels), OFFER),
        np.empty((len(n_labels), n_classes), np.float64),
        np.empty(widest, np.float64),
        np.empty((widest, n_classes), np.float64),
        np.empty((n_runs, n_rows), np.uint32),
        run_of,
        new_sorter(n_rows),
        np.empty(n_rows, np.float64),
        np.empty(n_rows, np.float64),
        np.empty(n_rows, np.uint32),
    )


@helper
def _starts_run(n_labels: Ints, column: int) -> bool:
    return is_nominal(n_labels[column]) and (column == 0 or not is_nominal(n_labels[column - 1]))


@inlined_helper
def split_nodes(
    tree: MutableTree,
    node: int,
    end: int,
    scratch: Scratch,
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    settings: Settings,
    table: Floats,
) -> MutableTree:
    """Give the leaves from `node` to before `end` children, and hand them the rows, wherever a test
    pays. The tree may be a new copy."""
    widest = len(scratch.counts)
    while node < min(end, tree.used[NODES]):
        if tree.used[NODES] + widest > len(tree.nodes):
            tree = mutable_tree.with_room(tree, widest, as_int64(0))
        _choose_test(tree, node, scratch, columns, n_labels, y, settings, table)
        if tree.nodes[node]["test"] != LEAF:
            lacking = mutable_tree.divide(tree, node, columns, y)
            if lacking:
                tree = mutable_tree.with_room(tree, as_int64(0), lacking)
                mutable_tree.divide(tree, node, columns, y)
            if _is_stuck(tree, node, scratch.offers):
                raise DataError(ENDLESS)
        node += 1
    return tree


@helper
def _is_stuck(tree: MutableTree, node: int, offers: Records) -> bool:
    """Whether the node's cut has overflowed, so that one child has all of its rows again."""
    parent = tree.nodes[node]
    if parent["test"] == LABEL or np.isfinite(offers[parent["column"]]["cut"]):
        return False
    most = 0
    for child in mutable_tree.children_of(tree, node):
        most = max(most, child["stop"] - child["start"])
    return most == parent["stop"] - parent["start"]


@helper
def _choose_test(
    tree: MutableTree,
    node: int,
    scratch: Scratch,
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    settings: Settings,
    table: Floats,
) -> None:
    """Give `node` its best test and its children, if any test pays."""
    mutable_tree.weigh(tree, node, y)
    if not mutable_tree.may_split(tree, node, settings.min_weight):
        return
    offers, margins, branches, counts, orders, run_of, sorter, weight_of, values, labels = scratch
    rows, weights = mutable_tree.rows_of(tree, node)
    total, spent = tree.nodes[node]["total"], tree.nodes[node]["spent"]
    for position in range(len(rows)):
        weight_of[rows[position]], labels[position] = weights[position], y[rows[position]]
    for column in range(len(n_labels)):
        offer, margin, size = offers[column], margins[column], n_labels[column]
        if is_nominal(size):
            if _starts_run(n_labels, column):
                for position in range(len(rows)):
                    orders[run_of[column], position] = rows[position]
            bit = 1 << column if column < 63 and not settings.binary else 0
            if spent & bit:
                offer["valid"] = False
                continue
            sums = branches[:size]
            offer["known"] = _count(columns[column], rows, labels, weights, counts, sums, margin)
            split.offer_labels(offer, counts, sums, margin, total, settings, table)
            spent |= 0 if offer["valid"] else bit
            continue
        own = columns[column]
        n = sort_rows(own, rows, sorter)
        for position in range(len(rows)):
            row = rows[position]
            weights[position], values[position], labels[position] = weight_of[row], own[row], y[row]
        offer["known"] = known = _weigh_classes(labels[:n], weights, margin)
        least = split.least_side(known, settings.n_classes, settings.min_weight)
        offer["valid"] = False
        if exceeds(2 * least, float(n)):  # WEKA compares a weight with a count here
            continue
        found = split.best_cut(
            values[:n], labels, weights, margin, known, total, least, counts, table
        )
        split.offer_cut(offer, values, found, total, settings, table)
        if offer["valid"]:
            # Each side on its own, and the whole from those two, as the tree will store them.
            left, right = add_up(weights[: found.n_left]), add_up(weights[found.n_left : n])
            offer["left"], offer["right"], offer["known"] = left, right, left + right

    # Rows outside the root stay in the columns, where they count here and in lowering the cut.
    column = split.winning_column(offers, n_labels, len(y))
    if column < 0:
        return
    offer, size = offers[column], n_labels[column]
    tree.nodes[node]["spent"] = spent  # which its children inherit
    if is_nominal(size):
        order, sums = orders[run_of[column], : len(rows)], branches[:size]
        offer["known"] = _weigh_in_order(
            columns[column], y, order, weight_of, sums, margins[column]
        )
        if settings.binary:
            offer["left"] = sums[int(offer["cut"])]
            offer["right"] = offer["known"] - offer["left"]
    adopt(tree, node, column, offer, branches, size, settings)
    for label in range(settings.n_classes):
        tree.class_weights[node, label] = margins[column, label]
    if not is_nominal(size) and settings.lower_cuts:
        exactly = settings.numeric_test == AT_MOST
        tree.nodes[node]["cut"] = mutable_tree.lowered_cut(columns[column], offer["cut"], exactly)


@helper
def adopt(
    tree: MutableTree,
    node: int,
    column: int,
    offer: Records,
    branches: Floats,
    size: int,
    settings: Settings,
) -> None:
    """Give `node` the test of the winning offer, and a child for each branch."""
    parent = tree.nodes[node]
    parent["column"], parent["cut"], parent["total"] = column, offer["cut"], offer["known"]
    each_label = is_nominal(size) and not settings.binary
    mutable_tree.add_children(tree, node, size if each_label else 2)
    children = mutable_tree.children_of(tree, node)
    if each_label:
        parent["test"], parent["cut"] = LABEL, 0.0
        for branch in range(size):
            children[branch]["branch"] = branches[branch]
    else:
        parent["test"] = ONE_LABEL if is_nominal(size) else settings.numeric_test
        children[0]["branch"], children[1]["branch"] = offer["left"], offer["right"]


@helper
def _count(
    column: Floats,
    rows: Codes,
    labels: Codes,
    weights: Floats,
    counts: Floats,
    branches: Floats,
    class_weights: Floats,
) -> float:
    """Fill a nominal column's labels × classes table and its margins. Return its total.

    The margins come from the table, which will do for a score, and takes half the time.
    """
    for label in range(len(class_weights)):
        class_weights[label] = 0.0
        for branch in range(len(branches)):
            counts[branch, label] = 0.0
    for position in range(len(rows)):
        value = column[rows[position]]
        if value == value:
            counts[np.uint32(value), labels[position]] += weights[position]
    for branch in range(len(branches)):
        branches[branch] = 0.0
        for label in range(len(class_weights)):
            branches[branch] += counts[branch, label]
            class_weights[label] += counts[branch, label]
    return add_up(branches)


@helper
def _weigh_in_order(
    column: Floats, y: Codes, rows: Codes, weight_of: Floats, branches: Floats, classes: Floats
) -> float:
    """Add up `_count`'s margins and total again, row by row, as the tree must store them."""
    for label in range(len(classes)):
        classes[label] = 0.0
    for branch in range(len(branches)):
        branches[branch] = 0.0
    known = 0.0
    for row in rows:
        if column[row] == column[row]:
            branches[np.uint32(column[row])] += weight_of[row]
            classes[y[row]] += weight_of[row]
            known += weight_of[row]
    return known


@helper
def _weigh_classes(labels: Codes, weights: Floats, class_weights: Floats) -> float:
    for label in range(len(class_weights)):
        class_weights[label] = 0.0
    total = 0.0
    for position in range(len(labels)):
        class_weights[labels[position]] += weights[position]
        total += weights[position]
    return total
