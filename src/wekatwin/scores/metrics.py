"""The figures of WEKA's Evaluation, from predictions.

Sums run from left to right, as WEKA's do. Given the rows in the order of testing, a figure that
lies on a rounding boundary is then printed as WEKA prints it.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.data.class_scale import power_of_two_near
from wekatwin.release import Release


class _ByName(Mapping[str, Any]):
    """A record whose fields can be looked up too, as in `metrics["kappa"]` or `dict(metrics)`."""

    def __getitem__(self, name: str) -> Any:
        if name not in vars(self):
            raise KeyError(f"There is no figure {name!r}. Choose from {', '.join(self)}.")
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))


@dataclass(frozen=True, eq=False)
class Metrics(_ByName):
    """Counts are sums of row weights, over all repeats. Arrays follow the declared classes.

    A figure that is undefined, such as the precision of a class that is never predicted, is NaN.
    Before 3.8.2, WEKA gives 0 for all such figures of a class but the areas, and then so do we.
    """

    #: `correct` over `total`.
    accuracy: float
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
    #: Percentages of ZeroR's errors. NaN for a saved model, whose training rows are not known.
    relative_absolute_error: float
    root_relative_squared_error: float
    tp_rate: Floats
    fp_rate: Floats
    #: Matthews's correlation coefficient.
    mcc: Floats
    #: The area under the precision-recall curve.
    prc_area: Floats
    #: WEKA's "Weighted Avg." row: each class counts with the weight of its classified rows.
    weighted_tp_rate: float
    weighted_fp_rate: float
    weighted_precision: float
    weighted_recall: float
    weighted_f_measure: float
    weighted_mcc: float
    weighted_roc_area: float
    weighted_prc_area: float
    #: Rows without a class.
    ignored: float


@dataclass(frozen=True, eq=False)
class RegressionMetrics(_ByName):
    """The figures for a numeric class. The relative errors are percentages of ZeroR's."""

    correlation: float
    mean_absolute_error: float
    root_mean_squared_error: float
    relative_absolute_error: float
    root_relative_squared_error: float
    #: The weight of the rows with a known class, and of those among them that got no prediction.
    total: float
    unclassified: float
    #: Rows without a class.
    ignored: float


def predicted_classes(proba: Floats) -> Ints:
    """The first most probable class along the last axis; -1 if no probability is above 0."""
    known = np.fmax(proba, 0.0)  # NaN becomes 0
    return np.where(known.any(axis=-1), known.argmax(axis=-1), -1)


def measure_any(
    proba: Floats, prior: Floats, labels: NDArray[Any], weights: Floats, release: Release
) -> Metrics | RegressionMetrics:
    """`proba` and `prior` are rows × outputs. `labels` are codes, or a numeric class's floats."""
    if labels.dtype.kind == "f":
        return measure_regression(proba[:, 0], prior[:, 0], labels, weights)
    return measure(proba, predicted_classes(proba), labels, weights, release, prior)


@np.errstate(all="ignore")
def measure_regression(
    predicted: Floats, prior: Floats, actual: Floats, weights: Floats
) -> RegressionMetrics:
    """Each array has one entry a prediction. NaN is a missing class, or no prediction."""
    known = ~np.isnan(actual)
    scored = known & ~np.isnan(predicted)
    counts = _counts(weights, known, scored)
    # Dividing by a power of two changes no bit, and keeps every square within a double's range.
    unit = power_of_two_near(np.abs(actual[scored]).max(initial=0))
    predicted, prior, actual = (values[scored] / unit for values in (predicted, prior, actual))
    weights = weights[scored]
    errors = _errors((predicted - actual)[:, None], (prior - actual)[:, None], weights, counts)
    for name in ("mean_absolute_error", "root_mean_squared_error"):
        errors[name] *= unit
    correlation = _correlation(actual, predicted, weights, counts["total"] - counts["unclassified"])
    return RegressionMetrics(correlation=correlation, **errors, **counts)


def _correlation(actual: Floats, predicted: Floats, weights: Floats, total: float) -> float:
    """WEKA's figure, unless its sums of raw squares have lost the decimals that it prints."""

    def covariance(a: Floats, b: Floats) -> Any:
        return _sum(weights * a * b) - _sum(weights * a) * _sum(weights * b) / total

    def between(a: Floats, b: Floats) -> float:
        spread = covariance(a, a) * covariance(b, b)
        return 0.0 if spread <= 0 else float(covariance(a, b) / np.sqrt(spread))

    def centred(values: Floats) -> Floats:
        """All zeros if the values differ only by rounding."""
        deviations = values - _sum(weights * values) / total
        counted = values[weights > 0]
        is_constant = len(counted) and np.ptp(counted) <= 8 * np.spacing(np.abs(counted).max())
        return np.zeros_like(values) if is_constant else deviations

    wekas, right = between(actual, predicted), between(centred(actual), centred(predicted))
    return wekas if abs(wekas - right) < 1e-6 and abs(wekas) <= 1 else min(max(right, -1.0), 1.0)


@np.errstate(all="ignore")
def measure(
    proba: Floats,
    predicted: Ints,
    labels: Ints,
    weights: Floats,
    release: Release,
    prior: Floats | None = None,
) -> Metrics:
    """Each array has one line a prediction; -1 is a missing label, or no prediction.

    `prior` is what ZeroR predicts for each row. Without it the relative errors are NaN.
    The arrays may have a further first axis, as for folds, and then every figure has it too.
    """
    n_classes, known = proba.shape[-1], labels >= 0
    scored = known & (predicted >= 0)
    counts = _counts(weights, known, scored)
    classified = np.asarray(counts["total"] - counts["unclassified"])
    cells = np.where(scored, labels * n_classes + predicted, 0)
    confusion = totals_by(cells, weights * scored, n_classes**2)
    confusion = confusion.reshape(*labels.shape[:-1], n_classes, n_classes)
    truth = labels[..., None] == np.arange(n_classes)
    misses = np.where(scored[..., None], proba - truth, 0)
    prior_misses = np.where(scored[..., None], np.nan if prior is None else prior - truth, 0)

    by_class = _rates(confusion, classified[..., None], release)
    areas = [_areas(proba[..., label], labels == label, weights) for label in range(n_classes)]
    by_class["roc_area"], by_class["prc_area"] = np.stack(areas, axis=-1)
    actual = _sum(confusion)
    sums = {"correct": _sum(weights * (scored & (predicted == labels)))}
    sums["incorrect"] = _sum(weights * (scored & (predicted != labels)))
    sums["accuracy"] = np.divide(sums["correct"], counts["total"])
    for name, values in by_class.items():
        counted = actual > 0 if release.undefined_scores else ~np.isnan(values)
        sums[f"weighted_{name}"] = _sum(np.where(counted, values * actual, 0)) / classified

    figures: dict[str, Any] = _plain(**sums, kappa=kappa_of(confusion)) | counts | by_class
    return Metrics(confusion=confusion, **figures, **_errors(misses, prior_misses, weights, counts))


def totals_by(slots: Ints, weights: Floats, n_slots: int) -> Floats:
    """Add up the weights of each slot along the last axis, in order."""
    n_lines = math.prod(slots.shape[:-1])
    starts = n_slots * np.arange(n_lines).reshape(*slots.shape[:-1], 1)
    totals = np.bincount((starts + slots).ravel(), weights.ravel(), n_lines * n_slots)
    return totals.astype(float).reshape(*slots.shape[:-1], n_slots)


def _sum(terms: Floats) -> Any:
    """Add along the last axis, from left to right; `sum` need not."""
    return terms.cumsum(axis=-1)[..., -1] if terms.shape[-1] else terms.sum(axis=-1)


def _plain(**figures: Any) -> dict[str, Any]:
    return {name: value if np.ndim(value) else float(value) for name, value in figures.items()}


def _counts(weights: Floats, known: Flags, scored: Flags) -> dict[str, Any]:
    rows = {"total": known, "unclassified": known & ~scored, "ignored": ~known}
    return _plain(**{name: _sum(weights * chosen) for name, chosen in rows.items()})


def _errors(
    misses: Floats, prior_misses: Floats, weights: Floats, counts: dict[str, Any]
) -> dict[str, Any]:
    """`misses` is rows × outputs. WEKA spreads ZeroR's errors over the unclassified rows too."""

    def mean(sizes: Floats, weight: float) -> Any:
        return _sum(weights * _sum(sizes) / sizes.shape[-1]) / weight

    total, classified = counts["total"], counts["total"] - counts["unclassified"]
    absolute, squared = mean(np.abs(misses), classified), np.sqrt(mean(misses**2, classified))
    return _plain(
        mean_absolute_error=absolute,
        root_mean_squared_error=squared,
        relative_absolute_error=100 * absolute / mean(np.abs(prior_misses), total),
        root_relative_squared_error=100 * squared / np.sqrt(mean(prior_misses**2, total)),
    )


def kappa_of(confusion: Floats) -> Floats:
    total = _sum(confusion.reshape(*confusion.shape[:-2], -1))
    chance = _sum(_sum(confusion) * _sum(confusion.mT)) / (total * total)
    agreement = _sum(np.linalg.diagonal(confusion)) / total
    return np.where(chance < 1, (agreement - chance) / (1 - chance), 1.0)


def _rates(confusion: Floats, classified: Floats, release: Release) -> dict[str, Floats]:
    """Each class against the rest."""

    def share(part: Floats, whole: Floats) -> Floats:
        return part / whole if release.undefined_scores else np.where(whole > 0, part / whole, 0.0)

    tp, actual, claimed = np.linalg.diagonal(confusion), _sum(confusion), _sum(confusion.mT)
    fp, fn = claimed - tp, actual - tp
    tn = classified - actual - fp
    precision, recall = share(tp, claimed), share(tp, actual)
    both = precision + recall
    return {
        "tp_rate": recall,
        "fp_rate": share(fp, classified - actual),
        "precision": precision,
        "recall": recall,
        "f_measure": np.where(both == 0, 0.0, 2 * precision * recall / both),
        "mcc": share(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
    }


def _areas(scores: Floats, positive: Flags, weights: Floats) -> tuple[Floats, Floats]:
    """The areas under the ROC curve, where a tie counts half, and the precision-recall steps.

    WEKA's ThresholdCurve means to skip rows without a class, but counts them as negatives.
    """
    levels, zero = levels_of(scores), np.zeros((*scores.shape[:-1], 1))

    def joined(*parts: Floats) -> Floats:
        return np.concatenate(parts, axis=-1)

    def drops(values: Floats) -> Floats:
        return values - joined(values[..., 1:], zero)

    (tp, fn), (fp, tn) = (reaching_and_below(levels, weights * s) for s in (positive, ~positive))
    negatives = drops(fp)
    beaten = joined(zero, negatives[..., :-1]).cumsum(axis=-1) + 0.5 * negatives
    roc = _sum(drops(tp) * beaten) / (fp[..., 0] * tp[..., 0])
    steps = tp / (tp + fp) * drops(tp / (tp + fn))
    ends_at_no_rows = (fn[..., -1] == tp[..., 0]) & (tn[..., -1] == fp[..., 0])
    steps[..., -1] = np.where(ends_at_no_rows, 0, steps[..., -1])
    prc = _sum(steps[..., ::-1])
    return roc, np.where(prc == 0, np.nan, prc)


def reaching_and_below(levels: Ints, weights: Floats) -> tuple[Floats, Floats]:
    """For each level, rising: the weight that reaches it, and the weight below it."""
    passed = totals_by(levels, weights, levels.shape[-1] + 1)[..., :-1]
    total = _sum(weights)[..., None]
    reaching = np.subtract.accumulate(np.concatenate([total, passed], axis=-1), axis=-1)
    return reaching, np.concatenate([np.zeros_like(total), passed], axis=-1).cumsum(axis=-1)


def levels_of(scores: Floats) -> Ints:
    """Number the different scores on each line. The highest gets the line's length."""
    order = scores.argsort(axis=-1)[..., ::-1]
    falling = np.take_along_axis(np.fmin(scores, np.inf), order, axis=-1)  # NaN is the highest
    from_top, levels = np.zeros((2, *scores.shape), np.int64)
    from_top[..., 1:] = (falling[..., 1:] != falling[..., :-1]).cumsum(axis=-1)
    np.put_along_axis(levels, order, scores.shape[-1] - from_top, axis=-1)
    return levels
