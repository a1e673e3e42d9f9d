"""LinearRegression: a ridge regression that chooses its columns by Akaike's criterion."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from wekatwin.arrays import Floats, expect
from wekatwin.data.class_scale import BREAKDOWN, scale_for
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import aligned
from wekatwin.filters.columns.nominal_to_binary import SupervisedNominalToBinary
from wekatwin.filters.columns.replace_missing_values import ReplaceMissingValues
from wekatwin.filters.transforms import Transform
from wekatwin.learners.base import Learner
from wekatwin.learners.functions.least_squares import SELECTIONS, Line, fit_line, settings_for
from wekatwin.learners.functions.preparation import FOUR_DECIMALS, RIDGE, prepared
from wekatwin.learners.model import Model, Trace
from wekatwin.release import Release
from wekatwin.schemes.options import Switch, Tag, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class LinearRegressionModel(Model):
    transform: Transform
    line: Line
    is_rescaled: bool = field(default=False, metadata={"stored": False})

    def trace(self, data: Examples) -> Trace:
        return Trace(breakdown=BREAKDOWN if self.is_rescaled else None)

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return self.line.values(self.transform.apply(data).columns)[:, None]

    def check(self, header: Header) -> None:
        width = len(self.transform.checked_header(header).predictors)
        expect(self.line.coefficients, np.float64, width)
        expect(self.line.chosen, np.int64, -1, below=width)


@dataclass(frozen=True)
class LinearRegression(Learner):
    weka_class = "weka.classifiers.functions.LinearRegression"
    models = (LinearRegressionModel,)
    classifies = False
    regresses = True

    selection: str = option(Tag("-S", "m5", SELECTIONS))
    drop_collinear: bool = option(Switch("-C", True))
    alpha: float = option(RIDGE)
    decimal_places: int = option(FOUR_DECIMALS)

    def build(self, data: Examples, context: Context) -> LinearRegressionModel:
        filters = [SupervisedNominalToBinary(), ReplaceMissingValues()]
        transform, data = prepared(data.labelled(), filters, context)
        settings = settings_for(context.release, self.selection, self.drop_collinear, self.alpha)
        scale = scale_for(data.y, data.weights)
        y = scale.applied(data.y) if scale else data.y
        line = fit_line(data.columns, y, data.weights, settings)
        if scale:
            intercept = line.intercept * scale.unit + scale.centre
            line = Line(line.chosen, line.coefficients * scale.unit, intercept)
        return LinearRegressionModel(transform, line, scale is not None)

    def own_text(
        self, model: LinearRegressionModel, header: Header, release: Release
    ) -> str | None:
        columns, line = model.transform.header(header).predictors, model.line
        number = partial(aligned, width=12, decimals=self.decimal_places, release=release)
        terms = (f"{number(line.coefficients[at])} * {columns[at].name}" for at in line.chosen)
        heading = f"\nLinear Regression Model\n\n{header.class_attribute.name} =\n\n"
        return heading + " +\n".join(terms) + f" +\n{number(line.intercept)}"
