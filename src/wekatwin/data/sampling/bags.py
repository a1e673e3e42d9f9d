"""Rows drawn with replacement, in proportion to their weights."""

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError
from wekatwin.kernels import sampling


def draw_rows(state: Ints, weights: Floats) -> Codes:
    """Draw as many rows as there are."""
    if len(weights) and weights[0] == 0 and not weights.any():
        raise DataError("No row can be drawn, because the weight of every training row is zero.")
    return sampling.resample(state, weights)


def as_copies(data: Examples, rows: Codes) -> Examples:
    """Return the rows in the order drawn, each of weight 1."""
    return data.take(rows)._replace(weights=np.ones(len(rows)))


def as_counts(data: Examples, rows: Codes) -> Examples:
    """Return each drawn row once, in training order, weighted by how often it was drawn."""
    counts = np.bincount(rows, minlength=len(data.y))
    drawn = counts.nonzero()[0]
    return data.take(drawn)._replace(weights=counts[drawn].astype(np.float64))


def in_place_of_weights(data: Examples, state: Ints) -> Examples:
    """Resample unequal weights away, for a learner that takes none."""
    if (data.weights == data.weights[:1]).all():
        return data
    return as_copies(data, draw_rows(state, data.weights))
