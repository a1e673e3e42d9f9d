"""NaiveBayes."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header, refuse_column
from wekatwin.kernels.bayes import naive_bayes
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model, expect
from wekatwin.learners.options import Inert
from wekatwin.release import Release


@dataclass(frozen=True, eq=False)
class NaiveBayesModel(Model):
    estimates: naive_bayes.Estimates
    density: bool

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        prior, precision, parameters = self.estimates
        stack = prior[None], precision[None], parameters, _every_column(len(precision))
        return _predict(*stack, data.columns, data.header.n_labels, self.density)[0]

    def check(self, header: Header) -> None:
        height = int(naive_bayes.heights(header.n_labels).sum())
        expect(self.estimates.prior, np.float64, header.n_classes)
        expect(self.estimates.precision, np.float64, len(header.n_labels))
        expect(self.estimates.parameters, np.float64, height, header.n_classes)


class NaiveBayesStack(Sequence[NaiveBayesModel]):
    """A model for each row of `subspaces`, fitted and asked in one call each.

    That costs half as much as one call a model, and gives the same bits.
    """

    def __init__(self, data: Examples, subspaces: Ints, release: Release) -> None:
        data, header = data.labelled(), data.header
        y = data.y.astype(np.uint32)
        self._arrays = naive_bayes.fit(
            data.columns, header.n_labels, y, data.weights, header.n_classes, subspaces
        )
        self._subspaces, self._n_labels = subspaces, header.n_labels
        self._density = release.bayes_density

    def __len__(self) -> int:
        return len(self._subspaces)

    def __getitem__(self, number: Any) -> Any:
        priors, precisions, parameters = self._arrays
        if len(self) > 1:
            ends = naive_bayes.heights(self._n_labels)[self._subspaces].sum(axis=1).cumsum()
            parameters = np.split(parameters, ends[:-1])[number]
        estimates = naive_bayes.Estimates(priors[number], precisions[number], parameters)
        return NaiveBayesModel(estimates, self._density)

    def predict(self, data: Examples) -> list[Floats]:
        """Return each model's answer. `data` has all columns."""
        arrays = *self._arrays, self._subspaces, data.columns, self._n_labels
        return list(_predict(*arrays, self._density))


def _predict(*arguments: Any) -> Floats:
    proba = naive_bayes.predict(*arguments)
    if np.isnan(proba).any():
        warnings.warn(
            "NaiveBayes overflowed, as WEKA's does from 3.8.5 on with many columns of small "
            "spread: some probabilities are NaN, and those rows' classes mean nothing. WEKA 3.6 "
            'and 3.8.4 do not overflow: use weka_version="3.6" (--weka-version 3.6).',
            stacklevel=2,
        )
    return proba


@lru_cache
def _every_column(count: int) -> Ints:
    return np.arange(count)[None]


@dataclass(frozen=True)
class NaiveBayes(Learner):
    weka_class = "weka.classifiers.bayes.NaiveBayes"
    models = (NaiveBayesModel,)
    inert = (Inert("-O"),)  # an older layout for the model's text

    def check(self, header: Header | None, release: Release) -> None:
        super().check(header, release)
        for attribute in header.predictors if header else ():
            if attribute.kind == "date":
                refuse_column(attribute, "NaiveBayes")

    def build(self, data: Examples, context: Context) -> NaiveBayesModel:
        return NaiveBayesStack(data, _every_column(len(data.columns)), context.release)[0]
