"""M5P: split the nodes of one level, fit and prune those of one level, and predict.

Each level has a list of all rows, in which each of its nodes has a range. A node sorts its range by
each column in turn, as WEKA does, because the order of a sum can decide between two cuts, and
between collinear columns.
"""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import exceeds
from wekatwin.kernels.arithmetic.roots import ROUGHNESS, fifth_root, rough_fifth_root
from wekatwin.kernels.arithmetic.sorting import Sorter, new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel
from wekatwin.kernels.functions.least_squares import (
    Search,
    Settings,
    fit_next,
    line_values,
    start_search,
)
from wekatwin.kernels.trees.tree import AT_MOST, ENDLESS, LEAF, Tree

#: WEKA's gain before any cut is found.
_NO_GAIN = -1e20
#: As parts of the class's standard deviation: a node that varies less is not split, and a line
#: that errs less replaces its subtree.
_LEAST_DEVIATION, _NEGLIGIBLE_ERROR = 0.05, 0.00001


class Nodes(NamedTuple):
    """What a Tree's nodes have besides, while it is grown and pruned."""

    #: Its range in its level's list of rows.
    start: Ints
    stop: Ints
    #: Nodes × columns: whether it is tested here or below, in the unpruned tree.
    tested: Flags
    #: Its own line: a coefficient for each column, and then the intercept.
    lines: Floats
    #: The root mean squared error of that line on its rows.
    errors: Floats
    #: Of the line at a leaf, and otherwise of the whole subtree.
    n_parameters: Ints


@kernel
def deviation(y: Floats, rows: Codes) -> float:
    return math.sqrt(_variance(y, rows))


@kernel
def split_level(
    tree: Tree,
    nodes: Nodes,
    level: tuple[int, int],
    rows: Codes,
    columns: Floats,
    y: Floats,
    least_rows: float,
    least_gap: float,
    class_deviation: float,
) -> tuple[int, Codes]:
    """Split the nodes from `level[0]` up to `level[1]`, which reorders their `rows`. Their children
    follow. Return where those end, and their list of rows."""
    first, end = level
    n_nodes, below, sorter = end, np.empty(len(rows), np.uint32), new_sorter(len(rows))
    for node in range(first, end):
        start, stop = nodes.start[node], nodes.stop[node]
        own = rows[start:stop]
        if len(own) < least_rows or deviation(y, own) < class_deviation * _LEAST_DEVIATION:
            continue
        column, cut = _best_cut(columns, y, own, least_gap, sorter)
        if column < 0:
            continue
        tree.test[node], tree.column[node], tree.cut[node] = AT_MOST, column, cut
        tree.first_child[node], tree.n_children[node] = n_nodes, 2
        filled = start
        for goes_left in (True, False):
            nodes.start[n_nodes] = filled
            for row in own:
                if (columns[column, row] <= cut) == goes_left:
                    below[filled] = row
                    filled += 1
            nodes.stop[n_nodes] = filled
            if filled - nodes.start[n_nodes] < 2:  # the cut is not where it was meant to be
                raise DataError(ENDLESS)
            n_nodes += 1
    return n_nodes, below


@kernel
def fit_level(
    tree: Tree,
    nodes: Nodes,
    level: tuple[int, int],
    rows: Codes,
    columns: Floats,
    y: Floats,
    weights: Floats,
    fitted: Floats,
    regression: Settings,
    linear: bool,
    prune: bool,
    class_deviation: float,
) -> None:
    """Give each node of `level` its line, and make it a leaf if that does as well as its subtree.

    The levels below must be done. `fitted` holds each row's answer from the subtrees so far.
    """
    for node in range(level[0], level[1]):
        own, is_fork = rows[nodes.start[node] : nodes.stop[node]], tree.test[node] != LEAF
        left, tested, line = tree.first_child[node], nodes.tested[node], nodes.lines[node]
        if is_fork and linear:
            for column in range(len(columns)):
                tested[column] = nodes.tested[left, column] | nodes.tested[left + 1, column]
            tested[tree.column[node]] = True
        own_y, own_weights = _taken(y, own), _taken(weights, own)
        answers = _fit_line(line, tested, columns, own, own_y, own_weights, regression)
        nodes.errors[node] = _root_mean_square(answers, own_y, own_weights)
        n_parameters = 1
        for column in range(len(columns)):
            n_parameters += line[column] != 0

        if is_fork:
            n_below = nodes.n_parameters[left] + nodes.n_parameters[left + 1] + 1
            as_fork = _root_mean_square(_taken(fitted, own), own_y, own_weights)
            as_fork *= _penalty(len(own), n_below)
            as_leaf = nodes.errors[node] * _penalty(len(own), n_parameters)
            is_as_good = as_leaf <= as_fork or as_leaf < class_deviation * _NEGLIGIBLE_ERROR
            if not (prune and is_as_good):
                nodes.n_parameters[node] = n_below
                continue
        tree.test[node], tree.n_children[node], nodes.n_parameters[node] = LEAF, 0, n_parameters
        for position in range(len(own)):
            fitted[own[position]] = answers[position]


@kernel
def predict(tree: Tree, coefficients: Floats, columns: Floats) -> Floats:
    """Return rows × 1. `coefficients` is nodes × columns, and `tree.proba` has the intercepts."""
    result = np.zeros((columns.shape[1], 1), np.float64)
    for row in range(len(result)):
        node = 0
        while tree.test[node] != LEAF:
            node = tree.first_child[node] + (columns[tree.column[node], row] > tree.cut[node])
        for column in range(len(columns)):
            if coefficients[node, column] != 0:
                result[row, 0] += coefficients[node, column] * columns[column, row]
        result[row, 0] += tree.proba[node, 0]
    return result


@allocating_helper
def _fit_line(
    line: Floats,
    usable: Flags,
    columns: Floats,
    rows: Codes,
    y: Floats,
    weights: Floats,
    regression: Settings,
) -> Floats:
    """Fill `line` from a regression on the `usable` columns, and return its answers for `rows`."""
    used, n_used = np.empty(len(usable), np.int64), 0
    for column in range(len(usable)):
        used[n_used] = column
        n_used += usable[column]
    table = np.empty((n_used, len(rows)), np.float64)
    for place in range(n_used):
        for position in range(len(rows)):
            table[place, position] = columns[used[place], rows[position]]
    arrays = start_search(table, y, weights, regression)
    while fit_next(arrays, table, y, regression):
        pass
    terms = Search(*arrays).terms
    for place in range(n_used):
        line[used[place]] = terms[place]
    line[len(usable)] = terms[n_used]
    return line_values(terms, table)


@allocating_helper
def _taken(values: Floats, rows: Codes) -> Floats:
    taken = np.empty(len(rows), np.float64)
    for position in range(len(rows)):
        taken[position] = values[rows[position]]
    return taken


@helper
def _root_mean_square(answers: Floats, y: Floats, weights: Floats) -> float:
    squares = total = 0.0
    for row in range(len(y)):
        error = answers[row] - y[row]
        squares, total = squares + weights[row] * (error * error), total + weights[row]
    return math.sqrt(squares / total)


@helper
def _penalty(n_rows: int, n_parameters: int) -> float:
    """The factor by which a training error is taken to be too small."""
    if n_rows <= n_parameters:
        return 10.0
    return (n_rows + 2 * n_parameters) / (n_rows - n_parameters)


@helper
def _best_cut(
    columns: Floats, y: Floats, rows: Codes, least_gap: float, sorter: Sorter
) -> tuple[int, float]:
    """Return the column, which is -1 if none has a cut. Even a cut that loses is taken."""
    best_column, best_gain, best_cut = -1, _NO_GAIN, 0.0
    for column in range(len(columns)):
        sort_rows(columns[column], rows, sorter)
        gain, cut = _scan(columns[column], y, rows, least_gap, best_gain)
        if exceeds(gain, best_gain):
            best_column, best_gain, best_cut = column, gain, cut
    return best_column, best_cut


@helper
def _scan(
    values: Floats, y: Floats, rows: Codes, least_gap: float, best_gain: float
) -> tuple[float, float]:
    """Return the first best gain above `best_gain`, and its cut. Each side must keep more than a
    fifth of the sorted `rows`."""
    n, margin, cut = len(rows), max(len(rows) // 5, 1), 0.0
    if values[rows[n - 1 - margin]] - values[rows[margin]] < least_gap:
        return best_gain, cut
    before = fifth_root(_variance(y, rows))
    left, left_squares = _sums(y, rows[:margin])
    right, right_squares = _sums(y, rows[margin:])
    for position in range(margin, n - 1 - margin):
        moved = y[rows[position]]
        left, left_squares = left + moved, left_squares + moved * moved
        right, right_squares = right - moved, right_squares - moved * moved
        below, above = values[rows[position]], values[rows[position + 1]]
        if above - below < least_gap:
            continue
        n_left, n_right = position + 1.0, n - position - 1.0
        on_left = abs((n_left * left_squares - left * left) / (n_left * n_left))
        on_right = abs((n_right * right_squares - right * right) / (n_right * n_right))
        after = n_left * rough_fifth_root(on_left) + n_right * rough_fifth_root(on_right)
        if after * (1 - ROUGHNESS) > (before * (1 + ROUGHNESS) - best_gain) * n:
            continue  # which spares most of the exact roots
        gain = before - n_left / n * fifth_root(on_left) - n_right / n * fifth_root(on_right)
        if gain > best_gain:
            best_gain, cut = gain, (below + above) * 0.5
    return best_gain, cut


@helper
def _sums(y: Floats, rows: Codes) -> tuple[float, float]:
    total = squares = 0.0
    for row in rows:
        total += y[row]
        squares += y[row] * y[row]
    return total, squares


@helper
def _variance(y: Floats, rows: Codes) -> float:
    total, squares = _sums(y, rows)
    return abs((squares - total * total / len(rows)) / len(rows))
