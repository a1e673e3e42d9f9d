"""WEKA's stratified cross-validation folds."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes
from wekatwin.kernels import java_random, sampling


def stratified_folds(y: NDArray[np.int64], folds: int, seed: int) -> Iterator[tuple[Codes, Codes]]:
    """Yield each fold's training rows and test rows, in the order in which WEKA uses them.

    One generator shuffles the rows and then each training set in turn. That last shuffle is not
    cosmetic: it decides which row an ensemble takes its seed from.
    """
    state = java_random.generator(seed)
    order = sampling.deal(state, y, folds)
    size, longer = divmod(len(y), folds)
    for fold in range(folds):
        start = fold * size + min(fold, longer)
        stop = start + size + (fold < longer)
        train = np.concatenate([order[:start], order[stop:]])
        java_random.shuffle(state, train)
        yield train, order[start:stop]
