"""The random choices of the filters that sample rows."""

import numpy as np

from wekatwin.arrays import Ints
from wekatwin.kernels import java_random
from wekatwin.kernels.compiler.jit import kernel


@kernel
def draw_below(state: Ints, bound: int, count: int) -> Ints:
    drawn = np.empty(count, np.int64)
    for position in range(count):
        drawn[position] = java_random.below(state, bound)
    return drawn


@kernel
def pick_to_end(state: Ints, rows: Ints, n_left: int) -> None:
    """Move randomly picked rows to the end, until `n_left` stand before them."""
    for last in range(len(rows) - 1, n_left - 1, -1):
        picked = java_random.below(state, last + 1)
        rows[picked], rows[last] = rows[last], rows[picked]


@kernel
def draw_distinct(state: Ints, bound: int, count: int, by_remainder: bool) -> Ints:
    """Draw until `count` different numbers are found. 3.6 takes the remainder of any number."""
    drawn, is_drawn, n_found = np.empty(count, np.int64), np.zeros(bound, np.bool_), 0
    while n_found < count:
        if by_remainder:
            number = abs(java_random.int32(state)) % bound
        else:
            number = java_random.below(state, bound)
        if not is_drawn[number]:
            drawn[n_found], is_drawn[number] = number, True
            n_found += 1
    return drawn
