"""ZeroR: the classes' shares, or the mean. Others fall back on it when the data gives nothing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Examples, Header
from wekatwin.kernels.numeric import TOLERANCE
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model, expect


@dataclass(frozen=True, eq=False)
class ZeroRModel(Model):
    prior: Floats

    @staticmethod
    def of(data: Examples) -> ZeroRModel:
        data = data.labelled()
        if data.header.is_regression:
            total, weight = _in_order(0.0, data.y * data.weights), _in_order(0.0, data.weights)
            return ZeroRModel(np.array([total / weight if weight > TOLERANCE else total]))
        counts = np.ones(data.header.n_classes)
        np.add.at(counts, data.y, data.weights)  # one by one, in row order
        return ZeroRModel(counts / _in_order(len(counts), data.weights))

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return np.tile(self.prior, (len(data.y), 1))

    def check(self, header: Header) -> None:
        expect(self.prior, np.float64, header.n_outputs)


def _in_order(start: float, terms: Floats) -> float:
    """`cumsum` adds from left to right; `sum` need not."""
    return float(np.concatenate([[start], terms]).cumsum()[-1])


@dataclass(frozen=True)
class ZeroR(Learner):
    weka_class = "weka.classifiers.rules.ZeroR"
    models = (ZeroRModel,)
    regresses = True

    def build(self, data: Examples, context: Context) -> ZeroRModel:
        return ZeroRModel.of(data)
