"""The values of a support vector machine's kernel, behind a copy of WEKA's cache.

That cache is behaviour. The RBF formula rounds differently for (i, j) and for (j, i), and the cache
keeps the one that was asked for first, until it is pushed out. WEKA also prints the misses.

A pair of rows has a key, which names a bucket of four pairs. Where no bucket can overflow, a plain
table does the same in less time. Either way, memory depends on the cache's size alone.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.exponential import exp
from wekatwin.kernels.compiler.jit import as_int64, helper, inlined_helper, kernel, kernel_with_work
from wekatwin.kernels.functions.lanes import lane_table
from wekatwin.kernels.functions.products import add_multiple, add_product

#: The shapes of a formula. The last is the RBF in the order in which WEKA had it up to 3.8.1.
LINEAR, QUADRATIC, RADIAL, EARLY_RADIAL = range(4)
#: WEKA's sizes that are none: keep nothing; keep every value, found with the later row first.
NO_CACHE, FULL_CACHE = -1, 0
DEFAULT_SIZE = 250_007
_SLOTS, _KEY, _VALUE = 4, 0, 1


class Formula(NamedTuple):
    shape: int
    #: What a polynomial adds to the dot product, or the RBF's gamma.
    constant: float


class Rows(NamedTuple):
    """Rows without their zeros, which add nothing to a sum."""

    #: Row r's cells are from `starts[r]` to `starts[r + 1]`.
    starts: Ints
    columns: Codes
    values: Floats
    #: Each row's dot product with itself.
    squares: Floats


class Gram(NamedTuple):
    formula: Formula
    rows: Rows
    later_row_first: bool
    #: Rows × rows, with NaN for a value that was not asked for yet. Empty if there are buckets.
    table: Floats
    #: Buckets × slots × (key + 1, value).
    buckets: Floats
    #: A step works on two rows. Each is spread over one row of this, zeros and all.
    spread: Floats
    spread_rows: Ints
    #: One number.
    misses: Ints


def new_gram(columns: Floats, rows: Codes, formula: Formula, cache_size: int) -> Gram:
    """Return an empty cache for these rows of a table, numbered from 0 in the order given."""
    size = DEFAULT_SIZE if cache_size == FULL_CACHE else max(cache_size, 0)
    fits = len(rows) ** 2 <= _SLOTS * size
    return Gram(
        formula,
        Rows(*_without_zeros(columns, rows)),
        cache_size == FULL_CACHE,
        table=np.full((len(rows), len(rows)) if fits else (0, 0), np.nan),
        buckets=lane_table(0 if fits else size, 2 * _SLOTS).reshape(-1, _SLOTS, 2),
        spread=np.zeros((2, len(columns))),
        spread_rows=np.full(2, -1, np.int64),
        misses=np.zeros(1, np.int64),
    )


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


@helper
def _evaluate(formula: Formula, first_square: float, dot: float, second_square: float) -> float:
    if formula.shape == RADIAL:
        return exp(-formula.constant * (first_square - 2 * dot + second_square))
    if formula.shape == EARLY_RADIAL:
        return exp(formula.constant * (2 * dot - first_square - second_square))
    base = dot + formula.constant
    return base * base if formula.shape == QUADRATIC else base


@helper
def _compute(gram: Gram, side: int, row: int, other: int) -> float:
    rows, spread = gram.rows, gram.spread[side]
    if gram.spread_rows[side] != row:
        if gram.spread_rows[side] >= 0:
            add_row(spread, -1.0, rows, gram.spread_rows[side])
        add_row(spread, 1.0, rows, row)
        gram.spread_rows[side] = row
    gram.misses[0] += 1
    dot = dot_with_row(spread, rows, other)
    if gram.later_row_first and row < other:
        row, other = other, row
    return _evaluate(gram.formula, rows.squares[row], dot, rows.squares[other])


@inlined_helper
def look_up(gram: Gram, side: int, row: int, other: int) -> float:
    """Return k(row, other). Calls that take turns between two rows name them side 0 and side 1."""
    value = _at_hand(gram, row, other)  # small enough to become part of the caller's loop
    if value != value:
        value = _fetch(gram, side, row, other)
    return value


@helper
def expect_look_ups(gram: Gram, row: int, others: Codes) -> None:
    """Read these pairs' buckets in one go. One by one, each would be a wait for the memory."""
    if len(gram.buckets):
        keys = 0.0
        for other in others:
            keys += gram.buckets[_place(gram, row, as_int64(other))[0], 0, _KEY]
        gram.misses[0] += keys < 0  # never so, but it keeps the compiler from leaving the loop out


@helper
def _place(gram: Gram, row: int, other: int) -> tuple[np.uint64, float]:
    """Return a pair's bucket, and its key as a slot holds it."""
    key = max(row, other) + min(row, other) * len(gram.rows.squares)
    return np.uint64(key) % np.uint64(len(gram.buckets)), key + 1.0


@helper
def _at_hand(gram: Gram, row: int, other: int) -> float:
    """Return the value if that leaves the cache as it is, and otherwise NaN."""
    if len(gram.table):
        return gram.table[np.uint64(row), np.uint64(other)]
    if len(gram.buckets):
        bucket, key = _place(gram, row, other)
        if gram.buckets[bucket, 0, _KEY] == key:
            return gram.buckets[bucket, 0, _VALUE]
    return np.nan


@helper
def _fetch(gram: Gram, side: int, row: int, other: int) -> float:
    if len(gram.buckets) == 0:
        value = _compute(gram, side, row, other)
        if len(gram.table):
            gram.table[row, other] = gram.table[other, row] = value
        return value
    number, key = _place(gram, row, other)
    bucket = gram.buckets[number]
    for slot in range(_SLOTS):
        if bucket[slot, _KEY] == key:  # a hit changes places with the front
            value = bucket[slot, _VALUE]
            bucket[slot, _KEY], bucket[slot, _VALUE] = bucket[0, _KEY], bucket[0, _VALUE]
            break
    else:  # a miss pushes the last out
        value = _compute(gram, side, row, other)
        for slot in range(_SLOTS - 1, 0, -1):
            bucket[slot, _KEY] = bucket[slot - 1, _KEY]
            bucket[slot, _VALUE] = bucket[slot - 1, _VALUE]
    bucket[0, _KEY], bucket[0, _VALUE] = key, value
    return value


@kernel_with_work(lambda _, vectors, __, columns: len(vectors) * columns.size)
def kernel_sums(formula: Formula, vectors: Floats, factors: Floats, columns: Floats) -> Floats:
    """For each row of a table, add up factor × k(row, vector) over the support vectors."""
    n_rows = columns.shape[1]
    squares, sums, values = np.zeros(n_rows), np.zeros(n_rows), np.zeros(n_rows)
    for column in range(len(columns)):
        for row in range(n_rows):
            squares[row] += columns[column, row] * columns[column, row]
    for place in range(len(vectors)):
        square = 0.0
        for value in vectors[place]:
            square += value * value
        for row in range(n_rows):
            values[row] = 0.0
        add_product(values, vectors[place], columns)
        for row in range(n_rows):
            values[row] = _evaluate(formula, squares[row], values[row], square)
        add_multiple(sums, factors[place], values)
    return sums
