"""IBk: a vote among the nearest training rows, on columns scaled to their ranges.

Ties in distance make extra neighbours, and rounding makes ties, so each distance is summed in
column order. The loops have the columns outside and the training rows inside, which keeps that
order and vectorises.
"""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.kernels.jit import Codes, Floats, Ints, helper, kernel
from wekatwin.kernels.neighbours import nearest

EQUAL, INVERSE, SIMILARITY = range(3)
# What a column is: numeric with every training value known, or with some missing.
_COMPLETE, _PATCHY, _NOMINAL, _DATE = range(4)


class Voting(NamedTuple):
    k: int
    weighting: int
    n_classes: int
    #: Keep the ranges as each test row has widened them.
    cumulative: bool
    moves_both_ends: bool


@kernel
def find_ranges(columns: Floats, reach: Ints) -> Floats:
    """Return columns × (low, high). Only the first `reach[row]` values of a row count."""
    ranges = np.empty((len(columns), 2), np.float64)
    for column in range(len(columns)):
        low, high = np.inf, -np.inf
        for row in range(columns.shape[1]):
            value = columns[column, row]
            if column < reach[row]:
                low, high = value if value < low else low, value if value > high else high
        ranges[column, 0], ranges[column, 1] = low, high
    return ranges


@kernel
def predict(
    train: Floats,
    sizes: Ints,
    y: Codes,
    weights: Floats,
    trained_ranges: Floats,
    test: Floats,
    reach: Ints,
    voting: Voting,
) -> Floats:
    """Return test rows × classes. Each test row first widens the ranges to include itself."""
    n_columns, n_rows = train.shape
    result = np.zeros((test.shape[1], voting.n_classes), np.float64)
    ranges, scaled = np.empty((n_columns, 2), np.float64), np.empty(train.shape, np.float64)
    kinds, point = np.empty(n_columns, np.int64), np.empty(n_columns, np.float64)
    for column in range(n_columns):
        ranges[column, 0] = ranges[column, 1] = np.nan
        patchy = False
        for row in range(n_rows):
            patchy |= train[column, row] != train[column, row]
        kinds[column] = _NOMINAL if sizes[column] > 0 else _DATE if sizes[column] < 0 else patchy
    distances, found = np.empty(n_rows, np.float64), np.empty(n_rows, np.uint32)

    for row in range(len(result)):
        for column in range(n_columns):
            value = point[column] = test[column, row]
            if sizes[column] != 0:
                continue
            start = ranges if voting.cumulative and row > 0 else trained_ranges
            low, high = start[column, 0], start[column, 1]
            if column < reach[row]:
                if value > high and (voting.moves_both_ends or not value < low):
                    high = value
                low = value if value < low else low
            if low != ranges[column, 0] or high != ranges[column, 1]:
                ranges[column, 0], ranges[column, 1] = low, high
                _scale(train[column], low, high, scaled[column])
            _scale(point[column : column + 1], low, high, point[column : column + 1])
        _measure(train, scaled, kinds, point, distances)
        count = nearest(distances, min(voting.k, n_rows), found)
        _vote(found[:count], distances, y, weights, n_columns, voting.weighting, result[row])
    return result


@helper
def _scale(values: Floats, low: float, high: float, scaled: Floats) -> None:
    width = high - low
    for row in range(len(values)):
        # Multiplying by 1 / width would change predictions. Times 0 keeps a missing value missing.
        scaled[row] = (values[row] - low) / width if width != 0 else values[row] * 0.0


@helper
def _far_end(value: float) -> float:
    """The difference between a scaled value and a missing one."""
    if value != value:
        return 1.0
    return 1.0 - value if value < 0.5 else value


@helper
def _measure(train: Floats, scaled: Floats, kinds: Ints, point: Floats, distances: Floats) -> None:
    """Fill `distances` with the squared distance from `point` to each training row."""
    n_rows = len(distances)
    for row in range(n_rows):
        distances[row] = 0.0
    column = 0
    while column < len(kinds):
        kind, value = kinds[column], point[column]
        if _starts_four(kinds, point, column):
            # Four columns a pass spare three of four loads and stores of the sums.
            source = train if kind == _NOMINAL else scaled
            a, b, c, d = source[column], source[column + 1], source[column + 2], source[column + 3]
            p, q, r, s = value, point[column + 1], point[column + 2], point[column + 3]
            if kind == _NOMINAL:
                for row in range(n_rows):
                    total = distances[row] + (1.0 if a[row] != p else 0.0)
                    total = total + (1.0 if b[row] != q else 0.0)
                    total = total + (1.0 if c[row] != r else 0.0)
                    distances[row] = total + (1.0 if d[row] != s else 0.0)
            else:
                for row in range(n_rows):
                    total = distances[row] + (p - a[row]) * (p - a[row])
                    total = total + (q - b[row]) * (q - b[row])
                    total = total + (r - c[row]) * (r - c[row])
                    distances[row] = total + (s - d[row]) * (s - d[row])
            column += 4
            continue

        if kind == _NOMINAL:
            labels = train[column]
            for row in range(n_rows):
                distances[row] += 1.0 if labels[row] != value else 0.0  # NaN equals nothing
        elif kind != _DATE and value == value:
            values, far = scaled[column], _far_end(value)
            for row in range(n_rows):
                difference = value - values[row] if values[row] == values[row] else far
                distances[row] += difference * difference
        elif kind != _DATE:
            values = scaled[column]
            for row in range(n_rows):
                difference = _far_end(values[row])
                distances[row] += difference * difference
        column += 1


@helper
def _starts_four(kinds: Ints, point: Floats, first: int) -> bool:
    """Whether the next four columns are all nominal, or all numeric with nothing missing."""
    if first + 4 > len(kinds) or kinds[first] not in (_NOMINAL, _COMPLETE):
        return False
    for column in range(first, first + 4):
        missing = kinds[column] == _COMPLETE and point[column] != point[column]
        if kinds[column] != kinds[first] or missing:
            return False
    return True


@helper
def _vote(
    neighbours: Codes,
    distances: Floats,
    y: Codes,
    weights: Floats,
    n_columns: int,
    weighting: int,
    votes: Floats,
) -> None:
    for label in range(len(votes)):
        votes[label] = 1.0 / len(y)
    total = len(votes) / len(y)
    for row in neighbours:
        vote = weights[row]
        if weighting != EQUAL:
            length = math.sqrt(distances[row])
            length = math.sqrt(np.float64(length * length) / n_columns)
            vote *= 1.0 / (length + 0.001) if weighting == INVERSE else 1.0 - length
        votes[y[row]] += vote
        total += vote
    if total > 0:
        for label in range(len(votes)):
            votes[label] /= total
