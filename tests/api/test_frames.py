"""What a user of pandas and scikit-learn types first."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import LogisticRegression

import wekatwin as wt


@pytest.fixture(scope="module")
def data():
    return wt.load_dataset("labor")


@pytest.fixture
def frame(data):
    """It knows nothing of its Dataset, and the class comes first."""
    frame = data.to_frame()
    frame.attrs = {}
    return frame[["class", *data.columns[:-1]]]


@pytest.fixture
def numbers():
    X = np.random.default_rng(1).normal(size=(60, 3))
    return X, np.where(X[:, 0] + X[:, 1] > 0, 10, 2)


def test_a_frame_is_cross_validated_as_its_dataset_is(data, frame):
    result = wt.cross_validate("J48", frame, target="class")
    assert result.metrics["correct"] == 42  # WEKA's
    assert_array_equal(result.proba, wt.cross_validate("J48", data).proba)


def test_a_frame_is_taken_wherever_data_is(data, frame, tmp_path):
    same = wt.Dataset.from_frame(frame, "class")
    assert wt.add_noise(frame, 20, target="class") == wt.add_noise(same, 20)
    assert wt.weka_filter(frame, "SMOTE", target="class") == wt.weka_filter(same, "SMOTE")
    chosen = wt.select_attributes(frame, target="class")
    assert chosen.columns == wt.select_attributes(data).columns
    wt.write_arff(frame, tmp_path / "labor.arff")
    assert wt.read_arff(tmp_path / "labor.arff", target="class") == same
    options = {"schemes": "J48", "noise": 0, "repeats": 1, "n_jobs": 1, "report": False}
    study = wt.run_study(frame, tmp_path / "study", target="class", **options)
    assert study.results["n_correct"].sum() == 42


@pytest.mark.weka
def test_a_frame_is_compared_with_weka(frame):
    comparison = wt.compare("RandomSubSpace", frame, target="class")
    assert (comparison.verdict, comparison.ours.classes) == ("identical", ("bad", "good"))


def test_a_test_frame_is_matched_by_name(data, frame):
    expected = wt.evaluate("J48", data[:40], test=data[40:]).proba
    result = wt.evaluate("J48", frame[:40], target="class", test=frame[40:])
    assert_array_equal(result.proba, expected)
    assert_array_equal(wt.evaluate(wt.J48().fit(data[:40]), test=frame[40:]).proba, expected)
    with pytest.raises(wt.DataError, match="lacks the class column 'class'"):
        wt.evaluate("J48", data, test=frame.drop(columns="class"))


def test_a_table_of_polars_is_a_frame(numbers):
    X, y = numbers
    table = pl.DataFrame({"y": y, "a": X[:, 0]})
    assert set(wt.cross_validate("J48", table, target="y").classes) == {"2", "10"}


def test_x_and_y_give_what_scikit_learn_gets_on_the_same_folds(data, numbers):
    for X, y in (data.to_xy(), numbers):
        model = wt.RandomSubSpace(n_estimators=3)
        expected = np.empty((len(y), 2))
        for train, test in wt.WekaKFold().split(X, y):
            X_train, X_test = (X.take(rows, axis=0) for rows in (train, test))
            expected[test] = model.fit(X_train, y.take(train)).predict_proba(X_test)
        assert_array_equal(wt.cross_validate(model, X, y).proba[0], expected)
        assert_array_equal(wt.cross_validate(model.to_weka(), X, y).proba[0], expected)


def test_an_estimator_decides_whether_numbers_are_classes(numbers):
    X, y = numbers
    frame = pd.DataFrame(X).assign(y=y)
    assert wt.cross_validate(wt.IBkRegressor(), X, y).classes == ()
    assert wt.cross_validate(wt.IBkRegressor(), frame, target="y").classes == ()
    assert wt.cross_validate(wt.IBk(), X, y.astype(float)).classes == ("2", "10")


def test_cv_is_the_number_of_folds(data):
    expected = wt.cross_validate("J48", data, folds=5).proba
    assert_array_equal(wt.cross_validate("J48", *data.to_xy(), cv=5).fold.max(), 4)
    assert_array_equal(wt.cross_validate("J48", data, cv=5).proba, expected)
    for wrong in ({"cv": wt.WekaKFold()}, {"cv": 5, "folds": 3}):
        with pytest.raises(wt.DataError, match="folds=5"):
            wt.cross_validate("J48", data, **wrong)


def test_evaluate_takes_x_and_y_but_trains_no_fitted_model_on_its_test_rows(numbers):
    X, y = numbers
    for model in (wt.J48(), LogisticRegression()):
        accuracy = wt.evaluate(model, X, y).accuracy
        assert accuracy == model.fit(X, y).score(X, y)
        with pytest.raises(wt.DataError, match=r"model\.score\(X, y\)"):
            wt.evaluate(model, X, y)
    assert wt.evaluate("J48", X, y).proba.shape == (1, 60, 2)
    (kept,) = wt.evaluate("J48", X, y, split=50, return_estimator=True).estimators
    assert kept.classes_.tolist() == [2, 10]


def test_a_mistaken_call_is_told_what_to_write(data, frame):
    with pytest.raises(wt.DataError, match="write target='class'"):
        wt.cross_validate("J48", frame, "class")
    with pytest.raises(wt.DataError, match="X holds the class 'class' too"):
        wt.cross_validate("J48", frame, frame["class"])
    with pytest.raises(wt.DataError, match="folds=5"):
        wt.cross_validate("J48", data, 5)
    with pytest.raises(wt.DataError, match="no class"):
        wt.cross_validate("J48", data.to_xy()[0])


def test_a_column_that_numbers_the_rows_is_not_learnt_from(frame):
    frame = frame.sort_values("class").assign(id=range(57))
    with pytest.raises(wt.DataError, match="'id' only numbers the rows"):
        wt.cross_validate("J48", frame, target="class")
    with pytest.raises(wt.DataError, match="'id' only numbers the rows"):
        wt.cross_validate("J48", frame.drop(columns="class"), frame["class"])
    assert wt.cross_validate("J48", frame.astype({"id": float}), target="class").accuracy > 0.9


def test_a_filter_takes_no_column_of_a_frame_for_its_class_unasked():
    frame = pd.DataFrame({"a": [1, 3], "b": [10, 30]})
    assert wt.weka_filter(frame, "Normalize").values.tolist() == [[0, 0], [1, 1]]
    with pytest.raises(wt.DataError, match="target="):
        wt.weka_filter(frame, "SMOTE")


def test_each_folds_model_gives_that_folds_predictions(data):
    result = wt.cross_validate("Bagging -I 2", data, folds=3, repeats=2, return_estimator=True)
    assert len(result.estimators) == 6
    for number, model in enumerate(result.estimators):
        repeat, fold = divmod(number, 3)
        rows = result.fold[repeat] == fold
        assert_array_equal(model.predict_proba(data[rows]), result.proba[repeat, rows])
    assert wt.cross_validate("J48", data).estimators == ()


def test_the_model_behind_evaluate_is_the_one_that_fit_builds(data, tmp_path):
    (model,) = wt.evaluate("RandomSubSpace", data, split=66, return_estimator=True).estimators
    wt.save_model(model, tmp_path / "model")
    assert str(wt.load_model(tmp_path / "model")) == str(wt.RandomSubSpace().fit(data.split()[0]))


@pytest.mark.filterwarnings("error")
def test_a_kept_model_takes_and_gives_what_the_caller_passed(numbers):
    X, y = numbers
    model = wt.cross_validate(wt.J48(), X, y, return_estimator=True).estimators[0]
    assert model.classes_.tolist() == [2, 10]
    assert model.score(X, y) > 0.8
    theirs = wt.cross_validate(LogisticRegression(), X, y, return_estimator=True).estimators[0]
    assert theirs.coef_.shape == (1, 3)


def test_real_wekas_models_are_not_kept(data):
    with pytest.raises(wt.SchemeError, match="WekaEstimator"):
        wt.cross_validate("J48", data, engine="weka", return_estimator=True)
