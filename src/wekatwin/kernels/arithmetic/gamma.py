"""The logarithm of the gamma function, by the method and the coefficients of Moshier's Cephes.

WEKA compares sums of these, and such sums can tie, so the C library's `lgamma` will not do.
"""

from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.compiler.jit import helper

#: Polynomials, highest power first: Stirling's correction, and a ratio for arguments from 2 to 3.
_STIRLING = (
    8.11614167470508450300e-4, -5.95061904284301438324e-4, 7.93650340457716943945e-4,
    -2.77777777730099687205e-3, 8.33333333333331927722e-2,
)  # fmt: skip
_FAR_STIRLING = (
    7.9365079365079365079365e-4,
    -2.7777777777777777777778e-3,
    0.0833333333333333333333,
)
_ABOVE = (
    -1.37825152569120859100e3, -3.88016315134637840924e4, -3.31612992738871184744e5,
    -1.16237097492762307383e6, -1.72173700820839662146e6, -8.53555664245765465627e5,
)  # fmt: skip
_BELOW = (
    1.0, -3.51815701436523470549e2, -1.70642106651881159223e4, -2.20528590553854454839e5,
    -1.13933444367982507207e6, -2.53252307177582951285e6, -2.01889141433532773231e6,
)  # fmt: skip
_LN_ROOT_OF_TWO_PI = 0.91893853320467274178


@helper
def ln_gamma(x: float) -> float:
    """For x above 0."""
    if x >= 13:
        main = (x - 0.5) * ln(x) - x + _LN_ROOT_OF_TWO_PI
        if x > 1e8:
            return main
        if x >= 1000:
            return main + _polynomial(_FAR_STIRLING, 1 / (x * x)) / x
        return main + _polynomial(_STIRLING, 1 / (x * x)) / x
    factor = 1.0
    while x >= 3:
        x -= 1
        factor *= x
    while x < 2:
        factor /= x
        x += 1
    if x == 2:
        return ln(factor)
    x -= 2
    return ln(factor) + x * _polynomial(_ABOVE, x) / _polynomial(_BELOW, x)


@helper
def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    value = 0.0
    for coefficient in coefficients:
        value = value * x + coefficient
    return value
