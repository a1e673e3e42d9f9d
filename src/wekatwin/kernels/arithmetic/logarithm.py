"""The natural logarithm, rounded correctly, and so the same with every C library.

Trees compare gains exactly, and gains that are equal on paper are told apart by the last bit of a
logarithm. Java's, on x86-64, is nearly always the correctly rounded one; glibc's is not, on about
200 arguments in a million.

Write x = 2^k·m with 0.75 ≤ m < 1.5, let c be the multiple of 1/128 nearest m, and let
z = (m - c)/(m + c). Then ln x = k·ln 2 + ln c + 2z + 2z³/3 + 2z⁵/5 + ... Each large term is held as
a short high part, whose sums and products are exact without a fused multiply-add, and a low part.
The sum has about 70 good bits when it is rounded, and more away from 1. So a result that close to
the middle between two doubles can still round the wrong way.
"""

import decimal
import sys

import numpy as np

from wekatwin.kernels.compiler.jit import helper


def _log_in_two_parts(x: float) -> tuple[float, float]:
    """Return ln x as a multiple of 2^-40, and the rest."""
    digits = decimal.Context(prec=40)
    exact = digits.ln(decimal.Decimal.from_float(x))
    high = round(float(exact) * 2**40) / 2**40
    return high, float(digits.subtract(exact, decimal.Decimal.from_float(high)))


_FIRST_STEP = 96  # 0.75 × 128
_LOGS_OF_STEPS = np.array([_log_in_two_parts(step / 128) for step in range(_FIRST_STEP, 193)])
_LN2_HIGH, _LN2_LOW = _log_in_two_parts(2.0)
_BITS_OF_THREE_QUARTERS = 0x3FE8000000000000
_SMALLEST_NORMAL = sys.float_info.min


@helper
def ln(x: float) -> float:
    if not 0 < x < np.inf:
        return -np.inf if x == 0 else x if x > 0 else np.nan
    k = 0
    if x < _SMALLEST_NORMAL:
        x, k = x * 2.0**54, -54
    bits = np.float64(x).view(np.int64)
    exponent = (bits - _BITS_OF_THREE_QUARTERS) >> 52
    m = np.int64(bits - (exponent << 52)).view(np.float64)
    k += int(exponent)
    step = int(m * 128 + 0.5)
    c = step / 128

    gap, inverse = m - c, 1 / (m + c)
    z_high, gap_high = np.float64(np.float32(gap * inverse)), np.float64(np.float32(gap))
    # What z_high leaves of the gap, with m + c written as 2c + gap.
    remainder = gap - z_high * (2 * c) - z_high * gap_high - z_high * (gap - gap_high)
    z_low = remainder * inverse
    z = z_high + z_low
    square = z * z
    series = z * square * (2 / 3 + square * (2 / 5 + square * (2 / 7 + square * (2 / 9))))

    place = np.uint64(step - _FIRST_STEP)
    coarse = k * _LN2_HIGH + _LOGS_OF_STEPS[place, 0]
    high = coarse + 2 * z_high
    lost = coarse - high + 2 * z_high
    return float(high + (k * _LN2_LOW + _LOGS_OF_STEPS[place, 1] + lost + 2 * z_low + series))
