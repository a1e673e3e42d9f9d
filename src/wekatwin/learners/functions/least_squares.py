"""Fit a line to numeric columns, and choose among them, as WEKA's LinearRegression does."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints, sum_in_order
from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError
from wekatwin.kernels.functions.least_squares import Search, Settings, fit_next, start_search
from wekatwin.kernels.functions.products import product
from wekatwin.progress import progress
from wekatwin.release import Release

SELECTIONS = ("m5", "none", "greedy")


class Line(NamedTuple):
    #: The columns that were kept, ascending.
    chosen: Ints
    #: For every column; 0 for the others.
    coefficients: Floats
    intercept: float

    def values(self, columns: Floats) -> Floats:
        """Return the prediction for each row of a table."""
        return product(self.coefficients[None], columns, np.zeros(1))[0] + self.intercept


def settings_for(
    release: Release, selection: str = "m5", drop_collinear: bool = True, ridge: float = 1e-8
) -> Settings:
    """The options are LinearRegression's."""
    if release.regression_solver not in ("lu", "cholesky"):
        raise NoTwinError(
            f"Linear regression is not implemented for WEKA {release.name}: 3.8.0 to 3.8.2 and "
            f"3.9.0 to 3.9.2 have a solver of their own, which keeps other columns. {USE_REAL_WEKA}"
        )
    arithmetic = release.running_variance, release.regression_solver == "cholesky"
    return Settings(SELECTIONS.index(selection), drop_collinear, ridge, *arithmetic)


def fit_line(columns: Floats, y: Floats, weights: Floats, settings: Settings) -> Line:
    """`columns` is columns × rows, and has no missing value."""
    if len(y) == 1:
        return Line(np.empty(0, np.int64), np.zeros(len(columns)), float(y[0]))
    if settings.running_variance and len(columns) and sum_in_order(weights) <= 1:
        raise DataError(
            "LinearRegression takes a weight for a number of rows, so the weights must add up "
            f"to more than 1, and not to {weights.sum():g}. Scale them up."
        )
    with progress("LinearRegression", "fit") as reach:
        arrays = start_search(columns, y, weights, settings)
        search, n_fits = Search(*arrays), 1
        while fit_next(arrays, columns, y, settings):
            n_fits += 1
            reach(n_fits)
    return Line(np.flatnonzero(search.chosen), search.terms[:-1].copy(), float(search.terms[-1]))
