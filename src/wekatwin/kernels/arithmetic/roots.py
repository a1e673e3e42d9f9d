"""The fifth root by which M5P measures a variance: exactly, and roughly but quickly."""

import math
from fractions import Fraction

import numpy as np

from wekatwin.kernels.compiler.jit import helper

#: More than the relative error of `rough_fifth_root`.
ROUGHNESS = 1e-6
#: By so much the double 0.2 is more than a fifth.
_EXCESS = float(Fraction(0.2) - Fraction(1, 5))
#: A double's bits are nearly its logarithm, so this less a fifth of them is nearly x to the -0.2.
_BITS_OF_INVERSE = int((1023 - 0.06) * 1.2 * 2**52)


@helper
def rough_fifth_root(x: float) -> float:
    """Three steps of Newton's method for the inverse of the root, which need no division."""
    if not 1e-250 < x < 1e250:
        return math.pow(x, 0.2)
    inverse = np.int64(_BITS_OF_INVERSE - np.float64(x).view(np.int64) // 5).view(np.float64)
    for _ in range(3):
        square = inverse * inverse
        inverse *= 1.2 - 0.2 * x * (square * square * inverse)
    square = inverse * inverse
    return float(x * (square * square))


@helper
def fifth_root(x: float) -> float:
    """Return x to the power 0.2, rounded correctly, and so the same with every C library.

    Gains that are equal on paper are told apart by its last bit. Java's result is the same on all
    but 4 arguments in 10,000. A first guess gets one step of Newton's method, in double length.
    """
    if not 1e-250 < x < 1e250:
        return math.pow(x, 0.2)
    logarithm = math.log(x)
    guess = math.exp(0.2 * logarithm)
    square, square_rest = _exact_product(guess, guess)
    fourth, fourth_rest = _exact_product(square, square)
    fifth, fifth_rest = _exact_product(fourth, guess)
    fifth_rest += (fourth_rest + 2 * square * square_rest) * guess
    return guess + guess * ((x - fifth - fifth_rest) / (5 * x) + _EXCESS * logarithm)


@helper
def _exact_product(a: float, b: float) -> tuple[float, float]:
    """Return a·b as it is rounded, and what the rounding lost (Dekker, 1971)."""
    a_high, b_high, product = _high_half(a), _high_half(b), a * b
    a_low, b_low = a - a_high, b - b_high
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


@helper
def _high_half(x: float) -> float:
    shifted = x * (2.0**27 + 1)
    return shifted - (shifted - x)
