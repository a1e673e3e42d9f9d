"""Boil one cell's predictions and models down to what the store keeps."""

import math
from collections import Counter
from contextlib import suppress
from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, classes_of
from wekatwin.errors import DataError
from wekatwin.evaluation.diversity import DiversityMeter, member_pairs
from wekatwin.evaluation.result import Result
from wekatwin.learners.meta.filtered_classifier import FilteredModel
from wekatwin.learners.model import Model, as_shares
from wekatwin.release import Release
from wekatwin.scores.metrics import measure, totals_by
from wekatwin.study.design import FORMAT
from wekatwin.study.store import MEASURES, Inside, Outcome

#: The kappa-error diagram shows the pairs among so many members, from folds until it has enough.
_MOST_PAIRED_MEMBERS, _ENOUGH_PAIRS = 25, 300
#: Importances take longer than the fit, so they come from about so many models of a cell.
_WEIGHED_MODELS = 10


class CellMeter:
    """Takes a cell's repeats one at a time."""

    def __init__(self, data: Dataset, is_ensemble: bool, repeats: int) -> None:
        self.labels, self.weights, self.is_ensemble = classes_of(data), data.weights, is_ensemble
        if not data.weights[self.labels >= 0].any():
            raise DataError(f"{data.name}: no row has a known class and a weight above 0.")
        self.diversity = DiversityMeter(self.labels, data.weights)
        self.weighed_folds = math.ceil(_WEIGHED_MODELS / repeats) if is_ensemble else 0
        self.measures: list[list[Floats]] = []
        self.importances: list[Floats] = []
        self.filtering: list[list[float]] = []
        self.pairs: Floats = np.empty((0, 2))

    def observe(self, fold: int, rows: Ints, train: Examples, model: Model) -> None:
        if fold < self.weighed_folds:
            with suppress(AttributeError):  # it holds something other than trees
                self.importances.append(model.importances(train.header))
        if isinstance(model, FilteredModel):
            removed, changed = _removed(train, model), train.y != self.labels[rows]
            self.filtering.append([len(rows), changed.sum(), removed.sum(), removed[changed].sum()])

    def add(self, result: Result, release: Release) -> None:
        members = None if result.member_proba is None else result.member_proba[0]
        if members is not None and not self.measures:
            self._add_pairs(members[:_MOST_PAIRED_MEMBERS], result.fold[0])
        self.diversity.add(result.proba[0], members)
        found = measure_folds(result, release)
        self.measures.append([found[name] for name in MEASURES[FORMAT]])

    def _add_pairs(self, members: Floats, folds: Ints) -> None:
        for fold in range(folds.max() + 1):
            if len(self.pairs) >= _ENOUGH_PAIRS:
                break
            rows = folds == fold
            pairs = member_pairs(members[:, rows], self.labels[rows], self.weights[rows])
            self.pairs = np.vstack([self.pairs, pairs.round(3)])

    def outcome(self) -> Outcome:
        terms = self.diversity.terms()
        if self.is_ensemble and terms.members == 1:  # its members are hidden, and may well covary
            terms = terms._replace(covariance=np.nan)
        shares = as_shares(np.sum(self.importances, axis=0)) if self.importances else np.empty(0)
        filtering = np.sum(self.filtering, axis=0) if self.filtering else np.empty(0)
        inside = Inside(self.diversity.centre(), self.pairs, shares, filtering)
        return Outcome(np.stack(self.measures, axis=1), terms, inside)


def _removed(train: Examples, model: Model) -> Floats:
    """For each training row, 1 if the filters removed it and 0 if they kept it.

    Rows are known by their content, so equal rows take equal shares of those that went.
    """
    given, kept = train, train
    while isinstance(model, FilteredModel):
        given, kept, model = model.transform.apply(given), model.training, model.member
    if len(kept.y) == len(given.y):
        return np.zeros(len(given.y))
    table = np.hstack([np.vstack([each.columns, each.y]) for each in (given, kept)]).T
    contents = [row.tobytes() for row in np.where(np.isnan(table), np.inf, table)]
    before, after = Counter(contents[: len(given.y)]), Counter(contents[len(given.y) :])
    return np.array([max(1 - after[row] / before[row], 0) for row in contents[: len(given.y)]])


@np.errstate(divide="ignore", invalid="ignore")
def measure_folds(result: Result, release: Release) -> dict[str, Any]:
    """Return each of store.MEASURES, with one value a fold, for a result of one repeat."""
    assert result.fold_seconds is not None
    # Folds × rows. A shorter fold has its last row again, without weight.
    sizes = np.bincount(result.fold[0])[:, None]
    places = np.arange(sizes.max())
    starts = sizes.cumsum(axis=0) - sizes
    rows = result.fold[0].argsort(kind="stable")[starts + np.minimum(places, sizes - 1)]
    labels, predicted = result.labels[0, rows], result.predicted[0, rows]
    weights, known = result.weights[rows] * (places < sizes), (labels >= 0) & (places < sizes)
    wekas = measure(result.proba[0, rows], predicted, labels, weights, release)

    actual = totals_by(labels.clip(0), weights * known, len(result.classes))
    hits, claimed = np.linalg.diagonal(wekas.confusion), wekas.confusion.sum(axis=1)
    n_classes = np.count_nonzero(actual, axis=1)
    return {
        "n_train": len(result.weights) - sizes[:, 0],
        "n_test": known.sum(axis=1),
        "n_correct": (known & (predicted == labels)).sum(axis=1),
        "weight_test": wekas.total,
        "weight_correct": wekas.correct,
        "kappa": np.where(n_classes > 1, wekas.kappa, np.nan),
        "f_measure": np.nansum(actual * 2 * hits / (actual + claimed), axis=1) / wekas.total,
        "roc_area": np.where(n_classes > 1, wekas.weighted_roc_area, np.nan),
        "mcc": _mcc(wekas.correct, actual, claimed),
        "balanced_accuracy": np.nansum(hits / actual, axis=1) / n_classes,
        "root_mean_squared_error": wekas.root_mean_squared_error,
        "training_seconds": result.fold_seconds[0, :, 0],
        "testing_seconds": result.fold_seconds[0, :, 1],
        "weka_kappa": wekas.kappa,
        "weka_f_measure": wekas.weighted_f_measure,
        "weka_roc_area": wekas.weighted_roc_area,
    }


def _mcc(correct: Any, actual: Floats, claimed: Floats) -> Floats:
    """Matthews's coefficient for any number of classes. As in scikit-learn, 0 / 0 is 0.

    Rows without a prediction count as predictions of one more class.
    """
    total = actual.sum(axis=1)
    actual, claimed = actual / total[:, None], claimed / total[:, None]
    covariance = correct / total - (actual * claimed).sum(axis=1)
    of_claimed = 1 - (claimed**2).sum(axis=1) - (1 - claimed.sum(axis=1)) ** 2
    variances = (1 - (actual**2).sum(axis=1)) * of_claimed
    return np.where(variances.round(14) <= 0, 0.0, covariance / np.sqrt(variances))
