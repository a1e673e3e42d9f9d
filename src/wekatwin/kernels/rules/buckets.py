"""OneR: part the rows by one column into buckets, each of which predicts its majority.

Everything here is a count of rows, so the order of equal values does not matter.
"""

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import first_largest, is_nominal
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel

#: The class of the missing values' bucket if it has no rows.
NO_CLASS = -1


@kernel
def best_column(
    columns: Floats, n_labels: Ints, y: Codes, n_classes: int, least: int
) -> tuple[int, Floats, Ints, int, int]:
    """Return the first column that gets the most rows right, or -1 if none has a bucket; its cuts;
    its buckets' classes; the class for a missing value; and the number of rows that are right."""
    best = -1, np.empty(0, np.float64), np.empty(0, np.int64), NO_CLASS, 0
    rows, sorter = np.empty(len(y), np.uint32), new_sorter(len(y))
    missing = np.empty(n_classes, np.int64)
    most_right = 0
    for column in range(len(columns)):
        values = columns[column]
        known = rows[: _set_missing_apart(values, y, rows, missing)]
        if is_nominal(n_labels[column]):
            cuts, classes, n_right = _by_label(values, y, known, n_labels[column], n_classes)
        else:
            sort_rows(values, known, sorter)
            cuts, classes, n_right = _by_interval(values, y, known, least, n_classes)
        if_missing = first_largest(missing)
        n_right += missing[if_missing]
        if len(classes) > 0 and n_right > most_right:
            most_right = n_right
            best = column, cuts, classes, if_missing if len(known) < len(y) else NO_CLASS, n_right
    return best


@helper
def _set_missing_apart(values: Floats, y: Codes, known: Codes, missing: Ints) -> int:
    """List the rows that have a value, and return their number. Count the others by class."""
    for label in range(len(missing)):
        missing[label] = 0
    n_known = 0
    for row in range(len(y)):
        if values[row] == values[row]:
            known[n_known] = row
            n_known += 1
        else:
            missing[y[row]] += 1
    return n_known


@allocating_helper
def _by_label(
    values: Floats, y: Codes, rows: Codes, n_labels: int, n_classes: int
) -> tuple[Floats, Ints, int]:
    counts = np.zeros((n_labels, n_classes), np.int64)
    for row in rows:
        counts[np.uint32(values[row]), y[row]] += 1
    classes, n_right = np.empty(n_labels, np.int64), 0
    for bucket in range(n_labels):
        classes[bucket] = first_largest(counts[bucket])
        n_right += counts[bucket, classes[bucket]]
    return np.empty(0, np.float64), classes, n_right


@allocating_helper
def _by_interval(
    values: Floats, y: Codes, rows: Codes, least: int, n_classes: int
) -> tuple[Floats, Ints, int]:
    """Go up through the groups of equal values in the sorted `rows`."""
    cuts, classes = np.empty(len(rows), np.float64), np.empty(len(rows), np.int64)
    bucket, group = np.zeros(n_classes, np.int64), np.zeros(n_classes, np.int64)
    n_buckets = n_right = start = 0
    while start < len(rows):
        # A bucket is filled, and then closed. The group that it turned away is counted again.
        stop = start
        while stop < len(rows):
            end = stop
            while end < len(rows) and values[rows[end]] == values[rows[stop]]:
                group[y[rows[end]]] += 1
                end += 1
            majority = first_largest(bucket)
            joins = stop == start or bucket[majority] < least or majority == first_largest(group)
            for label in range(n_classes):
                bucket[label] += group[label] if joins else 0
                group[label] = 0
            if not joins:
                break
            stop = end

        majority = first_largest(bucket)
        n_right += bucket[majority]
        if n_buckets == 0 or majority != classes[n_buckets - 1]:  # or it extends the last interval
            classes[n_buckets] = majority
            n_buckets += 1
        if stop < len(rows):
            cuts[n_buckets - 1] = (values[rows[stop - 1]] + values[rows[stop]]) / 2
        for label in range(n_classes):
            bucket[label] = 0
        start = stop
    return cuts[: max(n_buckets - 1, 0)], classes[:n_buckets], n_right
