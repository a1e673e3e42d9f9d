"""WEKA's search along a line, after Dennis and Schnabel (1983).

It looks for a point that is *low*, in that the function fell by enough for the stride, and *flat*,
in that the slope has eased off. It divides NumPy's numbers, which give infinity as Java's do.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.functions.descent import TINY, measure
from wekatwin.kernels.functions.products import dot


class Point(Protocol):
    """The function at one place. The gradient is not always asked for."""

    @property
    def place(self) -> Floats: ...
    @property
    def value(self) -> float: ...
    @property
    def gradient(self) -> Floats: ...


Function = Callable[[Floats], Point]


class Step(NamedTuple):
    point: Point
    #: In two odd cases this is the value of another point, and WEKA goes on with it.
    value: float
    #: The direction, shortened if it was too long, and the slope along it at the start.
    direction: Floats
    slope: float


class LineSearch(NamedTuple):
    function: Function
    #: The greatest distance to go.
    longest: float
    #: A point is flat if no more than this share of the first slope is left.
    flatness: float
    #: Whether a doubled stride must be low too, to be taken for being flat.
    stays_low: bool

    def along(self, direction: Floats, start: Point, value: float) -> Step:
        length, slope, size = measure(direction, start.place, start.gradient)
        most = float(self.longest / np.float64(length))
        if length > self.longest:
            direction, most = direction * most, 1.0
            _, slope, size = measure(direction, start.place, start.gradient)
        if not slope <= TINY:
            raise FloatingPointError
        if abs(slope) <= TINY or size <= TINY:
            return Step(start, value, direction, slope)
        line = _Line(self, Step(start, value, direction, np.float64(slope)), 1e-6 / size, most)
        found = line.search()
        return Step(found.point, found.value, direction, slope)


class _Try(NamedTuple):
    stride: float
    point: Point
    value: float


class _Line:
    """One search, with strides from `least` to `most` times the direction."""

    def __init__(self, settings: LineSearch, start: Step, least: float, most: float) -> None:
        self.settings, self.start, self.least, self.most = settings, start, least, most
        #: At the last point that was tested for being flat.
        self.last_slope = 0.0

    def search(self) -> _Try:
        first = self._try_finite(1.0)
        if not self._is_low(first):
            return self._go_back(first)
        return first if self._is_flat(first) else self._go_on(first)

    def _try(self, stride: float) -> _Try:
        point = self.settings.function(self.start.point.place + stride * self.start.direction)
        return _Try(stride, point, point.value)

    def _try_finite(self, stride: float) -> _Try:
        tried = self._try(stride)
        while math.isinf(tried.value) and tried.stride > TINY * TINY:
            tried = self._try(tried.stride / 2)
        return tried

    def _is_low(self, tried: _Try) -> bool:
        return tried.value <= self.start.value + 1e-4 * tried.stride * self.start.slope

    def _is_flat(self, tried: _Try) -> bool:
        self.last_slope = dot(tried.point.gradient, self.start.direction)
        return self.last_slope >= self.settings.flatness * self.start.slope

    def _go_on(self, high: _Try) -> _Try:
        low = high._replace(value=self.start.value)
        while high.stride < self.most and self._is_low(high):
            low, high = high, self._try(min(2 * high.stride, self.most))
            if (self._is_low(high) or not self.settings.stays_low) and self._is_flat(high):
                return high
        return self._narrow(low, high)

    def _go_back(self, first: _Try) -> _Try:
        tried, before, overflowed = first, None, first.stride < 1
        while tried.stride >= self.least:
            stride = max(self._guess(tried, before), 0.1 * tried.stride)
            tried, before = self._try_finite(stride), tried
            if self._is_low(tried):
                return tried if self._is_flat(tried) else self._narrow(tried, before)
            overflowed |= tried.stride < stride
        if before and not overflowed and first.value < self.start.value:
            return first._replace(value=tried.value)
        return _Try(0.0, self.start.point, self.start.value)

    def _guess(self, tried: _Try, before: _Try | None) -> float:
        """Return the lowest place of a parabola through one try, or of a cubic through two."""
        value, slope, near = self.start.value, self.start.slope, tried.stride
        if before is None:
            return -0.5 * near * slope / ((tried.value - value) / near - slope)
        far = before.stride
        rise, far_rise = tried.value - value - near * slope, before.value - value - far * slope
        a = (rise / (near * near) - far_rise / (far * far)) / (near - far)
        b = (-far * rise / (near * near) + near * far_rise / (far * far)) / (near - far)
        root = np.sqrt(max(b * b - 3 * a * slope, 0.0))
        return min((-b + root) / (3 * a) if a != 0 else -slope / (2 * b), 0.5 * near)

    def _narrow(self, low: _Try, high: _Try) -> _Try:
        """Look between a low point that is still steep, and a point beyond."""
        gap, high_value = np.float64(high.stride - low.stride), high.value
        while gap >= self.least:
            slope = self.last_slope
            ahead = -0.5 * slope * gap * gap / (high_value - low.value - slope * gap)
            ahead = max(ahead, 0.2 * gap)
            tried = self._try(min(low.stride + ahead, high.stride))
            if tried.stride == high.stride:
                ahead = gap
            if not self._is_low(tried):
                gap, high_value = ahead, tried.value
            elif self._is_flat(tried):
                return tried
            else:
                gap, low = gap - ahead, tried
        return low
