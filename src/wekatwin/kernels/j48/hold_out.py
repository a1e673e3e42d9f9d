"""J48 -R: prune a tree by its errors on rows that it was not grown on."""

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import exceeds, is_zero, reaches
from wekatwin.kernels.compiler.jit import helper, kernel
from wekatwin.kernels.j48 import mutable_tree
from wekatwin.kernels.j48.mutable_tree import NODES, MutableArrays, MutableTree, children_of
from wekatwin.kernels.j48.prune import as_tree
from wekatwin.kernels.trees.tree import LEAF, Tree, TreeArrays, branch_of


def prune(
    grown: MutableArrays, columns: Floats, y: Codes, weights: Floats, held_out: Codes, laplace: bool
) -> tuple[Tree, Floats]:
    """Return the pruned tree, and its nodes' class weights."""
    arrays, class_weights = _prune(grown, columns, y, weights, held_out, laplace)
    return Tree(*arrays), class_weights


@kernel
def _prune(
    grown: MutableArrays, columns: Floats, y: Codes, weights: Floats, held_out: Codes, laplace: bool
) -> tuple[TreeArrays, Floats]:
    tree = MutableTree(*grown)
    n_nodes = tree.used[NODES]
    answers, pending = np.empty(n_nodes, np.int64), np.empty(n_nodes, np.int64)
    entering = np.empty(n_nodes, np.float64)
    _choose_answers(tree, answers)
    for row in held_out:
        entering[0] = weights[row]
        _count_errors(tree, answers, columns, row, y[row], pending, entering)
    _make_leaves(tree)
    return as_tree(tree, laplace)


@helper
def _choose_answers(tree: MutableTree, answers: Ints) -> None:
    """Note each node's class, which for an empty one is its parent's, and clear its errors."""
    answers[0] = mutable_tree.majority(tree.class_weights[0])
    for parent in range(len(answers)):
        node = tree.nodes[parent]
        node["errors"] = 0.0
        if node["test"] != LEAF:
            for child in range(node["first_child"], node["first_child"] + node["n_children"]):
                source = parent if is_zero(tree.nodes[child]["branch"]) else child
                answers[child] = mutable_tree.majority(tree.class_weights[source])


@helper
def _count_errors(
    tree: MutableTree,
    answers: Ints,
    columns: Floats,
    row: int,
    label: int,
    pending: Ints,
    entering: Floats,
) -> None:
    """Send a row down from the root. `entering` holds the part of it that reaches each node."""
    pending[0], top = 0, 1
    while top:
        top -= 1
        number = pending[top]
        node = tree.nodes[number]
        if answers[number] != label:
            node["errors"] += entering[number]
        if node["test"] == LEAF:
            continue
        first, value = node["first_child"], columns[node["column"], row]
        if value == value:
            pending[top] = child = first + branch_of(node["test"], node["cut"], value)
            entering[child] = entering[number]
            top += 1
            continue
        for child in range(first, first + node["n_children"]):
            share = tree.nodes[child]["branch"] / node["total"]
            if exceeds(share, 0.0):
                pending[top], entering[child] = child, share * entering[number]
                top += 1


@helper
def _make_leaves(tree: MutableTree) -> None:
    """From the bottom up, make a leaf of each node whose leaves do no better than it does."""
    for number in range(tree.used[NODES] - 1, -1, -1):
        node = tree.nodes[number]
        if node["test"] != LEAF:
            below = 0.0
            for child in children_of(tree, number):
                below += child["errors"]
            if reaches(below, node["errors"]):
                node["test"] = LEAF
            else:
                node["errors"] = below
