"""A fitted decision tree as flat arrays, and prediction from it. J48 and REPTree share this."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.arithmetic.numeric import reaches
from wekatwin.kernels.compiler.jit import helper, kernel

# How a node sends a known value to a branch.
LEAF, AT_MOST, ABOUT_AT_MOST, BELOW, LABEL, ONE_LABEL = range(6)
#: Why a tree is refused. WEKA overflows its stack there.
ENDLESS = (
    "a tree cannot part two values beyond ±9e307, because their midpoint overflows; WEKA fails "
    "there too. Scale that column down, or make such values missing."
)
#: Rows that go down a tree side by side.
_ABREAST = 64


class Tree(NamedTuple):
    """One entry a node. The root is first, and a node's children follow it, side by side."""

    test: Ints
    column: Ints
    cut: Floats
    first_child: Ints
    n_children: Ints
    #: The part of a row that enters this node when its parent's value is missing; 0 for none.
    share: Floats
    #: Nodes × classes. An empty leaf holds its parent's distribution.
    proba: Floats


#: A Tree as a kernel returns it.
TreeArrays = tuple[Ints, Ints, Floats, Ints, Ints, Floats, Floats]


def new_tree(n_nodes: int, n_classes: int) -> Tree:
    return Tree(
        np.zeros(n_nodes, np.int64),
        np.zeros(n_nodes, np.int64),
        np.zeros(n_nodes, np.float64),
        np.zeros(n_nodes, np.int64),
        np.zeros(n_nodes, np.int64),
        np.zeros(n_nodes, np.float64),
        np.zeros((n_nodes, n_classes), np.float64),
    )


@helper
def most_branches(n_labels: Ints) -> int:
    most = 2
    for size in n_labels:
        most = max(most, size)
    return most


@helper
def branch_of(test: int, cut: float, value: float) -> int:
    """Return the branch that a known `value` takes."""
    if test == LABEL:
        return int(value)
    if test == AT_MOST:
        return int(value > cut)
    if test == ABOUT_AT_MOST:
        return int(not reaches(cut, value))
    if test == BELOW:
        return int(value >= cut)
    return int(value != cut)


@helper
def _descend(tree: Tree, columns: Floats, first_row: int, reached: Ints, moving: Ints) -> None:
    """Take some rows down to their leaf, or to their first missing value.

    All take one step at a time, so that their waits for memory overlap.
    """
    n_moving = min(len(reached), columns.shape[1] - first_row)
    for place in range(n_moving):
        reached[place], moving[place] = 0, place
    while n_moving and tree.test[0] != LEAF:
        still = 0
        for position in range(n_moving):
            own = np.uint64(moving[position])
            node = np.uint64(reached[own])
            value = columns[np.uint64(tree.column[node]), np.uint64(first_row) + own]
            if value == value:
                child = tree.first_child[node] + branch_of(tree.test[node], tree.cut[node], value)
                reached[own], moving[np.uint64(still)] = child, own
                still += tree.test[np.uint64(child)] != LEAF
        n_moving = still


@kernel
def predict(tree: Tree, columns: Floats, scale_at_leaves: bool) -> Floats:
    """Return rows × classes. A row with a missing value enters every branch, by its share.

    J48 multiplies the shares on the way down (`scale_at_leaves`) and REPTree on the way up. Both
    add up fork by fork, and a flat sum would break some ties the other way.
    """
    n_nodes, n_classes = tree.proba.shape
    result = np.empty((columns.shape[1], n_classes), np.float64)
    # For each open fork: the child being visited, the end of its children, and the weight there.
    visiting, end = np.empty(n_nodes, np.int64), np.empty(n_nodes, np.int64)
    entering = np.empty(n_nodes, np.float64)
    sums = np.empty((n_nodes + 1, n_classes), np.float64)
    reached, moving = np.empty(_ABREAST, np.int64), np.empty(_ABREAST, np.int64)
    for row in range(columns.shape[1]):
        if row % _ABREAST == 0:
            _descend(tree, columns, row, reached, moving)
        node, depth, weight = reached[row % _ABREAST], 0, 1.0
        while True:
            while tree.test[node] != LEAF:
                value = columns[tree.column[node], row]
                if value != value:
                    break
                node = tree.first_child[node] + branch_of(tree.test[node], tree.cut[node], value)

            if tree.test[node] == LEAF:
                for label in range(n_classes):
                    sums[depth, label] = weight * tree.proba[node, label]
            else:
                visiting[depth] = tree.first_child[node]
                end[depth] = tree.first_child[node] + tree.n_children[node]
                entering[depth] = weight
                for label in range(n_classes):
                    sums[depth, label] = 0.0
                depth += 1
                node = tree.first_child[node]
                weight = tree.share[node] * weight if scale_at_leaves else 1.0
                continue

            while depth > 0:  # sums[depth] is finished: hand it to its fork
                fork = depth - 1
                factor = 1.0 if scale_at_leaves else tree.share[visiting[fork]]
                for label in range(n_classes):
                    sums[fork, label] += factor * sums[depth, label]
                visiting[fork] += 1
                if visiting[fork] < end[fork]:
                    node = visiting[fork]
                    weight = tree.share[node] * entering[fork] if scale_at_leaves else 1.0
                    break
                depth = fork
            if depth == 0:
                break
        for label in range(n_classes):
            result[row, label] = sums[0, label]
    return result
