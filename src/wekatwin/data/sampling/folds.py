"""WEKA's cross-validation folds and its percentage split."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Ints
from wekatwin.errors import DataError
from wekatwin.kernels import java_random, sampling


def shuffled(n_rows: int, state: Ints) -> Codes:
    """Return the row numbers as WEKA's `Instances.randomize` leaves them."""
    order = np.arange(n_rows, dtype=np.uint32)
    java_random.shuffle(state, order)
    return order


def folds_of(y: NDArray[Any], folds: int, seed: int) -> Iterator[tuple[Codes, Codes]]:
    """Yield each fold's training rows and test rows, in the order in which WEKA uses them.

    One generator shuffles the rows and then each training set in turn. That last shuffle is not
    cosmetic: it decides which row an ensemble takes its seed from. The folds are stratified if
    `y` holds class codes, and not if it holds a numeric class's floats.
    """
    state = java_random.generator(seed)
    order = shuffled(len(y), state) if y.dtype.kind == "f" else sampling.deal(state, y, folds)
    size, longer = divmod(len(y), folds)
    for fold in range(folds):
        start = fold * size + min(fold, longer)
        stop = start + size + (fold < longer)
        train = np.concatenate([order[:start], order[stop:]])
        java_random.shuffle(state, train)
        yield train, order[start:stop]


def check_percent(percent: float) -> None:
    if not (isinstance(percent, Real) and 0 < percent < 100):
        raise DataError(f"split must be a percentage between 0 and 100, not {percent!r}.")
    if percent < 1:
        raise DataError(
            f"split is a percentage, so {percent:g} would train on {percent:g}% of the rows. "
            f"For {100 * percent:g}%, give {100 * percent:g}."
        )


def training_size(n_rows: int, percent: float, name: str = "data") -> int:
    """Return how many rows a split trains on. Refuse one that leaves a part empty."""
    check_percent(percent)
    if (n_train := int(n_rows * percent / 100 + 0.5)) in (0, n_rows):
        part, remedy = ("test", "smaller") if n_train else ("train", "larger")
        raise DataError(
            f"{name}: a {percent:g}% split of {n_rows} rows leaves none to {part} on. "
            f"Choose a {remedy} percentage."
        )
    return n_train


def percentage_split(n_rows: int, percent: float, seed: int | None) -> tuple[Codes, Codes]:
    """Return the training rows and the test rows. Without a seed they stay in order."""
    n_train, order = training_size(n_rows, percent), np.arange(n_rows, dtype=np.uint32)
    if seed is not None:
        order = shuffled(n_rows, java_random.generator(seed))
    return order[:n_train], order[n_train:]
