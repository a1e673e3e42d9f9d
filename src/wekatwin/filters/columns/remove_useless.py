"""RemoveUseless: leave out the columns that do not vary, or in which nearly every label differs."""

from dataclasses import dataclass

import numpy as np

from wekatwin.data.examples import Examples
from wekatwin.filters.base import ColumnFilter
from wekatwin.filters.transforms import Take
from wekatwin.schemes.options import Truncated, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class RemoveUseless(ColumnFilter):
    weka_class = "weka.filters.unsupervised.attribute.RemoveUseless"

    most_distinct_percent: int = option(Truncated("-M", 99, as_real=True, examples=(5, 100)))

    def learn(self, data: Examples, context: Context) -> Take:
        columns, header = data.columns, data.header
        low = np.fmin.reduce(columns, axis=1, initial=np.inf)
        high = np.fmax.reduce(columns, axis=1, initial=-np.inf)
        useful = low < high
        if context.release.signed_zeros:
            for column in np.flatnonzero((low == 0) & (high == 0) & ~header.is_nominal):
                signs = np.signbit(columns[column][columns[column] == 0])
                useful[column] = signs.any() and not signs.all()
        n_known = len(data.y) - np.count_nonzero(np.isnan(columns), axis=1)
        # Few columns have enough labels for counting them to matter.
        has_enough = header.n_labels * 100 > (self.most_distinct_percent - 1) * n_known
        for column in np.flatnonzero(useful & header.is_nominal & has_enough):
            n_distinct = len(np.unique(columns[column][~np.isnan(columns[column])]))
            useful[column] = n_distinct / n_known[column] * 100 <= self.most_distinct_percent
        return Take(np.flatnonzero(useful), int(useful[: header.target].sum()))
