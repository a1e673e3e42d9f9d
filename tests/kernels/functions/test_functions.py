"""The kernels of SMO, the network and the regressions, against WEKA 3.9.7's numbers for labor.

These are small enough to run with NUMBA_DISABLE_JIT, which checks every index.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekatwin as wt
from wekatwin.data.catalog import dataset_path
from wekatwin.kernels.functions import gram, normal_equations
from wekatwin.learners.functions import backpropagation, machine


def fitted(scheme):
    return wt.from_weka(scheme).fit("labor")


@pytest.mark.parametrize(
    ("scheme", "probability"),
    [
        ("SMO -M", 0.13145586595602038),
        ("MultilayerPerceptron -N 1", 0.30333497363891454),
        ("Logistic", 3.2168781003830445e-13),
        ("Logistic -M 1", 2.8675957950811027e-12),
    ],
)
def test_the_first_rows_probability_has_wekas_bits(scheme, probability):
    assert fitted(scheme).predict_proba("labor")[0, 0] == probability


def test_a_line_has_wekas_bits():
    data = wt.read_arff(dataset_path("labor"), target=1)
    assert wt.LinearRegression().fit(data).predict(data)[0] == 5.063467544859802


def test_a_machine_has_wekas_bias_and_counts():
    (linear,), (radial,) = (fitted(s)._trained.model.pairs for s in ("SMO", "SMO -K RBFKernel"))
    assert (linear.machine.bias, linear.machine.misses) == (0.28731195520725084, 1055)
    assert (radial.machine.bias, len(radial.machine.vectors)) == (-0.5608302975025721, 46)


@pytest.mark.parametrize("kernel", ["PolyKernel -E 2", "RBFKernel -G 0.5 -C 7"])
def test_a_machine_is_the_same_without_a_table_of_dot_products_and_in_slices(kernel, monkeypatch):
    usual = wt.SMO(kernel=kernel, tol=0.05).fit("labor")
    monkeypatch.setattr(gram, "MOST_ROWS_KEPT", 0)
    monkeypatch.setattr(machine, "_SLICE_WORK", 1000)
    monkeypatch.setattr(machine, "_SLICE_ROWS", 10)
    other = wt.SMO(kernel=kernel, tol=0.05).fit("labor")
    assert str(other) == str(usual)
    assert_array_equal(other.decision_function("labor"), usual.decision_function("labor"))


def test_memory_does_not_grow_with_the_square_of_the_rows():
    n_rows, formula = 50_000, gram.Formula(gram.RADIAL, 1.0)
    made = gram.new_gram(np.ones((1, n_rows)), np.arange(n_rows, dtype=np.uint32), formula, 250_007)
    parts = (*made.rows, *made.dots, *made.cache, made.values, made.later_first)
    assert sum(np.asarray(part).nbytes for part in parts) < 10**7


def test_a_network_is_the_same_when_it_is_trained_in_slices(monkeypatch):
    whole = str(fitted("MultilayerPerceptron -N 2 -H 9,2 -D"))
    monkeypatch.setattr(backpropagation, "_SLICE_WORK", 10_000)
    assert str(fitted("MultilayerPerceptron -N 2 -H 9,2 -D")) == whole


@pytest.mark.parametrize(
    "solve", [normal_equations.solve_by_cholesky, normal_equations.solve_by_lu]
)
def test_the_solvers_solve_more_than_a_block_and_report_a_singular_matrix(solve):
    rows = np.random.default_rng(0).normal(size=(90, 70))
    matrix, x = rows.T @ rows, np.ones(70)
    assert solve(matrix.copy(), x)
    assert_allclose(matrix @ x, 1)
    assert not solve(np.ones((2, 2)), np.ones(2))
