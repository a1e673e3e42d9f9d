"""How many columns a node of a RandomTree tries: WEKA's -K, or one of scikit-learn's spellings."""

from dataclasses import dataclass
from math import isqrt
from numbers import Integral, Real
from typing import Any

from wekatwin.schemes.options import LARGEST_INT, Whole

#: A number of columns (0 for WEKA's default), their share, "sqrt", "log2", or None for all.
MaxFeatures = int | float | str | None


@dataclass(frozen=True)
class MaxFeaturesOption(Whole):
    def checked(self, value: Any) -> Any:
        if value is None or (isinstance(value, str) and value in ("sqrt", "log2")):
            return value
        if isinstance(value, Integral) and abs(int(value)) <= LARGEST_INT:
            return int(value)
        if isinstance(value, Real) and 0 < float(value) <= 1:
            return None if value == 1 else float(value)  # 1.0 would be equal to 1, one column
        raise ValueError('a whole number, a share up to 1.0, "sqrt", "log2" or None')


def as_number(max_features: MaxFeatures, n_columns: int) -> int:
    """Return the -K that `max_features` comes to. A part is rounded down, but not to 0."""
    if isinstance(max_features, int):
        return max_features
    if isinstance(max_features, float):
        return max(int(max_features * n_columns), 1)
    named = {"sqrt": isqrt(n_columns), "log2": n_columns.bit_length() - 1, None: n_columns}
    return max(named[max_features], 1)
