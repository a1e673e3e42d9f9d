"""WEKA's tolerant comparisons, small loops that learners share, and x·ln x."""

import math
import sys
from functools import lru_cache

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel

TOLERANCE = 1e-6
LARGEST = sys.float_info.max
LN2 = math.log(2)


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
def is_nominal(n_labels: int) -> bool:
    return n_labels > 0


@allocating_helper
def positions(n: int) -> Codes:
    numbers = np.empty(n, np.uint32)
    for row in range(n):
        numbers[row] = row
    return numbers


@helper
def add_up(weights: Floats) -> float:
    total = 0.0  # not .sum(): with the JIT off, NumPy adds pairwise and the last bit moves
    for weight in weights:
        total += weight
    return total


@helper
def first_largest(weights: Floats | Ints) -> int:
    winner = 0
    for label in range(len(weights)):
        if weights[label] > weights[winner]:
            winner = label
    return winner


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
