"""What REPTree, RandomTree and DecisionStump do alike before and after they grow."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.data.class_scale import BREAKDOWN, ClassScale, scale_for
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.folds import shuffled
from wekatwin.errors import DataError
from wekatwin.kernels import java_random, sampling
from wekatwin.learners.trees.model import TreeModel
from wekatwin.schemes.options import Number

Grown = TypeVar("Grown", bound=TreeModel)
#: For -V, which WEKA takes at any value.
MIN_VARIANCE = Number("-V", 0.001, lambda value: True, "that is finite", examples=(0.2, 0.0))


def labelled(data: Examples) -> Examples:
    data = data.labelled()
    if len(data.y) == 0:
        raise DataError("There are no training rows with a known class.")
    return data


def kernel_classes(data: Examples) -> tuple[NDArray[Any], ClassScale | None]:
    """Return the classes in the type by which `kernels.trees.criterion` knows their kind.

    A numeric class outside the safe range comes scaled, with its scale for `unscaled`.
    """
    if not data.header.is_regression:
        return data.y.astype(np.uint32), None
    scale = scale_for(data.y, data.weights)
    return scale.applied(data.y) if scale else data.y.astype(np.float64), scale


def unscaled(model: Grown, scale: ClassScale | None) -> Grown:
    """Return a tree that was grown on `kernel_classes`, in the class's own units."""
    return replace(model.unscaled(scale), breakdown=BREAKDOWN) if scale else model


def unscaled_summaries(summaries: Floats, scale: ClassScale) -> Floats:
    weights, means, squared_errors = summaries.T
    means = np.where(weights > 0, scale.undone(means), 0.0)
    return np.column_stack([weights, means, scale.undone_squares(squared_errors)])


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
