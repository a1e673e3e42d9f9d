"""scikit-learn's spellings of the trees' parameters have scikit-learn's meanings."""

import pickle

import pytest
from numpy.testing import assert_array_equal
from sklearn.tree import DecisionTreeClassifier

import wekatwin as wt

X, Y = wt.load_dataset("sonar").to_xy()


@pytest.mark.parametrize("spelling", ["sqrt", "log2", 0.5, 0.01, 1.0, None, 1])
def test_max_features_comes_to_scikit_learns_number(spelling, tmp_path):
    number = DecisionTreeClassifier(max_features=spelling).fit(X, Y).max_features_
    forest = wt.RandomForest(2, max_depth=None, max_features=spelling).fit(X, Y)
    expected = wt.RandomForest(2, max_features=number).fit(X, Y)
    wt.save_model(forest, tmp_path / "model")
    for each in (forest, wt.load_model(tmp_path / "model"), pickle.loads(pickle.dumps(forest))):
        assert_array_equal(each.predict_proba(X), expected.predict_proba(X))
        assert each.to_weka() == expected.to_weka()


def test_a_member_counts_the_columns_that_it_is_given():
    model = wt.RandomSubSpace(wt.RandomTree(max_features="sqrt"), 2).fit(X, Y)
    expected = wt.RandomSubSpace(wt.RandomTree(max_features=5), 2).fit(X, Y)
    assert_array_equal(model.predict_proba(X), expected.predict_proba(X))
    assert " -K 5 " in model.estimators_[0].to_weka()


@pytest.mark.parametrize("kind", [wt.RandomTree, wt.RandomForest])
def test_the_command_line_waits_for_the_number(kind):
    with pytest.raises(wt.SchemeError, match="'sqrt' comes to depends on the data"):
        kind(max_features="sqrt").to_weka()
    with pytest.raises(wt.SchemeError, match=r"a share up to 1\.0"):
        kind(max_features=1.5).fit(X, Y)


@pytest.mark.parametrize("kind", [wt.REPTree, wt.RandomTreeRegressor])
def test_a_max_depth_of_none_is_no_limit(kind):
    assert kind(max_depth=None).to_weka() == kind().to_weka()


@pytest.mark.weka
def test_real_weka_is_given_the_number():
    forest = wt.RandomForest(3, max_features="sqrt")
    assert wt.compare(forest, "labor", folds=2).verdict == "identical"
    theirs, ours = (wt.evaluate(forest, "labor", engine=each) for each in ("weka", "python"))
    assert_array_equal(theirs.predicted, ours.predicted)
