"""What a worker does: run one cell, and boil its predictions down to what the store keeps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import classes_of
from wekatwin.errors import DataError, WekatwinError
from wekatwin.evaluation.diversity import Answers, decompose
from wekatwin.evaluation.engine import Engine, Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.evaluation.result import Result
from wekatwin.learners.base import Learner
from wekatwin.release import Release
from wekatwin.scores.metrics import measure, totals_by
from wekatwin.study.design import FORMAT, Cell
from wekatwin.study.store import MEASURES, Failure, Outcome
from wekatwin.version import __version__

if TYPE_CHECKING:
    from wekatwin.bridge.engine import WekaEngine


@dataclass(frozen=True)
class Engines:
    """The settings of both engines, which each worker opens for itself."""

    release: Release
    jars: tuple[str, ...] = ()
    timeout: float | None = None

    def open(self, name: str) -> Engine:
        if name == "weka":
            from wekatwin.bridge.engine import shared_engine

            return shared_engine(self.release, jars=self.jars, timeout=self.timeout)
        return PythonEngine(self.release)

    def new_weka(self) -> "WekaEngine":
        """Return a WEKA that the caller has to close."""
        from wekatwin.bridge.engine import WekaEngine

        return WekaEngine(self.release, jars=self.jars)


@dataclass(frozen=True)
class Task:
    """A cell with all that is needed to run it on another machine.

    The repeats stay together because bias and variance are taken over them, row by row.
    """

    cell: Cell
    data: Dataset
    scheme: Learner | str
    plan: CrossValidation
    engines: Engines
    wekatwin_version: str


def run_task(task: Task) -> Outcome | Failure:
    """Never raise for the task's own fault: the rest of the grid should finish."""
    try:
        return _measure(task)
    except WekatwinError as error:
        return Failure(str(error))
    except Exception as error:  # a scikit-learn classifier can raise anything
        return Failure(f"{type(error).__name__}: {error}")


def _measure(task: Task) -> Outcome:
    plan, cell, data = task.plan, task.cell, task.data
    _require_same("wekatwin", __version__, task.wekatwin_version)
    engine, is_ensemble = task.engines.open(cell.scheme.engine), cell.scheme.is_ensemble
    measures = []

    def repeats() -> Iterator[Answers]:
        # One job a repeat, so that only one repeat's probabilities are in memory.
        for seed in range(plan.seed, plan.seed + plan.repeats):
            once = replace(plan, seed=seed, repeats=1)
            result = engine.run(Job(data, task.scheme, once, members=is_ensemble))
            _require_same("WEKA", result.weka_version, cell.scheme.weka_version)
            found = measure_folds(result, engine.release)
            measures.append([found[name] for name in MEASURES[FORMAT]])
            yield result.proba[0], None if result.member_proba is None else result.member_proba[0]

    labels = classes_of(data)
    if not data.weights[labels >= 0].any():
        raise DataError(f"{data.name}: no row has a known class and a weight above 0.")
    diversity = decompose(repeats(), labels, data.weights)
    if is_ensemble and diversity.members == 1:  # its members are hidden, and may well covary
        diversity = diversity._replace(covariance=np.nan)
    return Outcome(np.stack(measures, axis=1), diversity)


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
        "root_mean_squared_error": wekas.root_mean_squared_error,
        "training_seconds": result.fold_seconds[0, :, 0],
        "testing_seconds": result.fold_seconds[0, :, 1],
        "weka_kappa": wekas.kappa,
        "weka_f_measure": wekas.weighted_f_measure,
        "weka_roc_area": wekas.weighted_roc_area,
    }


def _require_same(program: str, here: str, wanted: str) -> None:
    if here != wanted:
        raise WekatwinError(
            f"A worker has {program} {here}, and the study runs on {wanted}. "
            "Install the same version on every machine."
        )
