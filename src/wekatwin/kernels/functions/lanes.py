"""Eight numbers that a kernel adds and multiplies at once, each as it would be on its own.

LLVM makes vector instructions of a plain loop too, but only of the innermost one, and at a cost
for each start. A layer of a network has too few units to repay that. With NUMBA_DISABLE_JIT, lanes
are a NumPy array.
"""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.compiler.jit import before_compiling

WIDTH = 8


def lane_table(height: int, width: int) -> Floats:
    """Return zeros that are a whole number of lanes wide, each in one line of the cache."""
    width += -width % WIDTH
    room = np.zeros(height * width + WIDTH)
    first = -room.ctypes.data // 8 % WIDTH
    return room[first : first + height * width].reshape(height, width)


def load(table: Floats, row: int, first: int) -> Floats:
    return table[row, first : first + WIDTH].copy()


def store(table: Floats, row: int, first: int, lanes: Floats) -> None:
    table[row, first : first + WIDTH] = lanes


@before_compiling
def _declare() -> None:
    from wekatwin.kernels.compiler import lane_instructions

    lane_instructions.declare(load, store)
