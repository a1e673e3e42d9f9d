"""Importances, sizes and pictures of trees."""

import io
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import wekatwin as wt

RNG = np.random.default_rng(0)
X = RNG.normal(size=(300, 6))
X[:, 0] = 1  # RotationForest drops it, which shifts the others
SIGNAL = X[:, 4] + 0.1 * X[:, 2]
TREES = [wt.J48(), wt.REPTree(), wt.RandomTree(), wt.DecisionStump()]
ENSEMBLES = [
    wt.RandomSubSpace(subspace_size=0.8),
    wt.RotationForest(),
    wt.Bagging(),
    wt.RandomForest(n_estimators=10),
    wt.AdaBoostM1(),
    wt.Vote(["J48", "RandomSubSpace -W J48"]),
]


@pytest.mark.parametrize("estimator", TREES + ENSEMBLES, ids=repr)
def test_the_column_that_decides_is_the_most_important(estimator):
    shares = estimator.fit(X, SIGNAL > 0).feature_importances_
    assert shares.argmax() == 4
    assert shares[0] == 0
    assert shares.sum() == pytest.approx(1)


def test_the_same_tree_has_scikit_learns_importances_and_sizes():
    rows, y = X.astype(np.float32), SIGNAL + X[:, 1] * X[:, 3] + X[:, 5]
    for ours, theirs, target in [
        (wt.RandomTree(), DecisionTreeClassifier(criterion="entropy"), y > 0),
        (wt.RandomTreeRegressor(), DecisionTreeRegressor(), y),
    ]:
        ours.set_params(max_features=6, max_depth=2).fit(rows, target)
        theirs.set_params(max_depth=2, random_state=0).fit(rows, target)
        nodes = theirs.tree_
        if target is not y:  # it grew by entropy, and we measure by Gini
            nodes.impurity[:] = 1 - (nodes.value[:, 0] ** 2).sum(axis=1)
        assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)
        sizes = nodes.node_count, nodes.n_leaves, nodes.max_depth
        assert (ours.n_nodes_, ours.n_leaves_, ours.depth_) == sizes


def test_boosting_weights_its_members_as_in_its_vote():
    boosted = wt.AdaBoostM1().fit("heart-s")
    shares = [member.feature_importances_ for member in boosted.estimators_]
    assert_allclose(boosted.feature_importances_, np.average(shares, 0, boosted.estimator_weights_))


def test_sizes_leave_out_what_was_pruned_and_add_up_in_an_ensemble():
    bagged = wt.Bagging().fit("colic")
    printed = [int(str(tree).rpartition(":")[2]) for tree in bagged.estimators_]
    assert [tree.n_nodes_ for tree in bagged.estimators_] == printed
    assert bagged.n_nodes_ == sum(printed)
    assert bagged.n_leaves_ == sum(str(tree).count("[") for tree in bagged.estimators_)


def test_a_tree_without_a_split_has_no_important_column():
    tree = wt.J48().fit(X, np.zeros(len(X)))
    assert (tree.n_nodes_, tree.n_leaves_, tree.depth_) == (1, 1, 0)
    assert not tree.feature_importances_.any()
    assert len(tree.plot(Figure().subplots()).texts) == 1


@pytest.mark.parametrize("member", ["NaiveBayes", DecisionTreeClassifier()], ids=str)
def test_only_fitted_trees_of_ours_have_them(member):
    assert not hasattr(wt.J48(), "feature_importances_")
    with pytest.raises(AttributeError, match="permutation_importance"):
        _ = wt.Bagging(member).fit(X, SIGNAL > 0).feature_importances_


def test_scikit_learn_selects_columns_by_them():
    assert RFE(wt.J48(), n_features_to_select=1).fit(X, SIGNAL > 0).support_[4]
    chosen = SelectFromModel(wt.RandomForestRegressor(n_estimators=10)).fit(X, SIGNAL)
    assert chosen.get_support(indices=True).tolist() == [4]


NAME, LABEL = 'say "hi" \\N &lt; $x_$', '<b>"]; $\\bad$ \\'


@pytest.fixture
def awkward():
    table = pd.DataFrame({NAME: [LABEL, "b"] * 4})
    return wt.J48().fit(table, ["two\nlines", "é"] * 4)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_shows_the_users_text_as_it_is(awkward):
    svg = subprocess.check_output(["dot", "-Tsvg"], input=awkward.to_dot().encode())
    texts = {each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")}
    assert texts == {NAME, f"= {LABEL}", "= b", "two lines (4)", "é (4)"}


def test_a_plot_takes_no_text_for_a_formula(awkward):
    axes = awkward.plot(Figure().subplots())
    axes.figure.savefig(io.BytesIO())
    assert NAME in [each.get_text() for each in axes.texts]


@pytest.mark.parametrize("tree", TREES, ids=repr)
def test_no_two_texts_of_a_plot_overlap(tree):
    axes = tree.fit("labor").plot(Figure(figsize=(9, 9)).subplots())
    frames = [each.get_window_extent() for each in axes.texts]
    assert len(frames) == 2 * tree.n_nodes_ - 1
    assert all(frame.count_overlaps(frames) == 1 for frame in frames)


def test_a_picture_can_stop_at_a_depth():
    dot = wt.J48().fit("labor").to_dot(max_depth=1)
    assert dot.count("->") == 2
    assert '"statutory-holidays ..."' in dot
    with pytest.raises(ValueError, match="max_depth"):
        wt.J48().fit("labor").to_dot(max_depth=-1)
