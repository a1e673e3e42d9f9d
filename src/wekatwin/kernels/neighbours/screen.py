"""Rough distances, which spare IBk the exact ones of nearly all training rows.

They are in single precision and summed in any order, so they vectorise well. They change no
prediction: a row is left out only if it is too far by more than their rounding can explain.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.arithmetic.masks import BLOCK, at_most, first_of
from wekatwin.kernels.arithmetic.numeric import has_missing, is_nominal
from wekatwin.kernels.compiler.jit import allocating_helper, approximate_helper, as_int64, helper
from wekatwin.kernels.neighbours.ranges import far_end

Singles = NDArray[np.float32]
_NOMINAL, _COMPLETE, _INCOMPLETE = range(3)
#: Columns a pass: the running sums are loaded and stored once for this many.
_PASS = 6
_NO_TRAINING_LABEL, _NO_TEST_LABEL = -1.0, -2.0


class Screen(NamedTuple):
    #: Lanes × training rows: nominal columns, then numeric ones with nothing missing, then the
    #: other numeric ones. Zeros fill the first two parts up to whole passes, and each lane up to
    #: whole blocks.
    train: Singles
    point: Singles
    #: Each column's lane; -1 for a date, which plays no part in a distance.
    lane: Ints
    #: Where the _NOMINAL lanes end, and where the _COMPLETE ones do.
    ends: tuple[int, int]
    distances: Singles
    #: The k smallest distances so far, ascending.
    least: Singles


@allocating_helper
def new_screen(train: Floats, test: Floats, n_labels: Ints, is_date: Flags, k: int) -> Screen:
    """Give each column a lane, and fill the nominal ones. The caller scales the others."""
    lane, ends, n_lanes = np.empty(len(n_labels), np.int64), np.empty(3, np.int64), 0
    kinds = np.empty(len(n_labels), np.int64)
    for column in range(len(n_labels)):
        missing = has_missing(train[column]) or has_missing(test[column])
        numeric_kind = _INCOMPLETE if missing else _COMPLETE
        kinds[column], lane[column] = _NOMINAL if is_nominal(n_labels[column]) else numeric_kind, -1
    for kind in (_NOMINAL, _COMPLETE, _INCOMPLETE):
        for column in range(len(n_labels)):
            if kinds[column] == kind and not is_date[column]:
                lane[column] = n_lanes
                n_lanes += 1
        if kind != _INCOMPLETE:
            n_lanes += -n_lanes % _PASS
        ends[kind] = n_lanes

    n_rows = train.shape[1]
    length = n_rows + -n_rows % BLOCK
    lanes = _aligned_zeros(n_lanes * length).reshape(n_lanes, length)
    for column in range(len(n_labels)):
        labels, own = train[column], lane[column]
        if is_nominal(n_labels[column]):
            for row in range(n_rows):
                lanes[own, row] = labels[row] if labels[row] == labels[row] else _NO_TRAINING_LABEL
    point, distances = np.zeros(n_lanes, np.float32), _aligned_zeros(length)
    least = np.empty(k, np.float32)
    return Screen(lanes, point, lane, (ends[_NOMINAL], ends[_COMPLETE]), distances, least)


@allocating_helper
def _aligned_zeros(size: int) -> Singles:
    """Start on a cache line of 64 bytes, so that no vector is loaded from two."""
    room = np.zeros(size + 16, np.float32)
    first = 16 - as_int64(room.ctypes.data % 64) // 4
    return room[first : first + size]


@helper
def shortlist(screen: Screen, point: Floats, any_order: bool, rows: Codes) -> int:
    """List the rows that may be among the k nearest of those up to them, and count them.

    `rows` has a place for each training row. With `any_order`, list only those that may be among
    the k nearest of all.
    """
    size = 0.0
    for column in range(len(point)):
        value, lane = point[column], screen.lane[column]
        if 0 <= lane < screen.ends[_NOMINAL]:
            screen.point[lane] = value if value == value else _NO_TEST_LABEL
        elif lane >= 0:
            screen.point[lane] = value
            size += value * value if abs(value) > 1 else 1.0
    _measure_complete(screen.train, screen.point, screen.ends, screen.distances)
    _add_incomplete(screen.train, screen.point, screen.ends[_COMPLETE], screen.distances)

    # Rounding to 24 bits moves the root of a distance by less than 3e-7 × the root of `size`, and
    # each addition moves a sum by 6e-8 of it. This slack is well above twice that.
    factor, offset = 1.001 + 1e-6 * len(point), 1e-8 * size
    distances, least, limit = screen.distances, screen.least, np.float32(np.inf)
    for place in range(len(least)):
        least[place] = np.inf
    count = 0
    for start in range(0, len(distances), BLOCK):
        near = at_most(distances, start, limit)
        while near:
            row = start + first_of(near)
            if row >= len(rows):
                break
            rows[count] = row
            count += 1
            if distances[row] < least[-1]:
                _insert(distances[row], least)
                limit = np.float32(least[-1] * factor + offset)
            near &= (near - 1) & at_most(distances, start, limit)

    kept = 0
    for row in rows[:count]:
        rows[kept] = row
        kept += not (any_order & (distances[row] > limit))
    return kept


@helper
def _insert(distance: np.float32, least: Singles) -> None:
    """Put `distance` in its place, and drop the largest. No branch depends on the values."""
    for place in range(len(least) - 1, 0, -1):
        least[place] = min(least[place], max(least[place - 1], distance))
    least[0] = min(least[0], distance)


@approximate_helper
def _measure_complete(train: Singles, point: Singles, ends: tuple[int, int], sums: Singles) -> None:
    for row in range(len(sums)):
        sums[row] = 0.0
    for first in range(0, ends[_COMPLETE], _PASS):
        lanes, at = train[first:], point[first:]
        if first < ends[_NOMINAL]:
            for row in range(len(sums)):
                total = sums[row]
                for lane in range(_PASS):
                    if lanes[lane, row] != at[lane]:  # which becomes one masked addition
                        total += np.float32(1)
                sums[row] = total
        else:
            for row in range(len(sums)):
                total = sums[row]
                for lane in range(_PASS):
                    difference = lanes[lane, row] - at[lane]
                    total += difference * difference
                sums[row] = total


@helper
def _add_incomplete(train: Singles, point: Singles, first: int, sums: Singles) -> None:
    for lane in range(first, len(train)):
        values, value = train[lane], point[lane]
        if value == value:
            far = np.float32(far_end(float(value)))
            for row in range(len(sums)):
                difference = value - values[row] if values[row] == values[row] else far
                sums[row] += difference * difference
        else:
            for row in range(len(sums)):
                difference = np.float32(far_end(float(values[row])))
                sums[row] += difference * difference
