"""The quick search: exact Euclidean distances for the few rows that `screen` lists."""

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import is_nominal
from wekatwin.kernels.compiler.jit import helper, kernel
from wekatwin.kernels.neighbours.heap import nearest
from wekatwin.kernels.neighbours.ranges import HIGH, LOW, check_width, far_end, scaled, widened
from wekatwin.kernels.neighbours.screen import new_screen, shortlist
from wekatwin.kernels.neighbours.vote import EQUAL, Voting, vote


@kernel
def predict(
    train: Floats,
    n_labels: Ints,
    is_date: Flags,
    y: Floats,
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
    any_order = voting.weighting == EQUAL and voting.n_classes > 0
    for weight in weights:
        any_order &= weight == weights[0]

    for row in range(len(result)):
        start = ranges if voting.cumulative and row > 0 else trained_ranges
        for column in range(n_columns):
            value = point[column] = test[column, row]
            if is_nominal(n_labels[column]) or is_date[column]:
                continue
            low, high = start[column, LOW], start[column, HIGH]
            if column < reach[row]:
                low, high = widened(low, high, value, voting.moves_both_ends)
            if row == 0 or low != ranges[column, LOW] or high != ranges[column, HIGH]:
                check_width(low, high)
                ranges[column, LOW], ranges[column, HIGH] = low, high
                values, lane = train[column], screen.train[screen.lane[column]]
                for other in range(n_rows):
                    lane[other] = scaled(values[other], low, high)
            point[column] = scaled(value, low, high)
        rows = listed[: shortlist(screen, point, any_order, listed)]
        _measure(train, n_labels, is_date, ranges, point, rows, distances)
        near = found[: nearest(distances[: len(rows)], k, found)]
        vote(rows, near, distances, y, weights, n_columns, voting, result[row])
    return ranges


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
                other = scaled(values[rows[place]], ranges[column, LOW], ranges[column, HIGH])
                difference = value - other
                if difference != difference:
                    difference = far_end(value if value == value else other)
                distances[place] += difference * difference
