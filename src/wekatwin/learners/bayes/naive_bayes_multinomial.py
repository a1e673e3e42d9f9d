"""NaiveBayesMultinomial (McCallum and Nigam 1998), and its Updateable form, which keeps counts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wekatwin.arrays import Floats, expect, sum_in_order
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.exponential import exp_of_each
from wekatwin.kernels.bayes import multinomial
from wekatwin.learners.base import Learner
from wekatwin.learners.bayes import multinomial_text
from wekatwin.learners.model import Model
from wekatwin.release import Release
from wekatwin.schemes.scheme import Context

_OVERFLOWS = "NaiveBayesMultinomial cannot use values so large that their sums overflow."


class WordCounts(NamedTuple):
    """Sums of weights, with a row or an entry for each class."""

    by_class: Floats
    by_word: Floats
    #: Of all words together.
    lengths: Floats

    @staticmethod
    def of(data: Examples, class_start: float, length_start: float) -> WordCounts:
        """Each word's count starts at 1. Where the others start decides their last bits."""
        n_classes = data.header.n_classes
        return WordCounts(
            np.full(n_classes, class_start),
            np.ones((n_classes, len(data.columns))),
            np.full(n_classes, length_start),
        ).plus(data)

    def plus(self, data: Examples) -> WordCounts:
        counts = WordCounts(*(each.copy() for each in self))
        if not multinomial.count(data.columns, data.y, data.weights, *counts):
            _refuse_missing(data)
            is_negative = (data.columns * data.weights < 0) & data.has_class
            raise DataError(
                "Negative values in data: NaiveBayesMultinomial takes counts, and the column "
                f"{data.header.predictors[is_negative.any(axis=1).argmax()].name!r} has one below "
                "0. Leave it out, or scale the columns with the filter Normalize."
            )
        if counts.lengths.max() == np.inf:
            raise DataError(_OVERFLOWS)
        return counts


def _refuse_missing(data: Examples) -> None:
    if (has_gap := np.isnan(data.columns).any(axis=1)).any():
        raise DataError(
            "NaiveBayesMultinomial takes no missing values (NaN), and the column "
            f"{data.header.predictors[has_gap.argmax()].name!r} has some. Write 0 for a word that "
            "a row lacks, or fill them in with the filter ReplaceMissingValues."
        )


def _posteriors(data: Examples, logs: Floats, prior: Floats) -> Floats:
    proba = multinomial.posteriors(logs, prior)
    if np.isnan(proba).any():
        _refuse_missing(data)
        raise DataError(_OVERFLOWS)
    return proba


def _expect_positive(*arrays: Floats) -> None:
    if not all(((each > 0) & (each < np.inf)).all() for each in arrays):
        raise ValueError("a NaiveBayesMultinomial has a weight that is not positive and finite")


@dataclass(frozen=True, eq=False)
class MultinomialModel(Model):
    prior: Floats
    #: Classes × predictors: the logarithm of each word's probability.
    word_logs: Floats

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        logs = multinomial.log_likelihoods(data.columns, self.word_logs, np.zeros(len(self.prior)))
        return _posteriors(data, logs, self.prior)

    def check(self, header: Header) -> None:
        expect(self.prior, np.float64, header.n_classes)
        expect(self.word_logs, np.float64, header.n_classes, len(header.predictors))
        _expect_positive(self.prior, 1 + abs(self.word_logs))


@dataclass(frozen=True, eq=False)
class CountingMultinomialModel(Model):
    counts: WordCounts
    #: Before 3.8.2, WEKA cuts the fraction off a row's number of words after each column.
    whole_lengths: bool

    @property
    def prior(self) -> Floats:
        return self.counts.by_class

    @cached_property
    def word_logs(self) -> Floats:
        return multinomial.log_ratios(self.counts.by_word, self.counts.lengths)

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        if not self.whole_lengths:
            return MultinomialModel(self.prior, self.word_logs).predict(data, in_sequence)
        ones, lengths = np.ones(len(self.prior)), np.zeros(len(data.y))
        for column in data.columns:
            lengths = np.trunc(lengths + column).clip(-(2**31), 2**31 - 1)
        by_class, by_word, by_length = (
            multinomial.log_ratios(each.reshape(len(ones), -1), ones) for each in self.counts
        )
        logs = multinomial.log_likelihoods(data.columns, by_word, by_class.ravel())
        return _posteriors(data, logs - by_length * lengths, ones)

    def check(self, header: Header) -> None:
        expect(self.counts.by_class, np.float64, header.n_classes)
        expect(self.counts.by_word, np.float64, header.n_classes, len(header.predictors))
        expect(self.counts.lengths, np.float64, header.n_classes)
        _expect_positive(*self.counts)


@dataclass(frozen=True)
class NaiveBayesMultinomial(Learner):
    weka_class = "weka.classifiers.bayes.NaiveBayesMultinomial"
    models = (MultinomialModel,)
    refused_kinds = ("nominal", "date")

    def build(self, data: Examples, context: Context) -> Model:
        is_reworked, header = context.release.reworked_multinomial, data.header
        by_class, by_word, lengths = WordCounts.of(data, float(is_reworked), 0.0)
        lengths = lengths + header.width - 1
        if is_reworked:
            prior = by_class / sum_in_order(by_class)
            return MultinomialModel(prior, multinomial.log_ratios(by_word, lengths))
        prior = (by_class + 1) / (sum_in_order(data.weights[data.has_class]) + header.n_classes)
        shares = by_word / lengths[:, None]
        return MultinomialModel(prior, multinomial.log_ratios(shares, np.ones(len(prior))))

    def own_text(self, model: Any, header: Header, release: Release) -> str:
        shares, decimals = exp_of_each(model.word_logs), self.decimal_places
        return multinomial_text.of_shares(model.prior, shares, header, release, decimals)


@dataclass(frozen=True)
class NaiveBayesMultinomialUpdateable(NaiveBayesMultinomial):
    weka_class = "weka.classifiers.bayes.NaiveBayesMultinomialUpdateable"
    models = (CountingMultinomialModel,)  # type: ignore[assignment]

    def build(self, data: Examples, context: Context) -> CountingMultinomialModel:
        is_reworked = context.release.reworked_multinomial
        n_words = len(data.columns) if is_reworked else data.header.width
        return CountingMultinomialModel(WordCounts.of(data, 1.0, float(n_words)), not is_reworked)

    def build_row_by_row(self, data: Examples, context: Context) -> Model:
        return self.updated(self.build(Examples.empty(data.header), context), data)

    def updated(self, model: CountingMultinomialModel, data: Examples) -> Model:
        """WEKA has no look at the table as a whole here, and passes over a missing value."""
        filled = data._replace(columns=np.nan_to_num(data.columns))
        return replace(model, counts=model.counts.plus(filled))

    def own_text(self, model: CountingMultinomialModel, header: Header, release: Release) -> str:
        return multinomial_text.of_counts(*model.counts, header, release, self.decimal_places)
