"""Where WEKA's ways would mislead a user of scikit-learn."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context
from sklearn.base import BaseEstimator, clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wekatwin as wt


def test_boosting_by_scikit_learn_works_although_its_weights_sum_to_one():
    boosted = AdaBoostClassifier(wt.J48(), n_estimators=5)
    assert cross_val_score(boosted, *load_iris(return_X_y=True)).mean() > 0.9


@pytest.mark.parametrize("total", [1, 3, 100, 767])
def test_weights_with_a_mean_below_one_are_scaled_to_one(total):
    X, y = wt.load_dataset("diabetes").to_xy()
    assert wt.J48().fit(X, y, sample_weight=np.full(768, total / 768)).n_nodes_ == 39
    assert wt.J48().fit(X, y, sample_weight=3).n_nodes_ > 39


def test_a_data_sets_own_weights_are_never_scaled():
    tiny = replace(wt.load_dataset("labor"), weights=np.full(57, 1 / 57))
    for arguments in [(tiny,), (tiny, None, tiny.weights), (*tiny.to_xy(), tiny.weights)]:
        assert wt.J48().fit(*arguments).n_nodes_ == 1


@pytest.mark.parametrize("estimator", [wt.J48(), wt.OneR(), wt.WekaFilter("Standardize")], ids=repr)
def test_whoever_names_the_class_to_fit_is_told_what_to_write(estimator):
    frame = wt.load_dataset("labor").to_frame()
    for named in ({"target": "class"}, {"y": "class"}):
        with pytest.raises(wt.DataError, match=r"fit\(frame.drop\(columns='class'\), frame\["):
            estimator.fit(frame, **named)
    assert "target" not in str(estimator.get_metadata_routing())


def test_the_class_cannot_be_left_among_the_columns():
    frame = wt.load_dataset("labor").to_frame()
    with pytest.raises(wt.DataError, match="X holds the class 'class' too"):
        wt.ZeroR().fit(frame, frame["class"])
    assert wt.ZeroR().fit(frame, frame["pension"].rename("class")).n_features_in_ == 17


def test_weights_cannot_be_left_behind_in_silence():
    data = replace(wt.load_dataset("labor"), weights=1.0 + np.arange(57) % 3)
    X, y = data.to_xy()
    for rows in (slice(None), slice(5, 40)):
        with pytest.raises(wt.DataError, match=r"sample_weight=data\.weights"):
            wt.NaiveBayes().fit(X[rows], y[rows])
    with pytest.raises(wt.DataError, match=r"weights=data\.weights"):
        wt.Dataset.from_frame(data.to_frame())
    assert str(wt.NaiveBayes().fit(X, y, data.weights)) == str(wt.NaiveBayes().fit(data))
    assert str(wt.NaiveBayes().fit(X, y, 1)) == str(wt.NaiveBayes().fit("labor"))
    assert wt.Dataset.from_frame(data.to_frame(), weights=1) == wt.load_dataset("labor")


@pytest.mark.parametrize(
    "member",
    [
        make_pipeline(StandardScaler(), LogisticRegression(C=0.01)),
        make_pipeline(wt.DecisionStump()),
        GridSearchCV(make_pipeline(wt.DecisionStump()), {}, cv=2),
    ],
)
def test_metadata_routing_does_not_change_what_a_member_learns(member):
    boosted = wt.AdaBoostM1(member, 3)
    expected = boosted.fit("labor").predict_proba("labor")
    with config_context(enable_metadata_routing=True):
        assert_array_equal(boosted.fit("labor").predict_proba("labor"), expected)
    assert len(boosted.estimators_) > 1


@pytest.mark.parametrize(
    "wrap",
    [
        make_pipeline,
        lambda bare: make_pipeline("passthrough", make_pipeline(bare)),
        lambda bare: GridSearchCV(bare, {}, cv=2),
    ],
)
@pytest.mark.parametrize("bare", [wt.J48(), wt.IBk(3), wt.RandomSubSpace(weka_version="3.6")])
@pytest.mark.parametrize("weights", [np.ones(57), 1.0 + np.arange(57) % 3])
def test_wrapping_changes_nothing(wrap, bare, weights):
    data = replace(wt.load_dataset("labor"), weights=weights)
    wrapped, alone = (wt.cross_validate(each, data, folds=3) for each in (wrap(bare), bare))
    assert_array_equal(wrapped.proba, alone.proba)


def test_a_column_transformer_sees_the_names():
    keep = make_column_transformer((StandardScaler(), ["age", "duration"]))
    result = wt.cross_validate(make_pipeline(keep, LogisticRegression()), "credit-g", folds=2)
    assert 0.65 < result.accuracy < 0.75


def test_a_scaler_before_one_of_ours_is_still_given_numbers():
    assert wt.cross_validate(make_pipeline(StandardScaler(), wt.IBk()), "labor").accuracy > 0.7


@pytest.mark.parametrize("scheme", ["J48", "NaiveBayes", "IBk"])
def test_a_class_without_rows_is_not_among_the_classes(scheme, tmp_path):
    X, y = wt.load_dataset("labor").to_xy()
    y = y.cat.set_categories(["good", "absent", "bad"])
    data, model = wt.Dataset.from_frame(X.assign(**{y.name: y})), wt.from_weka(scheme).fit(X, y)
    declared = wt.evaluate(model, test=data).proba[0]
    assert declared.shape == (57, 3)
    shares = declared[:, [2, 0]] / declared[:, [2, 0]].sum(axis=1, keepdims=True)
    wt.save_model(model, tmp_path / "model")
    stored = [wt.load_model(tmp_path / "model"), pickle.loads(pickle.dumps(model))]
    for each in [model, clone(model).fit(data), *stored]:
        assert list(each.classes_) == ["bad", "good"]
        assert_allclose(each.predict_proba(X), shares, rtol=1e-12)
    assert cross_val_score(model, X, y, scoring="roc_auc", cv=3).mean() > 0.6


def test_a_subspace_of_one_point_zero_is_all_columns_and_the_integer_is_one(tmp_path):
    for size, width in [(1.0, 16), (np.float32(1), 16), (1, 1)]:
        model = wt.RandomSubSpace(n_estimators=2, subspace_size=size).fit("labor")
        wt.save_model(model, tmp_path / "model")
        copies = [wt.load_model(tmp_path / "model"), pickle.loads(pickle.dumps(model))]
        for each in [model, wt.from_weka(model.to_weka()), *copies]:
            assert clone(each).fit("labor").subspaces_.shape == (2, width)
    assert wt.from_weka("RandomSubSpace -P 1").fit("labor").subspaces_.shape == (10, 1)


def test_a_subspace_of_one_point_zero_stays_one_column_in_an_old_pickle():
    model = wt.RandomSubSpace()
    model.__setstate__(BaseEstimator.__getstate__(wt.RandomSubSpace(subspace_size=1.0)))
    assert model.fit("labor").subspaces_.shape == (10, 1)


def nested(depth):
    model = wt.J48()
    for _ in range(depth):
        model = wt.RandomSubSpace(model, n_estimators=1)
    return model


@pytest.mark.parametrize(
    ("classifier", "protocol", "limit"),
    [
        ("RandomSubSpace -I 1000000000", {}, "to 100000"),
        ("RandomSubSpace -I 5000 -W RandomSubSpace -- -I 5000", {}, "1,000,000 members"),
        ("RandomSubSpace -num-slots 100000", {}, "to 1024"),
        ("RandomSubSpace -W " + "RandomSubSpace -- -W " * 600 + "J48", {}, "20 deep"),
        (30, {}, "20 deep"),
        (600, {}, "20 deep"),
        ("J48", {"repeats": 10**9}, "to 100000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_limit_is_named_at_once(classifier, protocol, limit):
    classifier = nested(classifier) if isinstance(classifier, int) else classifier
    with pytest.raises(wt.WekatwinError, match=limit):
        wt.cross_validate(classifier, "labor", **protocol)
