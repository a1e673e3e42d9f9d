"""The figures for labor are WEKA's, from its own `measureOutOfBagError` and importances."""

import decimal
import io

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

import wekatwin as wt
from recorded import FOLDER


@pytest.mark.parametrize(
    ("model", "error"),
    [
        (wt.Bagging(oob_score=True), 8 / 55),
        (wt.RandomForest(oob_score=True), 6 / 56),
        (wt.Bagging(oob_score=True, weka_version="3.6"), 9 / 57),
        (wt.RandomForest(weka_version="3.6"), 7 / 57),
    ],
)
def test_the_out_of_bag_error_is_wekas(model, error):
    assert model.fit("labor").oob_error_ == pytest.approx(error)
    assert model.oob_score_ == pytest.approx(1 - error)


@pytest.mark.weka
@pytest.mark.parametrize(
    ("version", "name"), [("3.9", "Root mean squared error"), ("3.6", "Out of bag error:")]
)
def test_the_out_of_bag_error_of_a_numeric_class_is_wekas(version, name, weka_program):
    path = FOLDER / "mixed.arff"
    text = weka_program(
        version, "weka.classifiers.meta.Bagging", "-O", "-t", path, "-c", 7, "-no-cv"
    )
    model = wt.BaggingRegressor(oob_score=True, weka_version=version)
    ours = model.fit(wt.read_arff(path, target="price")).oob_error_
    assert ours == pytest.approx(float(text.split(name)[1].split()[0]), abs=1e-4)


def test_without_being_asked_for_there_is_no_out_of_bag_error():
    assert not hasattr(wt.Bagging().fit("labor"), "oob_error_")


def test_the_weights_of_boosting_follow_from_wekas_errors():
    errors = np.array([9 / 57, 0.184028, 0.181493])
    weights = wt.AdaBoostM1().fit("labor").estimator_weights_
    assert_allclose(weights[:3], np.log((1 - errors) / errors), atol=1e-5)


def test_they_do_not_depend_on_the_programs_decimal_context():
    usual = wt.AdaBoostM1().fit("labor").estimator_weights_
    with decimal.localcontext(prec=3):
        assert_array_equal(wt.AdaBoostM1().fit("labor").estimator_weights_, usual)


@pytest.mark.parametrize("kind", [wt.Bagging, wt.RandomForest])
def test_threads_draw_the_same_bags(kind):
    one, two = (kind(n_estimators=6, n_jobs=n_jobs).fit("colic") for n_jobs in (1, 2))
    assert_array_equal(one.predict_proba("colic"), two.predict_proba("colic"))


@pytest.mark.parametrize("member", [LogisticRegression(max_iter=999), KNeighborsClassifier(3)])
@pytest.mark.parametrize(
    "hold", [wt.Bagging, wt.AdaBoostM1, lambda one: wt.Vote([("a", one), "J48"])]
)
def test_a_member_may_be_scikit_learns_with_or_without_weights(hold, member):
    X, y = wt.load_dataset("labor").to_xy()
    model = hold(member).fit(X, y, sample_weight=1 + np.arange(57) % 2)
    assert model.score(X, y) > 0.8
    assert isinstance(model.estimators_[0], type(member))


@pytest.mark.parametrize(
    "kind", [wt.BaggingRegressor, wt.RandomSubSpaceRegressor, wt.RotationForestRegressor]
)
def test_a_regressor_may_hold_scikit_learns(kind):
    X = np.random.default_rng(0).normal(size=(60, 1)) * [1, 2]
    assert kind(LinearRegression()).fit(X, 3 * X[:, 0]).score(X, 3 * X[:, 0]) > 0.999


@pytest.mark.parametrize(
    ("scheme", "version", "cause"),
    [
        ("Bagging -P 101", "3.9", "at most 100%"),
        ("Bagging -P 50 -O", "3.6", "needs -P 100"),
        ("Bagging -represent-copies-using-weights -W Vote", "3.8.3", "takes none"),
        ("RandomForest -M 2", "3.6", "no option -M"),
        ("RandomForest -N 1", "3.9", "at least 2"),
        ("Vote -R MEAN", "3.9", "one of AVG"),
    ],
)
def test_what_weka_refuses_is_refused(scheme, version, cause):
    with pytest.raises(wt.SchemeError, match=cause):
        wt.from_weka(scheme, version)


def test_rows_that_all_weigh_nothing_cannot_be_drawn():
    text = (
        "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n" + "1,a,{0}\n2,b,{0}\n" * 2
    )
    with pytest.raises(wt.DataError, match="weight of every training row is zero"):
        wt.cross_validate("Bagging", wt.read_arff(io.StringIO(text)), folds=2)


@pytest.mark.weka
@pytest.mark.parametrize("version", ["3.9", "3.6"])
@pytest.mark.parametrize("rule", ["PROD", "MAJ"])
def test_a_member_of_a_vote_that_names_no_class_counts_as_in_weka(rule, version):
    scheme = f'Vote -B "RandomTree -U" -B ZeroR -R {rule}'
    abstains = wt.cross_validate("RandomTree -U", "breast-c", folds=2, weka_version=version)
    assert abstains.metrics.unclassified > 0
    assert wt.compare(scheme, "breast-c", folds=2, weka_version=version).verdict == "identical"


@pytest.mark.weka
@pytest.mark.parametrize("version", ["3.8.1", "3.8.4"])
def test_boosting_resamples_for_a_vote_that_takes_no_weights(version):
    scheme = "AdaBoostM1 -I 3 -W Vote -- -B DecisionStump"
    assert wt.compare(scheme, "labor", folds=2, weka_version=version).verdict == "identical"


@pytest.mark.weka
@pytest.mark.parametrize("rule", ["AVG", "MIN", "MAX", "MED"])
@pytest.mark.parametrize("n_members", [1, 3, 4])
def test_a_vote_on_a_numeric_class_is_wekas(rule, n_members):
    members = ['"RandomTree -U -N 2"', "IBk", "DecisionStump", "ZeroR"][:n_members]
    scheme = f"Vote -R {rule} -B {' -B '.join(members)}"
    data = wt.read_arff(FOLDER / "mixed.arff", target="price")
    assert wt.compare(scheme, data, folds=2).verdict == "identical"


def test_a_rule_that_does_not_fit_the_class_is_refused():
    with pytest.raises(wt.DataError, match="MED does not fit the nominal class"):
        wt.Vote(rule="MED").fit("labor")
    with pytest.raises(wt.DataError, match="Use one of AVG, MIN, MAX, MED"):
        wt.VoteRegressor(rule="MAJ").fit([[1], [2]], [1.5, 2.5])
