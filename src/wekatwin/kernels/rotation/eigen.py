"""Eigenpairs of a symmetric matrix: Householder reduction, then implicit QL.

The method is that of EISPACK's tred2 and tql2, which WEKA 3.6 has by way of JAMA. In this order of
operations it gives that release's bits.
"""

import math

from wekatwin.arrays import Floats
from wekatwin.kernels.compiler.jit import helper

_EPSILON = 2.0**-52


@helper
def solve(matrix: Floats, values: Floats, vectors: Floats, spare: Floats) -> None:
    """Fill `values`, ascending, and the rows of `vectors`. `matrix` and `spare` are used up."""
    n = len(values)
    off_diagonal, norms, products = spare[0], spare[1], spare[2]
    _reduce(matrix, off_diagonal, norms, products)
    for i in range(n):
        values[i] = matrix[i, i]
        for k in range(n):
            vectors[i, k] = 1.0 if i == k else 0.0
    for i in range(1, n):
        reflector = matrix[i]
        if norms[i] == 0:
            continue
        for j in range(i):
            along = 0.0
            for k in range(i):
                along += reflector[k] * vectors[j, k]
            for k in range(i):
                vectors[j, k] -= along * (reflector[k] / norms[i])

    _diagonalise(values, off_diagonal, vectors)
    for i in range(n - 1):
        smallest = i
        for j in range(i + 1, n):
            if values[j] < values[smallest]:
                smallest = j
        values[i], values[smallest] = values[smallest], values[i]
        for k in range(n):
            vectors[i, k], vectors[smallest, k] = vectors[smallest, k], vectors[i, k]


@helper
def _length(a: float, b: float) -> float:
    """Not math.hypot, which rounds differently."""
    large, small = max(abs(a), abs(b)), min(abs(a), abs(b))
    if large == 0:
        return 0.0
    return large * math.sqrt(1 + (small / large) * (small / large))


@helper
def _reduce(matrix: Floats, off_diagonal: Floats, norms: Floats, q: Floats) -> None:
    """Make `matrix` tridiagonal. Row i keeps its reflector, left of the diagonal."""
    n = len(matrix)
    off_diagonal[n - 1] = 0.0
    for i in range(n - 1, 0, -1):
        u = matrix[i]
        scale = norm = 0.0
        for k in range(i):
            scale += abs(u[k])
        off_diagonal[i - 1] = norms[i] = 0.0
        if scale == 0:
            continue
        for k in range(i):
            u[k] /= scale
            norm += u[k] * u[k]
        g = -math.sqrt(norm) if u[i - 1] > 0 else math.sqrt(norm)
        off_diagonal[i - 1] = scale * g
        norms[i] = norm = norm - u[i - 1] * g
        u[i - 1] -= g

        along = 0.0
        for j in range(i):
            total = 0.0
            for k in range(i):
                total += matrix[j, k] * u[k]
            q[j] = total / norm
            along += q[j] * u[j]
        for j in range(i):
            q[j] -= along / (norm + norm) * u[j]
        for j in range(i):
            for k in range(i):
                matrix[j, k] -= q[j] * u[k] + u[j] * q[k]


@helper
def _diagonalise(d: Floats, b: Floats, vectors: Floats) -> None:
    """Turn the diagonal `d` into the eigenvalues, and the off-diagonal `b` into zeros."""
    n = len(d)
    shifted = size = 0.0
    for low in range(n):
        size = max(size, abs(d[low]) + abs(b[low]))
        high = low
        while high < n - 1 and abs(b[high]) > _EPSILON * size:
            high += 1
        while high > low and abs(b[low]) > _EPSILON * size:
            t = (d[low + 1] - d[low]) / (2 * b[low])
            w = t - _length(t, 1.0) if t < 0 else t + _length(t, 1.0)
            shift = d[low] - b[low] / w
            d[low], d[low + 1] = b[low] / w, b[low] * w
            for i in range(low + 2, n):
                d[i] -= shift
            shifted += shift
            _sweep(d, b, vectors, low, high)
        d[low] += shifted
        b[low] = 0.0


@helper
def _sweep(d: Floats, b: Floats, vectors: Floats, low: int, high: int) -> None:
    """One pass of plane rotations, from `high` up to `low`."""
    next_d, next_b = d[low + 1], b[low + 1]
    p = d[high]
    cos = cos_before = cos_earlier = 1.0
    sin = sin_before = 0.0
    for i in range(high - 1, low - 1, -1):
        cos_earlier, cos_before, sin_before = cos_before, cos, sin
        g, r = cos_before * b[i], _length(p, b[i])
        b[i + 1] = sin_before * r
        sin, cos = b[i] / r, p / r
        d[i + 1] = cos_before * p + sin * (cos * g + sin * d[i])
        p = cos * d[i] - sin * g
        x, y = vectors[i], vectors[i + 1]
        for k in range(len(d)):
            x[k], y[k] = cos * x[k] - sin * y[k], sin * x[k] + cos * y[k]
    p = -sin * sin_before * cos_earlier * next_b * b[low] / next_d
    b[low], d[low] = sin * p, cos * p
