"""Small results taken from Java and from WEKA."""

import numpy as np
import pytest

from wekatwin.data.sampling.folds import folds_of
from wekatwin.data.sampling.java_text import number_text
from wekatwin.data.sampling.noise import noisy_codes
from wekatwin.data.sampling.seeding import text_hash
from wekatwin.data.schema import Attribute
from wekatwin.kernels import java_random
from wekatwin.kernels.rotation.components import solve_groups
from wekatwin.release import RELEASES


def digits(text):
    return [int(digit) for digit in text]


def test_the_generator_is_javas():
    state = java_random.generator(1)
    draws = [java_random.int32(state), java_random.below(state, 10), java_random.below(state, 16)]
    assert draws == [-1155869325, 8, 6]


def test_a_row_of_iris_seeds_the_generator_as_in_weka():
    assert text_hash("7.7,3,6.1,2.3,Iris-virginica") == -2058350227
    assert java_random.int32(java_random.generator(-2058350227 + 1)) == 796665381


@pytest.mark.parametrize(
    ("value", "modern", "old"),
    [
        (0.0078125, "0.007813", "0.007813"),
        (0.1234565, "0.123456", "0.123457"),
        (-1e-9, "-0", "0"),
        (-5e-7, "-0.000001", "-0.000001"),
        (1e13, "10000000000000", "1.0E13"),
    ],
)
def test_numbers_are_printed_as_each_release_prints_them(value, modern, old):
    assert [number_text(value, RELEASES[name]) for name in ("3.9", "3.6")] == [modern, old]


def test_the_folds_and_their_order_are_wekas():
    folds = folds_of(np.array(digits("0000001111")), 3, seed=1)
    expected = [("374912", "6805"), ("8265170", "943"), ("8549630", "721")]
    assert [[rows.tolist() for rows in fold] for fold in folds] == [
        [digits(rows) for rows in fold] for fold in expected
    ]


@pytest.mark.parametrize(
    ("clean", "percent", "noisy"),
    [("0000001111", 30, "0010011101"), ("0000111222", 50, "2020201210")],
)
def test_the_noise_is_wekas(clean, percent, noisy):
    attribute = Attribute("y", "nominal", tuple(sorted(set(clean))))
    assert noisy_codes(np.array(digits(clean)), attribute, percent, 1, False).tolist() == digits(
        noisy
    )


def test_the_eigenpairs_have_the_bits_of_weka_3_6():
    matrix = np.array([1, 0.5, -0.25, 0.5, 1, 0.125, -0.25, 0.125, 1])
    values, vectors = solve_groups(np.array([0, 3]), matrix)
    assert values.tolist() == [0.3844570009974688, 1.098116754064327, 1.517426244938204]
    assert vectors[6:].tolist() == [-0.7284743308959395, -0.657270181929631, 0.19318658641816505]
