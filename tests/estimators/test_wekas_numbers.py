"""Plain scikit-learn code gets WEKA's numbers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import cross_val_predict

import wekatwin as wt
from recorded import recorded


def by_hand(estimator, data, folds=10):
    """Fit on each fold with the labels as they are. Columns come back in declared order."""
    X, y = data.to_xy()
    proba = np.zeros((len(y), len(y.cat.categories)))
    for train, test in wt.WekaKFold(folds).split(X, y):
        model = estimator.fit(X.iloc[train], y.iloc[train], data.weights[train])
        declared = [list(model.classes_).index(label) for label in y.cat.categories]
        proba[test] = model.predict_proba(X.iloc[test])[:, declared]
    return proba


@pytest.mark.parametrize("name", ["hepatitis", "breast-c", "echoc"])
@pytest.mark.parametrize(
    ("version", "scheme"),
    [
        *(("3.9", scheme) for scheme in ["J48", "NaiveBayes", "REPTree", "RandomSubSpace"]),
        *(("3.6", scheme) for scheme in ["RandomSubSpace -W J48", "RotationForest -W NaiveBayes"]),
    ],
)
def test_fitting_on_wekas_folds_gives_wekas_probabilities(name, version, scheme):
    ours = by_hand(wt.from_weka(scheme, version), wt.load_dataset(name))
    assert_allclose(ours, recorded(name, scheme, version).proba, rtol=0, atol=1e-9)


def test_cross_val_predict_gives_wekas_classes():
    X, y = wt.load_dataset("hepatitis").to_xy()
    predicted = cross_val_predict(wt.RandomSubSpace(), X, y, cv=wt.WekaKFold())
    weka = recorded("hepatitis", "RandomSubSpace").proba.argmax(axis=1)
    assert_array_equal(predicted, y.cat.categories[weka])


def test_ibk_follows_a_whole_test_fold_of_wekas_only_when_it_is_asked_to():
    data, weka = wt.load_dataset("labor"), recorded("labor", "RandomSubSpace -W IBk -- -K 3").proba
    cumulative = wt.RandomSubSpace(wt.IBk(3, cumulative_ranges=True))
    assert_array_equal(by_hand(cumulative, data), weka)
    assert (by_hand(wt.RandomSubSpace(wt.IBk(3)), data) != weka).any()


@pytest.mark.weka
def test_by_default_ibk_answers_as_a_freshly_trained_weka_model():
    data = wt.load_dataset("labor")  # with one row a fold, WEKA's every model is fresh
    weka = wt.cross_validate("IBk -K 3", data, folds=len(data), engine="weka")
    assert_array_equal(by_hand(wt.IBk(3), data, len(data)), weka.proba[0])


@pytest.mark.weka
def test_weights_sparse_rows_and_the_place_of_the_class_survive_the_frame(tmp_path):
    rng = np.random.default_rng(0)
    header = ["@relation r", "@attribute a numeric", "@attribute y {z,'b c',a}"]
    header += ["@attribute n {0,1.0,2}", "@attribute b numeric", "@data"]
    rows = [
        f"{{0 {rng.normal(row % 3):.3f},1 {label},2 {rng.choice(['1.0', '2'])},3 {row % 7 + 1}}}"
        f",{{{rng.choice([0.5, 1, 3])}}}"
        for row, label in enumerate(["z", "'b c'", "a", "?"] * 20)
    ]
    (tmp_path / "odd.arff").write_text("\n".join(header + rows))
    data = wt.read_arff(tmp_path / "odd.arff", target="y")
    weka = wt.cross_validate("RandomSubSpace", data, engine="weka")
    assert_array_equal(by_hand(wt.RandomSubSpace(), data), weka.proba[0])
