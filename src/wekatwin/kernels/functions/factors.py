"""BFGS's estimate of the Hessian, kept as the factors L·D·Lᵀ.

`upper` is Lᵀ without its diagonal of ones. Adding t·z·zᵀ to the factors is method C1 of Gill,
Golub, Murray and Saunders (1974) for a positive t, and their C2 for a negative one.
"""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.compiler.jit import helper, kernel

#: The square root of a double's precision: what the search takes for zero.
TINY = 2.0**-26


@kernel
def add_outer(upper: Floats, diagonal: Floats, vector: Floats, scale: float) -> None:
    """Add `scale`·`vector`·`vector`ᵀ, for a positive `scale`."""
    rest = vector.copy()
    for j in range(len(rest)):
        part, old = rest[j], diagonal[j]
        diagonal[j] = old + scale * part * part
        _eliminate(upper[j, j + 1 :], rest[j + 1 :], part, part * scale / diagonal[j])
        scale *= old / diagonal[j]


@kernel
def remove_outer(upper: Floats, diagonal: Floats, vector: Floats, scale: float) -> None:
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


@kernel
def solve(upper: Floats, diagonal: Floats, wanted: Floats) -> Floats:
    """Return the x with L·D·Lᵀ·x = `wanted`."""
    x = wanted.copy()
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
