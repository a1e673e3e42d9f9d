"""One rule of PART: the way to the heaviest leaf of a partial J48 tree.

A node's children are expanded one at a time, the purest first. When all are leaves, the node may
become one too, and its siblings have their turn. The first node that stays a fork ends the search.
So the forks always form one path from the root, and all else is a leaf or was never expanded.

Nodes are split in either of J48's two ways: by `j48.grow`, or more quickly by `j48.counts`.
A node's "errors" are NaN until it has been expanded and has ended as a leaf.
"""

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import LN2, TOLERANCE, exceeds, is_zero, reaches
from wekatwin.kernels.compiler.jit import allocating_helper, as_int64, helper, kernel
from wekatwin.kernels.j48.counts import Spare, count_rows, new_spare, split_counted
from wekatwin.kernels.j48.grow import new_scratch, split_nodes
from wekatwin.kernels.j48.index import Index, Levels, Lists, new_index
from wekatwin.kernels.j48.mutable_tree import (
    MutableTree,
    Settings,
    majority,
    may_split,
    new_root,
    rows_of,
    weigh,
    with_room,
)
from wekatwin.kernels.j48.prune import estimated_errors
from wekatwin.kernels.j48.scan import Scan, new_scan
from wekatwin.kernels.j48.split import impurity
from wekatwin.kernels.rules.conditions import CONDITION, Conditions, cover
from wekatwin.kernels.trees.tree import LABEL, LEAF, ONE_LABEL, most_branches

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
    indexed: tuple[Levels, Lists] | None,
) -> tuple[Conditions, Floats, float]:
    """Return a rule for `rows`, which the root's sorts reorder; and its leaf's weight, by class
    and in all. `indexed` is for complete rows that all weigh 1."""
    tree = new_root(rows, weights, settings.n_classes)
    if indexed is None:
        scratch = new_scratch(n_labels, len(y), settings.n_classes)
    else:
        index, scan, spare, counts = _counting_space(indexed, columns, n_labels, rows, settings)
        weigh(tree, as_int64(0), y)
    # The nodes from the root down, and the condition that leads on from each.
    path, rule = np.zeros(len(rows) + 1, np.int64), np.empty(len(rows) + 1, CONDITION)
    depth, is_new = as_int64(0), True
    while True:
        node = path[depth]
        if is_new:
            if indexed is None:
                tree = split_nodes(
                    tree, node, node + 1, scratch, columns, n_labels, y, settings, table
                )
            else:
                tree = with_room(tree, len(spare.branch_weights), as_int64(0))
                if may_split(tree, node, settings.min_weight):
                    count_rows(index, rows_of(tree, node)[0], y, counts)
                    copy = depth % 2  # each level moves its lists to the other copy
                    split_counted(
                        tree, node, copy, counts, index, scan, spare,
                        columns, n_labels, y, settings, table,
                    )  # fmt: skip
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


@allocating_helper
def _counting_space(
    indexed: tuple[Levels, Lists], columns: Floats, n_labels: Ints, rows: Codes, settings: Settings
) -> tuple[Index, Scan, Spare, Codes]:
    """Return what `split_counted` works with. The sorted lists start with just `rows`."""
    n_rows, n_classes = columns.shape[1], settings.n_classes
    index, is_left = new_index(columns, indexed[0], indexed[1]), np.zeros(n_rows, np.bool_)
    for row in rows:
        is_left[row] = True
    for number in range(len(index.order)):
        listed, values, n_kept = index.rows[0, number], index.values[0, number], 0
        for position in range(n_rows):
            listed[n_kept], values[n_kept] = listed[position], values[position]
            n_kept += is_left[listed[position]]
    scan = new_scan(len(n_labels), index.n_levels, n_rows, n_classes)
    spare = new_spare(most_branches(n_labels), n_classes, np.zeros(n_rows, np.bool_))
    return index, scan, spare, np.empty((n_classes, index.n_levels), np.uint32)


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
