"""Call a search in slices: the work grows with both tables, and could outlast Ctrl-C by hours."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.kernels.neighbours import scan, screened
from wekatwin.kernels.neighbours.vote import Voting

#: A slice of the test rows meets so many training cells, unless that leaves it very few rows.
_SLICE_WORK, _LEAST_SLICE = 2**28, 256
#: A slice for the scan has at most so many cells: it is a copy, and the scan is cheap to restart.
_SLICE_CELLS = 2**19
#: The scan beats the screen on a table this wide, if at most this share of it is other than zero.
_WIDE, _NEARLY_EMPTY = 200, 0.03


class Training(NamedTuple):
    columns: Floats
    n_labels: Ints
    is_date: Flags
    y: Floats
    weights: Floats
    #: Columns × (low, high).
    ranges: Floats


def predict(train: Training, test: Floats, reach: Ints, voting: Voting) -> Floats:
    """Return test rows × outputs. Each test row first widens the ranges to include itself."""
    columns, n_labels, is_date, y, weights, ranges = train
    scans = voting.manhattan or _is_nearly_empty(columns)
    cells = scan.cells_of(columns, n_labels, is_date) if scans else None
    result = np.zeros((test.shape[1], max(voting.n_classes, 1)))
    for rows in _slices(columns, len(result), scans):
        part = np.ascontiguousarray(test[:, rows].T if scans else test[:, rows])
        arguments = y, weights, ranges, part, reach[rows], voting, result[rows]
        if cells:
            widened = scan.predict(cells, *arguments)
        else:
            widened = screened.predict(columns, n_labels, is_date, *arguments)
        if voting.cumulative:
            ranges = widened
    return result


def best_k(train: Training, voting: Voting, squared: bool) -> int:
    """Return the least k, up to `voting.k`, that predicts each row best from the others."""
    columns, n_labels, is_date, y, weights, ranges = train
    cells = scan.cells_of(columns, n_labels, is_date)
    losses = np.zeros(min(voting.k, len(y) - 1))
    for rows in _slices(columns, len(y), scans=True):
        part = np.ascontiguousarray(columns[:, rows].T)
        scan.add_losses(cells, y, weights, ranges, part, rows.start, voting, squared, losses)
    return int(losses.argmin()) + 1


def _is_nearly_empty(columns: Floats) -> bool:
    return len(columns) >= _WIDE and int(np.count_nonzero(columns)) <= _NEARLY_EMPTY * columns.size


def _slices(train: Floats, n_rows: int, scans: bool) -> Iterator[slice]:
    step = max(_SLICE_WORK // max(train.size, 1), _LEAST_SLICE)
    if scans:
        step = min(step, _SLICE_CELLS // max(len(train), 1) + 1)
    return (slice(first, first + step) for first in range(0, n_rows, step))
