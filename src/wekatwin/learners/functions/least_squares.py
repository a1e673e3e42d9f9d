"""Fit a line to numeric columns, and choose among them, as WEKA's LinearRegression does.

The columns are standardised, and their products are summed once for all the fits.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints, sum_in_order
from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError
from wekatwin.kernels.filters.moments import means_and_variances
from wekatwin.kernels.functions.normal_equations import solve_by_cholesky, solve_by_lu
from wekatwin.kernels.functions.products import dot, product
from wekatwin.progress import progress
from wekatwin.release import Release

#: A column whose standardised coefficient is larger is taken to be collinear with others.
_LARGEST_SIZE = 1.5
_SOLVERS = {"lu": solve_by_lu, "cholesky": solve_by_cholesky}


class Line(NamedTuple):
    #: The columns that were kept, ascending.
    chosen: Ints
    #: For every column; 0 for the others.
    coefficients: Floats
    intercept: float

    def values(self, columns: Floats) -> Floats:
        """Return the prediction for each row of a table."""
        return product(self.coefficients[None], columns, np.zeros(1))[0] + self.intercept


class _Fit(NamedTuple):
    line: Line
    #: The unweighted sum of squared errors.
    error: float
    #: For each chosen column, its coefficient's size if the class too were standardised.
    sizes: Floats


def fit_line(
    columns: Floats,
    y: Floats,
    weights: Floats,
    release: Release,
    selection: str = "m5",
    drop_collinear: bool = True,
    ridge: float = 1e-8,
) -> Line:
    """`columns` is columns × rows, and has no missing value. The options are LinearRegression's."""
    if release.regression_solver not in _SOLVERS:
        raise NoTwinError(
            f"Linear regression is not implemented for WEKA {release.name}: 3.8.0 to 3.8.2 and "
            f"3.9.0 to 3.9.2 have a solver of their own, which keeps other columns. {USE_REAL_WEKA}"
        )
    if len(y) == 1:
        return Line(np.empty(0, np.int64), np.zeros(len(columns)), float(y[0]))
    with np.errstate(all="ignore"), progress("LinearRegression", "column") as reach:
        problem = _Problem(columns, y, weights, ridge, release)
        best = problem.fit(np.flatnonzero(problem.deviations != 0))
        while drop_collinear and (sizes := np.fmax(best.sizes, 0)).max(initial=0) > _LARGEST_SIZE:
            best = problem.without(best, int(sizes.argmax()))
            reach(len(columns) - len(best.line.chosen))

        full_error, full_terms = np.float64(best.error), len(best.line.chosen) + 1
        best_score = np.float64(len(y) + full_terms)  # Akaike's criterion
        while selection != "none" and (n_terms := len(best.line.chosen)):
            before, least = best, int(np.fmin(best.sizes, np.inf).argmin())
            for place in range(n_terms) if selection == "greedy" else [least]:
                fit = problem.without(before, place)
                score = fit.error / full_error * (len(y) - full_terms) + 2 * n_terms
                if score < best_score:
                    best, best_score = fit, score
            if best is before:
                break
            reach(len(columns) - len(best.line.chosen))
    return best.line


class _Problem:
    def __init__(
        self, columns: Floats, y: Floats, weights: Floats, ridge: float, release: Release
    ) -> None:
        self.columns, self.y = columns, y
        self.means, variances = means_and_variances(columns, weights, release.running_variance)
        (self.class_mean,), spread = means_and_variances(y[None], weights, release.running_variance)
        self.deviations, self.class_deviation = np.sqrt(variances.clip(0)), np.sqrt(spread.clip(0))
        if release.running_variance and len(columns) and sum_in_order(weights) <= 1:
            raise DataError(
                "LinearRegression takes a weight for a number of rows, so the weights must add up "
                f"to more than 1, and not to {weights.sum():g}. Scale them up."
            )
        if not np.isfinite([*self.deviations, *self.class_deviation]).all():
            raise DataError("LinearRegression cannot use numbers so large that squares overflow.")
        roots = np.sqrt(weights)
        scaled = (columns - self.means[:, None]) / self.deviations[:, None] * roots
        scaled[self.deviations == 0] = 0
        rows = np.ascontiguousarray(scaled.T)
        self.squares = product(scaled, rows, np.zeros(len(scaled)))
        self.squares[np.diag_indices(len(scaled))] += ridge
        self.targets = product((y * roots)[None], rows, np.zeros(1))[0]
        self.solve = _SOLVERS[release.regression_solver]

    def without(self, fit: _Fit, place: int) -> _Fit:
        return self.fit(np.concatenate([fit.line.chosen[:place], fit.line.chosen[place + 1 :]]))

    def fit(self, chosen: Ints) -> _Fit:
        solution, deviations = self.targets[chosen], self.deviations[chosen]
        is_solved = self.solve(self.squares.take(chosen, 0).take(chosen, 1), solution)
        solution /= deviations
        coefficients = np.zeros(len(self.columns))
        coefficients[chosen] = solution
        intercept = np.subtract.reduce(solution * self.means[chosen], initial=self.class_mean)
        if not (is_solved and np.isfinite(intercept)):
            raise DataError(
                "LinearRegression finds no single line, since some columns repeat others. Raise "
                "the ridge (-R; in Python, alpha)."
            )
        line = Line(chosen, coefficients, float(intercept))
        errors = line.values(self.columns) - self.y
        return _Fit(line, dot(errors, errors), abs(solution * deviations / self.class_deviation))
