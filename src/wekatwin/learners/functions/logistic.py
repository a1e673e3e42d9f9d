"""Logistic: multinomial logistic regression with a ridge (le Cessie and van Houwelingen, 1992)."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints, expect, sum_in_order
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import DataError
from wekatwin.filters.columns.nominal_to_binary import NominalToBinary
from wekatwin.filters.columns.remove_useless import RemoveUseless
from wekatwin.filters.columns.replace_missing_values import ReplaceMissingValues
from wekatwin.filters.transforms import Transform
from wekatwin.kernels.functions import likelihood
from wekatwin.kernels.functions.products import product
from wekatwin.learners.base import Learner
from wekatwin.learners.functions.logistic_text import logistic_text
from wekatwin.learners.functions.minimize import minimize
from wekatwin.learners.functions.preparation import FOUR_DECIMALS, RIDGE, prepared
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.progress import progress
from wekatwin.release import Release
from wekatwin.schemes.options import Choice, Switch, Whole, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class LogisticModel(Model):
    transform: Transform
    #: For each class but the last, whose score is 0: the intercept, then a coefficient a column.
    terms: Floats
    #: 0 in a model of WEKA's, which does not keep it.
    iterations: int = 0

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        coefficients, intercepts = self.terms[:, 1:].copy(), self.terms[:, 0].copy()
        scores = product(coefficients, self.transform.apply(data).columns, intercepts)
        return likelihood.probabilities(scores)

    def check(self, header: Header) -> None:
        width = len(self.transform.checked_header(header).predictors)
        expect(self.terms, np.float64, max(header.n_classes - 1, 1), width + 1)


@dataclass(frozen=True)
class Logistic(Learner):
    weka_class = "weka.classifiers.functions.Logistic"
    models = (LogisticModel,)

    solver: str = option(Choice(None, "bfgs", {"-C": "cg"}, since="3.8.0"))
    standardize: bool = option(Switch("-S", True, since="3.8.5"))
    alpha: float = option(RIDGE)
    max_iter: int = option(Whole("-M", -1, low=-1, examples=(1, 5, 0)))
    decimal_places: int = option(FOUR_DECIMALS)

    def build(self, data: Examples, context: Context) -> Model:
        if data.header.n_classes == 1:
            return ZeroRModel.of(data)
        filters = [ReplaceMissingValues(), RemoveUseless(), NominalToBinary()]
        transform, data = prepared(data.labelled(), filters, context)
        with np.errstate(all="ignore"):
            means, deviations = _moments(data.columns, data.weights)
            if (overflows := ~np.isfinite(deviations)).any():
                name = data.header.predictors[overflows.argmax()].name
                raise DataError(f"Logistic cannot use column {name!r}: its numbers are too large.")
            is_scaled = (deviations != 0) & self.standardize
            means, deviations = np.where(is_scaled, means, 0), np.where(is_scaled, deviations, 1)
            columns = np.ones((len(means) + 1, len(data.y)))
            columns[1:] = (data.columns - means[:, None]) / deviations[:, None]
            terms, iterations = self._minimum(columns, data, context.release)
            terms[:, 1:] /= deviations
            terms[:, 0] = np.subtract.reduce(terms * [1, *means], axis=1)
        return LogisticModel(transform, terms, iterations)

    def own_text(self, model: LogisticModel, header: Header, release: Release) -> str | None:
        columns = model.transform.header(header)
        return logistic_text(model.terms, columns, self.alpha, self.decimal_places, release)

    def _minimum(self, columns: Floats, data: Examples, release: Release) -> tuple[Floats, int]:
        """Return the terms for these columns, and the number of iterations."""
        rows, by_logs = np.ascontiguousarray(columns.T), release.likelihood_by_logs
        problem = _Problem(columns, rows, data.y, data.weights, self.alpha, by_logs)
        start = likelihood.first_guess(data.y, data.header.n_classes, len(columns))
        function, conjugate = partial(_Likelihood, problem), self.solver == "cg"
        points = minimize(function, start.ravel(), conjugate, self.max_iter, release)
        try:
            with progress("Logistic", "iteration") as reach:
                for iteration, point in enumerate(points):
                    reach(iteration)
                    found = point.place.reshape(start.shape), iteration
        except FloatingPointError:
            raise DataError(
                "Logistic cannot go on: its sums have lost their precision. Scale any column of "
                "very large numbers, or raise the ridge (-R; in Python, alpha)."
            ) from None
        return found


def _moments(columns: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Logistic has a standard deviation of its own."""
    total = sum_in_order(weights)
    if total <= 1 and len(weights) > 1:
        raise DataError(
            "Logistic takes a weight for a number of rows, so the weights must add up to more than "
            f"1, and not to {total:g}. Scale them up."
        )
    sums, squares = likelihood.moments(np.ascontiguousarray(columns.T), weights)
    means = sums / total
    return means, np.sqrt(abs(squares - total * means * means) / (total - 1))


class _Problem(NamedTuple):
    #: The same table both ways round, with a first column of ones.
    columns: Floats
    rows: Floats
    y: Ints
    weights: Floats
    ridge: float
    by_logs: bool


class _Likelihood:
    """A `line_search.Point`. The value and the gradient share the rows' scores."""

    def __init__(self, problem: _Problem, place: Floats) -> None:
        columns, rows, y, weights, ridge, by_logs = problem
        self.place, unknowns = place, place.reshape(-1, len(columns))
        self.value, scores = likelihood.loss(unknowns, columns, y, weights, ridge, by_logs)
        self._for_gradient = unknowns, scores, y, weights, ridge, rows
        if math.isnan(self.value):
            raise FloatingPointError

    @cached_property
    def gradient(self) -> Floats:
        return likelihood.gradient(*self._for_gradient).ravel()
