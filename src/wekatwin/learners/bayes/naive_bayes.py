"""NaiveBayes."""

import warnings
from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Floats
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
    #: For the text. Older files lack them.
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
        return _checked(naive_bayes.predict(self.estimates, columns, n_labels, self.density))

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


def _checked(proba: Floats) -> Floats:
    if np.isnan(proba).any():
        warnings.warn(
            "NaiveBayes overflowed, as WEKA's does from 3.8.5 on with many columns of small "
            "spread: some probabilities are NaN, and those rows' classes mean nothing. WEKA 3.6 "
            'and 3.8.4 do not overflow: use weka_version="3.6" (--weka-version 3.6).',
            stacklevel=2,
        )
    return proba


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
        problem = columns, n_labels, data.y.astype(np.uint32), data.weights
        n_classes = data.header.n_classes
        if self.kernel_density:
            estimates, counts, kernels = mixture.fit(*problem, n_classes)
            return NaiveBayesModel(estimates, density, counts, kernels)
        estimates, counts = naive_bayes.new_estimates(n_labels, n_classes)
        naive_bayes.fit(*problem, estimates, counts)
        return NaiveBayesModel(estimates, density, counts, cuts=cuts)
