"""ZeroR: the classes' shares. Other learners fall back on it when the data gives them nothing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Examples, Header
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model, expect


@dataclass(frozen=True, eq=False)
class ZeroRModel(Model):
    prior: Floats

    @staticmethod
    def of(data: Examples) -> ZeroRModel:
        data = data.labelled()
        counts = np.ones(data.header.n_classes)
        np.add.at(counts, data.y, data.weights)  # one by one, in row order
        return ZeroRModel(counts / np.append(float(len(counts)), data.weights).cumsum()[-1])

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return np.tile(self.prior, (len(data.y), 1))

    def check(self, header: Header) -> None:
        expect(self.prior, np.float64, header.n_classes)


@dataclass(frozen=True)
class ZeroR(Learner):
    weka_class = "weka.classifiers.rules.ZeroR"
    models = (ZeroRModel,)

    def build(self, data: Examples, context: Context) -> ZeroRModel:
        return ZeroRModel.of(data)
