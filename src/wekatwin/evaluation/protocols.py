"""Protocols: which rows a model is trained on, and which it is tested on."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from wekatwin.arrays import Codes
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.folds import check_percent, folds_of, percentage_split, training_size
from wekatwin.errors import DataError
from wekatwin.evaluation.noise import Noise

MOST_REPEATS = 100_000


@dataclass(frozen=True, kw_only=True)
class Plan(ABC):
    """A protocol. Repeat r, from 0, uses `seed + r` for its shuffles and for the noise.

    WEKA's side does the same with WEKA's classes, in `bridge.worker.protocols`.
    """

    repeats: int = 1
    seed: int = 1
    noise: Noise = Noise()  # noqa: RUF009 (it is frozen)

    def __post_init__(self) -> None:
        self._check_whole("repeats", 1, MOST_REPEATS)
        self._check_whole("seed", -(2**31), 2**31 - 1)
        if self.seed + self.repeats > 2**31:
            raise DataError(f"seed {self.seed} leaves no room for {self.repeats} repeats.")

    def _check_whole(self, name: str, low: int, high: int) -> None:
        value = getattr(self, name)
        if not isinstance(value, Integral) or not low <= int(value) <= high:
            raise DataError(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
        object.__setattr__(self, name, int(value))

    @property
    def n_parts(self) -> int:
        """In one repeat."""
        return 1

    def check(self, data: Dataset) -> None:  # noqa: B027
        """Raise DataError if `data` has too few rows."""

    @abstractmethod
    def parts(self, data: Examples, n_test: int, seed: int) -> Iterator[tuple[Codes, Codes]]:
        """Yield training rows and test rows, each in the order in which WEKA uses them.

        The test rows are among `n_test`: those of a supplied test set, or else those of `data`.
        """


@dataclass(frozen=True)
class CrossValidation(Plan):
    folds: int = 10

    def __post_init__(self) -> None:
        self._check_whole("folds", 2, 2**31 - 1)
        super().__post_init__()

    @property
    def n_parts(self) -> int:
        return self.folds

    def check(self, data: Dataset) -> None:
        if self.folds > len(data):
            raise DataError(f"{data.name}: cannot make {self.folds} folds from {len(data)} rows.")

    def parts(self, data: Examples, n_test: int, seed: int) -> Iterator[tuple[Codes, Codes]]:
        return folds_of(data.y, self.folds, seed)

    def __str__(self) -> str:
        return f"{self.repeats} x {self.folds} folds, seed {self.seed}"


@dataclass(frozen=True)
class Split(Plan):
    """Train on the first rows and test on the rest, after one shuffle. Nothing is stratified."""

    percent: float
    preserve_order: bool = False

    def __post_init__(self) -> None:
        check_percent(self.percent)
        object.__setattr__(self, "percent", float(self.percent))
        super().__post_init__()

    def check(self, data: Dataset) -> None:
        training_size(len(data), self.percent, data.name)

    def parts(self, data: Examples, n_test: int, seed: int) -> Iterator[tuple[Codes, Codes]]:
        yield percentage_split(n_test, self.percent, None if self.preserve_order else seed)

    def __str__(self) -> str:
        order = "in file order" if self.preserve_order else f"seed {self.seed}"
        return f"train on {self.percent:g}% and test on the rest, {order}"


@dataclass(frozen=True)
class WholeFile(Plan):
    """Train on every row. Test on a supplied test set, or else on the same rows."""

    def parts(self, data: Examples, n_test: int, seed: int) -> Iterator[tuple[Codes, Codes]]:
        yield np.arange(len(data.y), dtype=np.uint32), np.arange(n_test, dtype=np.uint32)

    def __str__(self) -> str:
        return "train on all rows"
