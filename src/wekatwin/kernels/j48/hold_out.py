"""J48 -R: grow a tree on some rows, and prune it by its errors on the others."""

from typing import Any

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.j48 import drafting
from wekatwin.kernels.j48.drafting import NODES, ROWS, Draft, Settings, children_of
from wekatwin.kernels.j48.grow import grown
from wekatwin.kernels.j48.prune import as_tree
from wekatwin.kernels.jit import helper, kernel
from wekatwin.kernels.numeric import exceeds, is_zero, reaches
from wekatwin.kernels.trees.tree import LEAF, Tree, TreeArrays, branch_of


def grow(*arguments: Any) -> tuple[Tree, Floats]:
    """`grow.grow`, with the growing rows and the held-out rows as two more arguments."""
    arrays, class_weights = _grow(*arguments)
    return Tree(*arrays), class_weights


@kernel
def _grow(
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    weights: Floats,
    settings: Settings,
    table: Floats,
    growing: Codes,
    held_out: Codes,
) -> tuple[TreeArrays, Floats]:
    # The other rows stay in the columns, so a cut may be lowered to a held-out row's value.
    draft = drafting.new_draft(y, weights, settings.n_classes)
    for position in range(len(growing)):
        draft.rows[position], draft.weights[position] = (
            growing[position],
            weights[growing[position]],
        )
    draft.nodes[0]["stop"] = draft.used[ROWS] = len(growing)
    draft = grown(draft, columns, n_labels, y, settings, table)

    n_nodes = draft.used[NODES]
    answers, pending = np.empty(n_nodes, np.int64), np.empty(n_nodes, np.int64)
    entering = np.empty(n_nodes, np.float64)
    _choose_answers(draft, answers)
    for row in held_out:
        entering[0] = weights[row]
        _count_errors(draft, answers, columns, row, y[row], pending, entering)
    _prune(draft)
    return as_tree(draft, settings.laplace)


@helper
def _choose_answers(draft: Draft, answers: Ints) -> None:
    """Note each node's class, which for an empty one is its parent's, and clear its errors."""
    answers[0] = drafting.majority(draft.class_weights[0])
    for parent in range(len(answers)):
        node = draft.nodes[parent]
        node["errors"] = 0.0
        if node["test"] != LEAF:
            for child in range(node["first_child"], node["first_child"] + node["n_children"]):
                source = parent if is_zero(draft.nodes[child]["branch"]) else child
                answers[child] = drafting.majority(draft.class_weights[source])


@helper
def _count_errors(
    draft: Draft,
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
        node = draft.nodes[number]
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
            share = draft.nodes[child]["branch"] / node["total"]
            if exceeds(share, 0.0):
                pending[top], entering[child] = child, share * entering[number]
                top += 1


@helper
def _prune(draft: Draft) -> None:
    """From the bottom up, make a leaf of each node whose leaves do no better than it does."""
    for number in range(draft.used[NODES] - 1, -1, -1):
        node = draft.nodes[number]
        if node["test"] != LEAF:
            below = 0.0
            for child in children_of(draft, number):
                below += child["errors"]
            if reaches(below, node["errors"]):
                node["test"] = LEAF
            else:
                node["errors"] = below
