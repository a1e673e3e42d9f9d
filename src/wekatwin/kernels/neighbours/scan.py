"""The general search: the exact distance to every training row, a column at a time.

Two zeros add nothing to a distance. So where the test row has a zero, a column that is mostly
zeros costs only its other cells.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import first_largest, is_nominal, positions
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel, kernel_with_work
from wekatwin.kernels.neighbours.heap import nearest
from wekatwin.kernels.neighbours.ranges import HIGH, LOW, check_width, far_end, scaled, widened
from wekatwin.kernels.neighbours.vote import Voting, mean_length, vote

#: A column keeps all of its cells unless at most this share of them is other than zero.
_MOSTLY_ZERO = 0.25


class Cells(NamedTuple):
    """The training table, column after column, without the zeros of a mostly empty column."""

    #: Where each column's cells start, and where the last one's end.
    starts: Ints
    rows: Codes
    values: Floats
    n_labels: Ints
    is_date: Flags


class _Scratch(NamedTuple):
    #: `Cells.values`, scaled to `ranges`.
    values: Floats
    ranges: Floats
    #: One column with its zeros.
    column: Floats
    distances: Floats


def cells_of(train: Floats, n_labels: Ints, is_date: Flags) -> Cells:
    return Cells(*_kept_cells(train), n_labels, is_date)


@kernel
def _kept_cells(train: Floats) -> tuple[Ints, Codes, Floats]:
    n_columns, n_rows = train.shape
    starts = np.zeros(n_columns + 1, np.int64)
    for column in range(n_columns):
        count = 0
        for row in range(n_rows):
            count += train[column, row] != 0
        starts[column + 1] = starts[column] + (n_rows if count > _MOSTLY_ZERO * n_rows else count)
    rows, values = np.empty(starts[-1], np.uint32), np.empty(starts[-1], np.float64)
    for column in range(n_columns):
        cell, keeps_all = starts[column], starts[column + 1] - starts[column] == n_rows
        for row in range(n_rows):
            if keeps_all or train[column, row] != 0:
                rows[cell], values[cell] = row, train[column, row]
                cell += 1
    return starts, rows, values


def _work(
    cells: Cells, y: Floats, weights: Floats, ranges: Floats, test: Floats, *_: object
) -> int:
    return len(test) * (len(cells.values) + len(y)) + test.size


@kernel_with_work(_work)
def predict(
    cells: Cells,
    y: Floats,
    weights: Floats,
    trained_ranges: Floats,
    test: Floats,
    reach: Ints,
    voting: Voting,
    result: Floats,
) -> Floats:
    """Fill `result`, and return the ranges as the last row leaves them. `test` is by row."""
    scratch, n_columns = _new_scratch(cells, trained_ranges, len(y)), test.shape[1]
    rows, found = positions(len(y)), np.empty(len(y), np.uint32)
    for row in range(len(test)):
        start = scratch.ranges if voting.cumulative else trained_ranges
        for column in range(n_columns):
            low, high = start[column, LOW], start[column, HIGH]
            if column < reach[row]:
                low, high = widened(low, high, test[row, column], voting.moves_both_ends)
            if low != scratch.ranges[column, LOW] or high != scratch.ranges[column, HIGH]:
                _scale(cells, column, low, high, scratch)
        _measure(cells, test[row], voting.manhattan, scratch)
        near = found[: nearest(scratch.distances, min(voting.k, len(y)), found)]
        vote(rows, near, scratch.distances, y, weights, n_columns, voting, result[row])
    return scratch.ranges


@kernel_with_work(_work)
def add_losses(
    cells: Cells,
    y: Floats,
    weights: Floats,
    ranges: Floats,
    held_out: Floats,
    first: int,
    voting: Voting,
    squared: bool,
    losses: Floats,
) -> None:
    """Predict some training rows, each from all the others, with 1, 2, ... neighbours.

    `held_out` holds the rows from `first` on, by row. There are fewer `losses` than rows in all.
    """
    scratch, n_columns = _new_scratch(cells, ranges, len(y)), held_out.shape[1]
    others, found = np.empty(len(y) - 1, np.uint32), np.empty(len(y), np.uint32)
    distances, votes = np.empty(len(others), np.float64), np.empty(max(voting.n_classes, 1))
    for row in range(first, first + len(held_out)):
        _measure(cells, held_out[row - first], voting.manhattan, scratch)
        for place in range(len(others)):
            others[place] = place + (place >= row)
            distances[place] = scratch.distances[others[place]]
        near = found[: nearest(distances, len(losses), found)]
        count = 0
        for k in range(1, len(losses) + 1):
            if count < k:
                count = _with_ties(near, k, distances, n_columns, voting.manhattan)
                vote(others, near[:count], distances, y, weights, n_columns, voting, votes)
            if voting.n_classes:
                losses[k - 1] += first_largest(votes) != y[row]
            else:
                error = votes[0] - y[row]
                losses[k - 1] += error * error if squared else abs(error)


@helper
def _with_ties(near: Codes, k: int, distances: Floats, n_columns: int, manhattan: bool) -> int:
    """Count the first k neighbours, and those whose length rounds to the same as the k-th's."""
    last = mean_length(distances[near[k - 1]], n_columns, manhattan)
    while k < len(near) and mean_length(distances[near[k]], n_columns, manhattan) == last:
        k += 1
    return k


@allocating_helper
def _new_scratch(cells: Cells, ranges: Floats, n_rows: int) -> _Scratch:
    scratch = _Scratch(
        np.empty(len(cells.values), np.float64),
        np.empty((len(ranges), 2), np.float64),
        np.empty(n_rows, np.float64),
        np.empty(n_rows, np.float64),
    )
    for column in range(len(ranges)):
        _scale(cells, column, ranges[column, LOW], ranges[column, HIGH], scratch)
    return scratch


@helper
def _scale(cells: Cells, column: int, low: float, high: float, scratch: _Scratch) -> None:
    scratch.ranges[column, LOW], scratch.ranges[column, HIGH] = low, high
    nominal = is_nominal(cells.n_labels[column])
    check_width(low, high)
    for cell in range(cells.starts[column], cells.starts[column + 1]):
        value = cells.values[cell]
        scratch.values[cell] = value if nominal else scaled(value, low, high)


@helper
def _measure(cells: Cells, point: Floats, manhattan: bool, scratch: _Scratch) -> None:
    """Fill the distances from `point`, which is not scaled. Euclidean ones stay squared."""
    distances = scratch.distances
    for row in range(len(distances)):
        distances[row] = 0.0
    for column in range(len(point)):
        if cells.is_date[column]:
            continue
        start, stop = np.uint64(cells.starts[column]), np.uint64(cells.starts[column + 1])
        nominal, value, zero = is_nominal(cells.n_labels[column]), point[column], 0.0
        low, high = scratch.ranges[column, LOW], scratch.ranges[column, HIGH]
        if not nominal and not value == 0 == low:  # such a 0 stays 0, which spares two divisions
            value, zero = scaled(value, low, high), scaled(0.0, low, high)
        if stop - start == len(distances):
            _add_column(value, scratch.values[start:stop], nominal, manhattan, distances)
        elif value - zero == 0:
            for cell in range(start, stop):
                term = _term(value, scratch.values[cell], nominal, manhattan)
                distances[cells.rows[cell]] += term
        else:
            for row in range(len(distances)):
                scratch.column[row] = zero
            for cell in range(start, stop):
                scratch.column[cells.rows[cell]] = scratch.values[cell]
            _add_column(value, scratch.column, nominal, manhattan, distances)


@helper
def _add_column(
    value: float, others: Floats, nominal: bool, manhattan: bool, distances: Floats
) -> None:
    for row in range(len(distances)):
        distances[row] += _term(value, others[row], nominal, manhattan)


@helper
def _term(value: float, other: float, nominal: bool, manhattan: bool) -> float:
    if nominal:
        return 1.0 if value != other else 0.0  # NaN equals nothing
    difference = value - other
    if difference != difference:
        difference = far_end(value if value == value else other)
    return abs(difference) if manhattan else difference * difference
