"""WEKA's search for a minimum, by BFGS or by conjugate gradients.

It stops short of the optimum, at a place that depends on its every step, so no other optimiser
gives Logistic's predictions.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.functions.descent import TINY, is_settled, next_direction
from wekatwin.kernels.functions.products import dot
from wekatwin.learners.functions.line_search import Function, LineSearch, Point, Step
from wekatwin.release import Release


def minimize(
    function: Function, start: Floats, conjugate: bool, max_iter: int, release: Release
) -> Iterator[Point]:
    """Yield the start, and then each iteration's point. FloatingPointError if numbers overflow.

    With a `max_iter` of -1, the method starts afresh at intervals, until it converges.
    """
    point = function(start)
    yield point
    method, interval = (_conjugate_gradients, 2000) if conjugate else (_bfgs, 200)
    while True:
        longest = 100 * max(np.sqrt(dot(point.gradient, point.gradient)), len(start))
        search = LineSearch(function, longest, 0.1 if conjugate else 0.9, release.search_stays_low)
        run = islice(method(search, point), interval if max_iter < 0 else max_iter)
        for point, has_converged in run:
            yield point
            if has_converged:
                return
        if max_iter >= 0:
            return


def _bfgs(search: LineSearch, point: Point) -> Iterator[tuple[Point, bool]]:
    size = len(point.place)
    upper, diagonal = np.zeros((size, size)), np.ones(size)
    value, direction = point.value, -point.gradient
    while True:
        step = search.along(direction, point, value)
        moved, after = step.point.place - point.place, step.point.gradient
        direction, curvature = next_direction(
            upper, diagonal, moved, point.gradient, after, step.slope
        )
        yield step.point, abs(curvature) < TINY or _is_settled(point, step)
        point, value = step.point, step.value


def _conjugate_gradients(search: LineSearch, point: Point) -> Iterator[tuple[Point, bool]]:
    value, direction = point.value, -point.gradient
    while True:
        step = search.along(direction, point, value)
        yield step.point, _is_settled(point, step)
        gradient = step.point.gradient
        turned = gradient - point.gradient
        both = np.array([dot(turned, gradient), dot(gradient, gradient)]) / dot(turned, direction)
        direction = -gradient + max(both.min(), 0.0) * direction
        point, value = step.point, step.value


def _is_settled(start: Point, step: Step) -> bool:
    end = step.point
    return is_settled(end.place - start.place, end.place, end.gradient, step.direction, step.value)
