"""Prepare columns for `counts`: few-valued ones as levels, the others as sorted lists."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import is_nominal
from wekatwin.kernels.compiler import interrupts
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel

_MOST_LEVELS = 128
_HASH_BITS = 10
FIRST, END, LIST = range(3)


class Index(NamedTuple):
    #: For each column: its FIRST level, the END of its levels, and its sorted LIST's number or -1.
    #: Numeric columns' levels come first, in column order, and then nominal ones'.
    places: Ints
    n_levels: int
    #: The value of each numeric level, ascending within a column.
    levels: Floats
    #: The same values in the order of the rows that first hold them.
    levels_as_met: Floats
    #: Rows × columns that have levels.
    level_of: Codes
    #: Lists × rows: all rows by ascending value.
    order: Ints
    #: 2 × lists × rows: two copies of the lists, between which nodes move their parts.
    rows: Codes
    values: Floats


#: An Index's `places`, its two kinds of `levels`, and `level_of`. Each array that a kernel hands to
#: Python costs as much as growing a few nodes, so they are few.
Levels = tuple[Ints, Floats, Codes]
#: An Index's `order`, and room for its `rows` and `values`.
Lists = tuple[Ints, Codes, Floats]


def index_columns(columns: Floats, n_labels: Ints) -> tuple[Levels, Lists]:
    """Return what `new_index` takes, for complete `columns`.

    This is left to NumPy because its sort is the quickest, and it asks for large memory pages.
    """
    levels, n_lists = _find_levels(columns, n_labels)
    places, _, _ = levels
    listed = columns[places[:, LIST] >= 0] if 0 < n_lists < len(columns) else columns[:n_lists]
    shape = (2, *listed.shape)
    order = interrupts.call(listed.argsort, 1, work=listed.size)
    return levels, (order, np.empty(shape, np.uint32), np.empty(shape))


@allocating_helper
def new_index(columns: Floats, levels: Levels, lists: Lists) -> Index:
    (places, numbers, level_of), (order, rows, values), n_levels = levels, lists, 0
    ascending, as_met = numbers[0], numbers[1]
    for column in range(len(columns)):
        n_levels, number = max(n_levels, places[column, END]), places[column, LIST]
        if number >= 0:
            for position in range(order.shape[1]):
                row = rows[0, number, position] = np.uint32(order[number, position])
                values[0, number, position] = columns[column, row]
    return Index(places, n_levels, ascending, as_met, level_of, order, rows, values)


@kernel
def _find_levels(columns: Floats, n_labels: Ints) -> tuple[Levels, int]:
    """Return the levels, and how many columns have too many values for that."""
    n_columns, n_rows = columns.shape
    most = min(_MOST_LEVELS, n_rows // 8)
    places = np.empty((n_columns, 3), np.int64)
    levels, as_met = np.empty(n_columns * most, np.float64), np.empty(n_columns * most, np.float64)
    codes = np.empty((n_columns, n_rows), np.uint32)
    slots, rank = np.empty(1 << _HASH_BITS, np.int32), np.empty(most, np.uint32)

    n_levels = n_coded = n_lists = 0
    for column in range(n_columns):
        count, met, coded = 0, as_met[n_levels : n_levels + most], codes[n_coded]
        if not is_nominal(n_labels[column]):
            count = _number_values(columns[column], met, coded, slots)
        for number in range(count):
            smaller = 0
            for other in range(count):
                smaller += met[other] < met[number]
            rank[number], levels[n_levels + smaller] = n_levels + smaller, met[number]
        if count:
            for row in range(n_rows):
                coded[row] = rank[coded[row]]
        places[column, FIRST], places[column, END] = n_levels, n_levels + count
        places[column, LIST] = n_lists if not is_nominal(n_labels[column]) and count == 0 else -1
        n_levels += count
        n_coded += count > 0
        n_lists += places[column, LIST] >= 0

    numbers = np.empty((2, n_levels), np.float64)
    for level in range(n_levels):
        numbers[0, level], numbers[1, level] = levels[level], as_met[level]
    for column in range(n_columns):
        if is_nominal(n_labels[column]):
            for row in range(n_rows):
                codes[n_coded, row] = n_levels + np.int32(columns[column, row])
            places[column, FIRST], places[column, END] = n_levels, n_levels + n_labels[column]
            n_levels += n_labels[column]
            n_coded += 1

    level_of = np.empty((n_rows, n_coded), np.uint32)
    for row in range(n_rows):
        for number in range(n_coded):
            level_of[row, number] = codes[number, row]
    return (places, numbers, level_of), n_lists


@helper
def _number_values(values: Floats, met: Floats, numbers: Codes, slots: NDArray[np.int32]) -> int:
    """Number the distinct values as they are met. Return their count, or 0 if `met` overflows."""
    for slot in range(len(slots)):
        slots[slot] = -1
    count = 0
    for row in range(len(values)):
        value = values[row] + 0.0
        bits = int(np.float64(value).view(np.int64))
        slot = ((bits ^ (bits >> 32)) * 0x1E3779B97F4A7C15 >> 40) & ((1 << _HASH_BITS) - 1)
        while slots[slot] >= 0 and met[slots[slot]] != value:
            slot = (slot + 1) & ((1 << _HASH_BITS) - 1)
        if slots[slot] < 0:
            if count == len(met):
                return 0
            slots[slot], met[count] = count, value
            count += 1
        numbers[row] = slots[slot]
    return count
