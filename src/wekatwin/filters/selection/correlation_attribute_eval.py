"""CorrelationAttributeEval: Pearson's correlation with the class, label by label."""

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.java_text import number_text
from wekatwin.filters.columns.replace_missing_values import ReplaceMissingValues
from wekatwin.filters.selection.base import AttributeEvaluator
from wekatwin.kernels.filters.moments import means_and_variances
from wekatwin.kernels.selection.pearson import Series, products, series_of
from wekatwin.release import Release
from wekatwin.schemes.options import Switch, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class CorrelationAttributeEval(AttributeEvaluator):
    weka_class = "weka.attributeSelection.CorrelationAttributeEval"
    since = "3.8.0"

    #: The text has each label's score.
    detailed: bool = option(Switch("-D"))

    def check_rows(self, data: Examples, release: Release) -> None:
        """On its own it takes weights, by which it fills in missing values."""
        super().check_rows(data._replace(weights=np.ones(len(data.y))), release)

    def merits(self, data: Examples, release: Release) -> Floats:
        series, scores = _scores(data, release)
        sums = np.bincount(series.source, series.n_rows * scores, len(data.columns))
        of_labels = sums / series.columns.shape[1]
        return np.where(data.header.is_nominal, of_labels, scores[series.starts[:-1]])

    def text(self, data: Examples, release: Release) -> str:
        text = "\tCorrelation Ranking Filter"
        if not (self.detailed and data.header.is_nominal.any()):
            return text
        series, scores = _scores(data, release)
        text += "\n\tDetailed output for nominal attributes"
        for attribute, start in zip(data.header.predictors, series.starts, strict=False):
            if attribute.kind == "nominal":
                text += f"\n\n{attribute.name}"
                for at, label in enumerate(attribute.labels, start):
                    text += f"\n\t{label}: {number_text(float(scores[at]), release)}"
        return text + "\n"


def _scores(data: Examples, release: Release) -> tuple[Series, Floats]:
    """Return the predictors' series, and the score of each."""
    header, (_, data) = data.header, ReplaceMissingValues().fit(data.labelled(), Context(release))
    series, n_rows = _series(data.columns, header.n_labels), len(data.y)
    classes = _series(data.y[None].astype(np.float64), np.array([header.n_classes], np.int64))
    with np.errstate(all="ignore"):
        spreads = np.outer(series.squares, classes.squares)
        r = np.where(spreads == 0, 1.0, products(series, classes) / np.sqrt(spreads))
    is_label = header.is_nominal[series.source]
    r = np.where(is_label[:, None] | (not header.is_regression), np.abs(r), r)
    is_constant = (np.ptp(data.columns, axis=1) == 0)[series.source] & (n_rows > 1)
    r[is_constant[:, None] & (r == 1)] = 0.0
    r[is_label & np.isin(series.n_rows, (0, n_rows))] = 0.0
    if header.is_regression:
        return series, r[:, 0]
    return series, (classes.n_rows * r).cumsum(axis=1)[:, -1] / n_rows


def _series(columns: Floats, n_labels: Ints) -> Series:
    means, _ = means_and_variances(columns, np.ones(columns.shape[1]), False)
    return series_of(columns, n_labels, means)
