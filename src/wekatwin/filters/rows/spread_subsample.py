"""SpreadSubsample: leave rows out until no class is more than so many times the smallest."""

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Ints
from wekatwin.data.examples import Examples
from wekatwin.filters.base import RowFilter
from wekatwin.filters.rows.resample import in_class_order
from wekatwin.kernels import java_random
from wekatwin.kernels.filters.draws import draw_distinct
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, Number, Switch, Truncated, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class SpreadSubsample(RowFilter):
    weka_class = "weka.filters.supervised.instance.SpreadSubsample"
    needs_labels = True

    #: 0 sets no limit, here and in `most_rows`.
    spread: float = option(Number("-M", 0.0, examples=(1.0, 1.5, 0.5)))
    most_rows: int = option(Truncated("-X", 0, low=0, as_real=True, examples=(10,)))
    random_state: int = option(SEED)
    keep_class_weights: bool = option(Switch("-W"))

    def takes_weights(self, release: Release) -> bool:
        return False

    def filtered(self, data: Examples, context: Context) -> Examples:
        release, known = context.release, data.labelled()
        counts = np.bincount(known.y, minlength=data.header.n_classes)
        present = np.flatnonzero(counts)
        if len(present) == 0:
            return known
        counts, state = counts[present], java_random.generator(self.random_state)
        # Rows without a class come last, and are drawn with those of the last class.
        pools = np.split(in_class_order(data, release), counts.cumsum()[:-1])
        sizes = self._sizes(counts)
        drawn = [
            pool[draw_distinct(state, len(pool), size, not release.stable_sampling)]
            for pool, size in zip(pools, sizes.tolist(), strict=True)
        ]
        sample = data.take(np.concatenate(drawn))
        if not self.keep_class_weights:
            return sample
        means = np.bincount(known.y, known.weights)[present] / counts
        return sample._replace(weights=(means * counts / sizes.clip(1)).repeat(sizes))

    def _sizes(self, counts: Ints) -> Ints:
        sizes = counts.copy()
        if self.spread > 0:
            sizes = np.minimum(counts, self.spread * counts.min()).astype(np.int64)
            sizes[counts.argmin()] = counts.min()
        return sizes.clip(0, self.most_rows or None)
