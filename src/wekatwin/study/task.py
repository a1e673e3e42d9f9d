"""What a worker does: run one cell, and boil its predictions down to what the store keeps."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import classes_of
from wekatwin.errors import DataError, WekatwinError
from wekatwin.evaluation.diversity import decompose
from wekatwin.evaluation.engine import Engine, Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.evaluation.result import Result
from wekatwin.learners.base import Learner
from wekatwin.release import Release
from wekatwin.study.design import Cell, Design
from wekatwin.study.store import Failure, Outcome
from wekatwin.version import __version__


@dataclass(frozen=True)
class EngineChoice:
    """An engine by name, which each worker opens for itself."""

    name: str
    release: Release
    jars: tuple[str, ...] = ()
    timeout: float | None = None

    def open(self) -> Engine:
        if self.name == "weka":
            from wekatwin.bridge.engine import shared_engine

            return shared_engine(self.release, jars=self.jars, timeout=self.timeout)
        return PythonEngine(self.release)


@dataclass(frozen=True)
class Task:
    """A cell with all that is needed to run it on another machine.

    The repeats stay together because bias and variance are taken over them, row by row.
    """

    design: Design
    cell: Cell
    data: Dataset
    scheme: Learner | str
    engine: EngineChoice


def run_task(task: Task) -> Outcome | Failure:
    """Never raise for the task's own fault: the rest of the grid should finish."""
    try:
        return _measure(task)
    except WekatwinError as error:
        return Failure(str(error))
    except Exception as error:  # a scikit-learn classifier can raise anything
        return Failure(f"{type(error).__name__}: {error}")


def _measure(task: Task) -> Outcome:
    design, cell, data = task.design, task.cell, task.data
    _require_same("wekatwin", __version__, design.wekatwin_version)
    engine, is_ensemble = task.engine.open(), cell.scheme.family != "single"
    counts = []

    def repeats() -> Iterator[Floats]:
        # One job a repeat, so that only one repeat's probabilities are in memory.
        for seed in range(design.seed, design.seed + design.repeats):
            plan = CrossValidation(
                folds=design.folds, seed=seed, noise=cell.noise, noise_on=design.noise_on
            )
            result = engine.run(Job(data, task.scheme, plan, members=is_ensemble))
            _require_same("WEKA", result.weka_version, design.weka_version)
            counts.append(_fold_counts(result, design.folds))
            yield result.proba if result.member_proba is None else result.member_proba[0]

    labels = classes_of(data)
    if not data.weights[labels >= 0].any():
        raise DataError(f"{data.name}: no row has a known class and a weight above 0.")
    diversity = decompose(repeats(), labels, data.weights)
    return Outcome(np.stack(counts, axis=1), diversity)


def _fold_counts(result: Result, folds: int) -> Floats:
    """Return store.COUNTS × folds for a single repeat."""
    fold, labels = result.fold[0], result.labels[0]
    scored = labels >= 0
    correct = scored & (result.predicted[0] == labels)
    tallies = [scored, correct, scored * result.weights, correct * result.weights]
    n_train = len(fold) - np.bincount(fold, minlength=folds)
    return np.array([n_train, *(np.bincount(fold, tally, folds) for tally in tallies)], float)


def _require_same(program: str, here: str, wanted: str) -> None:
    if here != wanted:
        raise WekatwinError(
            f"A worker has {program} {here}, and the study runs on {wanted}. "
            "Install the same version on every machine."
        )
