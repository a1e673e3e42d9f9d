"""Generated tables and options against live WEKA, to the last bit and the last character.

WEKATWIN_CASES=2000 makes it a long run, and WEKATWIN_RELEASES="3.8.1 3.8.4" tries other releases.
"""

import io
import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, reject, seed, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import wekatwin as wt
from weka_cases import learners, tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.data.catalog import dataset_path
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.release import MAIN_RELEASES, RELEASES

pytestmark = pytest.mark.weka

VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or MAIN_RELEASES
CASES = int(os.environ.get("WEKATWIN_CASES", 200)) // 25


def assert_as_in_weka(data, scheme, version="3.9"):
    """Return False if both refuse."""
    job = Job(data, scheme, CrossValidation(folds=2), trace=True, members=True)
    try:
        ours = PythonEngine(RELEASES[version]).run(job)
    except wt.DataError:
        with pytest.raises(wt.WekaError):
            shared_engine(RELEASES[version]).run(job)
        return False
    theirs = shared_engine(RELEASES[version]).run(job)
    assert_array_equal(ours.proba, theirs.proba, err_msg=str(scheme))
    assert [run.text for run in ours.runs] == [run.text for run in theirs.runs]
    return True


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("name", "regression"),
    [
        ("SMO", False),
        ("Logistic", False),
        ("MultilayerPerceptron", False),
        ("MultilayerPerceptron", True),
        ("LinearRegression", True),
    ],
)
def test_predictions_have_wekas_bits_and_models_its_text(name, regression, version):
    if name == "LinearRegression" and RELEASES[version].regression_solver == "bunch-kaufman":
        pytest.skip("it is left to real WEKA")
    compared = []

    @seed(2012)
    @settings(
        max_examples=CASES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        tables(regression=regression), learners(version, [], 0, [name], regression), st.booleans()
    )
    def check(table, learner, calibrates):
        data = wt.read_arff(io.StringIO(table[0]), target=table[2])
        scheme = learner.label + (
            " -M" if name == "SMO" and calibrates and not learner.probability else ""
        )
        if len(data) < 12 or not assert_as_in_weka(data, scheme, version):
            reject()  # a tiny table tests what WEKA does with one row or none
        compared.append(scheme)

    check()
    assert len(compared) >= CASES // 2


@pytest.mark.parametrize("kernel", ["RBFKernel -G 0.3 -C 1009", "PolyKernel -C 1009"])
def test_so_it_is_with_too_many_rows_for_the_cache_to_keep_all(kernel):
    rows = wt.load_dataset("kr-vs-kp")[::8]
    blurred = rows.values.copy()
    blurred[:, :3] += np.random.default_rng(0).normal(size=(len(rows), 3))
    numeric = [replace(each, kind="numeric", labels=()) for each in rows.schema.attributes[:3]]
    schema = replace(rows.schema, attributes=(*numeric, *rows.schema.attributes[3:]))
    data = replace(rows, values=blurred, schema=schema)
    assert assert_as_in_weka(data, f'SMO -M -K "{kernel}"')


@pytest.mark.parametrize("scheme", ["SMO -M -N 1", "SMO -M -K RBFKernel", "Logistic -R 1"])
def test_so_it_is_with_wide_sparse_rows(scheme):
    rng, lines = np.random.default_rng(0), []
    for label in rng.integers(0, 3, 60):
        words = np.unique(rng.integers(1, 50 * (label + 1), 8))
        cells = [f"0 {'abc'[label]}"] if label else []
        lines.append(
            "{" + ",".join([*cells, *(f"{at} {rng.integers(1, 4)}" for at in words)]) + "}"
        )
    header = ["@relation r", "@attribute y {a,b,c}", *(f"@attribute w{n} real" for n in range(150))]
    data = wt.read_arff(io.StringIO("\n".join([*header, "@data", *lines])), target=0)
    assert assert_as_in_weka(data, scheme)


@pytest.mark.parametrize("version", MAIN_RELEASES)
def test_a_regression_drops_the_same_of_many_collinear_columns(version):
    """One-hot columns, more than the solver takes in one block."""
    data = wt.read_arff(dataset_path("credit-g"), target="age")
    twice = [replace(each, name=f"{each.name} again") for each in data.schema.predictors]
    values = np.hstack([data.values, np.delete(data.values, data.schema.target, axis=1)])
    schema = replace(data.schema, attributes=(*data.schema.attributes, *twice))
    doubled = replace(data, values=values, schema=schema)[:240]
    assert assert_as_in_weka(doubled, "LinearRegression", version)
