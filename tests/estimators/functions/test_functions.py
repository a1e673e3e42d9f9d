"""What SMO, the network and the regressions show to a Python user, and what they refuse."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from sklearn.model_selection import GridSearchCV

import wekatwin as wt
from wekatwin.errors import NoTwinError


def blobs(labels):
    """The labels are declared in the order given. Columns differ in scale, and one is constant."""
    rng = np.random.default_rng(0)
    codes = np.arange(90) % len(labels)
    X = (rng.normal(size=(90, 4)) + np.eye(4)[codes] * 2) * [1, 50, 0.01, 1] + [0, 300, 0, 0]
    return np.insert(X, 1, 7.0, axis=1), pd.Categorical.from_codes(codes, list(labels))


@pytest.mark.parametrize("labels", ["ab", "ba", "cab"])
def test_logistics_coefficients_give_its_probabilities(labels):
    X, y = blobs(labels)
    model = wt.Logistic().fit(X, y)
    scores = X @ model.coef_.T + model.intercept_
    if len(labels) == 2:
        scores = np.insert(scores, 0, 0, axis=1)
    assert_allclose(softmax(scores, axis=1), model.predict_proba(X), atol=1e-9)
    assert not model.coef_[:, 1].any()


@pytest.mark.parametrize("scaling", ["normalize", "standardize", "none"])
@pytest.mark.parametrize("labels", ["ab", "ba"])
def test_a_linear_machines_coefficients_give_its_output(labels, scaling):
    X, y = blobs(labels)
    model = wt.SMO(scaling=scaling, C=0.1).fit(X, y)
    outputs = model.decision_function(X)
    assert_allclose(X @ model.coef_[0] + model.intercept_, outputs, atol=1e-9)
    assert_array_equal(model.classes_[(outputs > 0).astype(int)], model.predict(X))


def test_with_more_classes_each_pairs_coefficients_vote_as_in_scikit_learn():
    X, y = blobs("cadb")
    model = wt.SMO().fit(X, y)
    first, second = np.triu_indices(4, 1)
    winners = np.where(X @ model.coef_.T + model.intercept_ > 0, first, second)
    votes = (winners[:, :, None] == np.arange(4)).sum(axis=1)
    assert_array_equal(votes / 6, model.predict_proba(X))
    assert_array_equal(votes, np.floor(model.decision_function(X)))


def test_the_highest_score_is_the_predicted_class_even_where_votes_tie():
    X, y = blobs("cadb")
    model = wt.SMO().fit(X, y[np.random.default_rng(1).permutation(90)])
    shares = np.sort(model.predict_proba(X))
    assert (shares[:, -1] == shares[:, -2]).any()
    assert_array_equal(model.classes_[model.decision_function(X).argmax(axis=1)], model.predict(X))


def test_a_regression_names_the_columns_that_labels_became():
    table = pd.DataFrame({"size": list("sml") * 8, "x": np.arange(24.0), "same": "z"})
    y = table["size"].map({"s": 0, "m": 10, "l": 30}) + 2 * table["x"] + 5
    model = wt.LinearRegression(selection="none").fit(table, y)
    assert list(model.coef_names_) == ["size=m,l", "size=l", "x", "same"]
    assert_allclose([*model.coef_, model.intercept_], [10, 20, 2, 0, 5], atol=1e-6)


def test_only_a_fitted_linear_model_has_coefficients():
    assert not hasattr(wt.SMO(), "coef_")
    assert not hasattr(wt.SMO(kernel="rbf").fit("labor"), "coef_")


def test_a_grid_may_mix_kernels_under_scikit_learns_names():
    grid = {"kernel": ["linear", "poly", "rbf"], "gamma": [0.5], "degree": [2]}
    search = GridSearchCV(wt.SMO(), grid, cv=2).fit(*blobs("ab"))
    labels = [wt.SMO(**each)._as_learner().kernel.label for each in search.cv_results_["params"]]
    assert labels == ["PolyKernel", "PolyKernel -E 2.0", "RBFKernel -G 0.5"]


def test_a_networks_weights_give_its_answers():
    X, y = blobs("ab")
    model = wt.MultilayerPerceptronRegressor((3, "o"), max_iter=5, normalize_class=False)
    model.set_params(normalize=False).fit(X / 300, y.codes.astype(float))
    values = X / 300
    for weights, biases in zip(model.coefs_, model.intercepts_, strict=True):
        sums = values @ weights + biases
        values = 1 / (1 + np.exp(-sums))
    assert_allclose(sums[:, 0], model.predict(X / 300))
    assert model.n_iter_ == 5


@pytest.mark.parametrize(
    ("scheme", "error", "words"),
    [
        ('SMO -K "PolyKernel -E 3"', NoTwinError, "only 1 and 2"),
        ("SMO -K Puk", NoTwinError, "kernel 'Puk'"),
        ("SMO -calibrator J48", NoTwinError, "-calibrator"),
        ("SMO -M -V 1", wt.SchemeError, "2 or more"),
        ("SMO -N 3", wt.SchemeError, "-N"),
        ("MultilayerPerceptron -L 2", wt.SchemeError, "at most 1"),
        ("MultilayerPerceptron -H a,0", wt.SchemeError, "list of sizes"),
    ],
)
def test_an_option_that_would_be_nearly_right_or_ignored_is_refused(scheme, error, words):
    with pytest.raises(error, match=words):
        wt.from_weka(scheme)


def test_a_release_with_another_solver_is_refused_by_name():
    with pytest.raises(NoTwinError, match=r"WEKA 3\.8\.1"):
        wt.LinearRegression(weka_version="3.8.1").fit([[1], [2], [4]], [1.0, 2.0, 3.0])


def table(rows, target="numeric"):
    head = f"@relation r\n@attribute x real\n@attribute z real\n@attribute y {target}\n@data\n"
    return wt.read_arff(io.StringIO(head + rows.replace(" ", "\n")))


@pytest.mark.parametrize(
    ("model", "data", "words"),
    [
        (wt.Logistic(), table("1,1,a,{.2} 2,1,b,{.2}", "{a,b}"), "add up to more than 1"),
        (wt.LinearRegression(), table("1,1,1,{.2} 2,1,3,{.2}"), "add up to more than 1"),
        (wt.LinearRegression(alpha=0), table("1,1,1 1,1,3 3,3,4 3,3,2 2,2,1"), "repeat others"),
        (wt.SMO(scaling="none"), table("1e200,1,a -1e200,1,b", "{a,b}"), "SMO cannot go on"),
        (wt.Logistic(), table("1e200,1,a -1e200,1,b 1,2,a", "{a,b}"), "column 'x'"),
        (wt.LinearRegression(), table("1e200,1,1 -1e200,1,2 1,2,3"), "overflow"),
        (
            wt.MultilayerPerceptronRegressor(0, normalize=False, restart=False),
            table("1e9,1,1 2,5,3"),
            "overflow",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_data_that_gives_no_model_is_refused_with_the_cause(model, data, words):
    with pytest.raises(wt.DataError, match=words):
        model.fit(data)
