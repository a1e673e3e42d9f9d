"""IBk: k nearest neighbours."""

import shlex
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Flags, Floats, Ints, expect
from wekatwin.data.class_scale import power_of_two_near
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import DataError
from wekatwin.kernels.neighbours import ibk
from wekatwin.kernels.neighbours.vote import EQUAL, INVERSE, SIMILARITY, Voting
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model, Trace
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.release import Release
from wekatwin.schemes.options import Choice, Given, Option, Spelling, Switch, Whole, option
from wekatwin.schemes.scheme import Context
from wekatwin.schemes.words import in_quotes

_WEIGHTINGS = {"uniform": EQUAL, "inverse": INVERSE, "similarity": SIMILARITY}
_DISTANCES = {"euclidean": "EuclideanDistance", "manhattan": "ManhattanDistance"}
_NO_VOTES = (
    "WEKA's IBk breaks down where the neighbours' votes weigh nothing: it predicts 0. wekatwin "
    "predicts the mean of the training rows."
)


@dataclass(frozen=True, eq=False)
class IBkModel(Model):
    columns: Floats
    #: Unsigned class codes, or a numeric class's floats.
    y: NDArray[Any]
    weights: Floats
    ranges: Floats
    k: int
    weighting: int
    cumulative: bool
    modern: bool
    manhattan: bool = False

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        answers = self._answers(data, in_sequence)
        if data.header.is_regression and np.isnan(answers).any():
            weights = self.weights if self.weights.any() else None
            answers[np.isnan(answers)] = np.average(self.y, weights=weights)
        return answers

    def trace(self, data: Examples) -> Trace:
        lacks_votes = data.header.is_regression and np.isnan(self._answers(data, True)).any()
        return Trace(breakdown=_NO_VOTES if lacks_votes else None)

    def _answers(self, data: Examples, in_sequence: bool) -> Floats:
        """For a numeric class, NaN where the neighbours' votes weigh nothing."""
        train, voting = self._search(data.header, in_sequence or self.cumulative)
        voting = voting._replace(without_votes=np.nan)
        return ibk.predict(train, data.columns, _reach(data, self.modern), voting)

    def with_best_k(self, header: Header, squared: bool) -> Model:
        train, voting = self._search(header, cumulative=False)
        if header.is_regression:  # so that no squared error leaves a double's range
            train = train._replace(y=train.y / power_of_two_near(np.abs(train.y).max()))
        return replace(self, k=ibk.best_k(train, voting, squared))

    def _search(self, header: Header, cumulative: bool) -> tuple[ibk.Training, Voting]:
        y = self.y.astype(np.float64)
        return (
            ibk.Training(
                self.columns, header.n_labels, header.is_date, y, self.weights, self.ranges
            ),
            Voting(
                self.k, self.weighting, header.n_classes, cumulative, self.modern, self.manhattan
            ),
        )

    def after_predicting(self, data: Examples) -> Self:
        values = np.where(_reached(data, self.modern), data.columns, np.nan)
        lows = np.fmin.accumulate(np.column_stack([self.ranges[:, 0], values]), axis=1)
        if not self.modern:  # a value that lowers the low end leaves the high end alone
            values[values < lows[:, :-1]] = np.nan
        highs = np.fmax.reduce(np.column_stack([self.ranges[:, 1], values]), axis=1)
        return replace(self, ranges=np.column_stack([lows[:, -1], highs]))

    def sizes(self) -> Counter[str]:
        return Counter({"training rows": len(self.y)})

    def check(self, header: Header) -> None:
        if header.is_regression:
            expect(self.y, np.float64, -1)
        else:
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
    places = np.broadcast_to(np.arange(1, n_columns + 1)[:, None], data.columns.shape)
    last = places.max(axis=0, initial=0, where=data.columns != 0)
    return np.where(data.sparse, np.maximum(last, (data.y != 0) * data.header.target), n_columns)


def _reached(data: Examples, modern: bool) -> Flags:
    """`_reach` as columns × rows."""
    return np.arange(len(data.columns))[:, None] < _reach(data, modern)


def _ranges(data: Examples, modern: bool) -> Floats:
    """Return columns × (low, high)."""
    counted: Any = True
    if data.sparse.any():
        counted = _reached(data, modern)
        counted[:, 0] = True  # the first row sets every range
    ranges = np.empty((len(data.columns), 2))
    np.fmin.reduce(data.columns, axis=1, initial=np.inf, where=counted, out=ranges[:, 0])
    np.fmax.reduce(data.columns, axis=1, initial=-np.inf, where=counted, out=ranges[:, 1])
    return ranges


@dataclass(frozen=True)
class _Metric(Option):
    """WEKA names the distance within the search's own command line."""

    def read(self, given: Given) -> str:
        text = given[0][1]
        words = [word.rpartition(".")[2] for part in shlex.split(text) for word in part.split()]
        for metric, distance in _DISTANCES.items():
            spelled_out = ["LinearNNSearch", "-A", distance, "-R", "first-last"]
            if words in (spelled_out, spelled_out[:3], spelled_out[:1]):
                return metric
        raise NotImplementedError("LinearNNSearch with EuclideanDistance or ManhattanDistance")

    def checked(self, value: Any) -> str:
        if value not in list(_DISTANCES):
            raise ValueError(" or ".join(map(repr, _DISTANCES)))
        return str(value)

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        distance = f"weka.core.{_DISTANCES[value]}"
        if spelling.style == "full":
            distance = in_quotes([distance, "-R", "first-last"])
        return [*self.flags, in_quotes(["weka.core.neighboursearch.LinearNNSearch -A", distance])]


@dataclass(frozen=True)
class IBk(Learner):
    weka_class = "weka.classifiers.lazy.IBk"
    models = (IBkModel,)
    regresses = True

    n_neighbors: int = option(Whole("-K", 1, low=1, examples=(3, 2, 7, 300)))
    weights: str = option(Choice(None, "uniform", {"-F": "similarity", "-I": "inverse"}))
    cumulative_ranges: bool = option(Switch(None))
    window_size: int = option(Whole("-W", 0, low=0, shown="full", examples=(20, 5, 1, 1000)))
    cross_validate: bool = option(Switch("-X"))
    mean_squared: bool = option(Switch("-E"))
    metric: str = option(_Metric("-A", "euclidean", shown="full", examples=("manhattan",)))

    def weka_order(self, release: Release) -> list[str]:
        return ["-K", "-W", "-X", "-E"]

    def text(self, model: Model, header: Header, release: Release) -> str | None:
        if not isinstance(model, IBkModel):
            return "Warning: no training instances - ZeroR model used."
        weighted = {"inverse": " inverse-distance-weighted", "similarity": " similarity-weighted"}
        text = (
            f"IB1 instance-based classifier\nusing {model.k}{weighted.get(self.weights, '')} "
            "nearest neighbour(s) for classification\n"
        )
        if self.window_size:
            text += f"using a maximum of {self.window_size} (windowed) training instances\n"
        return text

    def build(self, data: Examples, context: Context) -> Model:
        data = data.labelled()
        if len(data.y) == 0:
            return ZeroRModel.of(data)
        if 0 < self.window_size < len(data.y):
            data = data.take(np.arange(len(data.y))[-self.window_size :])
        if self.weights != "uniform" and len(data.columns) == 0:  # WEKA divides 0 by 0, and fails
            raise DataError("IBk cannot weigh by distance (-I, -F) when it is left with no column.")
        modern = context.release.ranges_from_stored_cells
        model = IBkModel(
            data.columns,
            data.y if data.header.is_regression else data.y.astype(np.uint32),
            data.weights,
            _ranges(data, modern),
            self.n_neighbors,
            _WEIGHTINGS[self.weights],
            self.cumulative_ranges,
            modern,
            self.metric == "manhattan",
        )
        return self._with_chosen_k(model, data.header)

    def updated(self, model: Model, data: Examples) -> Model:
        if not isinstance(model, IBkModel):
            return super().updated(model, data)
        data = data.labelled()
        both = Examples(
            data.header,
            np.hstack([model.columns, data.columns]),
            np.concatenate([model.y.astype(data.y.dtype), data.y]),
            np.concatenate([model.weights, data.weights]),
            np.concatenate([np.zeros(len(model.y), bool), data.sparse]),
        )
        ranges = model.after_predicting(data).ranges
        if 0 < self.window_size < len(both.y):  # WEKA then finds the ranges anew
            both = both.take(np.arange(len(both.y))[-self.window_size :])
            ranges = _ranges(both, model.modern)
        model = replace(
            model,
            columns=both.columns,
            y=both.y.astype(model.y.dtype),
            weights=both.weights,
            ranges=ranges,
            k=self.n_neighbors,
        )
        return self._with_chosen_k(model, data.header)

    def _with_chosen_k(self, model: IBkModel, header: Header) -> Model:
        if not self.cross_validate or self.n_neighbors == 1:
            return model
        if len(model.y) == 1:
            raise DataError("IBk cannot choose k (-X) from one sample: it needs two training rows.")
        return model.with_best_k(header, self.mean_squared)
