"""SMOTE: enlarge one class by new rows that lie between its own."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.folds import shuffled
from wekatwin.errors import DataError
from wekatwin.filters.base import RowFilter, check_size
from wekatwin.kernels import java_random
from wekatwin.kernels.filters.smote import find_neighbours, new_rows
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, Number, Whole, option
from wekatwin.schemes.ranges import Column
from wekatwin.schemes.scheme import Context

#: Neighbours are found for so many rows a call, so that Ctrl-C ends the work.
_SLICE = 512


class _Label(Column):
    """A label by its position, or 0 for the smallest class."""

    def checked(self, value: Any) -> str:
        return "0" if str(value) == "0" else super().checked(value)


@dataclass(frozen=True)
class SMOTE(RowFilter):
    weka_class = "weka.filters.supervised.instance.SMOTE"
    needs_labels = True

    label_position: str = option(_Label("-C", "0", examples=("first",)))
    n_neighbors: int = option(Whole("-K", 5, low=1, examples=(1, 3)))
    percent: float = option(Number("-P", 100.0, examples=(250.0, 30.0)))
    random_state: int = option(SEED)

    def takes_seed(self, release: Release) -> bool:
        return False

    def takes_weights(self, release: Release) -> bool:
        return False

    def takes_unlabelled(self, release: Release) -> bool:
        return True

    def filtered(self, data: Examples, context: Context) -> Examples:
        header = data.header
        self.refuse_kinds(header.predictors, "string", "relational")
        label, n_neighbors = self._label_and_neighbours(data)
        y = data.y.clip(0)  # whatever is nominal and missing counts as label 0
        columns = np.where(header.is_nominal[:, None] & np.isnan(data.columns), 0.0, data.columns)
        pool = np.ascontiguousarray(columns[:, y == label])
        check_size(self, len(y) + pool.shape[1] * self.percent / 100, header)
        state = java_random.generator(self.random_state)
        parents = self._parents(state, pool.shape[1])
        if len(parents) == 0:
            return data
        if not 1 <= n_neighbors < pool.shape[1]:
            raise DataError(
                f"SMOTE needs more rows of the class {header.class_attribute.labels[label]!r} than "
                f"its {max(n_neighbors, 1)} neighbours (-K), and has {pool.shape[1]}."
            )
        nearest = np.empty((pool.shape[1], n_neighbors), np.int64)
        shares = _shares(columns, y, data)
        for first in range(0, len(nearest), _SLICE):
            find_neighbours(pool, header.n_labels, shares, first, nearest[first : first + _SLICE])
        made = new_rows(state, pool, header.n_labels, nearest, parents)
        return data._replace(
            columns=np.hstack([data.columns, made]),
            y=np.append(data.y, np.full(len(parents), label)),
            weights=np.append(data.weights, np.ones(len(parents))),
            sparse=np.append(data.sparse, np.zeros(len(parents), np.bool_)),
        )

    def _label_and_neighbours(self, data: Examples) -> tuple[int, int]:
        n_classes = data.header.n_classes
        position = int(
            {"first": 1, "last": n_classes}.get(self.label_position, self.label_position)
        )
        if position > n_classes:
            raise DataError(f"SMOTE -C {position}: the class has {n_classes} labels.")
        if position:
            return position - 1, self.n_neighbors
        labels, counts = np.unique(data.labelled().y, return_counts=True)
        if len(labels) == 0 or counts.min() < 2:
            raise DataError("SMOTE needs two rows or more of the smallest class.")
        return int(labels[counts.argmin()]), min(self.n_neighbors, int(counts.min()) - 1)

    def _parents(self, state: Ints, n_rows: int) -> Ints:
        """Return each of the pool's rows as often as it makes a new one."""
        whole, fraction = divmod(self.percent / 100, 1)
        counts = np.full(n_rows, int(whole))
        if n_more := int(fraction * n_rows):
            counts[shuffled(n_rows, state)[:n_more]] += 1
        return np.arange(n_rows).repeat(counts)


def _shares(columns: Floats, y: Ints, data: Examples) -> Floats:
    """Return labels × classes: each class's share among a label's rows, column after column."""
    n_labels, is_nominal = data.header.n_labels, data.header.is_nominal
    counts = np.zeros((n_labels.sum(), data.header.n_classes))
    starts = (n_labels.cumsum() - n_labels)[is_nominal, None]
    np.add.at(counts, (starts + columns[is_nominal].astype(np.int64), y), 1)
    return counts / counts.sum(axis=1, keepdims=True).clip(1)
