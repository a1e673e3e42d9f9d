"""Plain NaiveBayes on many choices of columns, with one kernel call for all of them.

A member of a Random Subspace takes less time to fit than to call, so this halves the ensemble's.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.kernels.bayes import naive_bayes, posterior
from wekatwin.kernels.bayes.naive_bayes import Counts, Estimates
from wekatwin.learners.base import Learner
from wekatwin.learners.bayes.naive_bayes import NaiveBayes, NaiveBayesModel
from wekatwin.learners.model import Model
from wekatwin.release import Release


def builds_together(learner: Learner) -> bool:
    return isinstance(learner, NaiveBayes) and not (learner.kernel_density or learner.discretize)


def build_together(data: Examples, subspaces: Ints, release: Release) -> tuple[Model, ...]:
    data, n_labels, n_models = data.labelled(), data.header.n_labels, len(subspaces)
    chosen = n_labels[subspaces]
    estimates, counts = naive_bayes.new_estimates(
        chosen.ravel(), data.header.n_classes, 0.0, n_models
    )
    y = data.y.astype(np.uint32)
    naive_bayes.fit(data.columns, n_labels, y, data.weights, subspaces, estimates, counts)

    ends = naive_bayes.heights(chosen).sum(axis=1).cumsum().tolist()
    parts = zip(
        map(slice, [0, *ends], ends),
        estimates.prior.reshape(n_models, -1),
        estimates.precision.reshape(subspaces.shape),
        counts.totals.reshape(*subspaces.shape, -1),
        strict=True,
    )
    return tuple(
        NaiveBayesModel(
            Estimates(prior, precision, estimates.parameters[lines]),
            release.bayes_density,
            Counts(counts.labels[lines], totals),
            java_exp=True,
        )
        for lines, prior, precision, totals in parts
    )


def predict_together(models: Sequence[Any], subspaces: Ints, data: Examples) -> list[Floats] | None:
    """Return each model's answer, or None unless they are all plain NaiveBayes of one make."""
    first = models[0]
    if not all(_is_plain_like(model, first) for model in models):
        return None
    estimates = Estimates(
        *map(np.concatenate, zip(*(each.estimates for each in models), strict=True))
    )
    problem = data.columns, data.header.n_labels, subspaces
    proba = posterior.predict(
        estimates, None, *problem, first.density, first.java_exp, posterior.PRODUCT
    )
    answers, needs_mending = list(proba), ~(proba.min(axis=(1, 2), initial=1.0) > 0)
    for number in np.flatnonzero(needs_mending).tolist():
        answers[number] = models[number].predict(data.select(subspaces[number]), False)
    return answers


def _is_plain_like(model: Model, first: NaiveBayesModel) -> bool:
    if not isinstance(model, NaiveBayesModel) or model.kernels or model.cuts:
        return False
    return (model.density, model.java_exp) == (first.density, first.java_exp)
