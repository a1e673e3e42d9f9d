"""What an engine is asked to do. Ours and real WEKA both take a Job and give a Result."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from wekatwin.arrays import Ints
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, check_class
from wekatwin.errors import DataError
from wekatwin.evaluation.protocols import CrossValidation, Plan
from wekatwin.evaluation.result import Result as Result  # pickles of 0.1 look for it here
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.release import Release

#: Of a Result's probabilities, which then take 4 GB.
MOST_CELLS = 500_000_000


@dataclass(frozen=True)
class Job:
    """One classifier on one data set. Each engine corrupts and divides the data itself."""

    data: Dataset
    #: A Learner, or a WEKA command line (with or without package prefixes).
    scheme: Learner | str
    plan: Plan = CrossValidation()  # noqa: RUF009 (it is frozen)
    #: Fill `Result.seen` and `Result.runs`.
    trace: bool = False
    #: Fill `Result.member_proba`, and, together with `trace`, each run's `model` and `text`.
    members: bool = False
    #: Where the test rows come from, if not from `data`. It has the same columns and labels.
    test: Dataset | None = None
    #: Our engine calls it with each fold's number, its training rows' places in the file, those
    #: rows and their model. It is for an engine with one process.
    observe: Callable[[int, Ints, Examples, Model], None] | None = None

    @property
    def looks_inside(self) -> bool:
        """Whether its models have to keep what prediction does not need."""
        return self.observe is not None or (self.trace and self.members)

    def __post_init__(self) -> None:
        check_class(self.data)
        self.plan.check(self.data)
        name, target = self.data.name, self.data.schema.class_attribute
        self.plan.noise.check(self.data)
        cells = self.plan.repeats * len(self.data) * max(len(target.labels), 1)
        if cells > MOST_CELLS:
            raise DataError(
                f"{name}: repeats × rows × classes is {cells:,}, and the limit is {MOST_CELLS:,}. "
                "Lower repeats."
            )


class Engine(Protocol):
    """Something that evaluates as one release of WEKA does."""

    @property
    def release(self) -> Release: ...

    def run(self, job: Job) -> Result: ...
