"""Protocols: which rows a model is trained on, and which it is tested on."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral

from wekatwin.arrays import Codes
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.folds import stratified_folds
from wekatwin.errors import DataError

MOST_REPEATS = 100_000


@dataclass(frozen=True, kw_only=True)
class Plan(ABC):
    """A protocol. Repeat r, from 0, uses `seed + r` for its shuffles and for the noise.

    WEKA's side does the same with WEKA's classes, in `bridge.worker.protocols`.
    """

    repeats: int = 1
    seed: int = 1
    #: A whole percentage of class labels to change, by WEKA's AddNoise. Row weights play no part.
    noise: int = 0
    #: "all" corrupts the file before it is divided; "train" corrupts each training part.
    noise_on: str = "all"

    def __post_init__(self) -> None:
        self._check_whole("repeats", 1, MOST_REPEATS)
        self._check_whole("noise", 0, 100)
        self._check_whole("seed", -(2**31), 2**31 - 1)
        if self.seed + self.repeats > 2**31:
            raise DataError(f"seed {self.seed} leaves no room for {self.repeats} repeats.")
        if self.noise_on not in ("all", "train"):
            raise DataError(f'noise_on must be "all" or "train", not {self.noise_on!r}.')

    def _check_whole(self, name: str, low: int, high: int) -> None:
        value = getattr(self, name)
        if not isinstance(value, Integral) or not low <= int(value) <= high:
            raise DataError(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
        object.__setattr__(self, name, int(value))

    @abstractmethod
    def check(self, data: Dataset) -> None:
        """Raise DataError if `data` has too few rows."""

    @abstractmethod
    def parts(self, data: Examples, seed: int) -> Iterator[tuple[Codes, Codes]]:
        """Yield training rows and test rows, each in the order in which WEKA uses them."""


@dataclass(frozen=True)
class CrossValidation(Plan):
    folds: int = 10

    def __post_init__(self) -> None:
        self._check_whole("folds", 2, 2**31 - 1)
        super().__post_init__()

    def check(self, data: Dataset) -> None:
        if self.folds > len(data):
            raise DataError(f"{data.name}: cannot make {self.folds} folds from {len(data)} rows.")

    def parts(self, data: Examples, seed: int) -> Iterator[tuple[Codes, Codes]]:
        return stratified_folds(data.y, self.folds, seed)
