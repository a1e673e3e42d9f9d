"""`filters=` and `--filter`."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.tree import DecisionTreeClassifier

import wekatwin as wt

TWO = ["ReplaceMissingValues", "SMOTE -P 200"]
FLAGS = ["--filter", TWO[0], "--filter", TWO[1]]
NESTED = (
    'FilteredClassifier -F ReplaceMissingValues -W FilteredClassifier -- -F "SMOTE -P 200" -W IBk'
)


@pytest.fixture(scope="module")
def noise():
    """Nothing here can be learnt."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(60, 2000))).add_prefix("x")
    return wt.Dataset.from_frame(frame.assign(y=rng.permutation(["a", "b"] * 30)))


@pytest.mark.parametrize(
    ("filter", "scheme"),
    [
        ("supervised.attribute.Discretize", "NaiveBayes"),
        ("supervised.instance.Resample", "IBk"),
        ('AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 20"', "NaiveBayes"),
    ],
)
def test_a_supervised_filter_never_sees_the_test_rows(noise, filter, scheme, wekatwin, tmp_path):
    leaking = wt.cross_validate(scheme, wt.weka_filter(noise, filter), folds=5)
    assert leaking.accuracy > 0.75
    assert wt.cross_validate(scheme, noise, folds=5, filters=[filter]).accuracy < 0.62
    wt.write_arff(noise, path := tmp_path / "noise.arff")
    out = wekatwin("evaluate", path, "--scheme", scheme, "--filter", filter, "--folds", 5, "--json")
    assert json.loads(out[1])["accuracy"] < 0.62


def test_other_test_labels_change_no_prediction():
    train, test = wt.load_dataset("labor").split()
    answers = (
        wt.evaluate("J48", train, test=rows, filters="supervised.attribute.Discretize").proba
        for rows in (test, wt.add_noise(test, 100))
    )
    assert_array_equal(*answers)


@pytest.mark.parametrize("classifier", ["java weka.classifiers.lazy.IBk", wt.IBk()])
@pytest.mark.parametrize("filters", [TWO, [wt.WekaFilter(each) for each in TWO]])
def test_the_first_filter_sees_the_rows_first(classifier, filters):
    found = wt.cross_validate(classifier, "labor", filters=filters)
    assert_array_equal(found.proba, wt.cross_validate(NESTED, "labor").proba)


def test_a_classifier_keeps_its_release_and_may_be_scikit_learns():
    assert wt.evaluate(wt.J48(weka_version="3.6"), "labor", filters=TWO).weka_version == "3.6"
    assert wt.evaluate(DecisionTreeClassifier(), "diabetes", filters=TWO).accuracy == 1
    with pytest.raises(wt.SchemeError, match="'Center' is unknown or not implemented"):
        wt.evaluate(DecisionTreeClassifier(), "diabetes", filters="Center")


@pytest.mark.weka
@pytest.mark.parametrize("classifier", ["J48 -M 3", wt.J48(min_samples_leaf=3)])
def test_a_filter_without_a_twin_takes_the_job_to_weka(classifier, caplog):
    found = wt.cross_validate(classifier, "labor", filters="Center", folds=2)
    assert found.engine == "weka" and "Center" in found.scheme and "-M 3" in found.scheme
    assert "Center has no twin" in caplog.text


@pytest.mark.weka
def test_compare_puts_the_filters_on_both_sides(wekatwin):
    code, out, _ = wekatwin("compare", "labor", "--scheme", "IBk", *FLAGS, "--folds", 3, "--json")
    [record] = json.loads(out)
    assert (code, record["verdict"]) == (0, "identical")
    assert "SMOTE" in record["scheme"] and "SMOTE" in record["weka_scheme"]
    against = wt.compare(wt.IBk(), "labor", against="IBk", filters=TWO, folds=3)
    assert against.verdict == "identical" and "SMOTE" in against.weka_scheme


def test_train_saves_the_filters_with_the_model(wekatwin, tmp_path):
    path = tmp_path / "model"
    assert wekatwin("train", "labor", "--scheme", "IBk", *FLAGS, "--model", path)[0] == 0
    wanted = wt.from_weka(NESTED).fit("labor").predict_proba("labor")
    assert_array_equal(wt.load_model(path).predict_proba("labor"), wanted)
    code, _, message = wekatwin("evaluate", "labor", "--model", path, *FLAGS)
    assert code == 2 and "takes no --filter" in message


def test_convert_filters_the_whole_file_and_keeps_every_digit(wekatwin, tmp_path):
    assert wekatwin("convert", "labor", tmp_path / "out.arff", *FLAGS) == (0, "", "")
    wanted = wt.weka_filter(wt.weka_filter("labor", TWO[0]), TWO[1])
    assert wt.read_arff(tmp_path / "out.arff") == wanted
