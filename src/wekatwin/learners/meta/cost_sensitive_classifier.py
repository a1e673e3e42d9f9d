"""CostSensitiveClassifier: reweight the training rows by their costs (Ting 1998), or predict the
class with the least expected cost."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

import numpy as np

from wekatwin.arrays import Floats, expect, sum_in_order
from wekatwin.data.cost_matrix import inline_text, table_text
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import as_copies, draw_rows, in_place_of_weights
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.errors import DataError
from wekatwin.kernels import java_random
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.costs import CostSource, costs_for, is_on_demand
from wekatwin.learners.meta.ensemble import Wrapper
from wekatwin.learners.model import Model, Trace
from wekatwin.release import Release
from wekatwin.schemes.nested import Member
from wekatwin.schemes.options import SEED, Switch, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class CostSensitiveModel(Model):
    member: Model
    #: Actual class × predicted class.
    costs: Floats
    minimizes: bool

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        proba = self.member.predict(data, in_sequence)
        if not self.minimizes:
            return proba
        expected = reduce(np.add, map(np.outer, proba.T, self.costs))  # in the classes' order
        return np.eye(len(self.costs))[expected.argmin(axis=1)]

    def after_predicting(self, data: Examples) -> Model:
        return replace(self, member=self.member.after_predicting(data))

    def trace(self, data: Examples) -> Trace:
        return Trace(breakdown=self.member.trace(data).any_breakdown)

    def check(self, header: Header) -> None:
        expect(self.costs, np.float64, header.n_classes, header.n_classes)
        if not np.isfinite(self.costs).all():
            raise ValueError("a cost is not finite")
        self.member.check(header)

    def sizes(self) -> Counter[str]:
        return self.member.sizes()

    def depth(self) -> int:
        return self.member.depth()

    def importances(self, header: Header) -> Floats:
        return self.member.importances(header)


@dataclass(frozen=True)
class CostSensitiveClassifier(Wrapper):
    weka_class = "weka.classifiers.meta.CostSensitiveClassifier"
    models = (CostSensitiveModel,)

    cost_matrix: str | None = option(CostSource("-cost-matrix", None, examples=("[0 5; 1 0]",)))
    minimize_expected_cost: bool = option(Switch("-M"))
    random_state: int = option(SEED)
    estimator: Learner = option(Member("-W", "ZeroR"))

    def takes_weights(self, release: Release) -> bool:
        return release.costs_take_weights

    def could_build(self, model: Model) -> bool:
        return isinstance(model, CostSensitiveModel) and self.estimator.could_build(model.member)

    def as_trained(self, model: CostSensitiveModel, header: Header) -> Self:
        source = inline_text(model.costs) if is_on_demand(self.cost_matrix) else self.cost_matrix
        member = self.estimator.as_trained(model.member, header)
        return replace(self, cost_matrix=source, estimator=member)

    def own_text(self, model: CostSensitiveModel, header: Header, release: Release) -> str | None:
        learner = self.as_trained(model, header).estimator
        member = learner.text(model.member, header, release)
        method = "reweighted training instances"
        if model.minimizes:
            method = "minimized expected misclasification cost"  # WEKA's spelling
        return member and (
            f"CostSensitiveClassifier using {method}\n\n{learner.full_line(release)}\n\n"
            f"Classifier Model\n{member}\n\nCost Matrix\n{table_text(model.costs, release)}"
        )

    def build(self, data: Examples, context: Context) -> CostSensitiveModel:
        release, costs = context.release, costs_for(self.cost_matrix, data.header)
        if not self.takes_weights(release):
            self.check_weights(data, release)
        data, needs_copies = data.labelled(), not self.estimator.takes_weights(release)
        if not self.minimize_expected_cost:
            data = data._replace(weights=data.weights * _class_factors(costs, data)[data.y])
            if needs_copies:
                state = java_random.generator(self.random_state)
                data = as_copies(data, draw_rows(state, data.weights))
        elif needs_copies and release.costs_take_weights:
            data = in_place_of_weights(data, data_generator(data, self.random_state, release))
        member = self.estimator.build(data, context)
        return CostSensitiveModel(member, costs, self.minimize_expected_cost)


def _class_factors(costs: Floats, data: Examples) -> Floats:
    """Weigh each class by what mistaking it costs, and keep the total weight."""
    if (abs(costs.diagonal()) >= TOLERANCE).any():
        costs = costs - costs.diagonal()
    if (costs < -TOLERANCE).any():
        raise DataError(
            "CostSensitiveClassifier cannot reweight by a matrix in which a prediction costs less "
            "where it is wrong than where it is right. Use -M (minimize_expected_cost=True)."
        )
    by_class = costs.cumsum(axis=1)[:, -1]
    weights = np.bincount(data.y, data.weights, len(costs)).astype(np.float64)
    with np.errstate(all="ignore"):
        factors: Floats = by_class * sum_in_order(weights) / sum_in_order(by_class * weights)
    if np.count_nonzero(weights) == 1 and not by_class[weights.argmax()]:
        return np.ones(len(costs))  # there is one class to learn, whatever it weighs
    if not (np.isfinite(factors) & (factors >= 0)).all():
        raise DataError(
            "CostSensitiveClassifier cannot reweight these rows: mistaking them costs nothing in "
            "all, or more than a number can hold."
        )
    return factors
