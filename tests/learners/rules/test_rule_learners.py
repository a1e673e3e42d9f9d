"""OneR, JRip and PART. Every figure here is WEKA 3.9.7's."""

import io
import operator
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, reject, seed, settings
from numpy.testing import assert_array_equal
from sklearn.ensemble import BaggingClassifier

import wekatwin as wt
from weka_cases import schemes, tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.kernels.j48 import counts
from wekatwin.release import RELEASES

ON_LABOR = {
    "OneR": "wage-increase-first-year:\n\t< 2.9\t-> bad\n\t>= 2.9\t-> good\n\t?\t-> good\n"
    "(48/57 instances correct)\n",
    "JRip": "JRIP rules:\n===========\n\n"
    "(wage-increase-first-year <= 2.5) => class=bad (15.0/2.0)\n"
    "(statutory-holidays <= 10) and (wage-increase-first-year <= 4) => class=bad (5.0/0.0)\n"
    "(longterm-disability-assistance = no) => class=bad (2.0/0.0)\n"
    " => class=good (35.0/0.0)\n\nNumber of Rules : 4\n",
    "PART": "PART decision list\n------------------\n\n"
    "wage-increase-first-year > 2.5 AND\nlongterm-disability-assistance = yes AND\n"
    "statutory-holidays > 10: good (25.67)\n\n"
    "wage-increase-first-year <= 4 AND\nworking-hours > 36: bad (19.4/1.58)\n\n"
    ": good (11.93/2.18)\n\nNumber of Rules  : \t3\n",
}
#: In 10 folds of labor, colic and diabetes.
N_RIGHT = {"OneR": [41, 300, 549], "JRip": [44, 312, 584], "PART": [45, 307, 578]}
COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def both_engines(version, data, scheme):
    job = Job(data, scheme, CrossValidation(folds=2), trace=True, members=True)
    return PythonEngine(RELEASES[version]).run(job), shared_engine(RELEASES[version]).run(job)


@pytest.mark.parametrize("name", ON_LABOR)
def test_the_text_and_the_accuracy_are_wekas(name):
    assert str(getattr(wt, name)().fit("labor")) == ON_LABOR[name]
    for data, n_right in zip(["labor", "colic", "diabetes"], N_RIGHT[name], strict=True):
        result = wt.cross_validate(name, data)
        assert result.accuracy == pytest.approx(n_right / len(result.proba[0]))


@pytest.mark.parametrize("scheme", ["OneR", "JRip", "PART", "PART -B"])
@pytest.mark.parametrize("data", ["diabetes", "tic-tac-toe"])
def test_following_rules_by_hand_gives_the_predictions(scheme, data):
    X, y = wt.load_dataset(data).to_xy()
    X, y = X[::3], np.where(y == y.iloc[0], 7, -1)[::3]
    model = wt.from_weka(scheme).fit(X, y)
    rules = model.rules_

    def covers(rule, row):
        return all(COMPARISONS[sign](row[name], value) for name, sign, value in rule.conditions)

    rows = X.to_dict("records")
    first = np.array([next(n for n, rule in enumerate(rules) if covers(rule, row)) for row in rows])
    assert [rules[number].label for number in first] == model.predict(X).tolist()
    if scheme != "OneR":
        wrong = model.predict(X) != y
        assert_array_equal([rule.weight for rule in rules], np.bincount(first))
        assert_array_equal([rule.errors for rule in rules], np.bincount(first, wrong))


@pytest.mark.parametrize("scheme", ["PART", "PART -U -M 1", "PART -R", "PART -B -J"])
@pytest.mark.parametrize("name", ["diabetes", "credit-g", "sonar"])
def test_parts_quick_way_gives_the_rules_of_its_general_way(scheme, name, monkeypatch):
    data = wt.add_noise(name, 20)
    quick = wt.from_weka(scheme).fit(data).rules_
    monkeypatch.setattr(counts, "applies", lambda *_: False)
    assert wt.from_weka(scheme).fit(data).rules_ == quick


def test_one_r_refuses_weights_and_so_ensembles_resample():
    labor = wt.load_dataset("labor")
    with pytest.raises(wt.DataError, match="OneR takes no row weights"):
        wt.OneR().fit(replace(labor, weights=labor.weights * 2))
    X, y = wt.load_dataset("diabetes").to_xy()
    assert BaggingClassifier(wt.OneR(), 3, random_state=0).fit(X, y).score(X, y) > 0.7


def test_one_r_passes_over_a_column_without_values_unless_there_is_no_other():
    X, y = [[np.nan, 1.0], [np.nan, 2.0]] * 7, ["a", "b"] * 7
    assert wt.OneR().fit(X, y).predict(X).tolist() == y
    with pytest.raises(wt.DataError, match="needs a column that has a value"):
        wt.OneR().fit(np.array(X)[:, :1], y)


def test_a_last_rule_without_rows_predicts_its_class():
    model = wt.JRip(unpruned=True, check_error_rate=False).fit([[0]] * 5, list("aabbb"))
    assert [(rule.label, rule.weight) for rule in model.rules_] == [("a", 5.0), ("b", 0.0)]
    assert model.predict_proba([[0]]).tolist() == [[0.4, 0.6]]


@pytest.mark.weka
@pytest.mark.parametrize(
    ("name", "version"),
    [*((name, version) for name in ON_LABOR for version in ("3.9", "3.6")), ("PART", "3.8.6")],
)
def test_generated_cases_have_wekas_text_and_every_bit(name, version):
    @seed(2012)
    @settings(max_examples=25, deadline=None, database=None, suppress_health_check=[*HealthCheck])
    @given(tables(), schemes(version, [], [name]))
    def check(table, words):
        data = wt.read_arff(io.StringIO(table[0]), target=table[2])
        try:
            ours, theirs = both_engines(version, data, " ".join(words))
        except (wt.DataError, wt.WekaError):  # tests/parity/test_generated.py looks into these
            reject()
        assert [run.text for run in ours.runs] == [run.text for run in theirs.runs]
        assert_array_equal(ours.proba, theirs.proba)

    check()


@pytest.mark.weka
@pytest.mark.parametrize("scheme", ["PART -B", "PART -B -R"])
def test_a_cut_at_zero_has_the_sign_that_wekas_order_of_rows_gives_it(scheme):
    rng = np.random.default_rng(0)
    header = "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n"
    for _ in range(6):
        rows = rng.choice(["0,a", "-0,a", "1,b", "2,b"], 40)
        data = wt.read_arff(io.StringIO(header + "\n".join(rows)))
        ours, theirs = both_engines("3.8.6", data, scheme)
        assert [run.text for run in ours.runs] == [run.text for run in theirs.runs]


@pytest.mark.weka
def test_jrip_keeps_redundant_conditions_only_in_old_releases():
    texts = []
    for version in ("3.6", "3.9"):
        ours, theirs = both_engines(version, wt.load_dataset("diabetes"), "JRip -P")
        assert ours.runs[0].text == theirs.runs[0].text
        texts.append(ours.runs[0].text)
    assert len(texts[0]) > len(texts[1])
