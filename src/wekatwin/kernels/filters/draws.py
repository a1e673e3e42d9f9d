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
