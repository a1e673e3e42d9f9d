"""WEKA's ThresholdCurve: one class against the rest, at each threshold of its probability."""

import numpy as np

from wekatwin.arrays import Flags, Floats
from wekatwin.scores.metrics import levels_of, reaching_and_below

#: WEKA's last threshold lies this far above the highest probability.
_BEYOND = 1e-5


@np.errstate(all="ignore")
def threshold_curve(scores: Floats, positive: Flags, weights: Floats) -> dict[str, Floats]:
    """Return WEKA's columns by name. A row counts as predicted if it reaches the threshold.

    The thresholds rise, and no row reaches the last. A share of nothing is NaN.
    """
    thresholds, levels = np.unique(scores), levels_of(scores)
    (tp, fn), (fp, tn) = (
        (each[-len(thresholds) :] for each in reaching_and_below(levels, weights * side))
        for side in (positive, ~positive)
    )
    if (fn[-1], tn[-1]) != (tp[0], fp[0]):
        thresholds = np.append(thresholds, thresholds[-1] + _BEYOND)
        tp, fn, fp, tn = map(np.append, (tp, fn, fp, tn), (0.0, tp[0], 0.0, fp[0]))
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    sample_size = (tp + fp) / (tp + fp + tn + fn)
    by_chance = sample_size * (tp + fn)
    return {
        "True Positives": tp,
        "False Negatives": fn,
        "False Positives": fp,
        "True Negatives": tn,
        "False Positive Rate": fp / (fp + tn),
        "True Positive Rate": recall,
        "Precision": precision,
        "Recall": recall,
        "Fallout": fp / (tp + fp),
        "FMeasure": 2 * precision * recall / (precision + recall),
        "Sample Size": sample_size,
        "Lift": np.where(by_chance < 1, np.nan, tp / by_chance),
        "Threshold": thresholds,
    }
