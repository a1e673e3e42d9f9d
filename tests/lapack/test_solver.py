from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from java_witness import ask_java
from wekatwin.bridge.java import find_java
from wekatwin.errors import DataError, WekatwinError
from wekatwin.kernels.compiler import cache
from wekatwin.lapack import eigenpairs, jar, solver

EXAMPLE = np.array([0, 3]), np.array([1, 0.5, -0.25, 0.5, 1, 0.125, -0.25, 0.125, 1])
EXAMPLE_VALUES = [0.3844570009974688, 1.0981167540643275, 1.5174262449382039]  # MTJ's


def correlation(random, most_labels):
    """Of a group as Rotation Forest makes them: few rows, one column a label, repeats."""
    rows, columns = random.integers(3, 6 * most_labels), []
    for labels in random.integers(1, most_labels + 1, 3):
        codes = random.integers(labels, size=rows)
        columns += [random.random(rows)] if labels == 1 else list(np.eye(labels)[codes].T)
    columns += columns[: random.integers(3)]
    table = np.array([column for column in columns if np.ptp(column)] or [np.arange(rows)])
    # Sums of rounded numbers are exact, so no BLAS changes which path a matrix takes.
    table = np.round(table * 16) * rows
    table -= table.sum(axis=1, keepdims=True) / rows
    products = table @ table.T + np.diag(~table.any(axis=1))
    return products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))


def clustered(random):
    """With eigenvalues so close that LAPACK's main method gives up on one in thirty."""
    order = random.integers(3, 12)
    beside = np.diag(random.choice([1, 1e-8, 1e-14, 1e-15, 1e-16], order - 1), 1)
    return np.diag(random.choice([0.0, 1, 2], order)) + beside + beside.T


def flattened(matrices):
    return np.cumsum([0, *map(len, matrices)]), np.concatenate([each.ravel() for each in matrices])


def cases(seed=1, small=500, middling=50, large=6):
    random = np.random.default_rng(seed)
    sizes = [6] * small + [25] * middling + [120] * large
    matrices = [correlation(random, most_labels) for most_labels in sizes]
    matrices += [clustered(random) for _ in range(small)]
    matrices += [matrices[0] * scale for scale in (0, 1e-300, 1e300)]
    return flattened([*matrices, np.eye(1), np.eye(40), np.ones((40, 40))])


def bits(arrays):
    return np.concatenate(arrays).view(np.int64)


def test_the_example_has_mtjs_bits_and_is_left_as_it_was():
    values, vectors = eigenpairs(*EXAMPLE)
    assert values.tolist() == EXAMPLE_VALUES
    assert vectors[6:].tolist() == [0.7284743308959396, 0.6572701819296309, -0.19318658641816502]
    assert EXAMPLE[1].tolist() == [1, 0.5, -0.25, 0.5, 1, 0.125, -0.25, 0.125, 1]


@pytest.mark.weka
def test_singular_and_large_matrices_have_javas_bits():
    bounds, matrices = cases()
    assert np.diff(bounds).max() > 128  # large enough for LAPACK to work in blocks
    jars = jar.jar_path().parent.glob("*.jar")
    home = find_java().home
    *javas, fell_back = ask_java("eigenpairs", jars, home, bounds=bounds, matrices=matrices)
    assert 0 < fell_back.sum() < len(fell_back) / 2  # on inverse iteration
    assert_array_equal(bits(eigenpairs(bounds, matrices)), bits(javas))


def test_those_matrices_reach_lapacks_random_numbers():
    """Only Dlaruv reads the static table, so spoiling it shows whether that matters."""
    before = bits(eigenpairs(*cases()))
    table = np.frombuffer(solver._load().keeps_alive._statics, np.int32)
    table ^= 2
    try:
        spoilt = bits(eigenpairs(*cases()))
    finally:
        table ^= 2
    assert (spoilt != before).any()


def test_no_matrices_and_empty_ones_have_no_eigenpairs():
    for bounds in ([0], [0, 0, 0]):
        assert [len(each) for each in eigenpairs(np.array(bounds), np.empty(0))] == [0, 0]


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_matrix_that_is_not_finite_is_refused(bad):
    with pytest.raises(DataError, match="infinity or a NaN"):
        eigenpairs(np.array([0, 2]), np.array([1, bad, bad, 1]))


@pytest.mark.parametrize("bounds", [[0, 2], [0, 4], [1, 4], [0, -3], [0, 2, 0, 1]])
def test_bounds_that_do_not_fit_the_matrices_are_refused(bounds):
    with pytest.raises(ValueError, match="bounds"):
        eigenpairs(np.array(bounds), EXAMPLE[1])


def test_an_index_out_of_range_inside_lapack_is_an_exception(monkeypatch):
    monkeypatch.setattr(solver, "_WORDS_A_ROW", 0)
    monkeypatch.setattr(solver, "_LOCAL_WORDS", 20)  # so the work array is empty
    with pytest.raises(WekatwinError, match="order 3: an index"):
        eigenpairs(*EXAMPLE)


def test_threads_load_once_and_get_the_same_bits(monkeypatch):
    problem = cases(large=0)
    alone, loads = bits(eigenpairs(*problem)), []
    load = cache._load
    solver._load.cache_clear()
    monkeypatch.setattr(cache, "_in_memory", {})
    monkeypatch.setattr(cache, "_load", lambda *given: loads.append(1) or load(*given))
    with ThreadPoolExecutor(4) as pool:
        for found in pool.map(lambda _: eigenpairs(*problem), range(8)):
            assert_array_equal(bits(found), alone)
    assert len(loads) == 1


@pytest.mark.parametrize(("content", "cause"), [(None, "cannot be read"), (b"\0", "altered")])
def test_a_missing_or_altered_jar_says_how_to_mend_it(content, cause, tmp_path, monkeypatch):
    copy = tmp_path / "arpack_combined.jar"
    if content:
        copy.write_bytes(jar.jar_path().read_bytes() + content)
    monkeypatch.setattr(jar, "jar_path", lambda: copy)
    solver._load.cache_clear()
    with pytest.raises(WekatwinError, match=f"arpack_combined.jar .*{cause}.*pip install"):
        eigenpairs(*EXAMPLE)


def test_a_missing_package_says_how_to_mend_it(monkeypatch):
    find = jar.distribution
    monkeypatch.setattr(jar, "distribution", lambda name: find(f"no-{name}"))
    with pytest.raises(WekatwinError, match=r"not installed.*pip install"):
        jar.open_jar()
