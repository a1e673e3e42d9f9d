"""NaiveBayes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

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
        return proba_of_each([self], data, np.arange(len(data.columns))[None])[0]

    def check(self, header: Header) -> None:
        height = int(np.where(header.sizes > 0, header.sizes, 2).sum())
        expect(self.estimates.prior, np.float64, header.n_classes)
        expect(self.estimates.precision, np.float64, len(header.sizes))
        expect(self.estimates.parameters, np.float64, height, header.n_classes)


def proba_of_each(
    models: Sequence[NaiveBayesModel], data: Examples, subspaces: NDArray[np.int64]
) -> list[Proba]:
    """Give each model its row of `subspaces`, in one call."""
    priors, precisions, parameters = zip(*(model.estimates for model in models), strict=True)
    stacked = np.array(priors), np.array(precisions), np.concatenate(parameters)
    sizes, density = data.header.sizes, models[0].density
    return list(naive_bayes.predict(*stacked, subspaces, data.columns, sizes, density))


@dataclass(frozen=True)
class NaiveBayes(Learner):
    weka_class = "weka.classifiers.bayes.NaiveBayes"
    weka_options = (Inert("-O"),)  # an older layout for the model's text

    def check(self, header: Header | None, release: Release) -> None:
        for attribute in header.predictors if header else ():
            if attribute.kind == "date":
                refuse_column(attribute, "NaiveBayes")

    def build(self, data: Examples, context: Context) -> NaiveBayesModel:
        return self.build_each(data, np.arange(len(data.columns))[None], context)[0]

    def build_each(
        self, data: Examples, subspaces: NDArray[np.int64], context: Context
    ) -> list[NaiveBayesModel]:
        """Build a model on each row of `subspaces`. One call for all costs half as much."""
        data = data.labelled()
        header, y, density = data.header, data.y.astype(np.uint32), context.release.bayes_density
        priors, precisions, parameters, starts = naive_bayes.fit(
            data.columns, header.sizes, y, data.weights, header.n_classes, subspaces
        )
        parts = (parameters[first:end] for first, end in pairwise(starts.tolist()))
        each = map(naive_bayes.Estimates, priors, precisions, parts)
        return [NaiveBayesModel(estimates, density) for estimates in each]
