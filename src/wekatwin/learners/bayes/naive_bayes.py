"""NaiveBayes, and its Updateable form."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wekatwin.arrays import Floats, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import USE_REAL_WEKA, NoTwinError, SchemeError
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.bayes import mixture, naive_bayes, posterior
from wekatwin.learners.base import Learner
from wekatwin.learners.bayes.cuts import Cuts
from wekatwin.learners.bayes.text import bayes_text, class_by_class
from wekatwin.learners.model import Model, Trace
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.options import Switch, option
from wekatwin.schemes.scheme import COMMON_FLAGS, Context

_BREAKDOWN = (
    "WEKA's NaiveBayes breaks down on these rows: its product over the columns overflows or "
    "underflows. wekatwin adds logarithms there."
)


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
    #: False in a model from before 0.3, which keeps the last bits of the C library's exp.
    java_exp: bool = False

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return self._mended(data)[0]

    def trace(self, data: Examples) -> Trace:
        return Trace(breakdown=_BREAKDOWN if self._mended(data)[1] else None)

    def _mended(self, data: Examples) -> tuple[Floats, bool]:
        """Return WEKA's probabilities wherever they are right, and whether any were not."""
        proba = self._probabilities(data, posterior.PRODUCT)
        if proba.min(initial=1.0) > 0:
            return proba, False
        # A class that has underflowed to 0 may deserve to win on the later columns. But where a
        # factor is at WEKA's floor, which stands for "impossible", the exact product is no truer.
        overflowed, right = ~(proba.sum(axis=1) > 0), proba.copy()
        for rows, method in [
            (np.flatnonzero(overflowed), posterior.LOGARITHMS),
            (np.flatnonzero(~overflowed & ~proba.all(axis=1)), posterior.LOGARITHMS_ABOVE_FLOOR),
        ]:
            right[rows] = self._probabilities(data.take(rows), method)
        is_wrong = overflowed | (np.abs(proba - right) > TOLERANCE).any(axis=1)
        return np.where(is_wrong[:, None], right, proba), bool(is_wrong.any())

    def _probabilities(self, data: Examples, method: int) -> Floats:
        columns, n_labels = data.columns, data.header.n_labels
        if self.cuts:
            columns, n_labels = self.cuts.columns(data), self.cuts.n_labels(data.header)
        problem = columns, n_labels, naive_bayes.every_column(len(columns))
        settings = self.density, self.java_exp, method
        return posterior.predict(self.estimates, self.kernels, *problem, *settings)[0]

    def text(
        self, header: Header, old_layout: bool = False, release: Release = RELEASES["3.9"]
    ) -> str | None:
        if self.counts is None:
            return None
        header = self.cuts.header(header, release) if self.cuts else header
        layout = class_by_class if old_layout else bayes_text
        return layout(self.estimates, self.counts, self.kernels, header, release)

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


@dataclass(frozen=True)
class NaiveBayes(Learner):
    weka_class = "weka.classifiers.bayes.NaiveBayes"
    models = (NaiveBayesModel,)
    refused_kinds = ("date",)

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

    def own_text(self, model: NaiveBayesModel, header: Header, release: Release) -> str | None:
        return model.text(header, self.old_layout, release)

    def build(self, data: Examples, context: Context) -> NaiveBayesModel:
        return self._fit(data, context, step=0.0)

    def _fit(self, data: Examples, context: Context, step: float) -> NaiveBayesModel:
        data, density = data.labelled(), context.release.bayes_density
        columns, n_labels, cuts = data.columns, data.header.n_labels, None
        if self.discretize:
            cuts = Cuts.find(data, context.release)
            columns, n_labels = cuts.columns(data), cuts.n_labels(data.header)
        problem = columns, n_labels, data.y.astype(np.uint32), data.weights
        estimates, counts = naive_bayes.new_estimates(n_labels, data.header.n_classes, step)
        kernels = None
        if self.kernel_density:
            kernels = mixture.fit(*problem, estimates, counts)
        else:
            naive_bayes.fit(*problem, naive_bayes.every_column(len(columns)), estimates, counts)
        return NaiveBayesModel(estimates, density, counts, kernels, cuts, java_exp=True)


@dataclass(frozen=True)
class NaiveBayesUpdateable(NaiveBayes):
    weka_class = "weka.classifiers.bayes.NaiveBayesUpdateable"

    discretize: ClassVar[bool] = False  # type: ignore[misc]

    def build_row_by_row(self, data: Examples, context: Context) -> NaiveBayesModel:
        """It has seen no row when it chooses the grid to which numbers are rounded."""
        return self._fit(data, context, naive_bayes.DEFAULT_STEP)

    def updated(self, model: Model, data: Examples) -> Model:
        """Our model lacks the running sums from which WEKA's goes on."""
        lacking = "Adding rows to a saved NaiveBayesUpdateable"
        raise NoTwinError(f"{lacking} is not implemented. {USE_REAL_WEKA}", lacking)
