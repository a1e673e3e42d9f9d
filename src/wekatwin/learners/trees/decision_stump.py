"""DecisionStump: one test, with a third branch for a missing value."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from wekatwin.arrays import Codes, Floats
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import double_text
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.trees import stump
from wekatwin.kernels.trees.squared_error import SUM, WEIGHT
from wekatwin.kernels.trees.tree import AT_MOST, ONE_LABEL, new_tree
from wekatwin.learners.base import Learner, RoundBuilder
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trees import growing, text
from wekatwin.learners.trees.model import TreeModel
from wekatwin.schemes.scheme import Context

_NO_TEST = (
    "WEKA's DecisionStump breaks down where no column offers a test: it predicts 0. wekatwin "
    "predicts the mean."
)


@dataclass(frozen=True, eq=False)
class DecisionStumpModel(TreeModel):
    """The root has a third child, which no known value reaches and which has all the share."""

    scale_at_leaves = False
    n_sides = 3

    @staticmethod
    def of(header: Header, column: int, cut: float, answers: Floats) -> DecisionStumpModel:
        """`cut` is a label's code if the column is nominal. `answers` is 3 branches × outputs."""
        tree = new_tree(4, header.n_outputs)
        tree.test[0] = ONE_LABEL if header.n_labels[column] else AT_MOST
        tree.column[0], tree.cut[0], tree.first_child[0], tree.n_children[0] = column, cut, 1, 3
        tree.share[3], tree.proba[1:] = 1.0, answers
        return DecisionStumpModel(tree)

    def importances(self, header: Header) -> Floats:
        """It does not know its branches' weights, so its one column gets all or nothing."""
        amounts, answers = np.zeros(len(header.predictors)), np.nan_to_num(self.tree.proba)
        amounts[self.tree.column[0]] = (answers[1:] != answers[1]).any()
        return amounts

    def text(self, header: Header) -> str:
        tests = [text.condition(self.tree, 0, branch, header, double_text) for branch in range(3)]
        labels, lines = header.class_attribute.labels, ["Decision Stump", "", "Classifications", ""]
        branches = list(zip(tests, self.tree.proba[1:].tolist(), strict=True))
        for test, proba in branches:
            answer = double_text(proba[0]) if header.is_regression else labels[np.argmax(proba)]
            lines.append(f"{test} : {answer}")
        if not header.is_regression:
            lines += ["", "Class distributions", ""]
            for test, proba in branches:
                lines += [test, "\t".join(labels) + "\t", "\t".join(map(double_text, proba)) + "\t"]
        return "\n".join(lines) + "\n"

    def check(self, header: Header) -> None:
        super().check(header)
        if len(self.tree.test) != 4 or self.tree.test[0] not in (ONE_LABEL, AT_MOST):
            raise ValueError("a stump is not one test")


@dataclass(frozen=True)
class DecisionStump(Learner):
    weka_class = "weka.classifiers.trees.DecisionStump"
    models = (DecisionStumpModel,)
    regresses = True

    def build(self, data: Examples, context: Context) -> Model:
        data = growing.labelled(data)
        if not data.header.predictors:
            return ZeroRModel.of(data)
        return self.round_builder(data, context)(data.weights, None)

    def round_builder(self, data: Examples, context: Context) -> RoundBuilder:
        lists = stump.sort_columns(data.columns, data.header.n_labels)
        return lambda weights, _: self._grow(data._replace(weights=weights), lists)

    def _grow(self, data: Examples, lists: Codes) -> DecisionStumpModel:
        header, (y, scale) = data.header, growing.kernel_classes(data)
        tallies = np.empty((5, growing.summary_size(header)))
        column, cut, found = stump.choose(
            data.columns, header.n_labels, y, data.weights, lists, tallies, xlogx_table(len(y))
        )
        if not header.is_regression:
            answers = stump.distributions(tallies, data.columns[column])
        elif found and tallies[stump.ALL, WEIGHT] > 0:
            sources = np.where(tallies[:3, [WEIGHT]] > 0, tallies[:3], tallies[stump.ALL])
            answers = sources[:, [SUM]] / sources[:, [WEIGHT]]
        else:
            means = np.tile(ZeroRModel.of(data).prior, (3, 1))
            return replace(DecisionStumpModel.of(header, column, cut, means), breakdown=_NO_TEST)
        return growing.unscaled(DecisionStumpModel.of(header, column, cut, answers), scale)
