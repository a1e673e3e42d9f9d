"""The values of a support vector machine's kernel, with the bits that WEKA's cache gives them."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.arithmetic.exponential import exp
from wekatwin.kernels.compiler.jit import helper, kernel_with_work
from wekatwin.kernels.functions.cache import Cache, new_cache, request_all
from wekatwin.kernels.functions.products import add_multiple, add_product
from wekatwin.kernels.functions.sparse_rows import Rows, add_row, dot_with_row, sparse_rows

#: The shapes of a formula. The last is the RBF in the order in which WEKA had it up to 3.8.1.
LINEAR, QUADRATIC, RADIAL, EARLY_RADIAL = range(4)
#: With up to so many rows, their dot products are kept, in at most 128 MB.
MOST_ROWS_KEPT = 4096


class Formula(NamedTuple):
    shape: int
    #: What a polynomial adds to the dot product, or the RBF's gamma.
    constant: float


class Dots(NamedTuple):
    """The dot products of rows. A row's are found with all the others at once, and kept."""

    #: Rows × rows, and the same rows by column. Both are empty if there are too many rows.
    table: Floats
    columns: Floats
    is_known: Flags
    #: Zeros, over which a row is spread if there is no table.
    spread: Floats
    #: One number: how many products were found or looked up.
    work: Ints


class Gram(NamedTuple):
    formula: Formula
    rows: Rows
    dots: Dots
    cache: Cache
    #: Room for two answers of `look_up`, and for which row comes first in each of their values.
    values: Floats
    later_first: Flags


def new_gram(columns: Floats, rows: Codes, formula: Formula, cache_size: int) -> Gram:
    """Take these rows of a table, and number them from 0 in the order given."""
    kept = rows if len(rows) <= MOST_ROWS_KEPT else rows[:0]
    dots = Dots(
        table=np.zeros((len(kept), len(kept))),
        columns=columns.take(kept, axis=1),
        is_known=np.zeros(len(kept), np.bool_),
        spread=np.zeros(len(columns)),
        work=np.zeros(1, np.int64),
    )
    cache, room = new_cache(cache_size, len(rows)), np.zeros((2, len(rows)))
    return Gram(formula, sparse_rows(columns, rows), dots, cache, room, room.astype(np.bool_))


@helper
def look_up(gram: Gram, first: int, second: int, others: Codes) -> None:
    """Put k(first, other) into `gram.values[0]`, and k(second, other) into `gram.values[1]`.

    `second` is -1 if there is none.
    """
    request_all(gram.cache, first, second, others, gram.later_first)
    for side in range(1 if second < 0 else 2):
        row, values = second if side else first, gram.values[side, : len(others)]
        _find_dots(gram.dots, gram.rows, row, others, values)
        _apply_formula(gram.formula, gram.rows.squares, row, others, gram.later_first[side], values)


@helper
def _find_dots(dots: Dots, rows: Rows, row: int, others: Codes, found: Floats) -> None:
    dots.work[0] += len(others)
    if len(dots.table) == 0:
        add_row(dots.spread, 1.0, rows, row)
        for place in range(len(others)):
            found[place] = dot_with_row(dots.spread, rows, others[place])
        add_row(dots.spread, -1.0, rows, row)
        return
    own = dots.table[row]
    if not dots.is_known[row]:
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            add_multiple(own, rows.values[cell], dots.columns[rows.columns[cell]])
        dots.is_known[row] = True
        dots.work[0] += len(own)
    for place in range(len(others)):
        found[place] = own[others[place]]


@helper
def _apply_formula(
    formula: Formula, squares: Floats, row: int, others: Codes, later_first: Flags, values: Floats
) -> None:
    """Turn dot products into the kernel's values."""
    for place in range(len(others)):
        first, second = squares[row], squares[others[place]]
        if later_first[place] != (row > others[place]):
            first, second = second, first
        values[place] = _argument(formula, first, values[place], second)
    _finish(formula, values)


@helper
def _argument(formula: Formula, first_square: float, dot: float, second_square: float) -> float:
    if formula.shape == RADIAL:
        return -formula.constant * (first_square - 2 * dot + second_square)
    if formula.shape == EARLY_RADIAL:
        return formula.constant * (2 * dot - first_square - second_square)
    return dot + formula.constant


@helper
def _finish(formula: Formula, arguments: Floats) -> None:
    """A loop of its own for each shape, so that it can use vector instructions."""
    if formula.shape == QUADRATIC:
        for place in range(len(arguments)):
            arguments[place] *= arguments[place]
    elif formula.shape != LINEAR:
        for place in range(len(arguments)):
            arguments[place] = exp(arguments[place])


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
            values[row] = _argument(formula, squares[row], values[row], square)
        _finish(formula, values)
        add_multiple(sums, factors[place], values)
    return sums
