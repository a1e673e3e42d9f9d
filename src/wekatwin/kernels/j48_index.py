"""Prepare columns for `j48_counts`: few-valued ones as levels, the others as sorted lists."""

from typing import NamedTuple

import numpy as np

from wekatwin.kernels.jit import Codes, Floats, Ints, helper, kernel

_MOST_LEVELS = 128
_HASH_BITS = 10


class Index(NamedTuple):
    #: Where each column's levels start, with the end last. A sorted column has none.
    first_level: Ints
    #: The value of each level, ascending within a column.
    levels: Floats
    #: The same values in the order of the rows that first hold them.
    levels_as_met: Floats
    #: Rows × columns that have levels.
    level_of: Codes
    #: For a sorted column, the number of its list.
    list_of: Ints
    #: Lists × rows: all rows by ascending value.
    order: Ints
    #: 2 × lists × rows: two copies of the lists, between which nodes move their parts.
    rows: Codes
    values: Floats


def index_columns(columns: Floats, sizes: Ints) -> Index:
    """Index complete `columns`; `sizes` is each one's number of labels, at most 0 if numeric."""
    most = min(_MOST_LEVELS, columns.shape[1] // 8)
    first_level, levels, levels_as_met, level_of = _find_levels(columns, sizes, most)
    listed = first_level[1:] == first_level[:-1]
    many_valued = columns if listed.all() else columns[listed]
    order = many_valued.argsort(axis=1)
    rows, values = np.empty((2, *order.shape), np.uint32), np.empty((2, *order.shape))
    _fill_lists(many_valued, order, rows[0], values[0])
    return Index(
        first_level, levels, levels_as_met, level_of, listed.cumsum() - 1, order, rows, values
    )


@kernel
def _fill_lists(columns: Floats, order: Ints, rows: Codes, values: Floats) -> None:
    for number in range(order.shape[0]):
        for position in range(order.shape[1]):
            row = rows[number, position] = np.uint32(order[number, position])
            values[number, position] = columns[number, row]


@kernel
def _find_levels(columns: Floats, sizes: Ints, most: int) -> tuple[Ints, Floats, Floats, Codes]:
    n_columns, n_rows = columns.shape
    room = 0
    for size in sizes:
        room += size if size > 0 else most
    first_level = np.zeros(n_columns + 1, np.int64)
    levels, levels_as_met = np.empty(room, np.float64), np.empty(room, np.float64)
    codes = np.empty((n_columns, n_rows), np.uint32)
    slots, rank = np.empty(1 << _HASH_BITS, np.int64), np.empty(most, np.uint32)

    n_coded = 0
    for column in range(n_columns):
        values, first, count = columns[column], first_level[column], sizes[column]
        coded = codes[n_coded]
        if count > 0:
            for row in range(n_rows):
                coded[row] = first + np.int32(values[row])
        else:
            met = levels_as_met[first : first + most]
            count = _number_values(values, met, coded, slots)
            for number in range(count):
                rank[number] = first
                for other in met[:count]:
                    rank[number] += other < met[number]
                levels[rank[number]] = met[number]
            for row in range(n_rows if count else 0):
                coded[row] = rank[coded[row]]
        first_level[column + 1] = first + count
        n_coded += count > 0

    level_of = np.empty((n_rows, n_coded), np.uint32)
    for row in range(n_rows):
        for number in range(n_coded):
            level_of[row, number] = codes[number, row]
    return first_level, levels[: first_level[-1]], levels_as_met, level_of


@helper
def _number_values(values: Floats, met: Floats, numbers: Codes, slots: Ints) -> int:
    """Number the distinct values as they are met. Return their count, or 0 if `met` overflows."""
    for slot in range(len(slots)):
        slots[slot] = -1
    count = 0
    for row in range(len(values)):
        value = values[row] + 0.0
        bits = int(np.float64(value).view(np.int64))
        slot = ((bits ^ (bits >> 32)) * 0x1E3779B97F4A7C15 >> 40) & (len(slots) - 1)
        while slots[slot] >= 0 and met[slots[slot]] != value:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] < 0:
            if count == len(met):
                return 0
            slots[slot], met[count] = count, value
            count += 1
        numbers[row] = slots[slot]
    return count
