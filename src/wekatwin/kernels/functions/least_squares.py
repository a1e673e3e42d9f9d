"""LinearRegression's search: fit a line, and drop columns from it one at a time.

The columns are standardised, and their products are summed once for all the fits.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel_with_work
from wekatwin.kernels.filters.moments import means_and_variances
from wekatwin.kernels.functions.normal_equations import solve_by_cholesky, solve_by_lu
from wekatwin.kernels.functions.products import add_product, dot

#: How columns are selected, in the order of WEKA's -S.
M5, NONE, GREEDY = range(3)
#: A column whose standardised coefficient is larger is taken to be collinear with others.
_LARGEST_SIZE = 1.5
#: The places in `Search.figures`. The last three are 0 until the collinear columns are gone.
_ERROR, _FULL_ERROR, _FULL_TERMS, _SCORE = range(4)
#: The places in `Search.round`: the column tried last, and the best one to drop; or -1.
_TRIED, _TO_DROP = range(2)
_OVERFLOW = "LinearRegression cannot use numbers so large that squares overflow."
_NO_LINE = (
    "LinearRegression finds no single line, since some columns repeat others. Raise the ridge "
    "(-R; in Python, alpha)."
)


class Settings(NamedTuple):
    selection: int
    drop_collinear: bool
    ridge: float
    running_variance: bool
    by_cholesky: bool


class Search(NamedTuple):
    #: Of each column, and then of the class.
    means: Floats
    deviations: Floats
    #: The normal equations for all columns.
    squares: Floats
    targets: Floats
    #: The best line so far: its columns; a coefficient for every column, and then the intercept.
    chosen: Flags
    terms: Floats
    figures: Floats
    round: Ints


#: A Search as a kernel returns it.
SearchArrays = tuple[Floats, Floats, Floats, Floats, Flags, Floats, Floats, Ints]


@kernel_with_work(lambda columns, *_: columns.size * len(columns))
def start_search(columns: Floats, y: Floats, weights: Floats, settings: Settings) -> SearchArrays:
    """Fit the line that has every column that varies."""
    n_columns, n_rows = columns.shape
    means, deviations = np.empty(n_columns + 1), np.empty(n_columns + 1)
    _describe(columns, weights, settings, means, deviations)
    _describe(y.reshape(1, n_rows), weights, settings, means[n_columns:], deviations[n_columns:])

    scaled, by_row = np.zeros((n_columns, n_rows)), np.zeros((n_rows, n_columns))
    chosen, targets = np.zeros(n_columns, np.bool_), np.zeros(n_columns)
    for column in range(n_columns):
        chosen[column] = deviations[column] != 0
        for row in range(n_rows if chosen[column] else 0):
            root = np.sqrt(weights[row])
            value = (columns[column, row] - means[column]) / deviations[column] * root
            scaled[column, row] = by_row[row, column] = value
            targets[column] += y[row] * root * value
    squares = np.zeros((n_columns, n_columns))
    for column in range(n_columns):
        add_product(squares[column], scaled[column], by_row)
        squares[column, column] += settings.ridge

    terms, figures = np.empty(n_columns + 1), np.zeros(4)
    search = Search(means, deviations, squares, targets, chosen, terms, figures, np.full(2, -1))
    figures[_ERROR] = _fit(search, columns, y, settings, terms)
    return search[:]


@kernel_with_work(lambda _, columns, *others: columns.size + len(columns) ** 3 // 8)
def fit_next(arrays: SearchArrays, columns: Floats, y: Floats, settings: Settings) -> bool:
    """Make the search's next fit, and return whether it goes on.

    First the collinear columns go. Then each round tries to do without a column, or without each
    in turn, and drops the best if Akaike's criterion falls.
    """
    search = Search(*arrays)
    chosen, terms, figures = search.chosen, search.terms, search.figures
    n_chosen, largest, least = _extremes(search)
    if figures[_FULL_TERMS] == 0:
        if settings.drop_collinear and largest >= 0:
            chosen[largest] = False
            figures[_ERROR] = _fit(search, columns, y, settings, terms)
            return True
        figures[_FULL_ERROR], figures[_FULL_TERMS] = figures[_ERROR], n_chosen + 1
        figures[_SCORE] = len(y) + n_chosen + 1
    if settings.selection == NONE or n_chosen == 0:
        return False

    is_greedy, state = settings.selection == GREEDY, search.round
    column = state[_TRIED] = _next_chosen(chosen, state[_TRIED]) if is_greedy else least
    chosen[column], tried = False, np.empty(len(terms))
    error = _fit(search, columns, y, settings, tried)
    chosen[column] = True
    score = error / figures[_FULL_ERROR] * (len(y) - figures[_FULL_TERMS]) + 2 * n_chosen
    if score < figures[_SCORE]:
        state[_TO_DROP], figures[_SCORE] = column, score
        for place in range(len(terms)):
            terms[place] = tried[place]
    if is_greedy and _next_chosen(chosen, column) >= 0:
        return True
    if state[_TO_DROP] < 0:
        return False
    chosen[state[_TO_DROP]] = False
    state[_TRIED] = state[_TO_DROP] = -1
    return True


@helper
def _next_chosen(chosen: Flags, after: int) -> int:
    for column in range(after + 1, len(chosen)):
        if chosen[column]:
            return column
    return -1


@allocating_helper
def line_values(terms: Floats, columns: Floats) -> Floats:
    values = np.zeros(columns.shape[1])
    add_product(values, terms[: len(columns)], columns)
    for row in range(len(values)):
        values[row] += terms[len(columns)]
    return values


@allocating_helper
def _describe(
    columns: Floats, weights: Floats, settings: Settings, means: Floats, deviations: Floats
) -> None:
    found, variances = means_and_variances(columns, weights, settings.running_variance)
    for column in range(len(columns)):
        means[column] = found[column]
        deviations[column] = 0.0 if variances[column] < 0 else np.sqrt(variances[column])
        if not np.isfinite(deviations[column]):
            raise DataError(_OVERFLOW)


@helper
def _extremes(search: Search) -> tuple[int, int, int]:
    """Count the chosen columns. Return too the first with the largest standardised coefficient, if
    that is too large, and the first with the least; or -1."""
    n_chosen, largest, least, most, fewest = 0, -1, -1, _LARGEST_SIZE, np.inf
    class_deviation = search.deviations[len(search.chosen)]
    for column in range(len(search.chosen)):
        if search.chosen[column]:
            n_chosen += 1
            size = abs(search.terms[column] * search.deviations[column] / class_deviation)
            if size > most:
                largest, most = column, size
            if size < fewest or least < 0:
                least, fewest = column, size if size == size else np.inf
    return n_chosen, largest, least


@allocating_helper
def _fit(search: Search, columns: Floats, y: Floats, settings: Settings, terms: Floats) -> float:
    """Fill `terms` with the line of the chosen columns, and return its unweighted squared error."""
    kept, n_kept = np.empty(len(columns), np.int64), 0
    for column in range(len(columns)):
        kept[n_kept], terms[column] = column, 0.0
        n_kept += search.chosen[column]
    matrix, solution = np.empty((n_kept, n_kept)), np.empty(n_kept)
    for place in range(n_kept):
        solution[place] = search.targets[kept[place]]
        for other in range(n_kept):
            matrix[place, other] = search.squares[kept[place], kept[other]]
    if settings.by_cholesky:
        is_solved = solve_by_cholesky(matrix, solution)
    else:
        is_solved = solve_by_lu(matrix, solution)

    intercept = search.means[len(columns)]
    for place in range(n_kept):
        terms[kept[place]] = coefficient = solution[place] / search.deviations[kept[place]]
        intercept -= coefficient * search.means[kept[place]]
    if not (is_solved and np.isfinite(intercept)):
        raise DataError(_NO_LINE)
    terms[len(columns)] = intercept
    errors = line_values(terms, columns)
    for row in range(len(y)):
        errors[row] -= y[row]
    return dot(errors, errors)
