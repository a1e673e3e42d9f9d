"""What a worker does: run the cells that it is given."""

import threading
from dataclasses import dataclass, replace

from joblib import parallel_config

from wekatwin.data.dataset import Dataset
from wekatwin.errors import WekatwinError
from wekatwin.evaluation.engine import Engine, Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.learners.base import Learner
from wekatwin.release import Release
from wekatwin.study.design import Cell
from wekatwin.study.measuring import CellMeter
from wekatwin.study.store import Failure, Outcome
from wekatwin.version import __version__

Ends = dict[Cell, Outcome | Failure]


@dataclass(frozen=True)
class Engines:
    """The settings of both engines, which each worker opens for itself."""

    release: Release
    jars: tuple[str, ...] = ()
    timeout: float | None = None
    guarded: bool = False

    def open(self, name: str) -> Engine:
        if name == "weka":
            from wekatwin.bridge.engine import shared_engine

            return shared_engine(self.release, self.jars, self.timeout, guarded=self.guarded)
        return PythonEngine(self.release)


@dataclass(frozen=True)
class Task:
    """Cells of one data set and noise level, with all that is needed to run them elsewhere.

    They share their noise and folds. A cell's repeats stay together because bias and variance are
    taken over them, row by row.
    """

    #: Several only if they run on our engine.
    schemes: dict[Cell, Learner | str]
    data: Dataset
    plan: CrossValidation
    engines: Engines
    wekatwin_version: str

    def apart(self) -> list["Task"]:
        return [replace(self, schemes={cell: scheme}) for cell, scheme in self.schemes.items()]

    def failed(self, message: str) -> Ends:
        return dict.fromkeys(self.schemes, Failure(message))


def run_task(task: Task) -> Ends:
    """Never raise for a cell's own fault: the rest of the grid should finish."""
    # The clock sees no other process. Off the main thread, as on Dask, it sees no other thread.
    is_main = threading.current_thread() is threading.main_thread()
    try:
        with parallel_config(backend="threading" if is_main else "sequential"):
            return _measure(task)
    except Exception as error:  # a scikit-learn classifier can raise anything
        if len(task.schemes) > 1:
            return {cell: end for each in task.apart() for cell, end in run_task(each).items()}
        return task.failed(error_text(error))


def error_text(error: BaseException) -> str:
    return str(error) if isinstance(error, WekatwinError) else f"{type(error).__name__}: {error}"


def _measure(task: Task) -> Ends:
    _require_same("wekatwin", __version__, task.wekatwin_version)
    plan, data, first = task.plan, task.data, next(iter(task.schemes)).scheme
    engine = task.engines.open(first.engine)
    meters = {cell: CellMeter(data, cell.scheme.is_ensemble, plan.repeats) for cell in task.schemes}
    # One job a repeat, so that only one repeat's probabilities are in memory.
    for seed in range(plan.seed, plan.seed + plan.repeats):
        once = replace(plan, seed=seed, repeats=1)
        jobs = [
            Job(data, task.schemes[cell], once, members=meter.is_ensemble, observe=meter.observe)
            for cell, meter in meters.items()
        ]
        if isinstance(engine, PythonEngine):
            results = engine.run_together(jobs)
        else:
            results = [*map(engine.run, jobs)]
        for meter, result in zip(meters.values(), results, strict=True):
            _require_same("WEKA", result.weka_version, first.weka_version)
            meter.add(result, engine.release)
    return {cell: meter.outcome() for cell, meter in meters.items()}


def _require_same(program: str, here: str, wanted: str) -> None:
    if here != wanted:
        raise WekatwinError(
            f"A worker has {program} {here}, and the study runs on {wanted}. "
            "Install the same version on every machine."
        )
