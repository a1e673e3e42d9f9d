"""The exponential, with the bits of Java's on x86-64.

The C library's differs on about 2,500 arguments in a million, and a neural network's training blows
one such bit up into another class. Java's is Tang's table method (1989) with the constants that
Intel published, under a BSD licence, in Android's C library. It needs only sums and products, so it
is the same on every processor.

Write x = m·ln 2/64 + y with a whole m. Then exp x = 2^(m // 64) · 2^(m % 64 / 64) · exp y, where a
table has the second factor and a polynomial gives the third.
"""

import decimal
import math

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.compiler.jit import helper, kernel


def _root_of_two(step: int) -> tuple[float, float]:
    """Return 2^(step/64) cut to a double, and the share of that which was cut off."""
    digits = decimal.Context(prec=50)
    exact = digits.power(2, digits.divide(step, 64))
    cut = math.floor(digits.multiply(exact, 2**52)) / 2**52
    return cut, float(digits.subtract(digits.divide(exact, decimal.Decimal.from_float(cut)), 1))


_ROOTS, _ROOTS_CUT_OFF = np.array([_root_of_two(step) for step in range(64)]).T.copy()
_STEPS_IN_ONE = float.fromhex("0x1.71547652b82fep6")
_STEP_HIGH = float.fromhex("0x1.62e42fefap-7")
_STEP_LOW = float.fromhex("0x1.cf79abc9e3b3ap-46")
_C2 = float.fromhex("0x1.ffffffffffffep-2")
_C3 = float.fromhex("0x1.5555555548ba1p-3")
_C4 = float.fromhex("0x1.55555555b9e25p-5")
_C5 = float.fromhex("0x1.11115c090cf0fp-7")
_C6 = float.fromhex("0x1.6c15ce328986p-10")
#: Adding this rounds a number to a whole one, which the sum's lowest bits then hold.
_ROUNDER = 1.5 * 2.0**52
_ROUNDER_BITS = 0x4338000000000000


@helper
def exp(x: float) -> float:
    """Below -708, where the result is subnormal, its last bit need not be Java's.

    There is no branch, so a loop that calls this can use vector instructions.
    """
    x = 710.0 if x > 710 else x  # enough to overflow; NaN passes
    x = -746.0 if x < -746 else x
    rounded = x * _STEPS_IN_ONE + _ROUNDER
    m = rounded - _ROUNDER
    steps = np.float64(rounded).view(np.int64) - _ROUNDER_BITS
    place = np.uint64(steps & 63)

    y = (x - m * _STEP_HIGH) - m * _STEP_LOW
    square = y * y
    cube = y * square
    small = (y + _ROOTS_CUT_OFF[place]) + (cube * square) * (_C5 + _C6 * y)
    series = (cube * (_C3 + _C4 * y) + small) + square * _C2
    fraction = series * _ROOTS[place] + _ROOTS[place]

    half = steps >> 7  # in two factors, since 2^(m // 64) itself need not be a double
    return float(fraction * _power_of_two(half) * _power_of_two((steps >> 6) - half))


@helper
def _power_of_two(exponent: np.int64) -> np.float64:
    return np.int64(((exponent + 1023) & 2047) << 52).view(np.float64)


@kernel
def exp_of_each(values: Floats) -> Floats:
    """`np.exp` of a table, with Java's bits."""
    results = np.empty(values.shape)
    for row in range(values.shape[0]):
        for column in range(values.shape[1]):
            results[row, column] = exp(values[row, column])
    return results
