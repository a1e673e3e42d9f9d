"""The arithmetic of the search for a minimum.

BFGS keeps its estimate of the Hessian as the factors L·D·Lᵀ. `upper` is Lᵀ without its diagonal of
ones. Adding t·z·zᵀ to the factors is method C1 of Gill, Golub, Murray and Saunders (1974) for a
positive t, and their C2 for a negative one.
"""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel
from wekatwin.kernels.functions.products import dot

#: The square root of a double's precision: what the search takes for zero.
TINY = 2.0**-26


@kernel
def measure(direction: Floats, place: Floats, gradient: Floats) -> tuple[float, float, float]:
    """Return a direction's length, the slope along it, and its size in relation to the place."""
    size = 0.0
    for at in range(len(place)):
        size = max(size, abs(direction[at]) / max(abs(place[at]), 1.0))
    return np.sqrt(dot(direction, direction)), dot(gradient, direction), size


@kernel
def is_settled(
    moved: Floats, place: Floats, gradient: Floats, direction: Floats, value: float
) -> bool:
    """Whether the last move was tiny, or the gradient at its end is."""
    pull = 0.0
    for at in range(len(place)):
        pull = max(pull, abs(gradient[at]) * max(abs(direction[at]), 1.0))
    return measure(moved, place, gradient)[2] < TINY or pull / max(abs(value), 1.0) < TINY


@kernel
def next_direction(
    upper: Floats, diagonal: Floats, moved: Floats, before: Floats, after: Floats, slope: float
) -> tuple[Floats, float]:
    """Let the factors learn from a move, along `slope`, and from the gradients at its two ends.

    Return BFGS's next direction, and the curvature that the move found.
    """
    turned = np.empty(len(moved))
    for at in range(len(moved)):
        turned[at] = after[at] - before[at]
    curvature = dot(moved, turned)
    if curvature >= max(TINY * np.sqrt(dot(moved, moved)) * np.sqrt(dot(turned, turned)), TINY):
        _add_outer(upper, diagonal, turned, 1 / curvature)
        _remove_outer(upper, diagonal, before, 1 / slope)
    return _solve(upper, diagonal, after), curvature


@allocating_helper
def _add_outer(upper: Floats, diagonal: Floats, vector: Floats, scale: float) -> None:
    """Add `scale`·`vector`·`vector`ᵀ, for a positive `scale`."""
    rest = vector.copy()
    for j in range(len(rest)):
        part, old = rest[j], diagonal[j]
        diagonal[j] = old + scale * part * part
        _eliminate(upper[j, j + 1 :], rest[j + 1 :], part, part * scale / diagonal[j])
        scale *= old / diagonal[j]


@allocating_helper
def _remove_outer(upper: Floats, diagonal: Floats, vector: Floats, scale: float) -> None:
    """Add `scale`·`vector`·`vector`ᵀ, for a negative `scale`, and keep the diagonal positive."""
    n, parts, remaining = len(vector), vector.copy(), 0.0
    for j in range(n):
        _subtract(parts[j + 1 :], upper[j, j + 1 :], 1.0, parts[j])
        remaining += parts[j] * parts[j] / diagonal[j]
    sigma, rest = scale / (1 + np.sqrt(max(1 + scale * remaining, 0.0))), vector.copy()
    for j in range(n):
        share = parts[j] * parts[j] / diagonal[j]
        theta, remaining = 1 + sigma * share, max(remaining - share, 0.0)
        extra = sigma * sigma * share * remaining
        rho = theta * theta + (max(extra, TINY) if j < n - 1 else extra)
        diagonal[j] *= rho
        _eliminate(upper[j, j + 1 :], rest[j + 1 :], parts[j], scale * parts[j] / diagonal[j])
        scale /= rho
        sigma *= (1 + np.sqrt(rho)) / (np.sqrt(rho) * (theta + np.sqrt(rho)))


@allocating_helper
def _solve(upper: Floats, diagonal: Floats, gradient: Floats) -> Floats:
    """Return the x with L·D·Lᵀ·x = -`gradient`."""
    x = np.empty(len(gradient))
    for j in range(len(x)):
        x[j] = -gradient[j]
    for j in range(len(x)):
        x[j] /= diagonal[j]
        _subtract(x[j + 1 :], upper[j, j + 1 :], diagonal[j], x[j])
    for j in range(len(x) - 1, -1, -1):
        value, column, later = x[j], upper[j, j + 1 :], x[j + 1 :]
        for k in range(len(later)):
            value -= column[k] * later[k]
        x[j] = value
    return x


@helper
def _eliminate(column: Floats, rest: Floats, part: float, gain: float) -> None:
    for k in range(len(rest)):
        rest[k] -= part * column[k]
        column[k] += gain * rest[k]


@helper
def _subtract(rest: Floats, column: Floats, scale: float, part: float) -> None:
    for k in range(len(rest)):
        rest[k] -= column[k] * scale * part
