"""For each group of a Rotation Forest member: a sample of rows, and its correlation matrix.

A group's attributes are first *coded*: missing values filled, and a nominal attribute with three
or more labels made into one 0/1 column a label. Coded columns that the sample leaves constant are
dropped. Every sum runs in sample order.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import first_largest, is_nominal
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel
from wekatwin.kernels.java_random import below, boolean, shuffle, uniform

_RANDOM_ROWS = 10
_OWN_VALUE = -1


class Coding(NamedTuple):
    """One entry a coded column, group after group."""

    #: The attribute that it comes from.
    source: Ints
    #: The label that it stands for, or _OWN_VALUE if it is the attribute's value itself.
    label: Ints
    #: What stands in for a missing value of the attribute.
    fill: Floats
    mean: Floats
    deviation: Floats
    #: Where each group starts, with the end last.
    bounds: Ints


class Buckets(NamedTuple):
    """The training rows by class, with one more bucket if some have no class."""

    rows: Codes
    bounds: Ints
    #: 0 for a numeric class.
    n_classes: int


def correlate_groups(*arguments: Any) -> tuple[Coding, Ints, Floats]:
    """Return the coding, `Rotation.places`, and the groups' correlation matrices, flattened."""
    arrays, places, matrices = _correlate_groups(*arguments)
    return Coding(*arrays), places, matrices


@kernel
def _correlate_groups(
    state: Ints,
    columns: Floats,
    n_labels: Ints,
    buckets: Buckets,
    groups: Ints,
    group_bounds: Ints,
    percent_removed: int,
    standardise: bool,
) -> tuple[tuple[Ints, Ints, Floats, Floats, Floats, Ints], Ints, Floats]:
    n_groups = len(group_bounds) - 1
    widths = np.zeros(n_groups, np.int64)
    room = area = 0
    for number in range(n_groups):
        for column in groups[group_bounds[number] : group_bounds[number + 1]]:
            widths[number] += n_labels[column] if n_labels[column] > 2 else 1
        room += widths[number]
        area += widths[number] * widths[number]
    source, label = np.empty(room, np.int64), np.empty(room, np.int64)
    fill, mean = np.empty(room, np.float64), np.empty(room, np.float64)
    deviation, bounds = np.empty(room, np.float64), np.zeros(n_groups + 1, np.int64)
    coding, places = Coding(source, label, fill, mean, deviation, bounds), np.empty(room, np.int64)
    matrices, rows = np.empty(area, np.float64), np.empty(len(buckets.rows), np.uint32)

    area = 0
    for number in range(n_groups):
        group = groups[group_bounds[number] : group_bounds[number + 1]]
        drawn = _draw_rows(state, buckets, percent_removed, rows)
        latest = np.empty((len(group), len(drawn)), np.float64)
        for place in range(len(group)):
            for position in range(len(drawn)):
                latest[place, position] = columns[group[place], drawn[position]]
        sample = latest
        while True:
            coded = np.empty((widths[number], sample.shape[1]), np.float64)
            width = _code(sample, group, n_labels, coding, places, bounds[number], coded)
            if width > 0:
                break
            # WEKA tries again with random rows, and its filter still holds the failed attempt.
            latest = _joined(latest, _random_rows(state, group, n_labels, buckets.n_classes))
            sample = _joined(sample, latest)
        first, end = bounds[number], bounds[number] + width
        bounds[number + 1] = end
        _correlate(
            coded[:width], mean[first:end], deviation[first:end], matrices[area:], standardise
        )
        area += width * width
    n = bounds[n_groups]
    arrays = source[:n], label[:n], fill[:n], mean[:n], deviation[:n], bounds
    return arrays, places[:n], matrices[:area]


@allocating_helper
def _draw_rows(state: Ints, buckets: Buckets, percent_removed: int, rows: Codes) -> Codes:
    """Choose some classes, and a random part of their rows."""
    n_buckets = len(buckets.bounds) - 1
    chosen, n_chosen = np.empty(n_buckets, np.int64), 0
    for bucket in range(n_buckets):
        chosen[n_chosen] = bucket
        n_chosen += boolean(state)
    if n_chosen == 0:
        chosen[0], n_chosen = below(state, n_buckets), 1
    n = 0
    for bucket in chosen[:n_chosen]:
        for row in buckets.rows[buckets.bounds[bucket] : buckets.bounds[bucket + 1]]:
            rows[n] = row
            n += 1
    for _ in range(2):
        shuffle(state, rows[:n])
    removed = int(n * percent_removed / 100 + 0.5)
    return rows[removed if n - removed >= 2 else 0 : n]


@allocating_helper
def _random_rows(state: Ints, group: Ints, n_labels: Ints, n_classes: int) -> Floats:
    """WEKA's random rows share their storage, so all hold the values drawn for the last."""
    rows = np.empty((len(group), _RANDOM_ROWS), np.float64)
    for _ in range(_RANDOM_ROWS):
        for place in range(len(group)):
            size = n_labels[group[place]]
            value = float(below(state, size)) if is_nominal(size) else uniform(state)
            for row in range(_RANDOM_ROWS):
                rows[place, row] = value
        if n_classes:  # the row's class is drawn too
            below(state, n_classes)
        else:
            uniform(state)
    return rows


@allocating_helper
def _joined(first: Floats, second: Floats) -> Floats:
    n = first.shape[1]
    both = np.empty((len(first), n + second.shape[1]), np.float64)
    for place in range(len(both)):
        for row in range(both.shape[1]):
            both[place, row] = first[place, row] if row < n else second[place, row - n]
    return both


@helper
def code_column(values: Floats, label: int, fill: float, coded: Floats) -> None:
    for row in range(len(values)):
        value = values[row] if values[row] == values[row] else fill
        coded[row] = value if label < 0 else 1.0 if value == label else 0.0


@allocating_helper
def _code(
    sample: Floats,
    group: Ints,
    n_labels: Ints,
    coding: Coding,
    places: Ints,
    first: int,
    coded: Floats,
) -> int:
    """Fill `coded`, and from `first` on `coding` and `places`, with the columns that vary."""
    width = 0
    for place in range(len(group)):
        size = n_labels[group[place]]
        fill = _typical(sample[place], np.zeros(max(size, 0), np.int64))
        for label in range(size) if size > 2 else range(_OWN_VALUE, 0):
            column = coded[width]
            code_column(sample[place], label, fill, column)
            for value in column:
                if value != column[0]:
                    coding.source[first + width], coding.label[first + width] = group[place], label
                    coding.fill[first + width], places[first + width] = fill, place
                    width += 1
                    break
    return width


@helper
def _typical(values: Floats, tally: Ints) -> float:
    """The mode if there is a `tally` for the labels, else the mean; 0 if nothing is known."""
    total, count = 0.0, 0
    for value in values:
        if value == value:
            total += value
            count += 1
            if len(tally):
                tally[np.uint32(value)] += 1
    if len(tally) == 0:
        return total / count if count else 0.0
    return float(first_largest(tally))


@helper
def _welford(coded: Floats, squares: Floats) -> None:
    """Fill in each column's sum of squared deviations, by Welford's method.

    Each step waits for the division before it, so three columns take turns.
    """
    for first in range(0, len(coded), 3):
        j, k = min(first + 1, len(coded) - 1), min(first + 2, len(coded) - 1)
        a, b, c = (coded[first, 0], 0.0), (coded[j, 0], 0.0), (coded[k, 0], 0.0)
        for row in range(1, coded.shape[1]):
            a = _welford_step(a, coded[first, row], row + 1)
            b = _welford_step(b, coded[j, row], row + 1)
            c = _welford_step(c, coded[k, row], row + 1)
        (_, squares[first]), (_, squares[j]), (_, squares[k]) = a, b, c


@helper
def _welford_step(state: tuple[float, float], value: float, count: int) -> tuple[float, float]:
    mean, squares = state
    step = value - mean
    mean += step / count
    return mean, squares + step * (value - mean)


@helper
def _correlate(
    coded: Floats, means: Floats, deviations: Floats, matrix: Floats, standardise: bool
) -> None:
    """Fill the last three arrays. `coded` is left centred, and scaled too if `standardise`."""
    width, n = coded.shape
    if standardise:
        _welford(coded, deviations)
    for j in range(width):
        column = coded[j]
        total = squares = 0.0
        for value in column:
            total += value
            squares += value * value
        squares = deviations[j] if standardise else squares - total * total / n
        mean = means[j] = total / n
        deviation = deviations[j] = math.sqrt(max(squares / (n - 1), 0.0))
        divisor = deviation if standardise and deviation > 0 else 1.0
        for row in range(n):
            column[row] = (column[row] - mean) / divisor

    divisor = n - 1.0 if standardise else 1.0
    for j in range(width):
        for first in range(0, j + 1, 3):  # three sums at once, so that none waits for itself
            second, third = min(first + 1, j), min(first + 2, j)
            own, a, b, c = coded[j], coded[first], coded[second], coded[third]
            x = y = z = 0.0
            for row in range(n):
                x, y, z = x + own[row] * a[row], y + own[row] * b[row], z + own[row] * c[row]
            for k, total in ((first, x), (second, y), (third, z)):
                matrix[j * width + k] = matrix[k * width + j] = total / divisor
    if not standardise:  # Pearson's r
        for j in range(width):
            for k in range(j):
                spread = matrix[j * width + j] * matrix[k * width + k]
                r = matrix[j * width + k] / math.sqrt(spread) if spread != 0 else 1.0
                matrix[j * width + k] = matrix[k * width + j] = r
        for j in range(width):
            matrix[j * width + j] = 1.0
