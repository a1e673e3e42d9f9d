"""InfoGain, GainRatio and SymmetricalUncert: what a column's labels say of the class."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.filters.columns.discretize import SupervisedDiscretize
from wekatwin.filters.selection.base import AttributeEvaluator
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.filters.cuts import apply_cuts
from wekatwin.kernels.selection import tables
from wekatwin.release import Release
from wekatwin.schemes.options import Switch, option

MISSING_AS_LABEL = Switch("-M")


def discretized(data: Examples) -> tuple[Floats, Ints]:
    """Return the predictors as codes, and each one's number of labels."""
    is_number = data.header.is_number
    starts, cuts = SupervisedDiscretize(better_encoding=True).cuts(data, is_number)
    n_labels = np.where(is_number, np.diff(starts) + 1, data.header.n_labels)
    return apply_cuts(data.columns, is_number, starts, cuts), n_labels


def counting(data: Examples, missing_as_label: bool, weighted: bool) -> tables.Counting:
    weights = data.weights if weighted else np.ones(len(data.y))
    return tables.Counting(weights, data.sparse, not missing_as_label, xlogx_table(len(data.y)))


@dataclass(frozen=True)
class _EntropyEvaluator(AttributeEvaluator):
    regresses = False
    _title: ClassVar[str]

    missing_as_label: bool = option(MISSING_AS_LABEL)

    @property
    def takes_unlabelled(self) -> bool:
        return False

    def text(self, data: Examples, release: Release) -> str:
        if not self.missing_as_label:
            return f"\t{self._title}\n"
        word = "separate" if release.is_at_least("3.8.5") else "seperate"
        return f"\t{self._title}\n\tMissing values treated as {word}\n"


@dataclass(frozen=True)
class InfoGainAttributeEval(_EntropyEvaluator):
    weka_class = "weka.attributeSelection.InfoGainAttributeEval"
    _title = "Information Gain Ranking Filter"

    #: A number is 0 or not, and is not cut into intervals.
    binarize: bool = option(Switch("-B"))

    @property
    def takes_unlabelled(self) -> bool:
        return self.binarize

    def merits(self, data: Examples, release: Release) -> Floats:
        columns, n_labels = _binarized(data) if self.binarize else discretized(data)
        how = counting(data, self.missing_as_label, weighted=True)
        classes, n_classes = data.class_column, data.header.n_classes
        return tables.information_gains(columns, n_labels, classes, n_classes, how)

    def text(self, data: Examples, release: Release) -> str:
        note = "\tNumeric attributes are just binarized\n" if self.binarize else ""
        return super().text(data, release) + note


def _binarized(data: Examples) -> tuple[Floats, Ints]:
    is_number = data.header.is_number
    columns = np.where(is_number[:, None] & (np.abs(data.columns) > 0), 1.0, data.columns)
    return columns, np.where(is_number, 2, data.header.n_labels)


@dataclass(frozen=True)
class GainRatioAttributeEval(_EntropyEvaluator):
    weka_class = "weka.attributeSelection.GainRatioAttributeEval"
    _title = "Gain Ratio feature evaluator"

    def merits(self, data: Examples, release: Release) -> Floats:
        how = counting(data, self.missing_as_label, weighted=True)
        columns, n_labels = discretized(data)
        return tables.gain_ratios(columns, n_labels, data.class_column, data.header.n_classes, how)


@dataclass(frozen=True)
class SymmetricalUncertAttributeEval(_EntropyEvaluator):
    weka_class = "weka.attributeSelection.SymmetricalUncertAttributeEval"
    _title = "Symmetrical Uncertainty Ranking Filter"

    def merits(self, data: Examples, release: Release) -> Floats:
        how = counting(data, self.missing_as_label, weighted=False)
        columns, n_labels = discretized(data)
        every, n_classes = np.arange(len(columns)), data.header.n_classes
        return tables.uncertainties(columns, n_labels, every, data.class_column, n_classes, -1, how)
