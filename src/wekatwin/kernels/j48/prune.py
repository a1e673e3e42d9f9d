"""Collapse and prune a grown J48 tree, and turn it into a Tree."""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import add_up, has_missing, is_zero, reaches
from wekatwin.kernels.compiler.jit import allocating_helper, as_int64, helper, kernel
from wekatwin.kernels.j48 import mutable_tree
from wekatwin.kernels.j48.mutable_tree import (
    NODES,
    ROWS,
    MutableArrays,
    MutableTree,
    Records,
    Settings,
    children_of,
    majority_weight,
)
from wekatwin.kernels.trees.tree import LEAF, Tree, TreeArrays, branch_of

#: A node on the stack. It is judged once its children have been.
_PENDING = np.dtype([("node", np.int64), ("children_are_pruned", np.int64)])


class _Changes(NamedTuple):
    """The leaves that would get new rows."""

    #: For each node, its entry + 1. All zeros between uses.
    entry_of: Ints
    #: For each entry, its leaf and that leaf's new class weights.
    touched: Ints
    added: Floats
    #: Working space for `_descend`.
    leaves: Ints
    moving: Ints


@helper
def _collapse(tree: MutableTree) -> None:
    """Make a leaf of each node whose subtree makes no fewer training errors than it does."""
    for number in range(tree.used[NODES] - 1, -1, -1):
        node = tree.nodes[number]
        node["errors"] = own = node["total"] - majority_weight(tree.class_weights[number])
        if node["test"] != LEAF:
            node["errors"] = 0.0
            for child in children_of(tree, number):
                node["errors"] += child["errors"]
            if node["errors"] >= own - 1e-3:
                node["test"] = LEAF  # "errors" stays: ancestors are judged on the grown tree


@helper
def estimated_errors(class_weights: Floats, n: float, settings: Settings) -> float:
    """The upper confidence limit on the errors of a leaf."""
    if is_zero(n):
        return 0.0
    errors = n - majority_weight(class_weights)
    if settings.confidence > 0.5:
        return errors
    counted = max(errors, 1.0)
    if counted + 0.5 >= n:
        extra = max(n - counted, 0.0)
    else:
        p, z = (counted + 0.5) / n, settings.z
        spread = z * math.sqrt(p / n - p * p / n + z * z / (4 * n * n))
        extra = (p + z * z / (2 * n) + spread) / (1 + z * z / n) * n - counted
    if errors < 1:
        flawless = n * (1 - settings.confidence ** (1 / n))
        extra = flawless + errors * (extra - flawless)
    return errors + extra


def prune(
    grown: MutableArrays, columns: Floats, y: Codes, settings: Settings
) -> tuple[Tree, Floats]:
    """Return the pruned tree, and its nodes' class weights."""
    arrays, class_weights = _prune(grown, columns, y, settings)
    return Tree(*arrays), class_weights


@kernel
def _prune(
    grown: MutableArrays, columns: Floats, y: Codes, settings: Settings
) -> tuple[TreeArrays, Floats]:
    tree = MutableTree(*grown)
    if settings.collapse:
        _collapse(tree)
    # A raised subtree is a copy at the end of the mutable tree, no larger than the grown tree.
    n_grown = tree.used[NODES]
    pending = np.empty(n_grown, _PENDING)
    touched = np.empty(n_grown, np.int64)
    added = np.empty((n_grown, tree.class_weights.shape[1]), np.float64)
    leaves, moving = np.empty(len(y), np.int64), np.empty(len(y), np.int64)
    incomplete = np.empty(len(columns), np.int64)
    for column in range(len(columns)):
        incomplete[column] = has_missing(columns[column])
    pending[0]["node"], pending[0]["children_are_pruned"] = 0, False
    top, more_rows = as_int64(settings.confidence > 0), len(y)
    while top:
        entry_of = np.empty(len(tree.nodes), np.int64)  # `np.zeros` is slow to compile
        for node in range(len(entry_of)):
            entry_of[node] = 0
        changes = _Changes(entry_of, touched, added, leaves, moving)
        top = _prune_on(tree, pending, top, changes, columns, y, incomplete, settings)
        if top:
            tree = mutable_tree.with_room(tree, n_grown, more_rows)
            more_rows *= 2
    return as_tree(tree, settings.laplace)


@helper
def _prune_on(
    tree: MutableTree,
    pending: Records,
    top: int,
    changes: _Changes,
    columns: Floats,
    y: Codes,
    incomplete: Ints,
    settings: Settings,
) -> int:
    """From the bottom up, keep the best of each node as it is, as a leaf, or as its heaviest
    child's subtree. Stop if the tree runs out of room, and return how many entries are left."""
    while top:
        entry = pending[top - 1]
        number, node = entry["node"], tree.nodes[entry["node"]]
        if node["test"] != LEAF and not entry["children_are_pruned"]:
            entry["children_are_pruned"] = True
            for child in range(node["first_child"], node["first_child"] + node["n_children"]):
                pending[top]["node"], pending[top]["children_are_pruned"] = child, False
                top += 1
            continue
        as_leaf = estimated_errors(tree.class_weights[number], node["total"], settings)
        node["errors"], node["complete"] = as_leaf, True
        if node["test"] == LEAF:
            top -= 1
            continue

        as_it_is, complete, heaviest, most = 0.0, not incomplete[node["column"]], as_int64(0), 0.0
        for child in range(node["first_child"], node["first_child"] + node["n_children"]):
            as_it_is += tree.nodes[child]["errors"]
            complete &= tree.nodes[child]["complete"] != 0
            if reaches(tree.nodes[child]["branch"], most):
                heaviest, most = child, tree.nodes[child]["branch"]

        copy, n_rows = tree.used[NODES], tree.used[ROWS]
        if not settings.raise_subtrees:
            as_raised = np.inf
        elif tree.nodes[heaviest]["test"] == LEAF:
            as_raised = as_leaf
        elif tree.nodes[heaviest]["complete"] and not incomplete[node["column"]]:
            as_raised = _estimate_with_siblings(
                tree, number, heaviest, columns, y, settings, changes
            )
        elif _copy_with_rows(tree, heaviest, number, columns, y):
            as_raised = 0.0
            for leaf in range(copy, tree.used[NODES]):
                if tree.nodes[leaf]["test"] == LEAF:
                    total = tree.nodes[leaf]["total"]
                    as_raised += estimated_errors(tree.class_weights[leaf], total, settings)
        else:
            return top

        if reaches(as_it_is + 0.1, as_leaf) and reaches(as_raised + 0.1, as_leaf):
            node["test"] = LEAF
        elif reaches(as_it_is + 0.1, as_raised):
            if tree.used[NODES] == copy and not _copy_with_rows(tree, heaviest, number, columns, y):
                return top
            tree.nodes[copy]["branch"] = node["branch"]
            tree.nodes[number] = tree.nodes[copy]
            for label in range(tree.class_weights.shape[1]):
                tree.class_weights[number, label] = tree.class_weights[copy, label]
            entry["children_are_pruned"] = False
            continue
        else:
            node["errors"], node["complete"] = as_it_is, complete
        tree.used[NODES], tree.used[ROWS] = copy, n_rows
        top -= 1
    return top


@helper
def _estimate_with_siblings(
    tree: MutableTree,
    parent: int,
    heaviest: int,
    columns: Floats,
    y: Codes,
    settings: Settings,
    changes: _Changes,
) -> float:
    """Estimate the errors of the subtree `heaviest` if it had its siblings' rows too.

    No value on the way is missing, so its own rows stay where they are, and only the leaves that
    get a new row change.
    """
    entry_of, touched, added, leaves, moving = changes
    first, n_touched = tree.nodes[parent]["first_child"], 0
    for sibling in range(first, first + tree.nodes[parent]["n_children"]):
        if sibling == heaviest:
            continue
        rows, weights = mutable_tree.rows_of(tree, sibling)
        _descend(tree, heaviest, rows, columns, leaves, moving)
        for position in range(len(rows)):
            row, leaf = rows[position], leaves[position]
            if entry_of[leaf] == 0:
                for label in range(added.shape[1]):
                    added[n_touched, label] = tree.class_weights[leaf, label]
                touched[n_touched] = leaf
                n_touched += 1
                entry_of[leaf] = n_touched
            added[entry_of[leaf] - 1, y[row]] += weights[position]

    errors = tree.nodes[heaviest]["errors"]
    for entry in range(n_touched):
        total = add_up(added[entry])
        errors += (
            estimated_errors(added[entry], total, settings) - tree.nodes[touched[entry]]["errors"]
        )
        entry_of[touched[entry]] = 0
    return errors


@helper
def _descend(
    tree: MutableTree, subtree: int, rows: Codes, columns: Floats, leaves: Ints, moving: Ints
) -> None:
    """Find each row's leaf in `subtree`, which is no leaf itself.

    All rows take one step at a time, so that their waits for memory overlap.
    """
    for position in range(len(rows)):
        leaves[position], moving[position] = subtree, position
    n_moving = len(rows)
    while n_moving:
        still = 0
        for position in moving[:n_moving]:
            node = tree.nodes[leaves[position]]
            value = columns[node["column"], rows[position]]
            leaves[position] = node["first_child"] + branch_of(node["test"], node["cut"], value)
            moving[still] = position
            still += tree.nodes[leaves[position]]["test"] != LEAF
        n_moving = still


@helper
def _copy_with_rows(tree: MutableTree, subtree: int, donor: int, columns: Floats, y: Codes) -> bool:
    """Append a copy of `subtree`, with the rows of `donor` sent down it and all weights anew.

    Return False, and append nothing, if the mutable tree has too little room.
    """
    first, n_rows = tree.used[NODES], tree.used[ROWS]
    if first == len(tree.nodes):
        return False
    tree.used[NODES] += 1
    tree.nodes[first] = tree.nodes[subtree]
    tree.nodes[first]["start"] = tree.nodes[donor]["start"]
    tree.nodes[first]["stop"] = tree.nodes[donor]["stop"]
    number = first
    while number < tree.used[NODES]:
        node = tree.nodes[number]
        if node["test"] == LEAF:
            mutable_tree.weigh(tree, number, y)
        else:
            fits = tree.used[NODES] + node["n_children"] <= len(tree.nodes)
            if fits:
                _copy_children(tree, number)
                _weigh_known_rows(tree, number, columns[node["column"]], y)
            if not fits or mutable_tree.divide(tree, number, columns, y):
                tree.used[NODES], tree.used[ROWS] = first, n_rows
                return False
        number += 1
    return True


@helper
def _copy_children(tree: MutableTree, parent: int) -> None:
    originals = children_of(tree, parent)
    mutable_tree.add_children(tree, parent, len(originals))
    copies = children_of(tree, parent)
    for branch in range(len(copies)):
        copies[branch] = originals[branch]
        copies[branch]["branch"], copies[branch]["stop"] = 0.0, 0


@helper
def _weigh_known_rows(tree: MutableTree, number: int, values: Floats, y: Codes) -> None:
    node, children = tree.nodes[number], children_of(tree, number)
    rows, weights = mutable_tree.rows_of(tree, number)
    class_weights = tree.class_weights[number]
    for label in range(len(class_weights)):
        class_weights[label] = 0.0
    total = 0.0
    for position in range(len(rows)):
        value, weight = values[rows[position]], weights[position]
        if value == value:
            children[branch_of(node["test"], node["cut"], value)]["branch"] += weight
            class_weights[y[rows[position]]] += weight
            total += weight
    node["total"] = total


@allocating_helper
def as_tree(tree: MutableTree, laplace: bool) -> tuple[TreeArrays, Floats]:
    """Return the nodes that are still in the tree, and their class weights."""
    n_classes = tree.class_weights.shape[1]
    source, parent_of = np.empty(tree.used[NODES], np.int64), np.empty(tree.used[NODES], np.int64)
    source[0] = parent_of[0] = 0
    n_nodes, visited = as_int64(1), 0
    while visited < n_nodes:
        node = tree.nodes[source[visited]]
        visited += 1
        if node["test"] != LEAF:
            for offset in range(node["n_children"]):
                source[n_nodes] = node["first_child"] + offset
                n_nodes += 1

    tests, columns = np.empty(n_nodes, np.int64), np.empty(n_nodes, np.int64)
    first_child, n_children = np.empty(n_nodes, np.int64), np.empty(n_nodes, np.int64)
    cuts, shares = np.empty(n_nodes, np.float64), np.empty(n_nodes, np.float64)
    proba = np.empty((n_nodes, n_classes), np.float64)
    class_weights = np.empty((n_nodes, n_classes), np.float64)
    placed = 1
    for number in range(n_nodes):
        node, parent = tree.nodes[source[number]], parent_of[number]
        empty = is_zero(node["total"])
        shares[number] = 0.0
        if not empty and number > 0:
            shares[number] = node["branch"] / tree.nodes[source[parent]]["total"]
        for label in range(n_classes):
            weight = class_weights[number, label] = tree.class_weights[source[number], label]
            if empty and number > 0:
                proba[number, label] = proba[parent, label]
            elif laplace:
                proba[number, label] = (weight + 1) / (node["total"] + n_classes)
            else:
                proba[number, label] = 0.0 if empty else weight / node["total"]
        tests[number], cuts[number] = node["test"], 0.0
        columns[number] = first_child[number] = n_children[number] = 0
        if node["test"] != LEAF:
            columns[number], cuts[number] = node["column"], node["cut"]
            first_child[number], n_children[number] = placed, node["n_children"]
            for _ in range(node["n_children"]):
                parent_of[placed] = number
                placed += 1
    return (tests, columns, cuts, first_child, n_children, shares, proba), class_weights
