"""Both Resample filters: a random sample of the rows, with or without replacement."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wekatwin.arrays import Ints
from wekatwin.data.examples import Examples
from wekatwin.errors import USE_REAL_WEKA, NoTwinError, SchemeError
from wekatwin.filters.base import RowFilter, check_size
from wekatwin.kernels import java_random
from wekatwin.kernels.filters.draws import draw_below, pick_to_end
from wekatwin.kernels.sampling import ascending
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, Number, Switch, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class _Resample(RowFilter):
    shares_name = True
    #: Earlier releases give all the rows there are, if more are to be picked.
    _refuses_since: ClassVar[str]

    random_state: int = option(SEED)
    percent: float = option(Number("-Z", 100.0, examples=(50.0, 150.0)))
    replace: bool = option(Switch("-no-replacement", True))
    invert: bool = option(Switch("-V"))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.replace:  # WEKA then ignores -V, and does not print it
            object.__setattr__(self, "invert", False)

    def takes_weights(self, release: Release) -> bool:
        return False

    def _size(self, data: Examples, release: Release) -> int:
        if self.percent > 100 and not self.replace and release.is_at_least(self._refuses_since):
            raise SchemeError("Resample -no-replacement cannot take more than -Z 100.")
        check_size(self, len(data.y) * self.percent / 100, data.header)
        return int(len(data.y) * self.percent / 100)

    def _sample(self, state: Ints, rows: Ints, size: int) -> Ints:
        if self.replace:
            return rows[draw_below(state, len(rows), size)]
        n_left = max(len(rows) - size, 0)
        pick_to_end(state, rows, n_left)
        return rows[:n_left] if self.invert else rows[n_left:]


@dataclass(frozen=True)
class Resample(_Resample):
    weka_class = "weka.filters.unsupervised.instance.Resample"
    _refuses_since = "3.8.0"

    def filtered(self, data: Examples, context: Context) -> Examples:
        state, rows = java_random.generator(self.random_state), np.arange(len(data.y))
        size = self._size(data, context.release)
        if self.replace or context.release.stable_sampling:
            return data.take(self._sample(state, rows, size))
        left = rows.tolist()
        for _ in range(min(size, len(rows))):
            left.pop(java_random.below(state, len(left)))
        return data.take(rows[np.isin(rows, left) == self.invert])


@dataclass(frozen=True)
class SupervisedResample(_Resample):
    """It samples class by class, so the result is grouped by class."""

    weka_class = "weka.filters.supervised.instance.Resample"
    needs_labels = True
    _refuses_since = "3.8.4"

    #: At 0 the classes keep their shares, and at 1 they get equal ones.
    bias: float = option(
        Number("-B", 0.0, lambda bias: 0 <= bias <= 1, "from 0 to 1", examples=(1.0, 0.5))
    )

    def weka_order(self, release: Release) -> list[str]:
        return ["-B"]

    def filtered(self, data: Examples, context: Context) -> Examples:
        state, y = java_random.generator(self.random_state), data.y.clip(0)
        size = self._size(data, context.release)
        if not context.release.stable_sampling:
            return data.take(self._row_by_row(state, data, size, context.release))
        by_class = [np.flatnonzero(y == label) for label in np.unique(y)]
        samples = [np.empty(0, np.int64)]
        for rows in by_class:
            wanted = (1 - self.bias) * len(rows) + self.bias * len(y) / len(by_class)
            samples.append(self._sample(state, rows, int(self.percent / 100 * wanted)))
        return data.take(np.concatenate(samples))

    def _row_by_row(self, state: Ints, data: Examples, size: int, release: Release) -> Ints:
        """3.6 decides for each draw whether it is among all rows, or within some class."""
        if not self.replace:
            raise NoTwinError(
                f"{self.name} -no-replacement is not implemented for WEKA 3.6. {USE_REAL_WEKA}",
                f"{self.name} -no-replacement",
            )
        rows, drawn = in_class_order(data, release), np.empty(size, np.int64)
        by_class = [rows[data.y[rows] == label] for label in np.unique(data.labelled().y)]
        for position in range(size):
            pool = rows
            if java_random.uniform(state) < self.bias and by_class:
                pool = by_class[java_random.below(state, len(by_class))]
            drawn[position] = pool[java_random.below(state, len(pool))]
        return drawn


def in_class_order(data: Examples, release: Release) -> Ints:
    """Return the row numbers class by class, and those without a class last."""
    if release.stable_sampling:
        return data.class_column.argsort(kind="stable")
    return ascending(data.class_column).astype(np.int64)
