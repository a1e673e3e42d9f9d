"""Numbers as WEKA 3.9 prints them in an evaluation."""

import math
from decimal import ROUND_HALF_UP, Decimal

from wekatwin.data.sampling.java_text import double_text


def three_decimals(value: float) -> str:
    """Java's `%.3f`, which rounds the shortest digits and not the exact value; "?" for NaN.

    >>> three_decimals(0.0625), three_decimals(0.1235), f"{0.1235:.3f}"
    ('0.063', '0.124', '0.123')
    """
    if not math.isfinite(value):
        return "?" if math.isnan(value) else double_text(value)
    return str(Decimal(repr(value)).quantize(Decimal("0.001"), ROUND_HALF_UP))
