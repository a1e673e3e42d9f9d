"""Solve the equations of a ridge regression, in place.

Among columns that are collinear, rounding decides which gets the largest coefficient, and so which
is dropped. Hence each solver adds up in the order of the one that WEKA uses.
"""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.compiler.jit import allocating_helper, as_int64, helper
from wekatwin.kernels.functions.products import add_multiple

#: WEKA's LAPACK factors so many rows at a time, which decides how its sums are grouped.
_BLOCK = 64


@allocating_helper
def solve_by_cholesky(matrix: Floats, x: Floats) -> bool:
    """Turn the right-hand side `x` into the solution. False unless positive definite."""
    n, sums = len(x), np.empty(len(x))
    for j in range(n):  # row j of the matrix becomes row j of U, where Uᵀ·U is the matrix
        first = j - j % _BLOCK
        end = min(first + _BLOCK, n)
        _take_off_sum(matrix, sums, j, n, as_int64(0), first)
        _take_off_sum(matrix, sums, j, end, first, j)
        for i in range(first, j):
            add_multiple(matrix[j, end:], -matrix[i, j], matrix[i, end:])
        if not matrix[j, j] > 0:
            return False
        root = matrix[j, j] = np.sqrt(matrix[j, j])
        for k in range(j + 1, end):
            matrix[j, k] *= 1 / root
        for k in range(end, n):
            matrix[j, k] /= root

    for j in range(n):
        x[j] /= matrix[j, j]
        add_multiple(x[j + 1 :], -x[j], matrix[j, j + 1 :])
    _solve_upper(matrix, x)
    return True


@helper
def solve_by_lu(matrix: Floats, x: Floats) -> bool:
    """As `solve_by_cholesky`, by Crout's method with row exchanges. False if singular."""
    n = len(x)
    for j in range(n):
        pivot = j
        for i in range(n):
            total = 0.0
            for k in range(min(i, j)):
                total += matrix[i, k] * matrix[k, j]
            matrix[i, j] -= total
            if i > j and abs(matrix[i, j]) > abs(matrix[pivot, j]):
                pivot = i
        for k in range(n):
            matrix[j, k], matrix[pivot, k] = matrix[pivot, k], matrix[j, k]
        x[j], x[pivot] = x[pivot], x[j]
        if matrix[j, j] == 0:
            return False
        for i in range(j + 1, n):
            matrix[i, j] /= matrix[j, j]

    for j in range(n):
        for i in range(j + 1, n):
            x[i] -= x[j] * matrix[i, j]
    _solve_upper(matrix, x)
    return True


@helper
def _take_off_sum(matrix: Floats, sums: Floats, j: int, end: int, first: int, stop: int) -> None:
    """From row j, up to column `end`, take the sum of U_ij·U_ik over i from `first` to `stop`."""
    for k in range(j, end):
        sums[k] = 0.0
    for i in range(first, stop):
        add_multiple(sums[j:end], matrix[i, j], matrix[i, j:end])
    add_multiple(matrix[j, j:end], -1.0, sums[j:end])


@helper
def _solve_upper(matrix: Floats, x: Floats) -> None:
    for j in range(len(x) - 1, -1, -1):
        x[j] /= matrix[j, j]
        for i in range(j):
            x[i] -= x[j] * matrix[i, j]
