"""ReliefF (Kononenko 1994): a row's nearest neighbours in each class, and how they differ."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.arithmetic.numeric import first_largest, positions
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import as_int64, helper, kernel, kernel_with_work

#: So many rows meet each column together, while it is in the processor's cache.
_BLOCK = 4


class Space(NamedTuple):
    #: With the numbers scaled by their range.
    columns: Floats
    n_labels: Ints
    #: Per column: the value that nearly all rows have, or NaN if there is none.
    usual: Floats
    #: The rows that have another, column after column; and where each column's start.
    unusual: Ints
    starts: Ints


@kernel_with_work(lambda space, visited, *_: space.columns.size * len(visited))
def neighbours(
    space: Space, visited: Ints, classes: Ints, n_classes: int, k: int, by_rank: bool
) -> Ints:
    """Return `visited` × classes × k rows, with -1 for a free place. Class -1 is never taken."""
    found = np.full((len(visited), n_classes, k), -1, np.int64)
    kept, sorter = np.empty((n_classes, k)), new_sorter(k)
    for first in range(0, len(visited), _BLOCK):
        block = visited[first : first + _BLOCK]
        distances = np.zeros((len(block), len(classes)))
        _add_distances(space, block, distances)
        for number in range(len(block)):
            places, n_taken = found[first + number], np.zeros(n_classes, np.int64)
            farthest = np.zeros(n_classes, np.int64)
            _take_nearest(
                distances[number], block[number], classes, places, kept, n_taken, farthest
            )
            for label in range(n_classes if by_rank else 0):
                order, rows = positions(n_taken[label]), places[label].copy()
                sort_rows(kept[label], order, sorter)
                for rank in range(len(order)):
                    places[label, rank] = rows[order[rank]]
    return found


@helper
def _add_distances(space: Space, block: Ints, distances: Floats) -> None:
    for column in range(len(space.columns)):
        values, n_labels = space.columns[column], space.n_labels[column]
        for number in range(len(block)):
            own, sums = values[block[number]], distances[number]
            if own == space.usual[column]:
                for at in range(space.starts[column], space.starts[column + 1]):
                    row = space.unusual[at]
                    sums[row] += _difference(own, values[row], n_labels)
            elif n_labels == 0 and own == own:  # the commonest case, which needs few instructions
                from_missing = _from_missing(own)
                for row in range(len(values)):
                    gap = abs(own - values[row])
                    sums[row] += gap if gap == gap else from_missing
            else:
                for row in range(len(values)):
                    sums[row] += _difference(own, values[row], n_labels)


@helper
def _take_nearest(
    distances: Floats,
    own: int,
    classes: Ints,
    places: Ints,
    kept: Floats,
    n_taken: Ints,
    farthest: Ints,
) -> None:
    """A row takes its class's next free place, or else that of the first farthest if nearer."""
    k = places.shape[1]
    for row in range(len(classes)):
        label = classes[row]
        if label < 0 or row == own:
            continue
        if n_taken[label] < k:
            place = n_taken[label]
            n_taken[label] += 1
        elif distances[row] < kept[label, farthest[label]]:
            place = farthest[label]
        else:
            continue
        places[label, place], kept[label, place] = row, distances[row]
        if n_taken[label] == k:
            farthest[label] = first_largest(kept[label])


@helper
def _difference(a: float, b: float, n_labels: int) -> float:
    if n_labels:
        return 1.0 - 1.0 / n_labels if a != a or b != b else 1.0 if a != b else 0.0
    if a != a:
        return _from_missing(b) if b == b else 1.0
    return abs(a - b) if b == b else _from_missing(a)


@helper
def _from_missing(known: float) -> float:
    return 1.0 - known if known < 0.5 else known


@kernel
def differences(values: Floats, rows: Ints, others: Ints) -> Floats:
    """Return by how much each of `rows` differs from its partner in a numeric column."""
    found = np.empty(len(rows))
    for pair in range(len(rows)):
        found[pair] = _difference(values[rows[pair]], values[others[pair]], as_int64(0))
    return found


class Weighing(NamedTuple):
    """Per pair of rows. A difference d adds d · before / divisor · after, in that order."""

    before: Floats
    divisor: Floats
    after: Floats


@kernel_with_work(lambda columns, n_labels, rows, *_: len(columns) * len(rows))
def with_differences(
    columns: Floats, n_labels: Ints, rows: Ints, others: Ints, weighing: Weighing, sums: Floats
) -> Floats:
    """Return each column's running sum, carried on by the pairs of `rows` and `others`."""
    found, (before, divisor, after) = np.empty(len(sums)), weighing
    for column in range(len(columns)):
        values, total = columns[column], sums[column]
        for pair in range(len(rows)):
            own, other = values[np.uint64(rows[pair])], values[np.uint64(others[pair])]
            gap = _difference(own, other, n_labels[column])
            total += gap * before[pair] / divisor[pair] * after[pair]
        found[column] = total
    return found
