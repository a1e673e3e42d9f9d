import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import wekatwin as wt

ensembles = pytest.mark.parametrize("kind", [wt.RandomSubSpace, wt.RotationForest])


@ensembles
@pytest.mark.parametrize(
    "member",
    [wt.J48(), "RandomSubSpace -I 2", LogisticRegression(max_iter=1000), DecisionTreeClassifier()],
)
def test_the_members_that_an_ensemble_shows_give_its_answer(kind, member):
    X, y = wt.load_dataset("labor").to_xy()
    model = kind(member, n_estimators=3).fit(X, y)
    pairs = zip(model.estimators_, model.member_inputs(X), strict=True)
    mean = np.mean([each.predict_proba(own) for each, own in pairs], axis=0)
    assert_allclose(mean, model.predict_proba(X))
    assert_array_equal(model.predict_proba(X), model.fit(X, y).predict_proba(X))


@ensembles
def test_a_member_may_lack_probabilities_and_the_data_a_class(kind):
    X, y = wt.load_dataset("labor").to_xy()
    model = kind(RidgeClassifier()).fit(X, y.cat.set_categories(["absent", "bad", "good"]))
    assert model.score(X, y) > 0.9 and list(model.classes_) == ["bad", "good"]


@ensembles
def test_a_regressor_is_no_member(kind):
    with pytest.raises(wt.SchemeError, match="nor a scikit-learn classifier"):
        kind(DecisionTreeRegressor()).fit("labor")


def test_the_subspaces_are_the_columns_that_the_members_have():
    X, y = wt.load_dataset("colic").to_xy()
    model = wt.RandomSubSpace(wt.J48()).fit(X, y)
    for member, columns in zip(model.estimators_, model.subspaces_, strict=True):
        assert list(member.feature_names_in_) == list(X.columns[columns])


def test_a_rotation_is_orthogonal_and_mixes_columns_only_within_a_group():
    X, y = wt.load_dataset("sonar").to_xy()
    forest = wt.RotationForest(n_estimators=2).fit(X.assign(useless=1).iloc[:, ::-1], y)
    for groups, rotation in zip(forest.groups_, forest.rotations_, strict=True):
        assert_allclose(rotation.T @ rotation, np.eye(60), atol=1e-12)
        mixed = {frozenset(weights.index[weights != 0]) for _, weights in rotation.items()}
        assert mixed == {frozenset(forest.feature_names_in_[group]) for group in groups}


def test_dropping_null_components_leaves_none_without_variance():
    X, y = wt.load_dataset("tic-tac-toe").to_xy()

    def least_spread(**options):
        forest = wt.RotationForest(wt.NaiveBayes(), **options).fit(X, y)
        return min(own.std().min() for own in forest.member_inputs(X))

    assert least_spread() < 1e-12 and least_spread(drop_null_components=True) > 0.1
    with pytest.raises(wt.SchemeError, match="no WEKA counterpart"):
        wt.RotationForest(drop_null_components=True).to_weka()
