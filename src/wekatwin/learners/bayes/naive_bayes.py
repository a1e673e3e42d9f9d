"""NaiveBayes."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header, refuse_column
from wekatwin.errors import SchemeError
from wekatwin.kernels.bayes import mixture, naive_bayes
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.bayes.cuts import Cuts
from wekatwin.learners.bayes.text import bayes_text
from wekatwin.learners.model import Model, expect
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.options import Switch, option
from wekatwin.schemes.scheme import COMMON_FLAGS


@dataclass(frozen=True, eq=False)
class NaiveBayesModel(Model):
    estimates: naive_bayes.Estimates
    density: bool
    #: For the text. Older files lack them, and so do the members of a stack.
    counts: naive_bayes.Counts | None = None
    #: With -K.
    kernels: mixture.Kernels | None = None
    #: With -D. The estimates are then those of the columns as they are once cut.
    cuts: Cuts | None = None

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        columns, n_labels = data.columns, data.header.n_labels
        if self.cuts:
            columns, n_labels = self.cuts.columns(data), self.cuts.n_labels(data.header)
        if self.kernels:
            proba = mixture.predict(self.estimates, self.kernels, columns, n_labels, self.density)
            return _checked(proba)
        prior, precision, parameters = self.estimates
        stack = prior[None], precision[None], parameters, _every_column(len(precision))
        return _checked(naive_bayes.predict(*stack, columns, n_labels, self.density))[0]

    def text(self, header: Header) -> str | None:
        if self.counts is None:
            return None
        header = self.cuts.header(header, RELEASES["3.9"]) if self.cuts else header
        return bayes_text(self.estimates, self.counts, self.kernels, header)

    def check(self, header: Header) -> None:
        n_labels, n_classes = header.n_labels, header.n_classes
        if self.cuts:
            self.cuts.check(header)
            n_labels = self.cuts.n_labels(header)
        height = int(naive_bayes.heights(n_labels).sum())
        expect(self.estimates.prior, np.float64, n_classes)
        expect(self.estimates.precision, np.float64, len(n_labels))
        expect(self.estimates.parameters, np.float64, height, n_classes)
        if self.counts:
            expect(self.counts.labels, np.float64, height, n_classes)
            expect(self.counts.totals, np.float64, len(n_labels), n_classes)
        if self.kernels:
            starts, centres, weights = self.kernels
            expect(centres, np.float64, -1)
            expect(weights, np.float64, len(centres))
            expect(starts, np.int64, len(n_labels) * n_classes + 1, below=len(centres) + 1)


class NaiveBayesStack(Sequence[NaiveBayesModel]):
    """A plain model for each row of `subspaces`, fitted and asked in one call each.

    That costs half as much as one call a model, and gives the same bits.
    """

    def __init__(self, data: Examples, subspaces: Ints, release: Release) -> None:
        data, header = data.labelled(), data.header
        y = data.y.astype(np.uint32)
        self._arrays = naive_bayes.fit(
            data.columns, header.n_labels, y, data.weights, header.n_classes, subspaces
        )[:3]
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
        return list(_checked(naive_bayes.predict(*arrays, self._density)))


def _checked(proba: Floats) -> Floats:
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

    kernel_density: bool = option(Switch("-K"))
    discretize: bool = option(Switch("-D"))
    old_layout: bool = option(Switch("-O", cosmetic=True))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kernel_density and self.discretize:
            raise SchemeError(
                "NaiveBayes: choose either kernel_density (-K) or discretize (-D), not both."
            )

    def weka_order(self, release: Release) -> list[str]:
        return [*COMMON_FLAGS]

    def check(self, header: Header | None, release: Release) -> None:
        super().check(header, release)
        for attribute in header.predictors if header else ():
            if attribute.kind == "date":
                refuse_column(attribute, "NaiveBayes")

    def build(self, data: Examples, context: Context) -> NaiveBayesModel:
        data, density = data.labelled(), context.release.bayes_density
        columns, n_labels, cuts = data.columns, data.header.n_labels, None
        if self.discretize:
            cuts = Cuts.find(data, context.release)
            columns, n_labels = cuts.columns(data), cuts.n_labels(data.header)
        problem = columns, n_labels, data.y.astype(np.uint32), data.weights, data.header.n_classes
        if self.kernel_density:
            estimates, counts, kernels = mixture.fit(*problem)
            return NaiveBayesModel(estimates, density, counts, kernels)
        priors, precisions, parameters, *sums = naive_bayes.fit(
            *problem, _every_column(len(columns))
        )
        estimates = naive_bayes.Estimates(priors[0], precisions[0], parameters)
        return NaiveBayesModel(estimates, density, naive_bayes.Counts(*sums), cuts=cuts)
