"""IBk: a vote among the nearest training rows, on columns scaled to their ranges.

Ties in distance make extra neighbours, and rounding makes ties, so each distance is summed in
column order. `screen` says for which rows that is worth doing.
"""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.jit import helper, kernel
from wekatwin.kernels.neighbours.heap import nearest
from wekatwin.kernels.neighbours.screen import far_end, new_screen, shortlist
from wekatwin.kernels.numeric import is_nominal

EQUAL, INVERSE, SIMILARITY = range(3)
_LOW, _HIGH = range(2)
#: A slice of the test rows meets so many training cells, unless that leaves it very few rows.
_SLICE_WORK, _LEAST_SLICE = 2**28, 256
_RANGE_OVERFLOWS = (
    "IBk cannot scale a column whose values lie more than 1.8e308 apart; WEKA's distances are NaN "
    "there. Scale that column down, or make such values missing."
)


class Voting(NamedTuple):
    k: int
    weighting: int
    n_classes: int
    #: Keep the ranges as each test row has widened them.
    cumulative: bool
    moves_both_ends: bool


def predict(
    train: Floats,
    n_labels: Ints,
    is_date: Flags,
    y: Codes,
    weights: Floats,
    trained_ranges: Floats,
    test: Floats,
    reach: Ints,
    voting: Voting,
) -> Floats:
    """Return test rows × classes. Each test row first widens the ranges to include itself."""
    # In slices: the work grows with both tables, and could go on for hours after Ctrl-C.
    step = max(_SLICE_WORK // max(train.size, 1), _LEAST_SLICE)
    result, ranges = np.zeros((test.shape[1], voting.n_classes)), trained_ranges
    for first in range(0, len(result), step):
        rows = slice(first, first + step)
        widened = _predict(
            train, n_labels, is_date, y, weights, ranges, np.ascontiguousarray(test[:, rows]),
            reach[rows], voting, result[rows],
        )  # fmt: skip
        if voting.cumulative:
            ranges = widened
    return result


@kernel
def _predict(
    train: Floats,
    n_labels: Ints,
    is_date: Flags,
    y: Codes,
    weights: Floats,
    trained_ranges: Floats,
    test: Floats,
    reach: Ints,
    voting: Voting,
    result: Floats,
) -> Floats:
    """Fill `result`, and return the ranges as the last row leaves them."""
    n_columns, n_rows = train.shape
    k = min(voting.k, n_rows)
    screen = new_screen(train, test, n_labels, is_date, k)
    ranges, point = np.empty((n_columns, 2), np.float64), np.empty(n_columns, np.float64)
    listed, found = np.empty(n_rows, np.uint32), np.empty(n_rows, np.uint32)
    distances = np.empty(n_rows, np.float64)
    # Equal votes add up alike in any order. Others need all rows that pass through WEKA's heap.
    any_order = voting.weighting == EQUAL
    for weight in weights:
        any_order &= weight == weights[0]

    for row in range(len(result)):
        start = ranges if voting.cumulative and row > 0 else trained_ranges
        for column in range(n_columns):
            value = point[column] = test[column, row]
            if is_nominal(n_labels[column]) or is_date[column]:
                continue
            low, high = start[column, _LOW], start[column, _HIGH]
            if column < reach[row]:
                if value > high and (voting.moves_both_ends or not value < low):
                    high = value
                low = value if value < low else low
            if row == 0 or low != ranges[column, _LOW] or high != ranges[column, _HIGH]:
                if high - low == np.inf:
                    raise DataError(_RANGE_OVERFLOWS)
                ranges[column, _LOW], ranges[column, _HIGH] = low, high
                values, lane = train[column], screen.train[screen.lane[column]]
                for other in range(n_rows):
                    lane[other] = _scaled(values[other], low, high)
            point[column] = _scaled(value, low, high)
        rows = listed[: shortlist(screen, point, any_order, listed)]
        _measure(train, n_labels, is_date, ranges, point, rows, distances)
        near = found[: nearest(distances[: len(rows)], k, found)]
        _vote(rows, near, distances, y, weights, n_columns, voting.weighting, result[row])
    return ranges


@helper
def _scaled(value: float, low: float, high: float) -> float:
    # Multiplying by 1 / width would change predictions. Times 0 keeps a missing value missing.
    return (value - low) / (high - low) if high != low else value * 0.0


@helper
def _measure(
    train: Floats,
    n_labels: Ints,
    is_date: Flags,
    ranges: Floats,
    point: Floats,
    rows: Codes,
    distances: Floats,
) -> None:
    """Fill `distances` with the squared distance from `point` to each of `rows`."""
    for place in range(len(rows)):
        distances[place] = 0.0
    for column in range(len(n_labels)):
        values, value = train[column], point[column]
        if is_nominal(n_labels[column]):
            for place in range(len(rows)):
                distances[place] += values[rows[place]] != value  # NaN equals nothing
        elif not is_date[column]:
            for place in range(len(rows)):
                other = _scaled(values[rows[place]], ranges[column, _LOW], ranges[column, _HIGH])
                difference = value - other
                if difference != difference:
                    difference = far_end(value if value == value else other)
                distances[place] += difference * difference


@helper
def _vote(
    rows: Codes,
    near: Codes,
    distances: Floats,
    y: Codes,
    weights: Floats,
    n_columns: int,
    weighting: int,
    votes: Floats,
) -> None:
    """`near` holds the neighbours' places in `rows` and in `distances`."""
    for label in range(len(votes)):
        votes[label] = 1.0 / len(y)
    total = len(votes) / len(y)
    for place in near:
        vote = weights[rows[place]]
        if weighting != EQUAL:
            length = math.sqrt(distances[place])
            length = math.sqrt(np.float64(length * length) / n_columns)
            vote *= 1.0 / (length + 0.001) if weighting == INVERSE else 1.0 - length
        votes[y[rows[place]]] += vote
        total += vote
    if total > 0:
        for label in range(len(votes)):
            votes[label] /= total
