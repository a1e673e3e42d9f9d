"""WEKA's sort. The expected orders are those of `Instances.sort` in WEKA 3.9.7."""

import numpy as np
import pytest

from wekatwin.data.sampling.seeding import text_hash
from wekatwin.kernels import java_random
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import kernel


@kernel
def sort(values, rows):
    sort_rows(values, rows, new_sorter(len(rows)))


def order_of(n_rows, n_values):
    """Each row holds `nextInt(n_values) - 1` from `Random(1)`, and 2 stands for missing."""
    state = java_random.generator(1)
    values = np.array([java_random.below(state, n_values) - 1.0 for _ in range(n_rows)])
    rows = np.arange(n_rows, dtype=np.uint32)
    sort(np.where(values == 2, np.nan, values), rows)
    return " ".join(map(str, rows))


@pytest.mark.parametrize(
    ("n_rows", "n_values", "expected"),
    [
        (3, 2, "1 2 0"),
        (4, 1, "0 1 2 3"),
        (12, 1, "0 7 8 9 6 5 4 1 2 3 10 11"),
        (20, 3, "0 13 3 14 18 17 11 12 15 10 9 7 1 8 2 5 4 6 16 19"),
        (25, 9, "13 14 7 9 8 12 1 2 16 20 22 5 19 24 6 3 18 0 10 15 11 23 21 4 17"),
    ],
)
def test_equal_and_missing_values_end_where_weka_leaves_them(n_rows, n_values, expected):
    assert order_of(n_rows, n_values) == expected


@pytest.mark.parametrize(
    ("n_rows", "n_values", "hash_code"), [(140, 1, 599527262), (300, 4, 1660881710)]
)
def test_long_runs_of_equal_values_too(n_rows, n_values, hash_code):
    assert text_hash(order_of(n_rows, n_values)) == hash_code
