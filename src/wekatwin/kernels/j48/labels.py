"""What J48's `classifyInstance` needs, which boosting calls in every round."""

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.arithmetic.numeric import TOLERANCE, add_up, exceeds
from wekatwin.kernels.compiler.jit import kernel
from wekatwin.kernels.trees.tree import LEAF, Tree


@kernel
def unsmoothed(tree: Tree, class_weights: Floats) -> Floats:
    """Return each node's class weights as shares. An empty leaf has its parent's."""
    shares, source = np.empty(class_weights.shape), np.arange(len(class_weights))
    for node in range(len(shares)):
        if tree.test[node] != LEAF:
            first = tree.first_child[node]
            for child in range(first, first + tree.n_children[node]):
                if add_up(class_weights[child]) < TOLERANCE:
                    source[child] = node
        total = max(add_up(class_weights[source[node]]), TOLERANCE)
        for label in range(class_weights.shape[1]):
            shares[node, label] = class_weights[source[node], label] / total
    return shares


@kernel
def clear_winners(proba: Floats) -> Ints:
    """Return each row's most probable class. A later class must win by more than 1e-6."""
    labels = np.empty(len(proba), np.int64)
    for row in range(len(proba)):
        winner, best = 0, -1.0
        for label in range(proba.shape[1]):
            if exceeds(proba[row, label], best):
                winner, best = label, proba[row, label]
        labels[row] = winner
    return labels
