"""WEKA's AddNoise filter."""

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.examples import Examples
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.kernels import java_random, sampling


def noisy_codes(
    codes: NDArray[np.int64], attribute: Attribute, percent: int, seed: int, use_missing: bool
) -> NDArray[np.int64]:
    """Return `codes` (-1 for missing) with `percent` of each label's rows changed."""
    if attribute.kind != "nominal" or len(attribute.labels) + use_missing < 2:
        found = "has too few labels" if attribute.kind == "nominal" else f"is {attribute.kind}"
        raise DataError(
            f"Noise needs a nominal column with two labels or more, and {attribute.name!r} {found}."
        )
    counts = np.roll(np.bincount(codes + 1, minlength=len(attribute.labels) + 1), -1)
    counts[-1] *= use_missing
    # In doubles and in this order: 29 rows at 50% give 14, not 15.
    quotas = (counts / 100 * percent + 0.5).astype(np.int64)
    noisy = codes.copy()
    visiting, drawing = java_random.generator(seed), java_random.generator(seed)
    sampling.corrupt(visiting, drawing, noisy, quotas, use_missing)
    return noisy


def noisy_values(
    values: NDArray[np.float64], attribute: Attribute, percent: int, seed: int, use_missing: bool
) -> NDArray[np.float64]:
    """`noisy_codes` for a column that has NaN for missing."""
    codes = np.nan_to_num(values if attribute.kind == "nominal" else values[:0], nan=-1)
    noisy = noisy_codes(codes.astype(np.int64), attribute, percent, seed, use_missing)
    return np.where(noisy < 0, np.nan, noisy)


def with_class_noise(
    data: Examples, percent: int, seed: int, use_missing: bool = False
) -> Examples:
    if percent == 0:
        return data
    attribute = data.header.class_attribute
    return data._replace(y=noisy_codes(data.y, attribute, percent, seed, use_missing))
