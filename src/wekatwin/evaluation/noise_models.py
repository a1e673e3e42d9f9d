"""The kinds of noise that WEKA lacks. None makes a value missing, or fills one in.

`pair` and `attribute` are Zhu and Wu's (2004), and `borderline` is Garcia et al.'s (2019).
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from wekatwin.arrays import Floats, Ints
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.schema import TEXT_KINDS, Attribute
from wekatwin.errors import DataError

#: `borderline` holds so many distances at a time.
_BLOCK = 1_000_000


def _first(rows: Ints, level: int) -> Ints:
    """Return the first `level` percent of `rows`, a half rounded up."""
    return rows[: (len(rows) * level + 50) // 100]


def pair(data: Examples, level: int, random: Generator, model: str) -> Examples:
    """Give `level` percent of the largest class's rows the second largest, or as `model` names."""
    if model == "pair":
        counts = np.bincount(data.y[data.has_class], minlength=2)
        source, wrong = (-counts).argsort(kind="stable")[:2]
        if counts[wrong] == 0:
            raise DataError("pair noise needs rows of two classes, and these rows have fewer.")
    else:
        source, wrong = pair_named(model, data.header.class_attribute)
    y = data.y.copy()
    y[_first(random.permutation(np.flatnonzero(y == source)), level)] = wrong
    return data._replace(y=y)


def pair_named(model: str, target: Attribute) -> tuple[int, ...]:
    """Return the codes of A and B in "pair:A>B", or nothing. A label may itself hold a >."""
    text, labels = model.removeprefix("pair:"), target.labels
    for code, label in enumerate(labels):
        other = text.removeprefix(f"{label}>")
        if other not in (text, label) and other in labels:
            return code, labels.index(other)
    return ()


def borderline(data: Examples, level: int, random: Generator) -> Examples:
    """Give the `level` percent of the rows that lie nearest to another class that class."""
    rows = random.permutation(np.flatnonzero(data.has_class))  # so that chance breaks ties
    shuffled = data.take(rows)
    if len(np.unique(shuffled.y)) < 2:
        raise DataError("borderline noise needs rows of two classes, and these rows have fewer.")
    to_own, to_other, other_row = _nearest(shuffled)
    with np.errstate(divide="ignore", invalid="ignore"):
        nearness = np.where(to_own == to_other, 1.0, to_own / to_other)
    chosen, y = _first((-nearness).argsort(kind="stable"), level), data.y.copy()
    y[rows[chosen]] = shuffled.y[other_row[chosen]]
    return data._replace(y=y)


def _nearest(data: Examples) -> tuple[Floats, Floats, Ints]:
    """Return each row's squared distances to its own class and to another, and that other row.

    The distance is IBk's. Numbers are scaled to their range, and a missing one is as far away as
    it can be. Labels differ by 1 unless they are known and equal. Dates play no part.
    """
    from scipy.spatial.distance import cdist

    kinds = np.array([each.kind for each in data.header.predictors], str)
    labels, numbers = data.columns[kinds == "nominal"].T.copy(), data.columns[kinds == "numeric"]
    low, high = (extreme.reduce(numbers, axis=1, keepdims=True) for extreme in (np.fmin, np.fmax))
    numbers = (numbers - low) / np.where(high > low, high - low, 1)
    has_gaps = np.isnan(numbers).any(axis=1)
    whole, n_rows = numbers[~has_gaps].T.copy(), len(data.y)

    to_own, to_other, other_row = np.empty(n_rows), np.empty(n_rows), np.empty(n_rows, np.int64)
    for block in np.array_split(np.arange(n_rows), min(n_rows, 1 + n_rows**2 // _BLOCK)):
        distances = cdist(whole[block], whole, "sqeuclidean")
        if labels.size:
            distances += np.rint(cdist(labels[block], labels, "hamming") * labels.shape[1])
        for column in numbers[has_gaps]:
            far = np.maximum(column, 1 - column)
            apart = column[block, None] - column
            apart = np.where(np.isnan(apart), np.fmax(far[block, None], far), apart)
            distances += np.nan_to_num(apart, nan=1) ** 2
        distances[np.arange(len(block)), block] = np.inf
        is_own = data.y[block, None] == data.y
        to_own[block] = distances.min(axis=1, where=is_own, initial=np.inf)
        distances[is_own] = np.inf
        to_other[block], other_row[block] = distances.min(axis=1), distances.argmin(axis=1)
    return to_own, to_other, other_row


def attribute(data: Examples, level: int, random: Generator) -> Examples:
    """In each predictor, draw `level` percent of the known cells anew, from its labels or range."""
    columns = data.columns.copy()
    for declared, column in zip(data.header.predictors, columns, strict=True):
        known = np.flatnonzero(np.isfinite(column))
        if len(known) == 0 or declared.kind in TEXT_KINDS:
            continue
        rows = _first(random.permutation(known), level)
        if declared.kind == "nominal":
            column[rows] = random.integers(len(declared.labels), size=len(rows))
        else:
            low, high, share = column[known].min(), column[known].max(), random.random(len(rows))
            drawn = (low * (1 - share) + high * share).clip(low, high)  # high - low may overflow
            column[rows] = drawn.round() if declared.kind == "date" else drawn
    return data._replace(columns=columns)


def by_function(
    data: Examples, level: int, random: Generator, function: Callable[..., object]
) -> Examples:
    """Let the user's function change a copy of the rows."""
    given = data.to_dataset()
    noisy = function(replace(given, weights=given.weights.copy()), level, random)
    if not (isinstance(noisy, Dataset) and noisy.values.shape == given.values.shape):
        raise DataError(
            "A noise function must return a Dataset with the rows and columns that it was given, "
            f"such as dataclasses.replace(data, values=changed). This one returned {noisy!r:.80}."
        )
    for before, after in zip(given.schema.attributes, noisy.schema.attributes, strict=True):
        if (before.name, before.kind, before.labels) != (after.name, after.kind, after.labels):
            raise DataError(f"The noise function changed the header of column {before.name!r}.")
    if (noisy.weights != data.weights).any():
        raise DataError("The noise function changed the rows' weights, and may change only values.")
    clean = data.to_dataset().values
    values = np.where(np.isnan(clean), np.nan, noisy.values)
    if (np.isinf(values) & np.isfinite(clean)).any():
        raise DataError("The noise function gave an infinite value, which no learner can use.")
    changed = Examples.unchecked(replace(given, values=values))
    return data._replace(columns=changed.columns, y=changed.y)
