"""WEKA's ways of choosing rows: stratified dealing, AddNoise, and resampling by weight."""

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import add_up, positions
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import kernel
from wekatwin.kernels.java_random import shuffle, uniform


def deal(state: Ints, y: Ints, folds: int) -> Codes:
    """Shuffle the rows, and then `stratify` them."""
    order = np.arange(len(y), dtype=np.uint32)
    shuffle(state, order)
    return stratify(order, y, folds)


@kernel
def stratify(order: Codes, y: Ints, folds: int) -> Codes:
    """Group `order` by class, in place, and deal it out. Each fold is then one block."""
    n = len(order)
    # Not a stable sort: these exchanges disturb the rows that are not grouped yet.
    grouped = 0
    while grouped < n:
        label = y[order[grouped]]
        for position in range(grouped, n):
            if y[order[position]] == label:
                order[grouped], order[position] = order[position], order[grouped]
                grouped += 1

    dealt = np.empty(n, np.uint32)
    filled = 0
    for fold in range(min(folds, n)):
        for position in range(fold, n, folds):
            dealt[filled] = order[position]
            filled += 1
    return dealt


@kernel
def take_rows(columns: Floats, rows: Ints, taken: Floats) -> None:
    """`columns.take(rows, axis=1, out=taken)`, which is several times slower."""
    for column in range(len(columns)):
        for place in range(len(rows)):
            taken[column, place] = columns[column, np.uint64(rows[place])]


@kernel
def take_stored_cells(columns: Floats, rows: Ints, zeros: Floats) -> None:
    """`take_rows` into a table of zeros, most of which it leaves untouched. -0 is no such zero."""
    # Read as the table lies in memory. A Dataset's lies row by row, and that takes a third as long.
    step = max(len(columns), 1) if columns.strides[0] < columns.strides[1] else 1
    for first in range(0, len(columns), step):
        for place in range(len(rows)):
            for column in range(first, first + step):
                value = columns[np.uint64(column), np.uint64(rows[place])]
                if np.float64(value).view(np.int64) != 0:
                    zeros[column, place] = value


@kernel
def corrupt(visiting: Ints, drawing: Ints, codes: Ints, quotas: Ints, use_missing: bool) -> None:
    """Change `quotas[label]` rows of each label, in place. Missing is -1, with the last quota."""
    n, n_labels = len(codes), len(quotas) - 1
    order = positions(n)
    for last in range(n - 1, -1, -1):
        other = int(uniform(visiting) * last)  # not last + 1, as a fair shuffle would have
        order[last], order[other] = order[other], order[last]

    for position in range(n):
        row = order[position]
        label = codes[row]
        if quotas[label] == 0:
            continue
        quotas[label] -= 1
        if n_labels == 2 and label >= 0:
            codes[row] = 1 - label
        while codes[row] == label:
            drawn = int(uniform(drawing) * (n_labels + int(use_missing)))
            codes[row] = drawn if drawn < n_labels else -1


@kernel
def resample(state: Ints, weights: Floats) -> Codes:
    """Draw as many rows as there are, in proportion to their weights, by Walker's alias method."""
    n, total = len(weights), add_up(weights)
    height = np.empty(n, np.float64)
    alias = np.zeros(n, np.uint32)
    queue = np.empty(n, np.uint32)  # short rows from the front, tall rows from the back
    n_short, donor = 0, n
    for row in range(n):
        height[row] = n * (weights[row] / total)
        if height[row] < 1.0:
            queue[n_short] = row
            n_short += 1
        else:
            donor -= 1
            queue[donor] = row

    served = 0
    while n_short > 0 and donor < n and served < n - 1:
        alias[queue[served]] = queue[donor]
        height[queue[donor]] += height[queue[served]] - 1.0
        served += 1
        if height[queue[donor]] < 1.0:
            donor += 1

    drawn = np.empty(n, np.uint32)
    for position in range(n):
        point = n * uniform(state)
        row = int(point)
        drawn[position] = row if point < height[row] + row else alias[row]
    return drawn


@kernel
def ascending(values: Floats) -> Codes:
    """Return the positions of `values` in the order in which WEKA's sort leaves them."""
    rows = positions(len(values))
    sort_rows(values, rows, new_sorter(len(values)))
    return rows
