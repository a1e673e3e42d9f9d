"""IBk: k nearest neighbours."""

import shlex
from dataclasses import dataclass, replace

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import DataError
from wekatwin.kernels.neighbours import ibk
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model, expect
from wekatwin.learners.options import Choice, Inert, Switch, Whole, is_zero, option
from wekatwin.learners.zero_r import ZeroRModel

_WEIGHTINGS = {"uniform": ibk.EQUAL, "inverse": ibk.INVERSE, "similarity": ibk.SIMILARITY}


@dataclass(frozen=True, eq=False)
class IBkModel(Model):
    columns: Floats
    y: Codes
    weights: Floats
    ranges: Floats
    k: int
    weighting: int
    cumulative: bool
    modern: bool

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        header, cumulative = data.header, in_sequence or self.cumulative
        voting = ibk.Voting(self.k, self.weighting, header.n_classes, cumulative, self.modern)
        return ibk.predict(
            self.columns, header.n_labels, header.is_date, self.y, self.weights, self.ranges,
            data.columns, _reach(data, self.modern), voting,
        )  # fmt: skip

    def after_predicting(self, data: Examples) -> Model:
        reached = np.arange(len(data.columns))[:, None] < _reach(data, self.modern)
        values = np.where(reached, data.columns, np.nan)
        lows = np.fmin.accumulate(np.column_stack([self.ranges[:, 0], values]), axis=1)
        if not self.modern:  # a value that lowers the low end leaves the high end alone
            values[values < lows[:, :-1]] = np.nan
        highs = np.fmax.reduce(np.column_stack([self.ranges[:, 1], values]), axis=1)
        return replace(self, ranges=np.column_stack([lows[:, -1], highs]))

    def check(self, header: Header) -> None:
        expect(self.y, np.uint32, -1, below=header.n_classes)
        expect(self.columns, np.float64, len(header.n_labels), len(self.y))
        expect(self.weights, np.float64, len(self.y))
        expect(self.ranges, np.float64, len(header.n_labels), 2)
        if not (0 < self.k < 2**31 and len(self.y) and self.weighting in _WEIGHTINGS.values()):
            raise ValueError("IBk has no neighbours to ask")


def _reach(data: Examples, modern: bool) -> Ints:
    """Per row, how many of its first columns can widen a range.

    WEKA 3.9 (NormalizableDistance.updateRanges) stops at a sparse row's last stored cell, which
    may be its class, and so overlooks the zeros after it.
    """
    n_columns = len(data.columns)
    if not (modern and data.sparse.any()):
        return np.full(len(data.y), n_columns)
    last = ((data.columns != 0) * np.arange(1, n_columns + 1)[:, None]).max(axis=0, initial=0)
    return np.where(data.sparse, np.maximum(last, (data.y != 0) * data.header.target), n_columns)


def _ranges(data: Examples, modern: bool) -> Floats:
    """Return columns × (low, high)."""
    columns = data.columns
    if data.sparse.any():
        reach = _reach(data, modern)
        reach[0] = len(columns)  # the first row sets every range
        columns = np.where(np.arange(len(columns))[:, None] < reach, columns, np.nan)
    ranges = np.empty((len(columns), 2))
    np.fmin.reduce(columns, axis=1, initial=np.inf, out=ranges[:, 0])
    np.fmax.reduce(columns, axis=1, initial=-np.inf, out=ranges[:, 1])
    return ranges


def _is_default_search(text: str) -> bool:
    words = [word.rpartition(".")[2] for part in shlex.split(text) for word in part.split()]
    default = ["LinearNNSearch", "-A", "EuclideanDistance", "-R", "first-last"]
    return words in (default, default[:3], default[:1])


@dataclass(frozen=True)
class IBk(Learner):
    weka_class = "weka.classifiers.lazy.IBk"
    models = (IBkModel,)
    inert = (
        Inert("-W", is_zero, "0"),
        Inert("-A", _is_default_search, "LinearNNSearch with its default EuclideanDistance"),
    )

    n_neighbors: int = option(Whole("-K", 1, low=1, examples=(3, 2, 7, 300)))
    weights: str = option(Choice(None, "uniform", {"-F": "similarity", "-I": "inverse"}))
    cumulative_ranges: bool = option(Switch(None))

    def build(self, data: Examples, context: Context) -> Model:
        data = data.labelled()
        if len(data.y) == 0:
            return ZeroRModel.of(data)
        if self.weights != "uniform" and len(data.columns) == 0:  # WEKA divides 0 by 0, and fails
            raise DataError("IBk cannot weigh by distance (-I, -F) when it is left with no column.")
        modern = context.release.ranges_from_stored_cells
        return IBkModel(
            data.columns,
            data.y.astype(np.uint32),
            data.weights,
            _ranges(data, modern),
            self.n_neighbors,
            _WEIGHTINGS[self.weights],
            self.cumulative_ranges,
            modern,
        )
