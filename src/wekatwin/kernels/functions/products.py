"""Products of vectors and matrices, each sum added from its first term to its last."""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.compiler.jit import helper, kernel, kernel_with_work


@kernel
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for place in range(len(left)):
        total += left[place] * right[place]
    return total


@helper
def add_multiple(totals: Floats, factor: float, values: Floats) -> None:
    if factor != 0:  # most are 0 in sparse rows, and where labels became columns
        for place in range(len(totals)):
            totals[place] += factor * values[place]


@helper
def add_product(totals: Floats, factors: Floats, table: Floats) -> None:
    """`totals += factors @ table`."""
    for row in range(len(factors)):
        add_multiple(totals, factors[row], table[row])


@kernel_with_work(lambda left, right, _: len(left) * right.size)
def product(left: Floats, right: Floats, starts: Floats) -> Floats:
    """`starts[:, None] + left @ right`, where each sum begins with its start."""
    totals = np.empty((len(left), right.shape[1]))
    for row in range(len(left)):
        for column in range(right.shape[1]):
            totals[row, column] = starts[row]
        add_product(totals[row], left[row], right)
    return totals
