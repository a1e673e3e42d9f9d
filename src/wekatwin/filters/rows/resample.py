"""Both Resample filters: a random sample of the rows, with or without replacement."""

import math
from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Ints
from wekatwin.data.examples import Examples
from wekatwin.errors import USE_REAL_WEKA, NoTwinError, SchemeError
from wekatwin.filters.base import RowFilter
from wekatwin.kernels import java_random
from wekatwin.kernels.filters.draws import draw_below, pick_to_end
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, Number, Switch, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class _Resample(RowFilter):
    shares_name = True

    random_state: int = option(SEED)
    percent: float = option(Number("-Z", 100.0, examples=(50.0, 150.0)))
    replace: bool = option(Switch("-no-replacement", True))
    invert: bool = option(Switch("-V"))

    def takes_weights(self, release: Release) -> bool:
        return False

    def _generator(self, release: Release) -> Ints:
        if not release.is_at_least("3.8.0"):
            raise NoTwinError(f"Resample is not implemented for WEKA 3.6. {USE_REAL_WEKA}")
        if self.percent > 100 and not self.replace:
            raise SchemeError("Resample -no-replacement cannot take more than -Z 100.")
        return java_random.generator(self.random_state)

    def _sample(self, state: Ints, rows: Ints, size: int) -> Ints:
        if self.replace:
            return rows[draw_below(state, len(rows), size)]
        n_left = max(len(rows) - size, 0)
        pick_to_end(state, rows, n_left)
        return rows[:n_left] if self.invert else rows[n_left:]


@dataclass(frozen=True)
class Resample(_Resample):
    weka_class = "weka.filters.unsupervised.instance.Resample"

    def filtered(self, data: Examples, context: Context) -> Examples:
        state, n_rows = self._generator(context.release), len(data.y)
        return data.take(self._sample(state, np.arange(n_rows), int(n_rows * self.percent / 100)))


@dataclass(frozen=True)
class SupervisedResample(_Resample):
    """It samples class by class, so the result is grouped by class."""

    weka_class = "weka.filters.supervised.instance.Resample"
    needs_labels = True

    #: At 0 the classes keep their shares, and at 1 they get equal ones.
    bias: float = option(Number("-B", 0.0, math.isfinite, "", examples=(1.0, 0.5)))

    def weka_order(self, release: Release) -> list[str]:
        return ["-B"]

    def filtered(self, data: Examples, context: Context) -> Examples:
        state, y = self._generator(context.release), data.y.clip(0)
        by_class = [np.flatnonzero(y == label) for label in np.unique(y)]
        samples = [np.empty(0, np.int64)]
        for rows in by_class:
            wanted = (1 - self.bias) * len(rows) + self.bias * len(y) / len(by_class)
            samples.append(self._sample(state, rows, max(int(self.percent / 100 * wanted), 0)))
        return data.take(np.concatenate(samples))
