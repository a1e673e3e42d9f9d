"""One rule of PART: the way to the heaviest leaf of a partial J48 tree.

A node's children are expanded one at a time, the purest first. When all are leaves, the node may
become one too, and its siblings have their turn. The first node that stays a fork ends the search.
So the forks always form one path from the root, and all else is a leaf or was never expanded.

A node's "errors" are NaN until it has been expanded and has ended as a leaf.
"""

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import LN2, TOLERANCE, exceeds, is_zero, reaches
from wekatwin.kernels.compiler.jit import as_int64, helper, kernel
from wekatwin.kernels.j48.grow import new_scratch, split_node
from wekatwin.kernels.j48.mutable_tree import MutableTree, Settings, majority, new_root, weigh
from wekatwin.kernels.j48.prune import estimated_errors
from wekatwin.kernels.j48.split import impurity
from wekatwin.kernels.rules.conditions import CONDITION, Conditions, cover
from wekatwin.kernels.trees.tree import LABEL, LEAF, ONE_LABEL

#: How a fork whose children are all leaves is judged.
UNPRUNED, BY_ESTIMATE, BY_HOLD_OUT = range(3)


@kernel
def next_rule(
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    weights: Floats,
    rows: Codes,
    held_out: Codes,
    pruning: int,
    settings: Settings,
    table: Floats,
) -> tuple[Conditions, Floats, float]:
    """Return a rule for `rows`, which the root's sorts reorder; and its leaf's weight, by class
    and in all."""
    tree = new_root(rows, weights, settings.n_classes)
    scratch = new_scratch(n_labels, len(y), settings.n_classes)
    # The nodes from the root down, and the condition that leads on from each.
    path, rule = np.zeros(len(rows) + 1, np.int64), np.empty(len(rows) + 1, CONDITION)
    depth, is_new = as_int64(0), True
    while True:
        node = path[depth]
        if is_new:
            tree = split_node(tree, node, scratch, columns, n_labels, y, settings, table)
            _weigh_children(tree, node, y)
        if tree.nodes[node]["test"] != LEAF:
            child = _purest_child(tree, node, settings.min_weight, table)
            if child >= 0:
                _set_condition(rule, depth, tree, node, child)
                depth, is_new = depth + 1, True
                path[depth] = child
                continue
            as_leaf, as_fork = _estimates(tree, node, settings)
            if pruning == BY_HOLD_OUT:
                as_leaf, as_fork = _losses(tree, node, rule, depth, columns, y, weights, held_out)
            if pruning == UNPRUNED or not reaches(as_fork, as_leaf):
                break
        _make_leaf(tree, node, settings)
        if depth == 0:
            break
        depth, is_new = depth - 1, False

    length, leaf = _heaviest_leaf(tree, path[: depth + 1], rule, settings.min_weight)
    return rule[:length].copy(), tree.class_weights[leaf].copy(), tree.nodes[leaf]["total"]


@helper
def _children(tree: MutableTree, node: int) -> range:
    parent = tree.nodes[node]
    first = 0 if parent["test"] == LEAF else parent["first_child"]
    return range(first, 0 if parent["test"] == LEAF else first + parent["n_children"])


@helper
def _weigh_children(tree: MutableTree, node: int, y: Codes) -> None:
    for child in _children(tree, node):
        weigh(tree, child, y)
        tree.nodes[child]["errors"] = np.nan


@helper
def _make_leaf(tree: MutableTree, node: int, settings: Settings) -> None:
    own = tree.nodes[node]
    own["test"] = LEAF
    own["errors"] = estimated_errors(tree.class_weights[node], own["total"], settings)


@helper
def _purest_child(tree: MutableTree, node: int, min_weight: float, table: Floats) -> int:
    """Return the next child to expand, or -1 if no child of enough weight is left."""
    purest, least = -1, np.inf
    for child in _children(tree, node):
        own = tree.nodes[child]
        if np.isnan(own["errors"]) and own["branch"] != 0 and reaches(own["branch"], min_weight):
            nats = impurity(tree.class_weights[child], own["total"], table)
            entropy = nats / (own["branch"] * LN2)
            if entropy < TOLERANCE:
                return child
            if exceeds(least, entropy):
                purest, least = child, entropy
    return purest


@helper
def _set_condition(rule: Conditions, place: int, tree: MutableTree, node: int, child: int) -> None:
    condition, fork = rule[place], tree.nodes[node]
    branch = child - fork["first_child"]
    if fork["test"] == LABEL:
        condition["test"], condition["cut"], condition["side"] = ONE_LABEL, branch, 0
    else:
        condition["test"], condition["cut"], condition["side"] = fork["test"], fork["cut"], branch
    condition["column"] = fork["column"]
    condition["share"] = tree.nodes[child]["branch"] / fork["total"]


@helper
def _estimates(tree: MutableTree, node: int, settings: Settings) -> tuple[float, float]:
    """Make leaves of all children. Return J48's estimates for the node as a leaf, and as it is."""
    as_fork = 0.0
    for child in _children(tree, node):
        if np.isnan(tree.nodes[child]["errors"]):
            _make_leaf(tree, child, settings)
        as_fork += tree.nodes[child]["errors"]
    as_leaf = estimated_errors(tree.class_weights[node], tree.nodes[node]["total"], settings)
    return as_leaf, as_fork + 0.1


@helper
def _losses(
    tree: MutableTree,
    node: int,
    rule: Conditions,
    depth: int,
    columns: Floats,
    y: Codes,
    weights: Floats,
    held_out: Codes,
) -> tuple[float, float]:
    """Return the held-out weight that the node gets wrong as a leaf, and as it is."""
    answer, as_leaf, as_fork = majority(tree.class_weights[node]), 0.0, 0.0
    for row in held_out:
        reaching = weights[row] * cover(rule[:depth], columns, row)
        if reaching == 0:
            continue
        as_leaf += reaching if y[row] != answer else 0.0
        for child in _children(tree, node):
            is_empty = is_zero(tree.nodes[child]["branch"])
            if y[row] != (answer if is_empty else majority(tree.class_weights[child])):
                _set_condition(rule, depth, tree, node, child)
                as_fork += reaching * cover(rule[depth : depth + 1], columns, row)
    return as_leaf, as_fork


@helper
def _heaviest_leaf(
    tree: MutableTree, path: Ints, rule: Conditions, min_weight: float
) -> tuple[int, int]:
    """From the end of `path` up, let each fork lead to the heaviest leaf below it. Make `rule`
    lead there too, and return its length and that leaf."""
    length, leaf = 0, path[0]
    for depth in range(len(path) - 1, -1, -1):
        fork, deeper_leaf, lead = path[depth], leaf, -1
        for child in _children(tree, fork):
            own = tree.nodes[child]
            is_fork = own["test"] != LEAF
            if (is_fork or not np.isnan(own["errors"])) and reaches(own["branch"], min_weight):
                end = deeper_leaf if is_fork else child
                if lead < 0 or exceeds(tree.nodes[end]["total"], tree.nodes[leaf]["total"]):
                    lead, leaf = child, end
        if lead >= 0:
            _set_condition(rule, depth, tree, fork, lead)
            length = depth + 1 if lead == leaf else length
    return length, leaf
