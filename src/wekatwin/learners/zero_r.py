"""ZeroR, on which other learners fall back when the data gives them nothing to work with."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wekatwin.data.examples import Examples, Header
from wekatwin.learners.base import Model, Proba, expect


@dataclass(frozen=True, eq=False)
class ZeroRModel(Model):
    prior: Proba

    @staticmethod
    def of(data: Examples) -> ZeroRModel:
        data = data.labelled()
        counts = np.ones(data.header.n_classes)
        np.add.at(counts, data.y, data.weights)  # one by one, in row order
        return ZeroRModel(counts / np.append(float(len(counts)), data.weights).cumsum()[-1])

    def proba(self, data: Examples, in_sequence: bool) -> Proba:
        return np.tile(self.prior, (len(data.y), 1))

    def check(self, header: Header) -> None:
        expect(self.prior, np.float64, header.n_classes)
