"""Attribute selection without Java. The figures for labor and diabetes are WEKA 3.9.7's."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import wekatwin as wt
from wekatwin.data.schema import Attribute, Schema
from wekatwin.filters.selection import relief_f_attribute_eval

TOP_TEN = {"evaluator": "CorrelationAttributeEval", "search": "Ranker -N 10"}
AS_OPTIONS = '-E CorrelationAttributeEval -S "Ranker -N 10"'


def positions(chosen, name):
    names = wt.load_dataset(name).columns
    return " ".join(str(names.index(column) + 1) for column in chosen.columns)


@pytest.mark.parametrize(
    ("evaluator", "best", "ranking"),
    [
        ("InfoGain", 0.29475869794397513, "2 3 11 14 16 12 13 9 7 5 15 4 10 8 6 1"),
        ("GainRatio", 0.35158422306560055, "2 3 11 13 14 16 9 15 12 7 5 4 10 8 6 1"),
        ("SymmetricalUncert", 0.3324555010820401, "2 3 11 14 16 13 12 9 15 7 5 4 10 8 6 1"),
        ("Correlation", 0.6102936530210795, "7 2 13 3 11 4 8 16 15 6 9 12 14 1 5 10"),
        ("ReliefF", 0.16549707602339153, "14 2 3 12 16 4 7 13 11 9 8 6 10 5 15 1"),
    ],
)
def test_a_ranking_is_wekas(evaluator, best, ranking):
    chosen = wt.select_attributes("labor", f"{evaluator}AttributeEval")
    assert positions(chosen, "labor") == ranking
    assert list(chosen.scores.index) == chosen.columns
    assert chosen.scores.iloc[0] == best


@pytest.mark.parametrize(
    ("name", "target", "options", "subset", "merit", "count"),
    [
        ("labor", None, "", "2 3 5 11 12 13 14", 0.363, 114),
        ("labor", None, "-L", "2 3 11 13", 0.363, 114),
        ("labor", 1, "", "3 5 7 10 14 15 17", 0.763, 113),
        ("diabetes", None, "", "2 6 7 8", 0.164, 37),
    ],
)
def test_a_subset_is_wekas(name, target, options, subset, merit, count):
    chosen = wt.select_attributes(name, f"CfsSubsetEval {options}", target=target)
    assert (positions(chosen, name), chosen.scores) == (subset, None)
    assert f"evaluated: {count}\n\tMerit of best subset found:    {merit}\n" in str(chosen)


def test_relief_in_slices_and_without_its_shortcut_has_the_same_bits(monkeypatch):
    data = wt.load_dataset("promoters")
    values = data.values * (np.random.default_rng(0).random(data.values.shape) < 0.1)
    values[:, data.schema.target] = data.values[:, data.schema.target]
    data = replace(data, values=values)
    usual = wt.select_attributes(data, "ReliefFAttributeEval -W").scores
    monkeypatch.setattr(relief_f_attribute_eval, "_SLICE_WORK", 0)
    monkeypatch.setattr(relief_f_attribute_eval, "_NEARLY_EMPTY", -1)
    assert usual.equals(wt.select_attributes(data, "ReliefFAttributeEval -W").scores)


@pytest.fixture(scope="module")
def chance():
    """2,000 random columns and a random class. Some columns fit it by luck."""
    random = np.random.default_rng(1)
    values = np.column_stack([random.normal(size=(80, 2000)), np.arange(80) % 2])
    columns = [Attribute(f"x{number}") for number in range(2000)]
    schema = Schema((*columns, Attribute("class", "nominal", ("a", "b"))), 2000)
    return wt.Dataset(values, np.ones(80), np.zeros(80, bool), schema)


def accuracy(result):
    return (result.predicted == result.labels).mean()


def test_a_selection_from_all_rows_would_show_as_a_leak(chance):
    reduced = wt.weka_filter(chance, f"AttributeSelection {AS_OPTIONS}")
    assert accuracy(wt.cross_validate("NaiveBayes", reduced, folds=5)) > 0.8


@pytest.mark.parametrize(
    "scheme",
    [
        wt.AttributeSelectedClassifier(wt.NaiveBayes(), **TOP_TEN),
        "AttributeSelectedClassifier -W NaiveBayes",
        wt.FilteredClassifier(wt.NaiveBayes(), filter=f"AttributeSelection {AS_OPTIONS}"),
        f"Bagging -I 2 -W AttributeSelectedClassifier -- {AS_OPTIONS} -W NaiveBayes",
    ],
    ids=["classifier", "default", "filter", "member"],
)
def test_a_selection_within_a_classifier_never_sees_test_rows(chance, scheme):
    assert accuracy(wt.cross_validate(scheme, chance, folds=5)) < 0.65


def test_a_selection_among_the_filters_never_sees_test_rows(chance):
    filters = [f"AttributeSelection {AS_OPTIONS}"]
    assert accuracy(wt.cross_validate("NaiveBayes", chance, folds=5, filters=filters)) < 0.65


def test_a_selection_in_a_pipeline_never_sees_test_rows(chance):
    steps = make_pipeline(wt.WekaFilter(f"AttributeSelection {AS_OPTIONS}"), LogisticRegression())
    assert cross_val_score(steps, *chance.to_xy(), cv=3).mean() < 0.65


def test_the_member_gets_the_selected_columns_and_the_text_is_kept(tmp_path):
    X, y = wt.load_dataset("diabetes").to_xy()
    model = wt.AttributeSelectedClassifier().fit(X, y)
    assert model.selected_features_.tolist() == [1, 5, 6, 7]
    reduced = X.iloc[:, model.selected_features_]
    assert_array_equal(model.estimator_.predict_proba(reduced), model.predict_proba(X))
    assert str(wt.select_attributes("diabetes")) in str(model)
    wt.save_model(model, tmp_path / "saved")
    for copy in (wt.load_model(tmp_path / "saved"), pickle.loads(pickle.dumps(model))):
        assert str(copy) == str(model)
        assert_array_equal(copy.predict_proba(X), model.predict_proba(X))


@pytest.mark.parametrize(
    ("evaluator", "search", "target", "error", "message"),
    [
        ("CfsSubsetEval", "Ranker", None, wt.SchemeError, "needs the search BestFirst or Greedy"),
        ("ReliefFAttributeEval", "BestFirst", None, wt.SchemeError, "needs the search Ranker"),
        ("WrapperSubsetEval", None, None, wt.SchemeError, "'WrapperSubsetEval' is unknown"),
        ("CfsSubsetEval", "GeneticSearch", None, wt.SchemeError, "'GeneticSearch' is unknown"),
        ("CfsSubsetEval -Q", None, None, wt.SchemeError, "option -Q is unknown"),
        ("ReliefFAttributeEval -K 0", None, None, wt.SchemeError, r"\(-K\) must be"),
        (wt.J48(), None, None, wt.SchemeError, "Give a command line"),
        ("InfoGainAttributeEval", None, 0, wt.DataError, "'duration' is numeric"),
        ("GainRatioAttributeEval", None, "pension", wt.DataError, "and 30 lack it"),
        ("CfsSubsetEval", "BestFirst -P 3-18", None, wt.DataError, "the data has 17 columns"),
        ("CfsSubsetEval", "GreedyStepwise -R -N 17", None, wt.DataError, "more than the 16"),
    ],
)
def test_a_wrong_request_is_refused_with_its_cause(evaluator, search, target, error, message):
    with pytest.raises(error, match=message):
        wt.select_attributes("labor", evaluator, search, target=target)


def test_boosting_is_told_to_resample():
    with pytest.raises(wt.DataError, match=r"CfsSubsetEval takes no row weights.*-Q"):
        wt.from_weka("AdaBoostM1 -I 3 -W AttributeSelectedClassifier").fit("diabetes")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("InfoGainAttributeEval", "with -i"),
        ("CfsSubsetEval -i labor", "needs a search"),
        ("CfsSubsetEval -i labor -s Ranker", "needs the search BestFirst or GreedyStepwise"),
        ("InfoGainAttributeEval -i labor -x 58", "from 2 to the 57 rows"),
        ("InfoGainAttributeEval -i labor -c 18", "beyond the 17 columns"),
    ],
)
def test_a_wrong_command_line_prints_only_its_cause(wekatwin, line, message):
    code, output, messages = wekatwin("run", *line.split())
    assert (code != 0, output) == (True, "")
    assert message in messages
