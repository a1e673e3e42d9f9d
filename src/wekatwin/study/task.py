"""What a worker does: run one cell, and boil its predictions down to what the store keeps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import classes_of
from wekatwin.errors import DataError, WekatwinError
from wekatwin.evaluation.diversity import Answers, decompose
from wekatwin.evaluation.engine import Engine, Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.learners.base import Learner
from wekatwin.release import Release
from wekatwin.study.design import FORMAT, Cell
from wekatwin.study.folds import measure_folds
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


def _require_same(program: str, here: str, wanted: str) -> None:
    if here != wanted:
        raise WekatwinError(
            f"A worker has {program} {here}, and the study runs on {wanted}. "
            "Install the same version on every machine."
        )
