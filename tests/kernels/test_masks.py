"""The masks, against plain comparisons."""

import numpy as np
import pytest

from wekatwin.kernels.arithmetic.masks import BLOCK, at_least, at_most, first_of, last_of
from wekatwin.kernels.compiler.jit import kernel


@kernel
def masks_and_ends(numbers, start, limit):
    low, high = at_most(numbers, start, limit), at_least(numbers, start, limit)
    return low, high, first_of(low), last_of(low)


@pytest.mark.parametrize("kind", [np.int64, np.float32])
def test_a_mask_has_a_bit_for_each_number_that_passes(kind):
    numbers = np.random.default_rng(1).integers(-9, 10, 3 * BLOCK).astype(kind)
    if kind is np.float32:
        numbers[::17] = np.nan
    for start in range(2 * BLOCK + 1):
        block = numbers[start : start + BLOCK].tolist()
        low = [place for place, number in enumerate(block) if not number > -3]
        high = [place for place, number in enumerate(block) if not number < -3]
        *masks, first, last = masks_and_ends(numbers, start, kind(-3))
        found = [[place for place in range(BLOCK) if mask >> place & 1] for mask in masks]
        assert (found, first, last) == ([low, high], low[0], low[-1])
