"""PrincipalComponents: the directions in which the columns vary most take their place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wekatwin import lapack
from wekatwin.arrays import Floats, Ints, expect, sum_in_order
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import number_text
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.filters.base import Filter, fit_in_turn
from wekatwin.filters.columns.nominal_to_binary import NominalToBinary
from wekatwin.filters.columns.remove_useless import RemoveUseless
from wekatwin.filters.columns.replace_missing_values import ReplaceMissingValues
from wekatwin.filters.columns.standardize import Standardize
from wekatwin.filters.transforms import Chain, Transform
from wekatwin.kernels.compiler import interrupts
from wekatwin.kernels.functions.products import product
from wekatwin.kernels.rotation.components import solve_groups
from wekatwin.kernels.sampling import ascending
from wekatwin.release import Release
from wekatwin.schemes.options import Number, Switch, Whole, option
from wekatwin.schemes.scheme import Context

#: The matrix and its eigenvectors then take 1.6 GB.
MOST_COLUMNS = 10_000


@dataclass(frozen=True, eq=False)
class Project(Transform):
    """Each new column is a weighted sum of the old ones. The class goes last."""

    #: New predictors × old ones.
    loadings: Floats
    names: tuple[str, ...]

    @cached_property
    def _components(self) -> list[Attribute]:
        return [Attribute(name) for name in self.names]

    def header(self, header: Header) -> Header:
        return header.with_predictors(self._components)._replace(target=len(self.names))

    def apply(self, data: Examples) -> Examples:
        scores = np.zeros((len(self.names), len(data.y)))
        for factors, values in zip(self.loadings.T, data.columns, strict=True):
            scores += factors[:, None] * values  # column by column: a matrix product adds otherwise
        return self._with_columns(data, scores)

    def check(self, header: Header) -> None:
        expect(self.loadings, np.float64, len(self.names), len(header.predictors))

    def traced_back(self, amounts: Floats, header: Header) -> Floats:
        return amounts @ self.loadings**2


@dataclass(frozen=True)
class PrincipalComponents(Filter):
    weka_class = "weka.filters.unsupervised.attribute.PrincipalComponents"

    covered_variance: float = option(Number("-R", 0.95, examples=(0.6, 1.0)))
    most_names: int = option(Whole("-A", 5, examples=(12, -1)))
    most_components: int = option(Whole("-M", -1, examples=(2,)))
    #: Take the covariances, and not the correlations.
    centre_only: bool = option(Switch("-C"))

    def takes_weights(self, release: Release) -> bool:
        return False

    def fit(self, data: Examples, context: Context) -> tuple[Chain, Examples]:
        self.refuse_kinds(data.header.predictors, "string", "relational")
        preparing = [ReplaceMissingValues(), NominalToBinary(), RemoveUseless()]
        prepared, data = fit_in_turn(preparing, data, context)
        width = len(data.columns)
        if not 1 <= width <= MOST_COLUMNS:
            raise DataError(
                f"PrincipalComponents takes from 1 to {MOST_COLUMNS:,} columns that vary, with a "
                f"column for each label. The data has {width:,} (n_samples={len(data.y):,})."
            )
        scale = Standardize().learn(data, context)
        if self.centre_only:
            scale = replace(scale, unit=np.ones(width))
        if context.release.lapack_components or self.centre_only:
            matrix = _cross_products(scale.scaled(data.columns)) / (len(data.y) - 1)
        else:
            matrix = _pearson(data.columns)
        values, vectors = eigenpairs(np.array([0, width]), matrix.ravel(), context.release)
        projection = self.projection(
            values, vectors.reshape(width, width), data.header, context.release
        )
        data = projection.apply(scale.apply(data))
        header = data.header._replace(relation=f"{data.header.relation}_principal components")
        return Chain((*prepared.steps, scale, projection)), data._replace(header=header)

    def projection(
        self, values: Floats, vectors: Floats, header: Header, release: Release
    ) -> Project:
        """Keep the eigenvectors, which are rows, from the largest eigenvalue down."""
        order = ascending(values)[::-1]
        with np.errstate(invalid="ignore"):
            is_enough = values[order].cumsum() / sum_in_order(values) >= self.covered_variance
        count = is_enough.argmax() + 1 if is_enough.any() else len(values)
        if self.most_components > 0:
            count = min(count, self.most_components)
        loadings = vectors[order[:count]]
        names = [attribute.name for attribute in header.predictors]
        return Project(
            loadings, tuple(self.component_name(row, names, release) for row in loadings)
        )

    def component_name(self, factors: Floats, names: Sequence[str], release: Release) -> str:
        """Return a name such as "-0.452mass-0.44skin+0.4  insu..."."""
        columns = ascending(-abs(factors))[: self.most_names if self.most_names > 0 else None]
        name = ""
        for column in columns:
            text = number_text(float(factors[column]), release, 3)
            sign = "+" if name and factors[column] >= 0 else ""
            padded = text if text.startswith("-") else text.ljust(5)
            name += sign + padded + names[column]
        return name if len(columns) == len(factors) else f"{name}..."


def _cross_products(columns: Floats) -> Floats:
    """Return the sum of the products of each two columns."""
    return product(columns, np.ascontiguousarray(columns.T), np.zeros(len(columns)))


def _pearson(columns: Floats) -> Floats:
    """3.6's correlations, in which row weights play no part."""
    means = columns.cumsum(axis=1)[:, -1:] / columns.shape[1]  # `cumsum` adds in order
    products = _cross_products(columns - means)
    spreads = np.outer(products.diagonal(), products.diagonal())
    matrix = np.divide(products, np.sqrt(spreads), out=np.ones_like(products), where=spreads != 0)
    np.fill_diagonal(matrix, 1.0)
    return matrix


def eigenpairs(bounds: Ints, correlations: Floats, release: Release) -> tuple[Floats, Floats]:
    """Solve each group's problem as `release` does. No other solver gives the same bits."""
    if not release.lapack_components:
        return solve_groups(bounds, correlations)
    work = len(correlations)
    values, vectors = interrupts.call(lapack.eigenpairs, bounds, correlations, work=work)
    return np.maximum(values, 0.0), vectors
