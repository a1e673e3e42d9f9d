"""The figures that WEKA prints only on request: costs for -m, and information for -k.

Each array has one line a prediction, in the order of testing. A label of -1 is missing.
"""

import numpy as np

from wekatwin.arrays import Floats, Ints, sum_in_order
from wekatwin.data.sampling.java_text import aligned
from wekatwin.scores.metrics import predicted_classes
from wekatwin.scores.summary import figure_line

#: WEKA's floor for a probability whose logarithm it takes.
_LEAST = 5e-324


def total_cost(proba: Floats, labels: Ints, weights: Floats, costs: Floats) -> float:
    """A row without a prediction costs the most that its class can."""
    predicted = predicted_classes(proba)
    each = np.where(predicted < 0, costs.max(axis=1)[labels], costs[labels, predicted])
    return 0.0 + sum_in_order((weights * each)[labels >= 0])


@np.errstate(all="ignore")
def cost_lines(proba: Floats, labels: Ints, weights: Floats, costs: Floats) -> list[str]:
    total = total_cost(proba, labels, weights, costs)
    average = np.divide(total, sum_in_order(weights[labels >= 0]))
    return [figure_line("Total Cost", total), figure_line("Average Cost", average)]


@np.errstate(all="ignore")
def information_lines(proba: Floats, prior: Floats, labels: Ints, weights: Floats) -> list[str]:
    """Kononenko and Bratko's score, and the bits that the labels take with and without a model."""
    known = np.float64(sum_in_order(weights[labels >= 0]))
    scored = np.flatnonzero((labels >= 0) & (predicted_classes(proba) >= 0))
    classified, weights = np.float64(sum_in_order(weights[scored])), weights[scored]
    given, before = (np.maximum(each[scored, labels[scored]], _LEAST) for each in (proba, prior))
    gained, lost = np.log2(given) - np.log2(before), np.log2(1 - given) - np.log2(1 - before)
    # Like WEKA's, these sums start at 0, and so never come to -0.
    score = 0.0 + sum_in_order(weights * np.where(given >= before, gained, -lost))
    without, with_model = (0.0 - sum_in_order(weights * np.log2(each)) for each in (before, given))

    def bits(name: str, total: float, weight: np.float64) -> str:
        return figure_line(name, total, f" bits{aligned(total / weight, 12, 4)} bits/instance")

    relative = 100 * (score / classified) / (without / known)
    return [
        figure_line("K&B Relative Info Score", relative, " %"),
        bits("K&B Information Score", score, classified),
        bits("Class complexity | order 0", without, known),
        bits("Class complexity | scheme", with_model, classified),
        bits("Complexity improvement     (Sf)", without - with_model, classified),
    ]
