"""The normal distribution function, by the Cephes library's rational approximations.

WEKA uses these, and with NaiveBayes their rounding is behaviour: far above the mean both ends of
an interval round to 1, and its probability is 0.
"""

import math

from wekatwin.kernels.arithmetic.exponential import exp
from wekatwin.kernels.compiler.jit import helper

# Coefficients, highest power first.
_ERF_ABOVE = (
    9.60497373987051638749e0, 9.00260197203842689217e1, 2.23200534594684319226e3,
    7.00332514112805075473e3, 5.55923013010394962768e4,
)  # fmt: skip
_ERF_BELOW = (
    1.0, 3.35617141647503099647e1, 5.21357949780152679795e2, 4.59432382970980127987e3,
    2.26290000613890934246e4, 4.92673942608635921086e4,
)  # fmt: skip
_TAIL_ABOVE = (
    2.46196981473530512524e-10, 5.64189564831068821977e-1, 7.46321056442269912687e0,
    4.86371970985681366614e1, 1.96520832956077098242e2, 5.26445194995477358631e2,
    9.34528527171957607540e2, 1.02755188689515710272e3, 5.57535335369399327526e2,
)  # fmt: skip
_TAIL_BELOW = (
    1.0, 1.32281951154744992508e1, 8.67072140885989742329e1, 3.54937778887819891062e2,
    9.75708501743205489753e2, 1.82390916687909736289e3, 2.24633760818710981792e3,
    1.65666309194161350182e3, 5.57535340817727675546e2,
)  # fmt: skip
_FAR_ABOVE = (
    5.64189583547755073984e-1, 1.27536670759978104416e0, 5.01905042251180477414e0,
    6.16021097993053585195e0, 7.40974269950448939160e0, 2.97886665372100240670e0,
)  # fmt: skip
_FAR_BELOW = (
    1.0, 2.26052863220117276590e0, 9.39603524938001434673e0, 1.20489539808096656605e1,
    1.70814450747565897222e1, 9.60896809063285878198e0, 3.36907645100081516050e0,
)  # fmt: skip
_ROOT_HALF = math.sqrt(0.5)
_LARGEST_EXPONENT = 7.09782712893383996732e2


@helper
def _polynomial(x: float, coefficients: tuple[float, ...]) -> float:
    result = coefficients[0]
    for power in range(1, len(coefficients)):
        result = result * x + coefficients[power]
    return result


@helper
def normal_cdf(z: float, java_exp: bool) -> float:
    x = abs(z * _ROOT_HALF)
    square = x * x
    if x < 1.0:
        erf = x * _polynomial(square, _ERF_ABOVE) / _polynomial(square, _ERF_BELOW)
        if x < _ROOT_HALF:
            return 0.5 + 0.5 * math.copysign(erf, z)
        tail = 1.0 - erf
    elif square > _LARGEST_EXPONENT:
        tail = 0.0
    else:
        tail = exp(-square) if java_exp else math.exp(-square)
        if x < 8.0:
            tail = tail * _polynomial(x, _TAIL_ABOVE) / _polynomial(x, _TAIL_BELOW)
        else:
            tail = tail * _polynomial(x, _FAR_ABOVE) / _polynomial(x, _FAR_BELOW)
    return 1.0 - 0.5 * tail if z > 0 else 0.5 * tail


@helper
def interval(offset: float, step: float, deviation: float, java_exp: bool) -> float:
    """The probability of an interval of width `step`, whose middle is `offset` from the mean."""
    high, low = (offset + step / 2) / deviation, (offset - step / 2) / deviation
    return normal_cdf(high, java_exp) - normal_cdf(low, java_exp)
