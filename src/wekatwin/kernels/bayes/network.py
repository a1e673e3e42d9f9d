"""A Bayesian network's tables: counting them, scoring them, and predicting from them.

A variable is a column or the class, in the order of the file. `codes` is variables × rows, and has
no missing value. A variable's table has a line for each combination of its parents' labels, with
the first parent varying slowest, and a cell in each line for each of its own labels.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.gamma import ln_gamma
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.compiler.jit import helper, kernel

#: The scores of a structure, by WEKA's numbers for them.
BAYES, BDEU, MDL, ENTROPY, AIC = range(5)


class Structure(NamedTuple):
    #: Per variable: its number of labels.
    sizes: Ints
    #: Where each variable's parents start in `parents`, and where the last one's end.
    starts: Ints
    parents: Ints


class Tables(NamedTuple):
    """The tables of all variables, one after another."""

    #: Each cell's weight, plus `alpha`.
    cells: Floats
    #: Per line.
    totals: Floats
    alpha: float


@helper
def height_of(structure: Structure, variable: int) -> int:
    """Return how many lines the variable's table has."""
    height = 1
    for place in range(structure.starts[variable], structure.starts[variable + 1]):
        height *= structure.sizes[structure.parents[place]]
    return height


@helper
def _find_lines(codes: Codes, structure: Structure, variable: int, lines: Ints) -> None:
    """Note each row's line in the variable's table."""
    for row in range(len(lines)):
        lines[row] = 0
    for place in range(structure.starts[variable], structure.starts[variable + 1]):
        parent = structure.parents[place]
        size = structure.sizes[parent]
        for row in range(len(lines)):
            lines[row] = lines[row] * size + codes[parent, row]


@kernel
def count(codes: Codes, weights: Floats, structure: Structure, tables: Tables) -> None:
    """Add the rows' weights to `tables`."""
    lines, cells, totals = np.empty(len(weights), np.int64), tables.cells, tables.totals
    for variable in range(len(codes)):
        size, height = structure.sizes[variable], height_of(structure, variable)
        _find_lines(codes, structure, variable, lines)
        for row in range(len(weights)):
            cells[np.uint64(lines[row] * size + codes[variable, row])] += weights[row]
            totals[np.uint64(lines[row])] += weights[row]
        cells, totals = cells[height * size :], totals[height:]


@kernel
def log_shares(structure: Structure, tables: Tables) -> Floats:
    """Return the logarithm of each cell's probability."""
    logs, cell, line = np.empty(len(tables.cells)), 0, 0
    for variable in range(len(structure.sizes)):
        for _ in range(height_of(structure, variable)):
            total = tables.totals[line]
            for _ in range(structure.sizes[variable]):
                logs[cell] = ln(tables.cells[cell] / total) if total else -np.inf
                cell += 1
            line += 1
    return logs


@kernel
def joint_logs(codes: Codes, structure: Structure, logs: Floats, target: int) -> Floats:
    """Return rows × classes: the sum of `logs` over the variables. The class's codes are all 0."""
    n_rows, n_classes = codes.shape[1], structure.sizes[target]
    sums, lines = np.zeros((n_rows, n_classes)), np.empty(n_rows, np.int64)
    for variable in range(len(codes)):
        size = structure.sizes[variable]
        step = 0  # from one class's cell to the next one's
        for place in range(structure.starts[variable], structure.starts[variable + 1]):
            parent = structure.parents[place]
            step = size if parent == target else step * structure.sizes[parent]
        if variable == target:
            step = 1
        _find_lines(codes, structure, variable, lines)
        for row in range(n_rows):
            cell = lines[row] * size + codes[variable, row]
            for label in range(n_classes):
                sums[row, label] += logs[np.uint64(cell + label * step)]
        logs = logs[height_of(structure, variable) * size :]
    return sums


@helper
def penalty(score: int, height: int, size: int, n_rows: int) -> float:
    """What a table of this shape costs."""
    if score == MDL:
        return 0.5 * height * (size - 1) * ln(float(n_rows))
    return float(height * (size - 1)) if score == AIC else 0.0


@kernel
def printed_score(structure: Structure, tables: Tables, score: int, n_rows: int) -> float:
    """A score as the model's text has it: of the smoothed weights, where a search counts rows."""
    whole, cell, line = 0.0, 0, 0
    for variable in range(len(structure.sizes)):
        size, height = structure.sizes[variable], height_of(structure, variable)
        for _ in range(height):
            cells = tables.cells[cell : cell + size]
            whole += _line_score(cells, tables.totals[line], tables.alpha, height, score)
            cell, line = cell + size, line + 1
        whole -= penalty(score, height, size, n_rows)
    return whole


@helper
def _line_score(cells: Floats, total: float, alpha: float, height: int, score: int) -> float:
    own, size, is_bayesian = 0.0, len(cells), score in (BAYES, BDEU)
    for cell in cells:
        if not cell > 0:  # only without smoothing. WEKA fails to print that
            return np.nan
        own += ln_gamma(cell) if is_bayesian else cell * ln(cell / total)
    if is_bayesian:
        own -= ln_gamma(total)
    if score == BDEU:
        return own - size * ln_gamma(1.0 / (size * height)) + ln_gamma(1.0 / height)
    if score == BAYES and alpha > 0:
        return own - size * ln_gamma(alpha) + ln_gamma(size * alpha)
    return own
