"""ClassBalancer: weigh the rows so that each class has the same weight, and the whole is kept."""

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import sum_in_order
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError
from wekatwin.filters.base import RowFilter
from wekatwin.filters.columns.discretize import MOST_BINS, Discretize
from wekatwin.schemes.options import Whole, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class ClassBalancer(RowFilter):
    weka_class = "weka.filters.supervised.instance.ClassBalancer"
    since = "3.8.0"

    #: A numeric class is cut into so many equal widths.
    n_intervals: int = option(
        Whole("-num-intervals", 10, low=1, high=MOST_BINS, since="3.8.1", examples=(3,))
    )

    def filtered(self, data: Examples, context: Context) -> Examples:
        classes = data
        if data.header.is_regression:
            if not context.release.is_at_least("3.8.1"):
                raise DataError("In WEKA 3.8.0, ClassBalancer needs a nominal class.")
            only_the_class = data.select(np.empty(0, np.int64))
            cutting = Discretize(n_bins=self.n_intervals, unset_class=True)
            classes = cutting.fit(only_the_class, context)[1]
        y, n_classes = classes.y.clip(0), classes.header.n_classes  # a missing class counts as 0
        totals = np.bincount(y, data.weights, n_classes).astype(np.float64)
        each = sum_in_order(totals) / n_classes
        # A class without weight keeps none. WEKA divides 0 by 0 there.
        return data._replace(weights=each * data.weights / np.where(totals > 0, totals, 1.0)[y])
