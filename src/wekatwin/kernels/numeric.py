"""WEKA's tolerant comparisons, a test for missing values, and x·ln x."""

import math
import sys
from functools import lru_cache

import numpy as np

from wekatwin.kernels.jit import Floats, helper, kernel
from wekatwin.kernels.logarithm import ln

TOLERANCE = 1e-6
LARGEST = sys.float_info.max
LN2 = math.log(2)
#: Why a tree is refused. WEKA overflows its stack there.
ENDLESS_TREE = (
    "a tree cannot part two values beyond ±9e307, because their midpoint overflows; WEKA fails "
    "there too. Scale that column down, or make such values missing."
)


@helper
def exceeds(a: float, b: float) -> bool:
    return a - b > TOLERANCE


@helper
def reaches(a: float, b: float) -> bool:
    return b - a < TOLERANCE


@helper
def is_zero(a: float) -> bool:
    return abs(a) < TOLERANCE


@helper
def has_missing(values: Floats) -> bool:
    missing = False
    for row in range(len(values)):
        missing |= values[row] != values[row]
    return missing


@helper
def xlogx(x: float, table: Floats) -> float:
    """Return x·ln x, or 0 if x ≤ 0. Most weights are whole, and are found in `table`."""
    whole = int(x)
    if whole == x and 0 <= whole < len(table):
        return table[whole]
    return x * ln(x) if x > 0 else 0.0


def xlogx_table(largest: int) -> Floats:
    """Return x·ln x for the whole numbers from 0 to at least `largest`."""
    return _shared_table(1 << max(largest.bit_length(), 12))


@kernel
def _tabulate(size: int) -> Floats:
    table = np.zeros(size, np.float64)
    for x in range(1, size):
        table[x] = x * ln(float(x))
    return table


_shared_table = lru_cache(maxsize=4)(_tabulate)
