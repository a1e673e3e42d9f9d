"""The figures of WEKA's Evaluation, from predictions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.learners.model import predicted_classes as predicted_classes
from wekatwin.release import Release

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class Metrics(NamedTuple):
    """Counts are sums of row weights, over all repeats. Arrays follow the declared classes.

    A figure that is undefined, such as the precision of a class that is never predicted, is NaN.
    WEKA 3.6 gives 0 for such a precision, recall or F-measure, and then so do we.
    """

    #: Rows with a known class: `correct` + `incorrect` + `unclassified`.
    total: float
    correct: float
    incorrect: float
    #: Rows for which no class had a probability above 0.
    unclassified: float
    kappa: float
    mean_absolute_error: float
    root_mean_squared_error: float
    precision: Floats
    recall: Floats
    f_measure: Floats
    roc_area: Floats
    #: Actual × predicted.
    confusion: Floats


class RegressionMetrics(NamedTuple):
    """The figures for a numeric class. The relative errors are percentages of ZeroR's."""

    correlation: float
    mean_absolute_error: float
    root_mean_squared_error: float
    relative_absolute_error: float
    root_relative_squared_error: float
    #: The weight of the rows with a known class, and of those among them that got no prediction.
    total: float
    unclassified: float


def measure_regression(
    predicted: Floats, prior: Floats, actual: Floats, weights: Floats
) -> RegressionMetrics:
    """Each array has one entry a prediction. NaN is a missing class, or no prediction."""
    total, scored = weights[actual == actual].sum(), ~np.isnan(actual + predicted)
    predicted, prior, actual, weights = (a[scored] for a in (predicted, prior, actual, weights))
    n = weights.sum()

    def covariance(a: Floats, b: Floats) -> float:
        return ((a * b * weights).sum() - (a * weights).sum() * (b * weights).sum() / n) / n

    with np.errstate(all="ignore"):
        absolute = (np.abs(predicted - actual) * weights).sum() / n
        squared = ((predicted - actual) ** 2 * weights).sum() / n
        prior_absolute = (np.abs(prior - actual) * weights).sum() / total
        prior_squared = ((prior - actual) ** 2 * weights).sum() / total
        spread = covariance(actual, actual) * covariance(predicted, predicted)
        correlation = 0.0 if spread <= 0 else covariance(actual, predicted) / np.sqrt(spread)
        figures = [correlation, absolute, np.sqrt(squared), 100 * absolute / prior_absolute]
        figures += [100 * np.sqrt(squared / prior_squared), total, total - n]
    return RegressionMetrics._make(map(float, figures))


def measure(
    proba: Floats, predicted: Ints, labels: Ints, weights: Floats, release: Release
) -> Metrics:
    """Each array has one line a prediction; -1 is a missing label, or no prediction."""
    n_classes, known = proba.shape[1], labels >= 0
    scored = known & (predicted >= 0)
    confusion = np.zeros((n_classes, n_classes))
    np.add.at(confusion, (labels[scored], predicted[scored]), weights[scored])
    hits, actual, claimed = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    classified = confusion.sum()
    errors = proba[scored] - np.eye(n_classes)[labels[scored]]

    with np.errstate(divide="ignore", invalid="ignore"):
        chance = actual @ claimed / classified**2
        precision, recall = hits / claimed, hits / actual
        if not release.undefined_scores:
            precision, recall = np.nan_to_num(precision), np.nan_to_num(recall)
        both = precision + recall
        return Metrics(
            total=float(weights[known].sum()),
            correct=float(hits.sum()),
            incorrect=float(weights[scored & (predicted != labels)].sum()),
            unclassified=float(weights[known & ~scored].sum()),
            kappa=float((hits.sum() / classified - chance) / (1 - chance)) if chance < 1 else 1.0,
            mean_absolute_error=float(weights[scored] @ np.abs(errors).mean(axis=1) / classified),
            root_mean_squared_error=float(
                np.sqrt(weights[scored] @ (errors**2).mean(axis=1) / classified)
            ),
            precision=precision,
            recall=recall,
            f_measure=np.where(both == 0, 0.0, 2 * precision * recall / both),
            roc_area=np.array(
                [_roc_area(proba[:, label], labels == label, weights) for label in range(n_classes)]
            ),
            confusion=confusion,
        )


def _roc_area(scores: Floats, positive: NDArray[np.bool_], weights: Floats) -> float:
    """The chance that a positive row outscores a negative one, a tie counting half.

    WEKA's ThresholdCurve means to skip rows without a class, but counts them as negatives.
    """
    levels = np.unique(scores, return_inverse=True)[1]
    positives, negatives = (np.bincount(levels, weights * side) for side in (positive, ~positive))
    beaten = negatives.cumsum() - negatives / 2
    return positives @ beaten / (positives.sum() * negatives.sum())
