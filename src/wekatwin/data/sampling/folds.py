"""WEKA's cross-validation folds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Ints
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
