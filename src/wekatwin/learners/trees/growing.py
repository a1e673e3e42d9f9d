"""What REPTree, RandomTree and DecisionStump do alike before they grow."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.folds import shuffled
from wekatwin.errors import DataError
from wekatwin.kernels import java_random, sampling
from wekatwin.schemes.options import Number

#: For -V, which WEKA takes at any value.
MIN_VARIANCE = Number("-V", 0.001, lambda value: True, "that is finite", examples=(0.2, 0.0))


def labelled(data: Examples) -> Examples:
    data = data.labelled()
    if len(data.y) == 0:
        raise DataError("There are no training rows with a known class.")
    return data


def kernel_classes(data: Examples) -> NDArray[Any]:
    """Return the classes in the type by which `kernels.trees.criterion` knows their kind."""
    return data.y.astype(np.float64 if data.header.is_regression else np.uint32)


def summary_size(header: Header) -> int:
    """A node has each class's weight; for a numeric class, its weight, mean and squared error."""
    return 3 if header.is_regression else header.n_classes


def dealt(y: NDArray[Any], n_folds: int, state: Ints) -> Codes:
    """Return the rows in an order in which each fold is one block."""
    return shuffled(len(y), state) if y.dtype.kind == "f" else sampling.deal(state, y, n_folds)


def hold_out(
    y: NDArray[Any], n_folds: int, fold: int, state: Ints, who: str
) -> tuple[Codes, Codes]:
    """Return the rows to grow on, and those of one fold."""
    if len(y) < n_folds:
        raise DataError(
            f"{who} cannot make its {n_folds} folds (-N) from "
            f"n_samples={len(y)} rows with a known class."
        )
    blocks = np.array_split(dealt(y, n_folds, state), n_folds)
    held_out = blocks.pop(fold)
    growing = np.concatenate(blocks)
    java_random.shuffle(state, growing)
    return growing, held_out
