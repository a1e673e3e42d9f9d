"""Rows without their zeros, which add nothing to a sum."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.compiler.jit import helper, kernel


class Rows(NamedTuple):
    #: Row r's cells are from `starts[r]` to `starts[r + 1]`.
    starts: Ints
    columns: Codes
    values: Floats
    #: Each row's dot product with itself.
    squares: Floats


def sparse_rows(table: Floats, rows: Codes) -> Rows:
    """Take these rows of a table that is stored by column."""
    return Rows(*_without_zeros(table, rows))


@kernel
def _without_zeros(table: Floats, rows: Codes) -> tuple[Ints, Codes, Floats, Floats]:
    ends = np.zeros(len(rows) + 1, np.int64)
    for column in range(len(table)):
        for place in range(len(rows)):
            ends[place + 1] += table[column, rows[place]] != 0
    starts = np.zeros(len(rows) + 1, np.int64)
    for place in range(len(rows)):
        starts[place + 1] = starts[place] + ends[place + 1]
        ends[place] = starts[place]
    columns, values = np.empty(starts[-1], np.uint32), np.empty(starts[-1])
    squares = np.zeros(len(rows))
    for column in range(len(table)):
        for place in range(len(rows)):
            value = table[column, rows[place]]
            if value != 0:
                columns[ends[place]], values[ends[place]] = column, value
                ends[place] += 1
                squares[place] += value * value
    return starts, columns, values, squares


@helper
def dot_with_row(vector: Floats, rows: Rows, row: int) -> float:
    total = 0.0
    for cell in range(np.uint64(rows.starts[row]), np.uint64(rows.starts[row + 1])):
        total += vector[rows.columns[cell]] * rows.values[cell]
    return total


@helper
def add_row(vector: Floats, factor: float, rows: Rows, row: int) -> None:
    for cell in range(np.uint64(rows.starts[row]), np.uint64(rows.starts[row + 1])):
        vector[rows.columns[cell]] += factor * rows.values[cell]
