"""BayesNet. Every figure here is WEKA 3.9.7's."""

import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, reject, seed, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import wekatwin as wt
from weka_cases import tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.errors import NoTwinError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.learners.bayes.search import SCORES
from wekatwin.learners.command_line import parse
from wekatwin.release import MAIN_RELEASES, RELEASES

SEARCHES = ["TAN --", "K2 -- -P 0 -N", "K2 -- -P 3", "K2 -- -P 2 -N", "K2 -- -P 3 -N -mbc"]


@pytest.mark.parametrize(
    ("search", "probability", "score"),
    [
        ("K2 -P 1", 0.013268313587, -486.83816663637543),
        ("K2 -P 2", 0.001387970909, -454.4306779522247),
        ("TAN", 0.001107223356, -449.6508070851304),
    ],
)
def test_the_network_on_labor_is_wekas(search, probability, score):
    model = wt.BayesNet(search=search).fit("labor")
    assert model.predict_proba("labor")[0, 0] == pytest.approx(probability, abs=1e-12)
    assert f"LogScore Bayes: {score}\n" in str(model)
    for name, parents in model.parents_.items():
        line = next(line for line in str(model).splitlines() if line.startswith(f"{name}("))
        assert line.split()[1:] == parents


def test_the_line_that_wekas_gui_copies_has_two_separators_also_within_an_ensemble():
    own = (
        "-D -Q weka.classifiers.bayes.net.search.local.K2 -- -P 2 -S BDeu "
        "-E weka.classifiers.bayes.net.estimate.SimpleEstimator -- -A 0.10000000149011612"
    )
    member = wt.from_weka(f"Bagging -I 2 -W weka.classifiers.bayes.BayesNet -- {own}").estimator
    assert (member.search, member.alpha) == ("local.K2 -S BDeu -P 2", 0.1)
    assert parse(f"BayesNet {own}").full_line(RELEASES["3.9"]).endswith(f"BayesNet {own}")


@pytest.mark.parametrize(
    "options", ["-Q HillClimber", "-Q global.K2", "-Q K2 -- -R", "-E BMAEstimator", "-B net.xml"]
)
def test_what_it_lacks_is_left_to_real_weka(options):
    with pytest.raises(NoTwinError, match=options.split()[-1 - options.startswith("-B")]):
        parse(f"BayesNet {options}")


@pytest.mark.parametrize("options", ["-- -P 2", "-Q TAN -- -S bdeu", "-E SimpleEstimator -- -A -1"])
def test_a_wrong_line_is_refused(options):
    with pytest.raises(wt.SchemeError):
        parse(f"BayesNet {options}")


def test_without_smoothing_a_row_that_no_class_can_have_is_unclassified():
    header = "@relation r\n@attribute x {u,v,w}\n@attribute y {a,b}\n@data\n"
    model = wt.BayesNet(alpha=0).fit(wt.read_arff(io.StringIO(header + "u,a\nv,b\n")))
    rows = wt.read_arff(io.StringIO(header + "u,?\nw,?\n"))
    assert model.predict_proba(rows).tolist() == [[1, 0], [0, 0]]
    assert "LogScore Bayes: NaN" in str(model)


def test_tables_past_the_limit_are_refused_before_they_are_made():
    names = np.arange(6000).astype(str).astype(object)
    with pytest.raises(wt.DataError, match="tables of 72,000,000 cells"):
        wt.BayesNet(search="TAN").fit(np.column_stack([names, names]), np.arange(6000) % 2)


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        ("structure", "parents", 17),
        ("structure", "parents", 0),
        ("structure", "starts", 5),
        ("structure", "sizes", 9),
        ("tables", "totals", np.nan),
        (None, "modes", 7),
    ],
)
def test_a_damaged_model_is_found_out(part, field, value):
    trained = wt.BayesNet().fit("labor")._trained
    getattr(getattr(trained.model, part) if part else trained.model, field)[0] = value
    with pytest.raises(ValueError, match=r"index|parent|network"):
        replace(trained).check()


@pytest.mark.weka
@pytest.mark.parametrize("version", MAIN_RELEASES)
def test_each_search_and_score_gives_wekas_network(version):
    release = RELEASES[version]

    @seed(2012)
    @settings(max_examples=40, deadline=None, database=None, suppress_health_check=[*HealthCheck])
    @given(tables(), st.sampled_from(SEARCHES), st.sampled_from(SCORES))
    def check(table, search, score):
        data = wt.read_arff(io.StringIO(table[0]), target=table[2])
        line = parse(f"BayesNet -Q {search} -S {score} -E SimpleEstimator -- -A 0.1")
        job = Job(data, line.to_weka(release), CrossValidation(folds=2), trace=True, members=True)
        try:
            ours = PythonEngine(release).run(job)
        except wt.DataError:  # tests/parity/test_generated.py looks into these
            reject()
        theirs = shared_engine(release).run(job)
        assert [run.text for run in ours.runs] == [run.text for run in theirs.runs]
        # Java's logarithm is rounded otherwise for a few arguments in a million.
        assert_allclose(ours.proba, theirs.proba, rtol=0, atol=1e-13)

    check()
