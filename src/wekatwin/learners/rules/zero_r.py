"""ZeroR: the classes' shares, or the mean. Others fall back on it when the data gives nothing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Floats, expect, sum_in_order
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import double_text
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class ZeroRModel(Model):
    prior: Floats
    #: The heaviest class, which dividing can turn into a tie. None for a number or an older file.
    label: int | None = None

    @staticmethod
    def of(data: Examples) -> ZeroRModel:
        data = data.labelled()
        if data.header.is_regression:
            total = sum_in_order(np.append(0.0, data.y * data.weights))  # from 0, so never -0
            weight = sum_in_order(data.weights)
            return ZeroRModel(np.array([total / weight if weight > TOLERANCE else total]))
        counts = np.ones(data.header.n_classes)
        np.add.at(counts, data.y, data.weights)  # one by one, in row order
        whole = sum_in_order(np.append(len(counts), data.weights))
        return ZeroRModel(counts / whole, int(counts.argmax()))

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return np.tile(self.prior, (len(data.y), 1))

    def text(self, header: Header) -> str:
        if header.is_regression:
            value = double_text(float(self.prior[0]))
        else:
            label = self.prior.argmax() if self.label is None else self.label
            value = header.class_attribute.labels[label]
        return f"ZeroR predicts class value: {value}"

    def check(self, header: Header) -> None:
        expect(self.prior, np.float64, header.n_outputs)
        if self.label not in (None, *range(header.n_classes)):
            raise ValueError("an index is out of range")


@dataclass(frozen=True)
class ZeroR(Learner):
    weka_class = "weka.classifiers.rules.ZeroR"
    models = (ZeroRModel,)
    regresses = True
    takes_text = True

    def build(self, data: Examples, context: Context) -> ZeroRModel:
        return ZeroRModel.of(data)
