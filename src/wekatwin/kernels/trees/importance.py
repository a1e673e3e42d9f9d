"""What each column's splits achieve in a fitted tree."""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.compiler.jit import kernel
from wekatwin.kernels.trees.tree import LEAF, Tree


@kernel
def variance_between_branches(tree: Tree, n_columns: int) -> Floats:
    """Sum, by column, the variance of the predictions between a node's branches, times its weight.

    It needs only the shares and the leaves, which every stored tree has.
    """
    n_nodes, n_outputs = tree.proba.shape
    # The share of the rows that get to a node. It stays 0 for one that was pruned away.
    reach, answers, largest = np.zeros(n_nodes), np.zeros((n_nodes, n_outputs)), 0.0
    reach[0] = 1.0
    for node in range(n_nodes):
        first = tree.first_child[node]
        if tree.test[node] == LEAF:
            for output in range(n_outputs):
                answer = tree.proba[node, output]
                answers[node, output] = answer if answer == answer else 0.0
                largest = max(largest, abs(answers[node, output]))
        elif reach[node] > 0:
            for child in range(first, first + tree.n_children[node]):
                reach[child] = reach[node] * tree.share[child]

    amounts, unit = np.zeros(n_columns), largest if largest > 0 else 1.0  # no square overflows
    for node in range(n_nodes - 1, -1, -1):
        if tree.test[node] == LEAF or reach[node] == 0:
            continue
        children = range(tree.first_child[node], tree.first_child[node] + tree.n_children[node])
        for output in range(n_outputs):
            for child in children:
                answers[node, output] += tree.share[child] * answers[child, output]
            for child in children:
                distance = answers[child, output] / unit - answers[node, output] / unit
                amounts[tree.column[node]] += reach[child] * distance * distance
    return amounts
