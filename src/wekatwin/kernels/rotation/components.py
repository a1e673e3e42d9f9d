"""From a member's correlation matrices to its rotation, and the rotation applied to rows.

Matrices lie flattened one after another, a group each; eigenvalues line up with coded columns.
"""

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import helper, kernel
from wekatwin.kernels.rotation import eigen
from wekatwin.kernels.rotation.group_sample import Coding, code_column

#: A null component's eigenvalue is about 1e-14 or less, and a real one's is far above this.
NULL_EIGENVALUE = 1e-10
_BLOCK = 256


@kernel
def solve_groups(bounds: Ints, matrices: Floats) -> tuple[Floats, Floats]:
    """Return each group's eigenvalues, ascending and not negative, and its vectors as rows."""
    values, vectors = np.empty(bounds[-1], np.float64), np.empty(len(matrices), np.float64)
    offset = 0
    for group in range(len(bounds) - 1):
        width = bounds[group + 1] - bounds[group]
        matrix, found = np.empty((width, width), np.float64), np.empty((width, width), np.float64)
        for j in range(width):
            for k in range(width):
                matrix[j, k] = matrices[offset + j * width + k]
        own = values[bounds[group] : bounds[group + 1]]
        eigen.solve(matrix, own, found, np.empty((3, width), np.float64))
        for j in range(width):
            own[j] = max(own[j], 0.0)
            for k in range(width):
                vectors[offset + j * width + k] = found[j, k]
        offset += width * width
    return values, vectors


@kernel
def keep_components(
    bounds: Ints, values: Floats, vectors: Floats, drop_null: bool
) -> tuple[Ints, Floats]:
    """Return how many components each group keeps, and their vectors, largest eigenvalue first.

    WEKA stops when the running total reaches the whole. The two add the same numbers in opposite
    orders, so rounding decides whether null components stay.
    """
    kept, loadings = np.zeros(len(bounds) - 1, np.int64), np.empty(len(vectors), np.float64)
    sorter, order = new_sorter(len(values)), np.empty(len(values), np.uint32)
    offset = filled = 0
    for group in range(len(kept)):
        own = values[bounds[group] : bounds[group + 1]]
        width = len(own)
        whole = running = 0.0
        for component in range(width):
            whole += own[component]
            order[component] = component
        sort_rows(own, order[:width], sorter)
        for rank in range(width - 1, -1, -1):
            component = order[rank]
            if drop_null and own[component] <= NULL_EIGENVALUE:
                break
            for k in range(width):
                loadings[filled + k] = vectors[offset + component * width + k]
            filled += width
            kept[group] += 1
            running += own[component]
            if running / whole >= 1.0:
                break
        offset += width * width
    return kept, loadings[:filled]


@kernel
def rotate(columns: Floats, coding: Coding, kept: Ints, loadings: Floats) -> Floats:
    """Return components × rows."""
    n_rows, n_components, widest = columns.shape[1], 0, 0
    for group in range(len(kept)):
        n_components += kept[group]
        widest = max(widest, coding.bounds[group + 1] - coding.bounds[group])
    rotated = np.empty((n_components, n_rows), np.float64)
    standard = np.empty((widest, _BLOCK), np.float64)

    for start in range(0, n_rows, _BLOCK):  # a block at a time stays in the cache
        n = min(_BLOCK, n_rows - start)
        component = loading = 0
        for group in range(len(kept)):
            first, width = coding.bounds[group], coding.bounds[group + 1] - coding.bounds[group]
            for j in range(width):
                coded, z = first + j, standard[j]
                values = columns[coding.source[coded], start : start + n]
                code_column(values, coding.label[coded], coding.fill[coded], z)
                mean, deviation = coding.mean[coded], coding.deviation[coded]
                divisor = deviation if deviation > 0 else 1.0
                for row in range(n):
                    z[row] = (z[row] - mean) / divisor
            for _ in range(kept[group]):
                scores = rotated[component, start : start + n]
                _project(standard, loadings[loading : loading + width], scores)
                component += 1
                loading += width
    return rotated


@helper
def _project(standard: Floats, factors: Floats, scores: Floats) -> None:
    """Add up each factor times its column, in order. Three a pass spare loads and stores."""
    for row in range(len(scores)):
        scores[row] = 0.0
    whole = len(factors) - len(factors) % 3
    for j in range(0, whole, 3):
        a, b, c = factors[j], factors[j + 1], factors[j + 2]
        x, y, z = standard[j], standard[j + 1], standard[j + 2]
        for row in range(len(scores)):
            scores[row] = scores[row] + a * x[row] + b * y[row] + c * z[row]
    for j in range(whole, len(factors)):
        a, x = factors[j], standard[j]
        for row in range(len(scores)):
            scores[row] += a * x[row]
