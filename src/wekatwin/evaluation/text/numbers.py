"""Numbers as WEKA 3.9 prints them in an evaluation."""

import math
from decimal import ROUND_HALF_UP, Decimal

from wekatwin.data.sampling.java_text import double_text, number_text
from wekatwin.release import RELEASES


def trimmed(value: float, decimals: int) -> str:
    """Round, and leave out the zeros at the end."""
    return number_text(float(value), RELEASES["3.9"], decimals)


def aligned(value: float, width: int, decimals: int) -> str:
    """Pad `trimmed` so that the points line up. A number that does not fit is not padded at all.

    >>> aligned(1.5, 7, 3), aligned(20, 7, 3), aligned(4000, 7, 3)
    ('  1.5  ', ' 20    ', '4000')
    """
    text = trimmed(value, decimals)
    room = width - (decimals + 1 if decimals else 0) - len(text.partition(".")[0])
    return text if room < 0 else (" " * room + text).ljust(width)


def three_decimals(value: float) -> str:
    """Java's `%.3f`, which rounds the shortest digits and not the exact value; "?" for NaN.

    >>> three_decimals(0.0625), three_decimals(0.1235), f"{0.1235:.3f}"
    ('0.063', '0.124', '0.123')
    """
    if not math.isfinite(value):
        return "?" if math.isnan(value) else double_text(value)
    return str(Decimal(repr(value)).quantize(Decimal("0.001"), ROUND_HALF_UP))
