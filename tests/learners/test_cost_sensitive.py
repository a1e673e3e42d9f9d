"""CostSensitiveClassifier. Every figure here is WEKA 3.9.7's."""

import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, reject, seed, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

import wekatwin as wt
from weka_cases import tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.errors import NoTwinError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.learners.command_line import parse
from wekatwin.learners.meta.cost_sensitive_classifier import CostSensitiveClassifier
from wekatwin.release import RELEASES
from wekatwin.study.naming import describe_learner

ON_LABOR = 0.183833468505


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory, with one matrix in each of WEKA's forms."""
    monkeypatch.chdir(tmp_path)
    Path("my costs").mkdir()
    Path("new.cost").write_text("% Rows Columns\n2 2\n0 5\n1 0\n")
    Path("old.cost").write_text("0 1 5\n")
    Path("my costs", f"{wt.load_dataset('labor').relation}.cost").write_text("2 2\n0 5\n1 0\n")
    return tmp_path


@pytest.mark.parametrize(
    "costs",
    [[[0, 5], [1, 0]], np.array([[2, 5], [3, 0]]), "[0 5; 1]", "new.cost", Path("my costs")],
    ids=str,
)
def test_every_form_of_a_matrix_gives_wekas_model(costs, folder):
    model = wt.CostSensitiveClassifier(wt.J48(), cost_matrix=costs).fit("labor")
    for each in (model, wt.from_weka(model.to_weka()).fit("labor")):
        assert each.predict_proba("labor")[0, 0] == pytest.approx(ON_LABOR, abs=1e-12)
    assert_array_equal(model.estimator_.predict("labor"), model.predict("labor"))


@pytest.mark.parametrize(
    "source", ["-C old.cost", '-C absent -N "my costs"', '-N absent -cost-matrix "[0 5; 1 0]"']
)
def test_of_several_sources_it_takes_the_one_that_weka_takes(source, folder):
    model = wt.from_weka(f"CostSensitiveClassifier {source} -W J48").fit("labor")
    assert model.cost_matrix_.tolist() == [[0, 5], [1, 0]]


def test_a_saved_model_needs_no_cost_file(folder):
    model = wt.from_weka("CostSensitiveClassifier -M -C new.cost -W NaiveBayes").fit("labor")
    wt.save_model(model, "model")
    Path("new.cost").unlink()
    loaded = wt.load_model("model")
    assert_array_equal(loaded.predict_proba("labor"), model.predict_proba("labor"))
    assert str(loaded) == str(model)


def test_a_study_does_not_reuse_results_once_the_cost_file_has_changed(folder):
    def stored_as():
        return describe_learner(
            parse("Bagging -W CostSensitiveClassifier -- -C new.cost"), RELEASES["3.9"]
        ).text

    before = stored_as()
    assert stored_as() == before
    Path("new.cost").write_text("2 2\n0 9\n1 0\n")
    assert stored_as() != before


def test_a_windows_path_keeps_its_backslashes():
    learner = parse(r"CostSensitiveClassifier -C C:\data\new.cost")
    assert learner.cost_matrix == r"C:\data\new.cost"
    assert parse(learner.label) == learner


@pytest.mark.parametrize(
    ("costs", "error", "cause"),
    [
        (None, wt.DataError, r"no cost matrix: there is no file labor.*\.cost"),
        ("absent.cost", FileNotFoundError, "absent.cost"),
        (1 - np.eye(3), wt.DataError, "3 × 3, but there are 2 classes"),
        ([[0, 1], [-1, 0]], wt.DataError, "costs less where it is wrong"),
        ([[0, 0], [0, 0]], wt.DataError, "costs nothing"),
        ([[0, 1], [1]], wt.SchemeError, "square table"),
        ([[0, np.nan], [1, 0]], wt.SchemeError, "no missing or infinite"),
        ("[0 a2; 1 0]", NoTwinError, "formula"),
    ],
    ids=str,
)
def test_a_matrix_that_does_not_fit_is_refused_with_the_cause(costs, error, cause, folder):
    with pytest.raises(error, match=cause):
        wt.CostSensitiveClassifier(cost_matrix=costs).fit("labor")


def test_a_scikit_learn_member_predicts_the_class_of_least_expected_cost():
    X, y = wt.load_dataset("diabetes").to_xy()
    X, y = ((X - X.mean()) / X.std()).to_numpy(), np.asarray(y == y.iloc[0])
    model = wt.CostSensitiveClassifier(
        LogisticRegression(), cost_matrix=[[0, 1], [4, 0]], minimize_expected_cost=True
    )
    risky = LogisticRegression().fit(X, y).predict_proba(X)[:, 1] > 1 / 5
    assert_array_equal(model.fit(X, y).predict(X), risky)


@pytest.mark.weka
@pytest.mark.parametrize("version", ["3.9", "3.6"])
def test_generated_matrices_give_wekas_text_and_predictions(version):
    release, members = RELEASES[version], st.sampled_from(["J48", "OneR", "NaiveBayes"])

    @seed(2012)
    @settings(max_examples=25, deadline=None, database=None, suppress_health_check=[*HealthCheck])
    @given(tables(), members, st.booleans(), st.integers(0, 2))
    def check(table, member, minimizes, decimals):
        data = wt.read_arff(io.StringIO(table[0]), target=table[2])
        size, rng = len(data.schema.class_attribute.labels), np.random.default_rng(table[1])
        costs = rng.uniform(1, 12, (size, size)).round(decimals)
        np.fill_diagonal(costs, rng.uniform(-2, 1, size).round(1) * (decimals > 0))
        line = CostSensitiveClassifier(costs, minimizes, 3, member).to_weka(release)
        job = Job(data, line, CrossValidation(folds=2), trace=True, members=True)
        try:
            ours, theirs = PythonEngine(release).run(job), shared_engine(release).run(job)
        except (wt.DataError, wt.WekaError):  # tests/parity/test_generated.py looks into these
            reject()
        assert [run.text for run in ours.runs] == [run.text for run in theirs.runs]
        assert_allclose(ours.proba, theirs.proba, rtol=0, atol=1e-9)

    check()
