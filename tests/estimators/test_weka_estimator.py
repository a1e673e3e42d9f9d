"""Real WEKA's classifiers as scikit-learn estimators."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import is_classifier, is_regressor
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import wekatwin as wt
from wekatwin.data.catalog import dataset_path

pytestmark = pytest.mark.weka

SAMPLE = Path(__file__).parent / "samples" / "weka-estimator-format-1.pickle"
WORDS = "FilteredClassifier -F StringToWordVector -W NaiveBayesMultinomial"


@pytest.fixture(scope="module")
def labor():
    return wt.load_dataset("labor").to_xy()


def test_fold_by_fold_it_gives_the_numbers_of_wekas_own_cross_validation(labor):
    model, weka = wt.WekaEstimator("JRip"), wt.cross_validate("JRip", "labor", engine="weka")
    X, y = labor
    for train, test in wt.WekaKFold().split(X, y):
        found = model.fit(X.iloc[train], y.iloc[train]).predict_proba(X.iloc[test])
        assert_array_equal(found, weka.proba[0, test])
    assert_array_equal(wt.cross_validate(model, "labor").proba, weka.proba)


@pytest.mark.parametrize("version", ["3.9", "3.6"])
@pytest.mark.parametrize("kind", [wt.RandomSubSpace, wt.RotationForest])
@pytest.mark.parametrize("member", ["JRip", "IBk -K 3"])
def test_in_our_ensembles_it_is_seeded_and_asked_as_in_wekas(kind, member, version):
    ensemble = kind(wt.WekaEstimator(member), n_estimators=2, weka_version=version)
    assert wt.compare(ensemble, "labor", split=50).verdict == "identical"


@pytest.mark.parametrize("member", ["OneR", "IBk -K 5"])
def test_boosting_resamples_for_it_or_weights_it_as_wekas_does(member):
    boosted = wt.AdaBoostM1(wt.WekaEstimator(member), n_estimators=3)
    assert wt.compare(boosted, "labor", split=50).verdict == "identical"


def test_an_ensemble_of_them_pickles_and_shows_its_members(labor):
    X, y = labor
    ensemble = wt.RandomSubSpace(wt.WekaEstimator("OneR"), n_estimators=2).fit(X, y)
    copy = pickle.loads(pickle.dumps(ensemble))
    pairs = zip(copy.estimators_, copy.member_inputs(X), strict=True)
    votes = [member.predict_proba(view) for member, view in pairs]
    assert_array_equal(np.mean(votes, axis=0), ensemble.predict_proba(X))


@pytest.mark.parametrize("scheme", ["IBk -K 3", "LWL", "Vote -B IBk -B ZeroR"])
def test_each_row_stands_alone_and_changes_nothing(scheme, labor):
    X, y = labor
    model = wt.WekaEstimator(scheme).fit(X[:15], y[:15])
    together = model.predict_proba(X)
    assert_array_equal(model.predict_proba(X[::-1]), together[::-1])
    assert_array_equal(model.predict_proba(X[50:51]), together[50:51])


def test_it_outlives_the_worker_and_a_pickle(labor):
    model = wt.WekaEstimator("SMO -C 2", timeout=500).fit(*labor)
    before = model.predict(labor[0])
    model._as_learner().engine().close()
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(labor[0]), before)
    assert str(model).startswith("SMO")


@pytest.mark.filterwarnings("ignore:Trying to unpickle")
def test_a_pickle_of_format_1_opens_and_a_newer_one_is_refused():
    model = pickle.loads(SAMPLE.read_bytes())
    assert_array_equal(
        model.predict_proba("labor"), wt.evaluate("OneR", "labor", engine="weka").proba[0]
    )
    with pytest.raises(wt.ModelFileError, match="format 99"):
        model.__setstate__(model.__getstate__() | {"_format": 99})


def test_a_class_without_rows_is_not_among_the_classes(labor):
    X, y = labor
    model = wt.WekaEstimator("NaiveBayes").fit(X, y.cat.add_categories("absent"))
    for each in (model, pickle.loads(pickle.dumps(model))):
        assert list(each.classes_) == ["bad", "good"] and each.predict_proba(X).shape == (57, 2)


def test_a_grid_search_in_processes_reaches_it_through_a_pipeline():
    X, y = wt.load_dataset("sonar").to_xy()
    pipeline = make_pipeline(StandardScaler(), wt.WekaEstimator("ZeroR"))
    grid = {"wekaestimator__scheme": ["ZeroR", "SMO"]}
    search = GridSearchCV(pipeline, grid, cv=wt.WekaKFold(2), n_jobs=2).fit(X, y)
    assert search.best_estimator_[-1].to_weka() == "weka.classifiers.functions.SMO"


def test_the_kind_of_class_follows_the_scheme_or_else_y():
    X = np.arange(8.0)[:, None]
    line, tree = wt.WekaEstimator("LinearRegression"), wt.WekaEstimator("RandomTree")
    assert is_regressor(line)
    assert not hasattr(line, "predict_proba")
    assert_allclose(line.fit(X, 2 * np.arange(8)).predict([[10]]), 20)
    assert is_classifier(tree.fit(X, X[:, 0] % 2))
    assert is_regressor(tree.fit(X, X[:, 0] / 2))
    assert not hasattr(tree, "classes_")
    with pytest.raises(wt.DataError, match=r"20 different whole numbers.*regression=True"):
        tree.fit(np.arange(80.0)[:, None], np.arange(80) // 4)
    assert tree.set_params(regression=True).fit(X, X[:, 0] % 2).score(X, X[:, 0] % 2) == 1
    with pytest.raises(wt.DataError, match="is nominal, but regression=True"):
        tree.fit("labor")


def test_new_texts_reach_a_scheme_that_reads_words():
    X, y = pd.DataFrame({"mail": ["cheap pills", "lunch today", "cheap loans"]}), [1, 0, 1]
    new = pd.DataFrame({"mail": ["lunch at noon today", "pills and loans"]})
    model = pickle.loads(pickle.dumps(wt.WekaEstimator(WORDS, text_columns="mail").fit(X, y)))
    assert model.predict(new).tolist() == [0, 1]
    train, test = (wt.Dataset.from_frame(f.assign(c=c)) for f, c in [(X, y), (new, [0, 1])])
    assert wt.evaluate(model, train, test=test).accuracy == 1
    with pytest.raises(wt.SchemeError, match="text_columns cannot be part"):
        wt.Bagging(model).fit(X, y)
    with pytest.raises(wt.DataError, match="text_columns="):
        wt.WekaEstimator("NaiveBayesMultinomialText").fit(X, y)


def test_weights_that_weka_would_pass_over_are_refused(labor):
    with pytest.raises(wt.DataError, match="OneR does not use row weights"):
        wt.WekaEstimator("OneR", weka_version="3.6").fit(*labor, sample_weight=np.arange(57))


def test_weka_opens_its_file_and_so_does_it(tmp_path, weka_program):
    model, path = wt.WekaEstimator("JRip").fit("labor"), tmp_path / "rules.model.gz"
    model.save_weka_model(path)
    printed = weka_program(
        "3.9", "weka.classifiers.rules.JRip", "-l", path, "-T", dataset_path("labor")
    )
    assert str(model).strip() in printed
    assert f" {100 * model.score('labor'):.4f} %" in printed
    loaded = wt.WekaEstimator.load_weka_model(path)
    assert loaded.scheme.startswith("weka.classifiers.rules.JRip -F 3")
    assert_array_equal(loaded.predict_proba("labor"), model.predict_proba("labor"))
    for content in (path.read_bytes()[:200], model._model.saved.tobytes()[:200], b"text"):
        path.write_bytes(content)
        with pytest.raises(wt.ModelFileError, match=r"rules\.model\.gz"):
            wt.WekaEstimator.load_weka_model(path)


def test_save_model_and_compare_say_what_to_do(tmp_path):
    model = wt.WekaEstimator("OneR").fit("labor")
    with pytest.raises(wt.ModelFileError, match="save_weka_model"):
        wt.save_model(model, tmp_path / "no.model")
    with pytest.raises(wt.SchemeError, match="against="):
        wt.compare(model, "labor")
    assert wt.compare("J48", "labor", against=wt.WekaEstimator("J48")).verdict == "identical"


@pytest.mark.parametrize("scheme", ["Bagging -I 2 -W LWL", "Vote -R MAJ -B ZeroR -B OneR"])
def test_a_model_that_stays_open_in_java_is_not_changed_by_predicting(scheme):
    """LWL widens its ranges by each row, and Vote breaks a tie by a draw."""
    X, y = wt.load_dataset("labor").to_xy()
    model = wt.WekaEstimator(scheme).fit(X[::4], y[::4])
    first = model.predict_proba(X)
    model.predict_proba(X.assign(duration=X.duration * 100)[:7])
    assert_array_equal(model.predict_proba(X), first)


@parametrize_with_checks([wt.WekaEstimator("J48")])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)
