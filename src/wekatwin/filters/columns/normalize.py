"""Normalize: scale each numeric column so that the training values span a range."""

import math
from dataclasses import dataclass, replace

import numpy as np

from wekatwin.arrays import Flags, Floats
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError
from wekatwin.filters.base import UNSET_CLASS, ColumnFilter
from wekatwin.filters.transforms import Scale
from wekatwin.schemes.options import Number, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class Normalize(ColumnFilter):
    weka_class = "weka.filters.unsupervised.attribute.Normalize"

    scale: float = option(Number("-S", 1.0, math.isfinite, "", examples=(2.0,)))
    translation: float = option(Number("-T", 0.0, math.isfinite, "", examples=(-1.0,)))
    unset_class: bool = option(replace(UNSET_CLASS, since="3.8.0"))

    def learn(self, data: Examples, context: Context) -> Scale:
        low = np.fmin.reduce(data.columns, axis=1, initial=np.inf)
        high = np.fmax.reduce(data.columns, axis=1, initial=-np.inf)
        with np.errstate(over="ignore"):
            too_wide = high - low == np.inf
        if too_wide.any():  # WEKA fails there too
            name = data.header.predictors[too_wide.argmax()].name
            raise DataError(f"Normalize cannot scale column {name!r}: its range overflows.")
        return self.spanning(low, high, data.header.is_number)

    def spanning(self, low: Floats, high: Floats, is_number: Flags) -> Scale:
        """Take each predictor's least and greatest value. One that does not vary becomes 0."""
        varies = is_number & (low < high)
        unit = np.where(varies, high - low, np.where(is_number, np.inf, 1.0))
        return Scale(np.where(varies, low, 0.0), unit, self.scale, self.translation)
