"""The sums of a round of AdaBoost.M1. With NumPy they take longer than the round's stump."""

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.arithmetic.numeric import add_up
from wekatwin.kernels.compiler.jit import kernel


@kernel
def try_member(proba: Floats, y: Ints, weights: Floats) -> tuple[Ints, float]:
    """Return `metrics.predicted_classes`, and the share of the weight that gets a wrong class."""
    predicted, wrong = np.empty(len(y), np.int64), 0.0
    for row in range(len(y)):
        winner, best = -1, 0.0
        for label in range(proba.shape[1]):
            if proba[row, label] > best:
                winner, best = label, proba[row, label]
        predicted[row] = winner
        wrong += weights[row] if (winner != y[row]) & (winner >= 0) else 0.0
    return predicted, wrong / add_up(weights)


@kernel
def reweighted(weights: Floats, labels: Ints, y: Ints, odds: float) -> Floats:
    """Multiply the weight of each row with a wrong label by `odds`, and restore the total."""
    raised = np.empty(len(y))
    for row in range(len(y)):
        raised[row] = weights[row] * (odds if labels[row] != y[row] else 1.0)
    old_total, new_total = add_up(weights), add_up(raised)
    for row in range(len(y)):
        raised[row] = raised[row] * old_total / new_total
    return raised
