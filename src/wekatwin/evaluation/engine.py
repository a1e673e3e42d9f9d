"""What an engine is asked to do, and what it hands back. Ours and real WEKA both speak this."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import check_class
from wekatwin.errors import DataError
from wekatwin.evaluation.metrics import Metrics, measure, predicted_classes
from wekatwin.evaluation.protocols import CrossValidation, Plan
from wekatwin.evaluation.summary import summary_text
from wekatwin.learners.model import Trace
from wekatwin.release import Release, release_named

if TYPE_CHECKING:
    from wekatwin.learners.base import Learner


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

    def __post_init__(self) -> None:
        check_class(self.data)
        self.plan.check(self.data)
        cells = self.plan.repeats * len(self.data) * len(self.data.schema.class_attribute.labels)
        if cells > MOST_CELLS:
            raise DataError(
                f"{self.data.name}: repeats × rows × classes is {cells:,}, and the limit is "
                f"{MOST_CELLS:,}. Lower repeats."
            )


class Seen(NamedTuple):
    """The data as an engine read it, before any noise."""

    #: Per column in file order: its nominal labels, or () if it has none.
    labels: tuple[tuple[str, ...], ...]
    target: int
    values: Floats
    weights: Floats


class FoldRun(NamedTuple):
    """One fold of one repeat. Rows are positions in the file, in the order that they were used."""

    repeat: int
    fold: int
    train_rows: Ints
    #: The class that the learner was given for each of `train_rows`; -1 if missing.
    train_labels: Ints
    test_rows: Ints
    model: Trace = Trace()
    #: The model as WEKA prints it.
    text: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The predictions of a cross-validation. Rows are in file order, classes in declared order."""

    #: Repeats × rows × classes.
    proba: Floats
    #: Repeats × rows: the fold, from 0, in which each row was tested.
    fold: Ints
    #: Repeats × rows: the class that each row was scored against; -1 if missing.
    labels: Ints
    weights: Floats
    classes: tuple[str, ...]
    #: The command line that ran, with full class names.
    scheme: str
    #: The release's name, such as "3.9", from our engine; its number, such as "3.9.7", from WEKA.
    weka_version: str
    #: CPU time of folding, building and predicting. Ours leaves out Numba's compiling.
    cpu_seconds: float
    #: Repeats × members × rows × classes, for an ensemble whose job asked for it.
    member_proba: Floats | None = None
    seen: Seen | None = None
    runs: tuple[FoldRun, ...] = ()

    @property
    def predicted(self) -> Ints:
        """Repeats × rows: the first most probable class; -1 if no probability is above 0."""
        return predicted_classes(self.proba)

    @property
    def accuracy(self) -> float:
        """The weight of correct predictions over that of rows with a known class, pooled."""
        scored = self.weights * (self.labels >= 0)
        return float(scored[self.predicted == self.labels].sum() / (scored.sum() or np.nan))

    @property
    def fold_accuracy(self) -> Floats:
        """Repeats × folds: each fold's own accuracy; NaN if it has no row with a known class."""
        scored = self.weights * (self.labels >= 0)
        totals, correct = (
            np.array([np.bincount(*pair) for pair in zip(self.fold, weights, strict=True)])
            for weights in (scored, scored * (self.predicted == self.labels))
        )
        return correct / np.where(totals > 0, totals, np.nan)

    @property
    def metrics(self) -> Metrics:
        """The figures of WEKA's Evaluation, pooled over the repeats."""
        return measure(
            self.proba.reshape(-1, len(self.classes)),
            self.predicted.ravel(),
            self.labels.ravel(),
            np.tile(self.weights, len(self.labels)),
            release_named(self.weka_version),
        )

    def summary(self) -> str:
        """Return `metrics` as text: WEKA's summary, per-class table and confusion matrix."""
        return summary_text(self.metrics, self.classes)

    def __repr__(self) -> str:
        repeats, rows = self.labels.shape
        return f"<Result of {self.scheme}: {repeats} × {rows} rows, accuracy {self.accuracy:.4f}>"


class Engine(Protocol):
    """Something that cross-validates as one release of WEKA does."""

    @property
    def release(self) -> Release: ...

    def run(self, job: Job) -> Result: ...
