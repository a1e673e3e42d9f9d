"""A J48 tree while it is grown and pruned: its nodes, and the rows that reach each of them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import LARGEST, exceeds, is_zero, reaches
from wekatwin.kernels.compiler.jit import allocating_helper, as_int64, helper, inlined_helper
from wekatwin.kernels.trees.tree import LEAF, branch_of

Records = NDArray[Any]
NODES, ROWS = range(2)
NODE = np.dtype(
    [
        ("test", np.int64),
        ("column", np.int64),
        ("cut", np.float64),
        ("first_child", np.int64),
        ("n_children", np.int64),
        ("start", np.int64),  # of the node's rows in MutableTree.rows
        ("stop", np.int64),
        ("total", np.float64),  # the node's weight
        ("branch", np.float64),  # the same as its parent added it up; the last bit can differ
        ("spent", np.int64),  # a bit for each of the first 63 columns that lacks two heavy labels
        ("errors", np.float64),  # of the leaves below: counted to collapse, estimated to prune
        ("complete", np.int64),  # pruning: no column tested from here down has missing values
    ]
)


class Settings(NamedTuple):
    n_classes: int
    min_weight: float
    binary: bool
    penalise_cuts: bool
    lower_cuts: bool
    #: tree.AT_MOST or tree.ABOUT_AT_MOST.
    numeric_test: int
    collapse: bool
    #: 0 for an unpruned tree.
    confidence: float
    #: The normal quantile of 1 - confidence.
    z: float
    raise_subtrees: bool
    laplace: bool


class MutableTree(NamedTuple):
    nodes: Records
    #: Nodes × classes.
    class_weights: Floats
    rows: Codes
    weights: Floats
    #: How many NODES, and how many ROWS, are in use. An array, so that helpers can change it.
    used: Ints


#: A MutableTree as a kernel returns it.
MutableArrays = tuple[Records, Floats, Codes, Floats, Ints]


@allocating_helper
def new_root(rows: Codes, weights: Floats, n_classes: int) -> MutableTree:
    """Return a root that holds `rows`, which become the mutable tree's own."""
    nodes, used = np.empty(16 + len(rows) // 4, NODE), np.empty(2, np.int64)
    own = np.empty(len(rows), np.float64)
    for position in range(len(rows)):
        own[position] = weights[rows[position]]
    nodes[0]["test"], nodes[0]["start"], nodes[0]["stop"] = LEAF, 0, len(rows)
    nodes[0]["spent"] = 0
    used[NODES], used[ROWS] = 1, len(rows)
    return MutableTree(nodes, np.empty((len(nodes), n_classes), np.float64), rows, own, used)


@allocating_helper
def with_room(tree: MutableTree, more_nodes: int, more_rows: int) -> MutableTree:
    """Return `tree`, or a larger copy of it."""
    nodes, class_weights, rows, weights, used = tree
    if used[NODES] + more_nodes > len(nodes):
        nodes = np.empty(2 * (used[NODES] + more_nodes), NODE)
        class_weights = np.empty((len(nodes), class_weights.shape[1]), np.float64)
        for node in range(used[NODES]):
            nodes[node] = tree.nodes[node]
            for label in range(class_weights.shape[1]):
                class_weights[node, label] = tree.class_weights[node, label]
    if used[ROWS] + more_rows > len(rows):
        rows = np.empty(3 * (used[ROWS] + more_rows), np.uint32)
        weights = np.empty(len(rows), np.float64)
        for position in range(used[ROWS]):
            rows[position], weights[position] = tree.rows[position], tree.weights[position]
    return MutableTree(nodes, class_weights, rows, weights, used)


@helper
def add_children(tree: MutableTree, node: int, count: int) -> None:
    first = tree.used[NODES]
    tree.nodes[node]["first_child"], tree.nodes[node]["n_children"] = first, count
    tree.used[NODES] += count
    for child in children_of(tree, node):
        child["test"], child["branch"], child["start"], child["stop"] = LEAF, 0.0, 0, 0
        child["spent"] = tree.nodes[node]["spent"]


@inlined_helper
def children_of(tree: MutableTree, node: int) -> Records:
    first = tree.nodes[node]["first_child"]
    return tree.nodes[first : first + tree.nodes[node]["n_children"]]


@inlined_helper
def rows_of(tree: MutableTree, node: int) -> tuple[Codes, Floats]:
    start, stop = tree.nodes[node]["start"], tree.nodes[node]["stop"]
    return tree.rows[start:stop], tree.weights[start:stop]


@helper
def weigh(tree: MutableTree, node: int, y: Codes) -> None:
    """Add up the node's rows, in the order in which it holds them."""
    rows, weights = rows_of(tree, node)
    class_weights = tree.class_weights[node]
    for label in range(len(class_weights)):
        class_weights[label] = 0.0
    total = 0.0
    for position in range(len(rows)):
        class_weights[y[rows[position]]] += weights[position]
        total += weights[position]
    tree.nodes[node]["total"] = total


@helper
def majority(class_weights: Floats) -> int:
    winner, best = 0, 0.0
    for label in range(len(class_weights)):
        if exceeds(class_weights[label], best):
            winner, best = label, class_weights[label]
    return winner


@inlined_helper
def majority_weight(class_weights: Floats) -> float:
    return class_weights[majority(class_weights)]


@helper
def may_split(tree: MutableTree, node: int, min_weight: float) -> bool:
    total = tree.nodes[node]["total"]
    if exceeds(2 * min_weight, total):
        return False
    return not is_zero(total - majority_weight(tree.class_weights[node]))


@helper
def lowered_cut(values: Floats, cut: float, exactly: bool) -> float:
    """Return the largest of `values` that is at most `cut`, as a scan in their order finds it."""
    found = -LARGEST
    for value in values:
        if exactly:
            if (value > found) & (value <= cut):
                found = value
        elif exceeds(value, found) & reaches(cut, value):
            found = value
    return found


@helper
def divide(tree: MutableTree, node: int, columns: Floats, y: Codes) -> int:
    """Hand the node's rows to its children, and return 0; or return the room that this lacks.

    The node and its branches must hold the weights of the rows whose value is known. The other
    rows are added here, and go to every branch by its share.
    """
    parent, (rows, _) = tree.nodes[node], rows_of(tree, node)
    values, n_missing = columns[parent["column"]], as_int64(0)
    for row in rows:
        n_missing += values[row] != values[row]
    room = len(rows) + n_missing * parent["n_children"]
    if tree.used[ROWS] + room > len(tree.rows):
        return room
    _add_missing_rows(tree, node, values, y)
    _send_rows(tree, node, values, n_missing)
    return 0


@helper
def _add_missing_rows(tree: MutableTree, node: int, values: Floats, y: Codes) -> None:
    parent, children = tree.nodes[node], children_of(tree, node)
    rows, weights = rows_of(tree, node)
    known = parent["total"]
    for child in children:
        child["total"] = 1.0 / len(children) if is_zero(known) else child["branch"] / known
    for position in range(len(rows)):
        value = values[rows[position]]
        if value == value:
            children[branch_of(parent["test"], parent["cut"], value)]["stop"] += 1
            continue
        tree.class_weights[node, y[rows[position]]] += weights[position]
        parent["total"] += weights[position]
        for child in children:
            child["branch"] += child["total"] * weights[position]


@helper
def _send_rows(tree: MutableTree, node: int, values: Floats, n_missing: int) -> None:
    parent, children = tree.nodes[node], children_of(tree, node)
    rows, weights = rows_of(tree, node)
    for child in children:  # "stop" holds the number of known rows, and becomes a cursor
        room = child["stop"] + n_missing
        child["start"] = child["stop"] = tree.used[ROWS]
        tree.used[ROWS] += room
    for position in range(len(rows)):
        row, weight = rows[position], weights[position]
        if values[row] == values[row]:
            child = children[branch_of(parent["test"], parent["cut"], values[row])]
            tree.rows[child["stop"]], tree.weights[child["stop"]] = row, weight
            child["stop"] += 1
            continue
        for child in children:
            share = child["branch"] / parent["total"]
            if exceeds(share, 0.0):
                tree.rows[child["stop"]], tree.weights[child["stop"]] = row, share * weight
                child["stop"] += 1
