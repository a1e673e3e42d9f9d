"""What an engine is asked to do, and what it hands back. Ours and real WEKA both speak this."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import check_class
from wekatwin.errors import DataError
from wekatwin.evaluation.metrics import Metrics, measure, predicted_classes
from wekatwin.evaluation.summary import summary_text
from wekatwin.learners.trace import Trace
from wekatwin.release import Release, release_named

if TYPE_CHECKING:
    from wekatwin.learners.base import Learner


@dataclass(frozen=True)
class Plan:
    """How to cross-validate. Repeat r, from 0, uses `seed + r` for the folds and for the noise."""

    folds: int = 10
    repeats: int = 1
    seed: int = 1
    #: A whole percentage of class labels to change, by WEKA's AddNoise. Row weights play no part.
    noise: int = 0
    #: "all" corrupts the file before it is folded; "train" corrupts each training fold.
    noise_on: str = "all"

    def __post_init__(self) -> None:
        limits = {"folds": (2, 2**31 - 1), "repeats": (1, 2**31 - 1), "noise": (0, 100)}
        for name, (low, high) in (limits | {"seed": (-(2**31), 2**31 - 1)}).items():
            value = getattr(self, name)
            if not isinstance(value, Integral) or not low <= int(value) <= high:
                bounds = f"of at least {low}" if low > 0 else f"from {low} to {high}"
                raise DataError(f"{name} must be a whole number {bounds}, not {value!r}.")
            object.__setattr__(self, name, int(value))
        if self.seed + self.repeats > 2**31:
            raise DataError(f"seed {self.seed} leaves no room for {self.repeats} repeats.")
        if self.noise_on not in ("all", "train"):
            raise DataError(f'noise_on must be "all" or "train", not {self.noise_on!r}.')


@dataclass(frozen=True)
class Job:
    """One classifier on one data set. Each engine corrupts and folds the data itself."""

    data: Dataset
    #: A Learner, or a WEKA command line (with or without package prefixes).
    scheme: Learner | str
    plan: Plan = Plan()
    #: Fill `Result.seen` and `Result.runs`.
    trace: bool = False
    #: Fill `Result.member_proba`, and, together with `trace`, each `Trace.text`.
    members: bool = False

    def __post_init__(self) -> None:
        check_class(self.data)
        if self.plan.folds > len(self.data):
            raise DataError(
                f"{self.data.name}: cannot make {self.plan.folds} folds from {len(self.data)} rows."
            )


class Seen(NamedTuple):
    """The data as an engine read it, before any noise."""

    #: Per column in file order: its nominal labels, or () if it has none.
    labels: tuple[tuple[str, ...], ...]
    target: int
    values: NDArray[np.float64]
    weights: NDArray[np.float64]


class FoldRun(NamedTuple):
    """One fold of one repeat. Rows are positions in the file, in the order that they were used."""

    repeat: int
    fold: int
    train_rows: NDArray[np.int64]
    #: The class that the learner was given for each of `train_rows`; -1 if missing.
    train_labels: NDArray[np.int64]
    test_rows: NDArray[np.int64]
    model: Trace
    #: If the job asks for members: the first test row as each member of a Rotation Forest gets it.
    rotated_row: Sequence[NDArray[np.float64]] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The predictions of a cross-validation. Rows are in file order, classes in declared order."""

    #: Repeats × rows × classes.
    proba: NDArray[np.float64]
    #: Repeats × rows: the fold, from 0, in which each row was tested.
    fold: NDArray[np.int64]
    #: Repeats × rows: the class that each row was scored against; -1 if missing.
    labels: NDArray[np.int64]
    weights: NDArray[np.float64]
    classes: tuple[str, ...]
    #: The command line that ran, with full class names.
    scheme: str
    #: "3.9" or "3.6" from our engine; the exact release, such as "3.9.7", from WEKA.
    weka_version: str
    #: CPU time of folding, building and predicting. Ours leaves out Numba's compiling.
    cpu_seconds: float
    #: Repeats × members × rows × classes, for an ensemble whose job asked for it.
    member_proba: NDArray[np.float64] | None = None
    seen: Seen | None = None
    runs: tuple[FoldRun, ...] = ()

    @property
    def predicted(self) -> NDArray[np.int64]:
        """Repeats × rows: the first most probable class; -1 if no probability is above 0."""
        return predicted_classes(self.proba)

    @property
    def accuracy(self) -> float:
        """The weight of correct predictions over that of rows with a known class, pooled."""
        scored = self.weights * (self.labels >= 0)
        return float(scored[self.predicted == self.labels].sum() / (scored.sum() or np.nan))

    @property
    def fold_accuracy(self) -> NDArray[np.float64]:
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
