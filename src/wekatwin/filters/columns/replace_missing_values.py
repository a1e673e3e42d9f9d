"""ReplaceMissingValues: fill in each column's mean, or its heaviest label."""

from dataclasses import dataclass

import numpy as np

from wekatwin.data.examples import Examples
from wekatwin.filters.base import UNSET_CLASS, ColumnFilter
from wekatwin.filters.transforms import Fill, OnEveryColumn, Transform
from wekatwin.kernels.filters.moments import means_and_modes
from wekatwin.schemes.options import option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class FillingClassToo(OnEveryColumn):
    """From 3.8.3, a later row that lacks nothing but its class passes as it is."""

    def apply(self, data: Examples) -> Examples:
        filled, has_gap = super().apply(data), np.isnan(data.columns).any(axis=0)
        return filled._replace(y=np.where(has_gap, filled.y, data.y))


@dataclass(frozen=True)
class ReplaceMissingValues(ColumnFilter):
    weka_class = "weka.filters.unsupervised.attribute.ReplaceMissingValues"

    unset_class: bool = option(UNSET_CLASS)

    def learn(self, data: Examples, context: Context) -> Fill:
        header = data.header
        fills = means_and_modes(data.columns, header.n_labels, data.weights, data.sparse)
        return Fill(np.where(header.is_number | header.is_nominal, fills, np.nan))

    def fit(self, data: Examples, context: Context) -> tuple[Transform, Examples]:
        transform, filled = super().fit(data, context)
        if isinstance(transform, OnEveryColumn) and context.release.is_at_least("3.8.3"):
            transform = FillingClassToo(transform.inner)
        return transform, filled
