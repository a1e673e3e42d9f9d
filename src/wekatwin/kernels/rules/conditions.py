"""Conditions, and lists of rules that are made of them.

A condition is one side of a two-way test of `trees.tree`: side 0 of ONE_LABEL is "=", and side 1
of BELOW is ">=". A rule is an array of conditions.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import exceeds
from wekatwin.kernels.compiler.jit import helper, kernel
from wekatwin.kernels.trees.tree import branch_of

CONDITION = np.dtype(
    [
        ("column", np.int64),
        ("test", np.int64),
        ("cut", np.float64),  # or a label's code
        ("side", np.int64),
        ("share", np.float64),  # the part of a row that meets it if the value is missing
    ]
)
Conditions = NDArray[Any]
NO_CONDITIONS = np.empty(0, CONDITION)


class ConditionTable(NamedTuple):
    """The conditions of several rules, one rule after another, as arrays that a file can hold."""

    column: Ints
    test: Ints
    cut: Floats
    side: Ints
    share: Floats
    #: Where each rule starts, and where the last one ends.
    bounds: Ints


def tabulate(rules: Sequence[Conditions]) -> ConditionTable:
    joined = np.concatenate([NO_CONDITIONS, *rules], dtype=CONDITION)
    column, test, cut, side, share = (joined[name].copy() for name in ConditionTable._fields[:-1])
    bounds = np.cumsum([0, *map(len, rules)], dtype=np.int64)
    return ConditionTable(column, test, cut, side, share, bounds)


@helper
def part_met(test: int, cut: float, side: int, share: float, value: float) -> float:
    """Return 1 if `value` meets the condition, 0 if it does not, and `share` if it is missing."""
    if value != value:
        return share
    return 1.0 if branch_of(test, cut, value) == side else 0.0


@helper
def cover(rule: Conditions, columns: Floats, row: int) -> float:
    """Return the part of a row that meets all conditions. WEKA multiplies from the last one."""
    part = 1.0
    for place in range(len(rule) - 1, -1, -1):
        each = rule[place]
        value = columns[each["column"], row]
        part *= part_met(each["test"], each["cut"], each["side"], each["share"], value)
    return part


@kernel
def take_out(rule: Conditions, columns: Floats, rows: Codes, weights: Floats) -> int:
    """Take what `rule` covers off the `weights`. Move the rows that stay to the front, and count
    them."""
    n_left = 0
    for row in rows:
        part = cover(rule, columns, row)
        if exceeds(1.0, part):
            weights[row] *= 1 - part
            rows[n_left] = row
            n_left += 1
    return n_left


@kernel
def predict(table: ConditionTable, proba: Floats, columns: Floats) -> Floats:
    """Return rows × classes. Each rule in turn answers for what it covers of the row's rest."""
    result = np.zeros((columns.shape[1], proba.shape[1]), np.float64)
    for row in range(len(result)):
        rest = 1.0
        for rule in range(len(proba)):
            first, end = table.bounds[rule], table.bounds[rule + 1]
            forwards = backwards = 1.0  # WEKA forms the product twice, and the last bits differ
            for place in range(first, end):
                forwards *= _part_met_at(table, place, columns, row)
                if forwards == 0:
                    break
            if forwards == 0:
                continue
            for place in range(end - 1, first - 1, -1):
                backwards *= _part_met_at(table, place, columns, row)
            if exceeds(backwards, 0.0):
                for label in range(proba.shape[1]):
                    result[row, label] += rest * (forwards * proba[rule, label])
                rest *= 1 - backwards
                if not exceeds(rest, 0.0):
                    break
    return result


@helper
def _part_met_at(table: ConditionTable, at: int, columns: Floats, row: int) -> float:
    value = columns[table.column[at], row]
    return part_met(table.test[at], table.cut[at], table.side[at], table.share[at], value)
