"""What scikit-learn asks of every classifier."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import wekatwin as wt
from wekatwin.learners.registry import LEARNERS
from wekatwin.schemes.nested import Member, Members

#: Why, in WEKA, a row of weight 2 is not two rows, or one of weight 0 is not left out.
WEIGHT_IS_NO_COUNT = {
    "NaiveBayes": "a row of weight 0 still counts for the grid to which numbers are rounded",
    "NaiveBayesUpdateable": "a row of weight 0 still counts for the grid, as in NaiveBayes",
    "BayesNet": "its Discretize and its search count rows, whatever they weigh",
    "IBk": "k counts rows, whatever they weigh",
    "REPTree": "whole rows are dealt into the growing and the pruning part",
    "JRip": "whole rows are dealt into the growing and the pruning part",
    "RandomTree": "the seed comes from a row that is drawn by position",
    "DecisionStump": "a row of weight 0 still has a value, beside which a cut may be placed",
    "RandomSubSpace": "the seed comes from a row that is drawn by position",
    "RotationForest": "the seed and the groups' samples come from rows drawn by position",
    "Bagging": "as many rows are drawn as there are, whatever they weigh",
    "RandomForest": "as many rows are drawn as there are, whatever they weigh",
    "AdaBoostM1": "for its stumps, a row of weight 0 still has a value that places a cut",
    "FilteredClassifier": "Discretize counts rows, whatever they weigh, in the cost of a cut",
    "SMO": "the rows are shuffled by position, and the search stops within a tolerance",
    "MultilayerPerceptron": "a weight multiplies the rate, and one long step is not two short ones",
    "Logistic": "the search starts from the counts of the rows, and stops short of the optimum",
    "LinearRegression": "Akaike's criterion counts rows, whatever they weigh",
}
ESTIMATORS = [getattr(wt, kind.__name__)() for kind in LEARNERS if kind.classifies]
REGRESSORS = [
    getattr(wt, f"{kind.__name__}Regressor" if kind.classifies else kind.__name__)()
    for kind in LEARNERS
    if kind.regresses
]
for each in REGRESSORS:
    if isinstance(each, wt.FilteredClassifierRegressor):
        each.set_params(filter="Normalize")  # WEKA's default needs a nominal class
WITH_IBK = [wt.RandomSubSpace(wt.IBk(3)), wt.RotationForest(wt.IBk(3), weka_version="3.6")]


def expected_failures(estimator):
    reason = WEIGHT_IS_NO_COUNT.get(estimator._learner.__name__)
    return {"check_sample_weight_equivalence_on_dense_data": reason} if reason else {}


@parametrize_with_checks(ESTIMATORS + REGRESSORS, expected_failed_checks=expected_failures)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS + REGRESSORS, ids=repr)
def test_the_parameters_and_their_defaults_are_the_declared_options(estimator):
    declared = {
        name: None if isinstance(option, Member | Members) else option.default
        for name, option in estimator._learner.options().items()
    }
    if "filter" in declared:  # None is WEKA's default, and `noise` is short for AddNoise
        noise = {"noise": None, "noise_column": "last", "noise_seed": 1, "use_missing": False}
        declared |= {"filter": None, **noise}
    if "kernel" in declared:  # scikit-learn's names for options of the kernel's own
        declared |= {"degree": None, "gamma": None}
    assert type(estimator)().get_params(deep=False) == declared | {"weka_version": "3.9"}
    assert all(name in getattr(wt, estimator._learner.__name__).__doc__ for name in declared)


@pytest.mark.parametrize("estimator", ESTIMATORS + WITH_IBK, ids=repr)
def test_predicting_changes_nothing_and_each_row_stands_alone(estimator):
    takes_only_counts = isinstance(estimator, wt.NaiveBayesMultinomial)
    X, y = wt.load_dataset("diabetes" if takes_only_counts else "hepatitis")[:155].to_xy()
    model = clone(estimator).fit(X[:40], y[:40])
    before, together = pickle.dumps(model), model.predict_proba(X)
    with ThreadPoolExecutor(4) as threads:
        alone = list(
            threads.map(lambda row: model.predict_proba(X[row : row + 1]), range(130, 155))
        )
    assert_array_equal(np.concatenate(alone), together[130:])
    assert_array_equal(model.predict_proba(X[::-1]), together[::-1])
    assert pickle.dumps(model) == before
    assert_array_equal(pickle.loads(before).predict_proba(X), together)


@pytest.mark.parametrize("kind", [wt.RandomSubSpace, wt.RotationForest])
@pytest.mark.parametrize("member", ["J48", "REPTree"])
def test_threads_build_the_same_model(kind, member):
    one, two = (kind(member, n_jobs=n_jobs).fit("colic") for n_jobs in (1, 2))
    assert_array_equal(one.predict_proba("colic"), two.predict_proba("colic"))
    assert one.to_weka() == two.to_weka()


def test_a_grid_search_in_processes_reaches_the_member_through_a_pipeline():
    X, y = wt.load_dataset("sonar").to_xy()
    pipeline = make_pipeline(StandardScaler(), wt.RandomSubSpace(wt.IBk(), n_estimators=3))
    grid = {"randomsubspace__estimator__n_neighbors": [150, 1]}
    search = GridSearchCV(pipeline, grid, cv=wt.WekaKFold(3), n_jobs=2).fit(X, y)
    assert search.best_estimator_[-1].to_weka().endswith("IBk -- -K 1")


@pytest.mark.parametrize("member", [None, "J48 -M 5"])
def test_a_default_member_and_a_command_line_have_parameters_too(member):
    forest = wt.RotationForest(member).set_params(estimator__confidence=0.1)
    assert forest.to_weka().endswith(f"J48 -- -C 0.1 -M {5 if member else 2}")


def test_a_drawn_seed_is_the_one_that_the_command_line_shows():
    drawn = wt.RandomSubSpace(random_state=np.random.RandomState(0)).fit("labor")
    assert_array_equal(wt.from_weka(drawn.to_weka()).fit("labor").subspaces_, drawn.subspaces_)
