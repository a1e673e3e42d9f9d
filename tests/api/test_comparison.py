import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import wekatwin as wt
from wekatwin.bridge import jars
from wekatwin.release import RELEASES

pytestmark = pytest.mark.weka


@pytest.fixture
def no_forest_for_3_9(monkeypatch, tmp_path):
    """A machine that has WEKA 3.6 in its cache, and that cannot download."""
    cached = jars.class_path(RELEASES["3.6"], ())[0].path
    (tmp_path / "jars").mkdir()
    (tmp_path / "jars" / "weka-stable-3.6.14.jar").write_bytes(cached.read_bytes())
    for name in ("WEKATWIN_CACHE", "WEKA_HOME", "M2_REPO"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("WEKATWIN_OFFLINE", "1")


def test_an_estimator_is_compared_on_its_own_release():
    comparison = wt.compare(wt.RotationForest(n_estimators=2, weka_version="3.6"), "labor")
    assert (comparison.verdict, comparison.weka_version) == ("identical", "3.6.14")
    assert (comparison.predictions, comparison.mismatches) == (57, 0)
    assert comparison.first_difference is None


def test_a_different_pair_shows_how_far_the_two_are_apart():
    comparison = wt.compare("NaiveBayes", "labor", against="J48")
    ours, weka = (
        wt.cross_validate("NaiveBayes", "labor"),
        wt.cross_validate("J48", "labor", engine="weka"),
    )
    assert (comparison.verdict, comparison.first_difference) == ("different", "prediction")
    assert comparison.mismatches == (ours.predicted != weka.predicted).sum() > 0
    assert comparison.max_proba_diff == np.abs(ours.proba - weka.proba).max()


def test_data_made_in_memory_is_compared_too():
    data = wt.Dataset.from_frame(wt.load_dataset("colic").to_frame().iloc[::3])
    assert wt.compare("RandomSubSpace", data, repeats=2, noise=10).verdict == "identical"


def test_a_foreign_classifier_gets_shares_and_a_t_test():
    tree, against = DecisionTreeClassifier(random_state=0), "RandomSubSpace -W J48"
    comparison = wt.compare(tree, "vote", against=against)
    weka, other_seed = (
        wt.cross_validate(scheme, "vote", engine="weka")
        for scheme in (against, "RandomSubSpace -S 1000004 -W J48")
    )
    assert (comparison.verdict, comparison.first_difference) == ("different", "prediction")
    assert (comparison.ours.fold == weka.fold).all()
    assert comparison.agreement == pytest.approx(
        (comparison.ours.predicted == weka.predicted).mean()
    )
    assert comparison.weka_self_agreement == (other_seed.predicted == weka.predicted).mean() < 1
    gains = (comparison.ours.fold_accuracy - weka.fold_accuracy)[0]
    t = gains.mean() / np.sqrt((1 / 10 + 1 / 9) * gains.var(ddof=1))
    assert comparison.t_statistic == pytest.approx(t)


@pytest.mark.parametrize(
    "classifier", [DecisionTreeClassifier(), wt.RotationForest(drop_null_components=True)]
)
def test_what_weka_lacks_needs_something_to_be_compared_against(classifier):
    with pytest.raises(wt.SchemeError, match=r"no WEKA counterpart.*against"):
        wt.compare(classifier, "labor")


def test_wekas_engine_runs_a_classifier_that_we_lack():
    result = wt.cross_validate("KStar", "labor", engine="weka")
    assert result.accuracy == pytest.approx(51 / 57)
    with pytest.raises(wt.SchemeError, match="engine"):
        wt.cross_validate("KStar", "labor", engine="python")


@pytest.mark.usefixtures("no_forest_for_3_9")
def test_without_a_forest_for_3_9_the_pair_runs_on_3_6_unless_a_release_was_named(wekatwin):
    schemes = ["--scheme", "RotationForest -I 2", "--scheme", "J48"]
    code, out, err = wekatwin("compare", "labor", *schemes)
    forest, tree = out.splitlines()[1:3]
    assert code == 0 and "Meanwhile it is compared on WEKA 3.6.14" in err
    assert "3.6.14  identical" in forest and "3.9.7   identical" in tree

    code, out, err = wekatwin("compare", "labor", *schemes, "--weka-version", "3.9")
    forest, tree = out.splitlines()[1:3]
    assert code == 3 and "rotationForest" in err
    assert "not run" in forest and "identical" in tree
