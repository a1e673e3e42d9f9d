"""Rough distances, which spare IBk the exact ones of nearly all training rows.

They are in single precision and summed in any order, so they vectorise well. They change no
prediction: a row is left out only if it is too far by more than their rounding can explain.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.jit import allocating_helper, approximate_helper, helper
from wekatwin.kernels.neighbours.ranges import far_end
from wekatwin.kernels.numeric import has_missing, is_nominal

Singles = NDArray[np.float32]
_NOMINAL, _COMPLETE, _INCOMPLETE = range(3)
#: Columns a pass: the running sums are loaded and stored once for this many.
_PASS = 6
_ROWS = 32
_NO_TRAINING_LABEL, _NO_TEST_LABEL = -1.0, -2.0


class Screen(NamedTuple):
    #: Lanes × training rows: nominal columns, then numeric ones with nothing missing, then the
    #: other numeric ones. Lanes of zeros fill the first two parts up to whole passes.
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
    lanes = np.zeros((n_lanes, n_rows), np.float32)
    for column in range(len(n_labels)):
        labels, own = train[column], lane[column]
        if is_nominal(n_labels[column]):
            for row in range(n_rows):
                lanes[own, row] = labels[row] if labels[row] == labels[row] else _NO_TRAINING_LABEL
    point, distances = np.zeros(n_lanes, np.float32), np.empty(n_rows, np.float32)
    least = np.empty(k, np.float32)
    return Screen(lanes, point, lane, (ends[_NOMINAL], ends[_COMPLETE]), distances, least)


@helper
def shortlist(screen: Screen, point: Floats, any_order: bool, rows: Codes) -> int:
    """List the rows that may be among the k nearest of those up to them, and count them.

    With `any_order`, list only those that may be among the k nearest of all.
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
    for start in range(0, len(distances), _ROWS):
        block = distances[start : start + _ROWS]
        if _count_above(block, limit) == len(block):
            continue
        for step in range(len(block)):
            if block[step] > limit:
                continue
            rows[count] = start + step
            count += 1
            place = len(least) - 1
            if block[step] < least[place]:
                while place > 0 and block[step] < least[place - 1]:
                    least[place] = least[place - 1]
                    place -= 1
                least[place] = block[step]
                limit = np.float32(least[-1] * factor + offset)

    kept = 0
    for row in rows[:count]:
        rows[kept] = row
        kept += not (any_order & (distances[row] > limit))
    return kept


@helper
def _count_above(values: Singles, limit: np.float32) -> np.int32:
    count = np.int32(0)
    for place in range(len(values)):
        count = np.int32(count + (values[place] > limit))
    return count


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
                    total += np.float32(lanes[lane, row] != at[lane])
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
