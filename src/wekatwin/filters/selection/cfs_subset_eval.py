"""CfsSubsetEval: a good subset's columns go with the class, and not with each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Floats, Ints
from wekatwin.data.class_scale import BREAKDOWN, scale_for
from wekatwin.data.examples import Examples
from wekatwin.filters.selection.base import Evaluator
from wekatwin.filters.selection.entropy import MISSING_AS_LABEL, counting, discretized
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.filters.moments import means_and_variances
from wekatwin.kernels.selection import pearson, subsets, tables
from wekatwin.release import Release
from wekatwin.schemes.options import Switch, Whole, option

#: Returns a column's correlation with each of some others. The class is the column `_CLASS`.
Correlate = Callable[[int, Ints], Floats]
_CLASS = -1


class Subsets:
    """The merits of subsets of one table's predictors. It works out correlations on demand."""

    def __init__(self, correlate: Correlate, spreads: Floats) -> None:
        self._correlate, self._spreads = correlate, spreads
        #: For each column that has been in a subset: its correlation with every column.
        self._known: dict[int, NDArray[np.float32]] = {}
        self._with_class = self._rounded(_CLASS, np.arange(len(spreads))).astype(np.float64)

    def around(self, subset: Sequence[int]) -> tuple[float, Floats]:
        """Return an ascending subset's merit, and its merit with each column added or removed."""
        members = np.array(subset, np.int64)
        correlations = np.empty((len(subset), len(self._spreads)), np.float32)
        for number, column in enumerate(subset):
            correlations[number] = self._with_every_column(column)
        relevance, redundancy = subsets.merit_terms(
            members, correlations, self._with_class, self._spreads
        )
        with np.errstate(all="ignore"):
            merits = np.where(redundancy == 0, 0.0, np.abs(relevance) / np.sqrt(np.abs(redundancy)))
        return float(merits[-1]), merits[:-1]

    def with_locally_predictive(self, subset: Sequence[int]) -> list[int]:
        """Add, from the best down, each column that is nearer to the class than to any member."""
        members, with_class = list(subset), self._with_class
        by_falling_merit = np.argsort(-with_class, kind="stable")
        waiting = by_falling_merit[~np.isin(by_falling_merit, members)]
        for member in members:
            waiting = waiting[self._with_every_column(member)[waiting] <= with_class[waiting]]
        while len(waiting):
            members.append(int(waiting[0]))
            waiting = waiting[1:]
            waiting = waiting[self._rounded(members[-1], waiting) <= with_class[waiting]]
        return sorted(members)

    def _with_every_column(self, column: int) -> NDArray[np.float32]:
        if column not in self._known:
            found = np.full(len(self._spreads), np.nan, np.float32)
            for other, theirs in self._known.items():
                found[other] = theirs[column]
            lacking = np.flatnonzero(np.isnan(found))
            found[lacking] = self._rounded(column, lacking)
            self._known[column] = found
        return self._known[column]

    def _rounded(self, column: int, others: Ints) -> NDArray[np.float32]:
        return self._correlate(column, others).astype(np.float32)  # as WEKA stores them


def _thread_option(flag: str) -> Whole:
    return Whole(flag, 1, since="3.8.0", shown="full", cosmetic=True)


@dataclass(frozen=True)
class CfsSubsetEval(Evaluator):
    weka_class = "weka.attributeSelection.CfsSubsetEval"

    missing_as_label: bool = option(MISSING_AS_LABEL)
    locally_predictive: bool = option(Switch("-L", True))
    precompute: bool = option(Switch("-Z", since="3.8.0", cosmetic=True))
    pool_size: int = option(_thread_option("-P"))
    n_threads: int = option(_thread_option("-E"))

    def subsets(self, data: Examples) -> Subsets:
        data = data.labelled()
        return self._for_numbers(data) if data.header.is_regression else self._for_labels(data)

    def breakdown(self, data: Examples) -> str | None:
        return BREAKDOWN if data.header.is_regression and scale_for(data.y, data.weights) else None

    def completed(self, subset: Sequence[int], merits: Subsets) -> Ints:
        """Return what is selected, given the best subset that a search found."""
        chosen = merits.with_locally_predictive(subset) if self.locally_predictive else subset
        return np.array(chosen, np.int64)

    def _for_labels(self, data: Examples) -> Subsets:
        columns, n_labels = discretized(data)
        how = counting(data, self.missing_as_label, weighted=False)

        def correlate(column: int, others: Ints) -> Floats:
            if column == _CLASS:
                partner, size, independent = data.class_column, data.header.n_classes, 0.0
            else:  # WEKA takes two columns that say nothing of each other for copies
                partner, size, independent = columns[column], int(n_labels[column]), 1.0
            found = tables.uncertainties(columns, n_labels, others, partner, size, column, how)
            return np.where(np.abs(found) < TOLERANCE, independent, found)

        return Subsets(correlate, np.ones(len(columns)))

    def _for_numbers(self, data: Examples) -> Subsets:
        series = self._series(data.columns, data.header.n_labels, data.weights)
        scale = scale_for(data.y, data.weights)
        y = scale.applied(data.y) if scale else data.y
        classes = self._series(y[None], np.zeros(1, np.int64), data.weights)

        def correlate(column: int, others: Ints) -> Floats:
            home, partner = (classes, 0) if column == _CLASS else (series, column)
            return pearson.mean_correlations(series, others, home, partner, column)

        shares, variances = series.n_rows / len(data.y), series.squares / len(data.y)
        spreads = np.sqrt(np.bincount(series.source, shares * variances, len(data.columns)))
        return Subsets(correlate, np.where(spreads == 0, 1.0, spreads))

    def _series(self, columns: Floats, n_labels: Ints, weights: Floats) -> pearson.Series:
        """A missing number is the mean. A missing label is the commonest, or one more."""
        means, _ = means_and_variances(columns, weights, False)
        fills, missing = np.where(n_labels > 0, n_labels, means), np.isnan(columns)
        if self.missing_as_label:
            n_labels = n_labels + (n_labels > 0)
        else:
            for column in np.flatnonzero(n_labels):
                known = ~missing[column]
                codes = columns[column, known].astype(np.int64)
                fills[column] = np.bincount(codes, weights[known] // 1, minlength=1).argmax()
        return pearson.series_of(np.where(missing, fills[:, None], columns), n_labels, means)

    def text(self, data: Examples, release: Release) -> str:
        text = "\tCFS Subset Evaluator\n"
        if self.missing_as_label:
            text += "\tTreating missing values as a separate value\n"
        if self.locally_predictive:
            text += "\tIncluding locally predictive attributes\n"
        return text
