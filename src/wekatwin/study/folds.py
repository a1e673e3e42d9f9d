"""What a study keeps of each fold.

The metrics are those of `evaluation.metrics`, worked out for all of a repeat's folds at once:
measuring a small fold on its own takes longer than fitting it.
"""

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.evaluation.result import Result
from wekatwin.release import Release


@np.errstate(divide="ignore", invalid="ignore")
def measure_folds(result: Result, release: Release) -> dict[str, Floats]:
    """Return each of store.MEASURES, with one value a fold, for a result of one repeat."""
    assert result.fold_seconds is not None
    proba, fold, labels = result.proba[0], result.fold[0], result.labels[0]
    predicted, weights = result.predicted[0], result.weights
    n_folds, n_classes = len(result.fold_seconds[0]), proba.shape[1]
    known = labels >= 0
    classified, correct = known & (predicted >= 0), known & (predicted == labels)

    def by_fold(values: Floats | Flags) -> Floats:
        return np.bincount(fold, values, n_folds).astype(float)

    def by_class(classes: Ints, rows: Flags) -> Floats:
        slots = (fold * n_classes + classes)[rows]
        totals = np.bincount(slots, weights[rows], n_folds * n_classes)
        return totals.astype(float).reshape(n_folds, n_classes)

    actual, claimed = by_class(labels, classified), by_class(predicted, classified)
    hits, total = by_class(labels, correct), actual.sum(axis=1)

    def weighted(values: Floats) -> Floats:
        counted = actual > 0 if release.undefined_scores else ~np.isnan(values)
        return np.asarray(np.where(counted, values * actual, 0).sum(axis=1) / total)

    chance = (actual * claimed).sum(axis=1) / total**2
    kappa = np.where(chance < 1, (hits.sum(axis=1) / total - chance) / (1 - chance), 1.0)
    f_measure = 2 * hits / (actual + claimed)
    present = by_class(labels, known)
    sizes = present / present.sum(axis=1, keepdims=True)
    own_f_measure = (np.where(present > 0, 2 * hits / (present + claimed), 0) * sizes).sum(axis=1)
    has_two_classes = (present > 0).sum(axis=1) > 1
    if release.undefined_scores:  # a class that is never predicted has no precision
        f_measure[claimed == 0] = np.nan
    truth = labels[:, None] == np.arange(n_classes)
    areas = [_roc_areas(proba[:, c], truth[:, c], weights, fold) for c in range(n_classes)]
    squared = np.where(classified, weights * ((proba - truth) ** 2).mean(axis=1), 0)
    return {
        "n_train": len(fold) - by_fold(np.ones(len(fold))),
        "n_test": by_fold(known),
        "n_correct": by_fold(correct),
        "weight_test": by_fold(known * weights),
        "weight_correct": by_fold(correct * weights),
        "kappa": np.where(has_two_classes, kappa, np.nan),
        "f_measure": own_f_measure,
        "roc_area": np.where(has_two_classes, weighted(np.transpose(areas)), np.nan),
        "weka_kappa": kappa,
        "weka_f_measure": weighted(f_measure),
        "weka_roc_area": weighted(np.transpose(areas)),
        "root_mean_squared_error": np.sqrt(by_fold(squared) / total),
        "training_seconds": result.fold_seconds[0, :, 0],
        "testing_seconds": result.fold_seconds[0, :, 1],
    }


def _roc_areas(scores: Floats, positive: Flags, weights: Floats, fold: Ints) -> Floats:
    """In each fold, the chance that a positive row outscores a negative one; a tie counts half."""
    order = np.lexsort((scores, fold))
    scores, fold = scores[order], fold[order]
    # A level is the rows of one fold that have one score.
    starts = np.flatnonzero(np.r_[True, (scores[1:] != scores[:-1]) | (fold[1:] != fold[:-1])])
    positives, negatives = (
        np.add.reduceat((weights * side)[order], starts) for side in (positive, ~positive)
    )
    fold = fold[starts]
    below = np.r_[0, negatives.cumsum()[:-1]]
    beaten = below - below[np.searchsorted(fold, fold)] + negatives / 2
    pairs = np.bincount(fold, positives) * np.bincount(fold, negatives)
    return np.bincount(fold, positives * beaten) / pairs
