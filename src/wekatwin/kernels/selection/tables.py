"""Entropy measures of two nominal columns, from the table that counts each pair of labels.

A table has a last line and a last column for missing values.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import add_up, exceeds, is_zero, xlogx
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel
from wekatwin.kernels.filters.cuts import entropy, entropy_within


class Counting(NamedTuple):
    weights: Floats
    sparse: Flags
    #: Share the counts of missing values out among the labels, and do not count them as one more.
    shares_out: bool
    #: For `xlogx`.
    logs: Floats


@kernel
def information_gains(
    columns: Floats, n_labels: Ints, classes: Floats, n_classes: int, counting: Counting
) -> Floats:
    gains, totals = np.empty(len(columns)), np.zeros(n_classes + 1)
    for row in range(len(classes)):
        totals[_code(classes[row], n_classes)] += counting.weights[row]
    for column in range(len(columns)):
        # The first label starts with all the weight, which matters to fractions' last bits.
        table = np.zeros((n_labels[column] + 1, n_classes + 1))
        for place in range(n_classes + 1):
            table[0, place] = totals[place]
        for row in range(len(classes)):
            value, label = columns[column, row], _code(classes[row], n_classes)
            if value != 0 or not counting.sparse[row]:
                table[_code(value, n_labels[column]), label] += counting.weights[row]
                table[0, label] -= counting.weights[row]
        if counting.shares_out:
            _share_by_complete_rows(table)
        _, by_class = _margins(table, table.shape[0], table.shape[1])
        gains[column] = entropy(by_class, counting.logs) - entropy_within(table, counting.logs)
    return gains


@kernel
def gain_ratios(
    columns: Floats, n_labels: Ints, classes: Floats, n_classes: int, counting: Counting
) -> Floats:
    ratios = np.empty(len(columns))
    for column in range(len(columns)):
        table = _table(columns[column], n_labels[column], classes, n_classes, counting)
        _, of_lines, gain = _entropies(table, counting.logs)
        ratios[column] = 0.0 if is_zero(of_lines) else gain / of_lines
    return ratios


@kernel
def uncertainties(
    columns: Floats,
    n_labels: Ints,
    chosen: Ints,
    partner: Floats,
    n_partner_labels: int,
    partner_place: int,
    counting: Counting,
) -> Floats:
    """Return the symmetrical uncertainty of `partner` with each of the `chosen` columns.

    The one with the later place gives the table's lines. The class has the place -1.
    """
    found = np.empty(len(chosen))
    for number in range(len(chosen)):
        values, size = columns[chosen[number]], n_labels[chosen[number]]
        if chosen[number] > partner_place:
            table = _table(values, size, partner, n_partner_labels, counting)
        else:
            table = _table(partner, n_partner_labels, values, size, counting)
        of_columns, of_lines, gain = _entropies(table, counting.logs)
        is_constant = is_zero(of_columns) or is_zero(of_lines)
        found[number] = 0.0 if is_constant else 2.0 * (gain / (of_columns + of_lines))
    return found


@helper
def _code(value: float, n_labels: int) -> np.uint64:
    return np.uint64(int(value) if value == value else n_labels)


@allocating_helper
def _table(down: Floats, height: int, across: Floats, width: int, counting: Counting) -> Floats:
    table = np.zeros((height + 1, width + 1))
    for row in range(len(down)):
        table[_code(down[row], height), _code(across[row], width)] += counting.weights[row]
    if counting.shares_out:
        _share_by_margins(table)
    return table


@allocating_helper
def _margins(table: Floats, height: int, width: int) -> tuple[Floats, Floats]:
    """Return the sums of the lines and of the columns, within the top left corner."""
    lines, columns = np.zeros(height), np.zeros(width)
    for line in range(height):
        for column in range(width):
            lines[line] += table[line, column]
            columns[column] += table[line, column]
    return lines, columns


@allocating_helper
def _share_by_margins(table: Floats) -> None:
    lines, columns = _margins(table, table.shape[0], table.shape[1])
    total = add_up(table.ravel())
    if lines[-1] >= total or columns[-1] >= total:
        return
    complete = total - (lines[-1] + columns[-1] - table[-1, -1])
    for line in range(len(lines) - 1):
        for column in range(len(columns) - 1):
            counted = table[line, column]
            table[line, column] += lines[line] / (total - lines[-1]) * table[-1, column]
            table[line, column] += columns[column] / (total - columns[-1]) * table[line, -1]
            if complete > 0:
                table[line, column] += counted / complete * table[-1, -1]
    _clear_missing(table, 0.0 if complete > 0 else table[-1, -1])


@allocating_helper
def _share_by_complete_rows(table: Floats) -> None:
    lines, columns = _margins(table, table.shape[0] - 1, table.shape[1] - 1)
    complete = add_up(lines)
    if not exceeds(complete, 0.0):
        return
    for line in range(len(lines)):
        for column in range(len(columns)):
            share = lines[line] / complete * table[-1, column]
            share += columns[column] / complete * table[line, -1]
            table[line, column] += share + table[line, column] / complete * table[-1, -1]
    _clear_missing(table, 0.0)


@helper
def _clear_missing(table: Floats, corner: float) -> None:
    for line in range(table.shape[0]):
        table[line, -1] = 0.0
    for column in range(table.shape[1]):
        table[-1, column] = 0.0
    table[-1, -1] = corner


@allocating_helper
def _entropies(table: Floats, logs: Floats) -> tuple[float, float, float]:
    """Return the entropy of the columns, that of the lines and what they share, each times -N."""
    lines, columns = _margins(table, table.shape[0], table.shape[1])
    whole, by_lines = xlogx(add_up(columns), logs), _sum_of_xlogx(lines, logs)
    of_columns = _sum_of_xlogx(columns, logs) - whole
    within_lines = _sum_of_xlogx(table.ravel(), logs) - by_lines
    return of_columns, by_lines - whole, of_columns - within_lines


@helper
def _sum_of_xlogx(counts: Floats, logs: Floats) -> float:
    total = 0.0
    for count in counts:
        total += xlogx(count, logs)
    return total
