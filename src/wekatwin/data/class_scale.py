"""The safe range of a numeric class, and how to bring any other class into it.

WEKA's trees split only for a gain above 1e-6, in squared units of the class, and find a variance as
Σy² - (Σy)²/n. So they learn nothing from a class with a tiny spread, lose the variance of one far
from 0 to rounding, and overflow on a huge one. docs/agreement.md states the range.
"""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats

LEAST_DEVIATION, LARGEST_VALUE = 0.003, 1e100
#: From 0, in standard deviations.
FARTHEST_MEAN = 1e5
BREAKDOWN = (
    "WEKA's arithmetic breaks down on this numeric class, which has a tiny spread, lies far from 0 "
    "or is huge. wekatwin fits the class centred and scaled."
)


class ClassScale(NamedTuple):
    centre: float
    #: A power of two near the standard deviation, so that dividing by it rounds nothing.
    unit: float

    def applied(self, y: Floats) -> Floats:
        return (y - self.centre) / self.unit

    def undone(self, y: Floats) -> Floats:
        return y * self.unit + self.centre

    @np.errstate(over="ignore")
    def undone_squares(self, squares: Floats) -> Floats:
        return squares * self.unit * self.unit


def scale_for(
    y: Floats, weights: Floats, least_deviation: float = LEAST_DEVIATION
) -> ClassScale | None:
    """Return None if the known classes with a weight are constant, or within the safe range.

    >>> scale_for(np.array([1.0, 3.0]), np.ones(2)) is None
    True
    >>> scale_for(np.array([1e9 - 3, 1e9 + 3]), np.ones(2))
    ClassScale(centre=1000000000.0, unit=2.0)
    """
    y = y[(y == y) & (weights > 0)]
    if len(y) == 0 or y.min() == y.max():
        return None
    size = power_of_two_near(float(np.abs(y).max()))  # so that no square leaves a double's range
    mean, deviation = float((y / size).mean()) * size, float((y / size).std()) * size
    if deviation >= max(least_deviation, abs(mean) / FARTHEST_MEAN) and size <= LARGEST_VALUE:
        return None
    return ClassScale(mean, power_of_two_near(deviation))


def power_of_two_near(size: float) -> float:
    """Return the largest power of two up to `size`; 0.5 for 0."""
    return math.ldexp(0.5, math.frexp(size)[1])
