"""ReliefFAttributeEval: a good column differs between near rows only where their class does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.filters.selection.base import AttributeEvaluator
from wekatwin.kernels import java_random
from wekatwin.kernels.arithmetic.exponential import exp_of_each
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.selection import relief
from wekatwin.progress import progress
from wekatwin.release import Release
from wekatwin.schemes.options import Switch, Whole, option

#: A slice of the visited rows meets so many cells, and has at most so many places for neighbours.
_SLICE_WORK, _SLICE_PLACES = 2**29, 2**16
#: Of a column in which so few values are other than 0, only those are looked at.
_NEARLY_EMPTY = 0.1
_ON_DATES = (
    "WEKA's ReliefF breaks down on a date column: to it no two dates differ, so the column has no "
    "merit. wekatwin takes a date for a number."
)
_ON_SPARSE_ROWS = (
    "WEKA's ReliefF breaks down on a sparse numeric column whose stored values are all equal: it "
    "takes the column for constant. wekatwin counts the zeros too."
)


class _Pairs(NamedTuple):
    """Visited rows and their neighbours, in the order in which their differences are summed."""

    rows: Ints
    others: Ints
    #: How many neighbours the row has in the other's class, and which of those the other is.
    sizes: Ints
    ranks: Ints


@dataclass(frozen=True)
class ReliefFAttributeEval(AttributeEvaluator):
    weka_class = "weka.attributeSelection.ReliefFAttributeEval"

    #: Nearer neighbours count for more.
    by_rank: bool = option(Switch("-W"))
    #: Below 0, all rows.
    n_visited: int = option(Whole("-M", -1, examples=(7, 40)))
    random_state: int = option(Whole("-D", 1, examples=(2, -7)))
    n_neighbors: int = option(Whole("-K", 10, low=1, examples=(3, 1)))
    #: How slowly a neighbour's weight falls with its rank. Giving it implies `by_rank`.
    sigma: int | None = option(Whole("-A", None, low=1, shown=None, examples=(5, 1)))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.by_rank or self.sigma:
            object.__setattr__(self, "by_rank", True)
            object.__setattr__(self, "sigma", self.sigma or 2)

    def merits(self, data: Examples, release: Release) -> Floats:
        visited = self._visited(len(data.y))
        with np.errstate(all="ignore"):  # as in WEKA, a merit of nothing at all is NaN
            if data.header.is_regression:
                return self._for_numbers(data, visited)
            return self._for_labels(data, visited, release)

    def breakdown(self, data: Examples) -> str | None:
        if any(map(_differs_as_a_number, data.columns[data.header.is_date])):
            return _ON_DATES
        if not data.sparse.any():
            return None
        pairs = zip(data.columns, data.header.predictors, strict=True)
        scaled = [values for values, attribute in pairs if attribute.kind == "numeric"]
        if data.header.is_regression:
            scaled.append(data.y)
        is_mended = any(_varies_only_by_zeros(values, data.sparse) for values in scaled)
        return _ON_SPARSE_ROWS if is_mended else None

    def _visited(self, n_rows: int) -> Ints:
        if not 0 <= self.n_visited < n_rows:
            return np.arange(n_rows)
        state = java_random.generator(self.random_state)
        draws = [abs(java_random.int32(state)) % n_rows for _ in range(self.n_visited)]
        return np.array(draws, np.int64)

    def _for_labels(self, data: Examples, visited: Ints, release: Release) -> Floats:
        space, merits, n_classes = _space(data), np.zeros(len(data.columns)), data.header.n_classes
        # Before 3.8.1 a row without a class is a neighbour in the first.
        y = data.y if release.is_at_least("3.8.1") else data.y.clip(0)
        shares = np.bincount(y[y >= 0], minlength=n_classes) / len(y)
        for pairs in self._pairs(space, visited[data.has_class[visited]], y, n_classes):
            own, other, ones = y[pairs.rows], y[pairs.others], np.ones(len(pairs.rows))
            for_miss = shares[other] / (1.0 - shares[own]) if n_classes > 2 else ones
            factors = np.where(own == other, -1.0, for_miss)
            if self.sigma:
                weighing = relief.Weighing(self._influence(pairs), ones, factors)
            else:
                weighing = relief.Weighing(ones, pairs.sizes.astype(np.float64), factors)
            merits = _summed(space, pairs, weighing, merits)
        return merits * (1.0 / np.float64(len(visited)))

    def _for_numbers(self, data: Examples, visited: Ints) -> Floats:
        """Robnik-Šikonja and Kononenko (1997): compare how often columns and classes differ."""
        space, y = _space(data), _scaled(data.y, data.sparse)
        in_class, in_column, in_both = 0.0, np.zeros(len(data.columns)), np.zeros(len(data.columns))
        one_class = np.zeros(len(y), np.int64)
        for pairs in self._pairs(space, visited[data.has_class[visited]], one_class, 1):
            influence, ones = self._influence(pairs), np.ones(len(pairs.rows))
            gaps = relief.differences(y, pairs.rows, pairs.others)
            in_class = np.append(in_class, gaps * influence).cumsum()[-1]
            in_column = _summed(space, pairs, relief.Weighing(ones, ones, influence), in_column)
            in_both = _summed(space, pairs, relief.Weighing(gaps, ones, influence), in_both)
        return in_both / in_class - (in_column - in_both) / (len(visited) - in_class)

    def _influence(self, pairs: _Pairs) -> Floats:
        if not self.sigma:
            return 1.0 / pairs.sizes
        ratios = np.arange(pairs.sizes.max(initial=0)) / self.sigma
        by_rank = exp_of_each(-(ratios * ratios)[None])[0]
        return by_rank[pairs.ranks] / by_rank.cumsum()[pairs.sizes - 1]

    def _pairs(
        self, space: relief.Space, visited: Ints, y: Ints, n_classes: int
    ) -> Iterator[_Pairs]:
        """In slices, so that memory does not grow with the pairs, and Ctrl-C is heard."""
        k = min(self.n_neighbors, len(y))
        step = min(_SLICE_WORK // (space.columns.size + 1), _SLICE_PLACES // (n_classes * k)) + 4
        with progress(self.name, "row", len(visited)) as reach:
            for first in range(0, len(visited), step):
                rows = visited[first : first + step]
                found = relief.neighbours(space, rows, y, n_classes, k, self.by_rank)
                at, label, rank = np.nonzero(found >= 0)
                sizes = (found >= 0).sum(axis=2)[at, label]
                order = np.lexsort((label != y[rows[at]], at))  # a row's own class comes first
                others = found[at, label, rank]
                yield _Pairs(rows[at][order], others[order], sizes[order], rank[order])
                reach(first + len(rows))

    def text(self, data: Examples, release: Release) -> str:
        if self.by_rank:
            influence = "Exponentially decreasing (with distance) influence for\n"
            influence += f"\tnearest neighbours. Sigma: {self.sigma}"
        else:
            influence = "Equal influence nearest neighbours"
        return (
            "\tReliefF Ranking Filter\n"
            f"\tInstances sampled: {'all' if self.n_visited == -1 else self.n_visited}\n"
            f"\tNumber of nearest neighbours (k): {self.n_neighbors}\n\t{influence}\n"
        )


def _summed(space: relief.Space, pairs: _Pairs, weighing: relief.Weighing, sums: Floats) -> Floats:
    columns, n_labels = space.columns, space.n_labels
    return relief.with_differences(columns, n_labels, pairs.rows, pairs.others, weighing, sums)


def _space(data: Examples) -> relief.Space:
    columns, usual = np.zeros(data.columns.shape), np.full(len(data.columns), np.nan)
    unusual = [np.empty(0, np.int64)] * (len(columns) + 1)
    for column, attribute in enumerate(data.header.predictors):
        values = data.columns[column]
        columns[column] = values if attribute.labels else _scaled(values, data.sparse)
        if np.count_nonzero(values) <= _NEARLY_EMPTY * len(values):
            usual[column] = columns[column, (values == 0).argmax()]
            unusual[column + 1] = np.flatnonzero(values)
    starts = np.cumsum([len(rows) for rows in unusual])
    return relief.Space(columns, data.header.n_labels, usual, np.concatenate(unusual), starts)


def _scaled(values: Floats, sparse: Flags) -> Floats:
    """As in WEKA, the range is that of the stored values, unless they have none."""
    low, width = _range(_stored(values, sparse))
    if width < TOLERANCE:
        low, width = _range(values)
    if width < TOLERANCE:
        return np.where(np.isnan(values), np.nan, 0.0)
    return (values - low) / width


def _differs_as_a_number(dates: Floats) -> bool:
    """A missing number differs from any other."""
    return bool((dates != dates[:1]).any())


def _varies_only_by_zeros(values: Floats, sparse: Flags) -> bool:
    return _range(_stored(values, sparse))[1] < TOLERANCE <= _range(values)[1]


def _stored(values: Floats, sparse: Flags) -> Floats:
    """A sparse row leaves out its zeros."""
    return values[(values != 0) | ~sparse]


def _range(values: Floats) -> tuple[float, float]:
    """Return the lowest known value, and how far the highest lies above it."""
    low = float(np.fmin.reduce(values, initial=np.inf))
    return low, float(np.fmax.reduce(values, initial=-np.inf)) - low
