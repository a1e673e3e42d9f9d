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
from wekatwin.kernels.compiler.jit import as_int64, helper, inlined_helper, kernel
from wekatwin.kernels.j48 import mutable_tree, split
from wekatwin.kernels.j48.mutable_tree import NODES, MutableArrays, MutableTree, Records, Settings
from wekatwin.kernels.j48.split import OFFER
from wekatwin.kernels.trees.tree import AT_MOST, ENDLESS, LABEL, ONE_LABEL, most_branches


class Scratch(NamedTuple):
    offers: Records
    #: For each column, the weights of its known rows: by class, and by label.
    margins: Floats
    branches: Floats
    counts: Floats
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
    scratch, node = new_scratch(n_labels, len(y), settings.n_classes), as_int64(0)
    while node < tree.used[NODES]:
        tree = split_node(tree, node, scratch, columns, n_labels, y, settings, table)
        node += 1
    return tree[:]


@inlined_helper
def new_scratch(n_labels: Ints, n_rows: int, n_classes: int) -> Scratch:
    widest = most_branches(n_labels)
    return Scratch(
        np.empty(len(n_labels), OFFER),
        np.empty((len(n_labels), n_classes), np.float64),
        np.empty((len(n_labels), widest), np.float64),
        np.empty((widest, n_classes), np.float64),
        new_sorter(n_rows),
        np.empty(n_rows, np.float64),
        np.empty(n_rows, np.float64),
        np.empty(n_rows, np.uint32),
    )


@inlined_helper
def split_node(
    tree: MutableTree,
    node: int,
    scratch: Scratch,
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    settings: Settings,
    table: Floats,
) -> MutableTree:
    """Give `node` children and hand them its rows, if any test pays. The tree may be a new copy."""
    widest = len(scratch.counts)
    if tree.used[NODES] + widest > len(tree.nodes):
        tree = mutable_tree.with_room(tree, widest, as_int64(0))
    if _choose_test(tree, node, scratch, columns, n_labels, y, settings, table):
        lacking = mutable_tree.divide(tree, node, columns, y)
        if lacking:
            tree = mutable_tree.with_room(tree, as_int64(0), lacking)
            mutable_tree.divide(tree, node, columns, y)
        if _is_stuck(tree, node, scratch.offers):
            raise DataError(ENDLESS)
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
) -> bool:
    """Give `node` its best test and its children, if any test pays."""
    mutable_tree.weigh(tree, node, y)
    if not mutable_tree.may_split(tree, node, settings.min_weight):
        return False
    offers, margins, branches, counts, sorter, weight_of, values, labels = scratch
    rows, weights = mutable_tree.rows_of(tree, node)
    total = tree.nodes[node]["total"]
    for position in range(len(rows)):
        weight_of[rows[position]] = weights[position]
    for column in range(len(n_labels)):
        offer, margin, size = offers[column], margins[column], n_labels[column]
        if is_nominal(size):
            sums = branches[column, :size]
            offer["known"] = _count(columns[column], y, rows, weights, counts, sums, margin)
            split.offer_labels(offer, counts, sums, margin, total, settings, table)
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
        return False
    adopt(tree, node, column, offers[column], branches[column], n_labels[column], settings)
    for label in range(settings.n_classes):
        tree.class_weights[node, label] = margins[column, label]
    if not is_nominal(n_labels[column]) and settings.lower_cuts:
        exactly = settings.numeric_test == AT_MOST
        cut = mutable_tree.lowered_cut(columns[column], offers[column]["cut"], exactly)
        tree.nodes[node]["cut"] = cut
    return True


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
    y: Codes,
    rows: Codes,
    weights: Floats,
    counts: Floats,
    branches: Floats,
    class_weights: Floats,
) -> float:
    """Fill a nominal column's labels × classes table and its margins. Return its total."""
    for label in range(len(class_weights)):
        class_weights[label] = 0.0
        for branch in range(len(branches)):
            counts[branch, label] = branches[branch] = 0.0
    known = 0.0
    for position in range(len(rows)):
        value, weight = column[rows[position]], weights[position]
        if value == value:
            taken, own = np.uint32(value), y[rows[position]]
            counts[taken, own] += weight
            branches[taken] += weight
            class_weights[own] += weight
            known += weight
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
