"""NaiveBayes. It has an estimator for each predictor and class."""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.kernels.bayes.mixture import Kernels
from wekatwin.kernels.bayes.naive_bayes import Counts, Estimates, heights
from wekatwin.learners.bayes.cuts import Cuts
from wekatwin.learners.bayes.naive_bayes import NaiveBayesModel
from wekatwin.storage.weka.filters.discretize import cuts_of
from wekatwin.storage.weka.objects import JavaObject, bounds_of, items, joined, objects
from wekatwin.storage.weka.reading import Reader, Reading


def model(java: JavaObject, header: Header, reading: Reading) -> NaiveBayesModel:
    cuts, n_labels, n_classes = None, header.n_labels, header.n_classes
    if java.flag("m_UseDiscretization"):
        cuts = Cuts(*cuts_of(java.child("m_Disc"), header, reading))
        n_labels = cuts.n_labels(header)
    starts = np.append(0, heights(n_labels).cumsum())
    reading.spend(2 * int(starts[-1]) * n_classes)
    table = [objects(items(by_class)) for by_class in java.array("m_Distributions")]
    if [len(by_class) for by_class in table] != [n_classes] * len(n_labels):
        raise ValueError("a NaiveBayes does not fit its columns")

    prior, total = _counts(java.child("m_ClassDistribution"), n_classes)
    estimates = Estimates(prior / total, np.zeros(len(table)), np.zeros((starts[-1], n_classes)))
    counts = Counts(np.zeros_like(estimates.parameters), np.zeros((len(table), n_classes)))
    has_kernels = java.flag("m_UseKernelEstimator")
    # With kernels, the class's weight stands in the mean's place.
    curve = "m_SumOfWeights" if has_kernels else "m_Mean", "m_StandardDev"
    for column, by_class in enumerate(table):
        rows = slice(starts[column], starts[column + 1])
        for label, estimator in enumerate(by_class):
            if n_labels[column]:
                counts.labels[rows, label], total = _counts(estimator, n_labels[column])
                estimates.parameters[rows, label] = counts.labels[rows, label] / total
            else:
                total = estimator.number("m_SumOfWeights")
                estimates.parameters[rows, label] = [estimator.number(field) for field in curve]
                estimates.precision[column] = _positive(estimator, "m_Precision")
                _positive(estimator, "m_StandardDev")
            counts.totals[column, label] = total
    density = reading.release.bayes_density if n_labels.all() else reading.follows("bayes_density")
    kernels = _kernels(table, reading) if has_kernels else None
    return NaiveBayesModel(estimates, density, counts, kernels, cuts, java_exp=True)


def _counts(estimator: JavaObject, n_labels: int) -> tuple[Floats, float]:
    return estimator.floats("m_Counts", n_labels), _positive(estimator, "m_SumOfCounts")


def _positive(estimator: JavaObject, field: str) -> float:
    if not 0 < estimator.number(field) < np.inf:
        raise ValueError(f"a NaiveBayes has no valid {field}")
    return estimator.number(field)


def _kernels(table: list[list[JavaObject]], reading: Reading) -> Kernels:
    centres, weights = [], []
    for estimator in (each for by_class in table for each in by_class):
        size = max(estimator.whole("m_NumValues", 0), 0)  # a nominal column has none
        reading.spend(2 * size)
        centres.append(estimator.floats("m_Values")[:size] if size else np.empty(0))
        weights.append(estimator.floats("m_Weights")[:size] if size else np.empty(0))
    return Kernels(bounds_of(centres), joined(centres, np.float64), joined(weights, np.float64))


_HEADERS = ("m_Disc.m_InputFormat", "m_Instances")
READERS = [
    Reader("bayes.NaiveBayes", model, _HEADERS),
    Reader("bayes.NaiveBayesUpdateable", model, _HEADERS),
]
