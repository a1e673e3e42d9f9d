"""NaiveBayes."""

from dataclasses import dataclass

import numpy as np

from wekatwin.data.examples import Examples, Header, refuse_column
from wekatwin.kernels import naive_bayes
from wekatwin.learners.base import Context, Learner, Model, Proba, expect
from wekatwin.learners.options import Inert
from wekatwin.release import Release


@dataclass(frozen=True, eq=False)
class NaiveBayesModel(Model):
    estimates: naive_bayes.Estimates
    density: bool

    def proba(self, data: Examples, in_sequence: bool) -> Proba:
        return naive_bayes.predict(self.estimates, data.columns, data.header.sizes, self.density)

    def check(self, header: Header) -> None:
        height = int(np.where(header.sizes > 0, header.sizes, 2).sum())
        expect(self.estimates.prior, np.float64, header.n_classes)
        expect(self.estimates.precision, np.float64, len(header.sizes))
        expect(self.estimates.parameters, np.float64, height, header.n_classes)


@dataclass(frozen=True)
class NaiveBayes(Learner):
    weka_class = "weka.classifiers.bayes.NaiveBayes"
    weka_options = (Inert("-O"),)  # an older layout for the model's text

    def check(self, header: Header | None, release: Release) -> None:
        for attribute in header.predictors if header else ():
            if attribute.kind == "date":
                refuse_column(attribute, "NaiveBayes")

    def build(self, data: Examples, context: Context) -> NaiveBayesModel:
        data = data.labelled()
        header, y = data.header, data.y.astype(np.uint32)
        estimates = naive_bayes.fit(data.columns, header.sizes, y, data.weights, header.n_classes)
        return NaiveBayesModel(estimates, context.release.bayes_density)
