"""Where WEKA's ways would mislead a user of scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal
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


def test_a_data_sets_own_weights_stay_wekas_and_small_ones_are_questioned():
    data = wt.load_dataset("labor")
    tiny = replace(data, weights=np.full(57, 1 / 57))
    assert "Number of Leaves  : \t1\n" in str(wt.J48().fit(tiny))
    with pytest.warns(UserWarning, match="count rows"):
        wt.J48().fit(*data.to_xy(), sample_weight=np.full(57, 0.05))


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


def test_naive_bayes_warns_when_it_overflows_as_wekas_does():
    X, y = np.random.default_rng(0).normal(0, 1e-3, (40, 1000)), [0, 1] * 20
    with pytest.warns(UserWarning, match='weka_version="3.6"'):
        assert np.isnan(wt.NaiveBayes().fit(X, y).predict_proba(X)).all()
    assert np.isfinite(wt.NaiveBayes(weka_version="3.6").fit(X, y).predict_proba(X)).all()


def test_a_class_without_rows_keeps_its_column_and_gets_a_warning():
    X, y = wt.load_dataset("labor").to_xy()
    with pytest.warns(UserWarning, match="'absent'.*remove_unused_categories"):
        model = wt.J48().fit(X, y.cat.add_categories("absent"))
    assert model.predict_proba(X).shape == (57, 3)


def test_a_subspace_of_one_point_zero_is_one_column_and_gets_a_warning():
    with pytest.warns(UserWarning, match="means one column"):
        assert wt.RandomSubSpace(subspace_size=1.0).fit("labor").subspaces_.shape == (10, 1)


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
