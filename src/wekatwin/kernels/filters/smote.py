"""SMOTE (Chawla and others, 2002): new rows between a row and its nearest neighbours.

The pool is the rows of the class that grows, by column, with each missing label as label 0.
"""

import math

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels import java_random
from wekatwin.kernels.arithmetic.numeric import first_largest
from wekatwin.kernels.compiler.jit import helper, kernel, kernel_with_work


@kernel_with_work(lambda pool, *others: pool.size * len(others[-1]))
def find_neighbours(
    pool: Floats, n_labels: Ints, shares: Floats, first: int, nearest: Ints
) -> None:
    """Fill `nearest` (rows × k) for the pool's rows from `first` on.

    `shares` has each class's share among the rows of a label, column after column.
    """
    squares, distances = np.empty(pool.shape[1]), np.empty(nearest.shape[1])
    by_label = np.empty(len(shares))
    for row in range(first, first + len(nearest)):
        for other in range(len(squares)):
            squares[other] = 0.0
        start = 0
        for column in range(len(pool)):
            values, own = pool[column], pool[column, row]
            if n_labels[column] == 0:
                for other in range(len(squares)):
                    squares[other] += (own - values[other]) * (own - values[other])
                continue
            _label_distances(shares[start : start + n_labels[column]], int(own), by_label)
            for other in range(len(squares)):
                squares[other] += by_label[np.uint32(values[other])]
            start += n_labels[column]
        _keep_nearest(squares, row, distances, nearest[row - first])


@helper
def _label_distances(shares: Floats, own: int, distances: Floats) -> None:
    for label in range(len(shares)):
        distances[label] = 0.0
        for each in range(shares.shape[1]):
            distances[label] += abs(shares[own, each] - shares[label, each])


@helper
def _keep_nearest(squares: Floats, row: int, distances: Floats, nearest: Ints) -> None:
    """As the start of a stable sort of the distances, with NaN last."""
    count, farthest_square = 0, np.nan
    for other in range(len(squares)):
        if other == row or squares[other] >= farthest_square:
            continue
        distance, place = math.sqrt(squares[other]), count
        while place > 0 and distance == distance and not distance >= distances[place - 1]:
            if place < len(nearest):
                distances[place], nearest[place] = distances[place - 1], nearest[place - 1]
            place -= 1
        if place < len(nearest):
            distances[place], nearest[place] = distance, other
            count = min(count + 1, len(nearest))
        if count == len(nearest):
            farthest_square = squares[nearest[-1]]


@kernel
def new_rows(state: Ints, pool: Floats, n_labels: Ints, nearest: Ints, parents: Ints) -> Floats:
    """Return columns × new rows, one for each of `parents`."""
    made = np.empty((len(pool), len(parents)))
    for new in range(len(parents)):
        row = parents[new]
        other = nearest[row, java_random.below(state, nearest.shape[1])]
        for column in range(len(pool)):
            values = pool[column]
            if n_labels[column] == 0:
                gap = java_random.uniform(state)
                made[column, new] = values[row] + gap * (values[other] - values[row])
                continue
            votes = np.zeros(n_labels[column], np.int64)
            votes[int(values[row])] += 1
            for neighbour in nearest[row]:
                votes[int(values[neighbour])] += 1
            made[column, new] = first_largest(votes)
    return made
