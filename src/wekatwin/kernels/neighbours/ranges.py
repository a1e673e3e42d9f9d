"""A numeric column's range, to which IBk scales its values."""

import numpy as np

from wekatwin.errors import DataError
from wekatwin.kernels.compiler.jit import helper

LOW, HIGH = range(2)
_OVERFLOWS = (
    "IBk cannot scale a column whose values lie more than 1.8e308 apart; WEKA's distances are NaN "
    "there. Scale that column down, or make such values missing."
)


@helper
def widened(low: float, high: float, value: float, moves_both_ends: bool) -> tuple[float, float]:
    if value > high and (moves_both_ends or not value < low):
        high = value
    return value if value < low else low, high


@helper
def check_width(low: float, high: float) -> None:
    if high - low == np.inf:
        raise DataError(_OVERFLOWS)


@helper
def scaled(value: float, low: float, high: float) -> float:
    # Multiplying by 1 / width would change predictions. Times 0 keeps a missing value missing.
    return (value - low) / (high - low) if high != low else value * 0.0


@helper
def far_end(value: float) -> float:
    """The difference between a scaled value and a missing one."""
    return 1.0 if value != value else max(value, 1.0 - value)
