"""Standardize: give each numeric column a mean of 0 and a standard deviation of 1."""

from dataclasses import dataclass

import numpy as np

from wekatwin.data.examples import Examples
from wekatwin.filters.base import UNSET_CLASS, ColumnFilter
from wekatwin.filters.transforms import Scale
from wekatwin.kernels.filters.moments import means_and_variances
from wekatwin.schemes.options import option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class Standardize(ColumnFilter):
    weka_class = "weka.filters.unsupervised.attribute.Standardize"

    unset_class: bool = option(UNSET_CLASS)

    def learn(self, data: Examples, context: Context) -> Scale:
        running = context.release.running_variance
        means, variances = means_and_variances(data.columns, data.weights, running)
        return Scale(means, np.sqrt(np.where(variances > 0, variances, 1.0)))
