"""One support vector machine, which tells two classes apart."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints, expect
from wekatwin.errors import DataError
from wekatwin.kernels.functions import smo
from wekatwin.kernels.functions.cache import misses_and_hits
from wekatwin.kernels.functions.gram import LINEAR, Formula, kernel_sums, new_gram
from wekatwin.progress import progress

#: Between two chances for Ctrl-C, the search multiplies about so many cells at most.
_SLICE_WORK = 2**27
#: So many rows are predicted at a time, which keeps them in the processor's cache.
_SLICE_ROWS = 1024
#: Beyond this, the square of a dot product is near overflowing, and a search ends without a step.
_LARGEST_SQUARE = 1e150
_DOT_PRODUCT = Formula(LINEAR, 0.0)


class Settings(NamedTuple):
    formula: Formula
    cache_size: int
    #: Whether the support vectors are summed up into one.
    is_linear: bool
    tolerance: float
    epsilon: float


class Machine(NamedTuple):
    """Its output is Σ factor·k(row, vector) - bias, and is above 0 for the second class."""

    #: Support vectors × columns, in the order of that sum. A linear machine has one, of factor 1.
    vectors: Floats
    factors: Floats
    bias: float
    #: For the text: each vector's place among the training rows, and WEKA's counts of its cache.
    places: Ints
    misses: int = -1
    hits: int = -1

    def outputs(self, columns: Floats, formula: Formula | None) -> Floats:
        """A linear machine needs no `formula`."""
        outputs = np.empty(columns.shape[1])
        for first in range(0, len(outputs), _SLICE_ROWS):
            rows = slice(first, first + _SLICE_ROWS)
            part = np.ascontiguousarray(columns[:, rows])
            outputs[rows] = kernel_sums(formula or _DOT_PRODUCT, self.vectors, self.factors, part)
        return outputs - self.bias

    def check(self, width: int, is_linear: bool) -> None:
        expect(self.vectors, np.float64, 1 if is_linear else -1, width)
        expect(self.factors, np.float64, len(self.vectors))
        expect(self.places, np.int64, len(self.vectors))


def linear_machine(normal: Floats, bias: float, misses: int = -1, hits: int = -1) -> Machine:
    return Machine(normal[None], np.ones(1), bias, np.zeros(1, np.int64), misses, hits)


def train_machine(
    columns: Floats, rows: Codes, signs: Floats, bounds: Floats, settings: Settings
) -> Machine:
    """Train on some rows of a table, in the order given. Each has a sign, and a bound for alpha."""
    width = len(columns)
    if (signs == signs[0]).all():
        if settings.is_linear:
            return linear_machine(np.zeros(width), -float(signs[0]))
        return Machine(np.empty((0, width)), np.empty(0), -float(signs[0]), np.empty(0, np.int64))

    gram = new_gram(columns, rows, settings.formula, settings.cache_size)
    search = smo.new_search(
        signs, bounds, settings.tolerance, settings.epsilon, settings.is_linear, width
    )
    state, effort = search.state[0], _SLICE_WORK // (len(gram.rows.values) // len(rows) + 8)
    with progress("SMO", "step") as reach:
        while smo.advance(search, gram, effort):
            reach(int(state["steps"]))
    bias = float(state["low"] + state["up"]) / 2
    overflows = not (gram.rows.squares.max() < _LARGEST_SQUARE and np.isfinite(search.errors).all())
    if overflows or state["stage"] == smo.STUCK:
        raise DataError(
            "SMO cannot go on: its sums have lost their precision. Let it scale the columns (-N 0; "
            "in Python, scaling='normalize'), or bring C and the rows' weights nearer to 1."
        )

    misses, hits = misses_and_hits(gram.cache)
    if settings.is_linear:
        return linear_machine(search.normal, bias, misses, hits)
    places = search.support[: state["n_support"]][::-1].astype(np.int64)
    vectors = np.ascontiguousarray(columns[:, rows[places]].T)
    return Machine(vectors, (signs * search.alphas)[places], bias, places, misses, hits)
