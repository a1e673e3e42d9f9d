"""The logarithm, against `decimal`."""

import decimal
import sys

import numpy as np
import pytest

from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.compiler.jit import kernel

RANDOM = np.random.default_rng(1)
ARGUMENTS = {
    "whole": np.arange(1.0, 3000),
    "weights": RANDOM.uniform(0, 500, 3000),
    "about 1": RANDOM.uniform(0.5, 2, 3000),
    "close to 1": 1 + RANDOM.normal(size=1000) * 10 ** RANDOM.uniform(-16, -2, 1000),
    "any size": 2 ** RANDOM.uniform(-1074, 1024, 1000),
    "between steps": np.nextafter(np.arange(192, 385) / 256, [[0], [9]]).ravel(),
    "ends": np.array([5e-324, sys.float_info.min, sys.float_info.max]),
}


@kernel
def logarithms(values):
    return [ln(value) for value in values]


@pytest.mark.parametrize("kind", ARGUMENTS)
def test_it_is_rounded_correctly(kind):
    digits = decimal.Context(prec=50)
    expected = [float(digits.ln(decimal.Decimal(value))) for value in ARGUMENTS[kind]]
    assert logarithms(ARGUMENTS[kind]) == expected


def test_it_is_javas_where_glibcs_is_not():
    assert logarithms(np.array([9170.0])) == [9.12369256525051]
    assert xlogx_table(9170)[9170] == 9170 * 9.12369256525051


def test_outside_the_positive_numbers_it_answers_as_java_does():
    found = logarithms(np.array([0, np.inf, -1, np.nan]))
    np.testing.assert_array_equal(found, [-np.inf, np.inf, np.nan, np.nan])
