import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import ExtraTreesClassifier

import wekatwin as wt
from wekatwin.data.catalog import dataset_path
from wekatwin.learners.schemes import as_learner
from wekatwin.release import RELEASES
from wekatwin.study import grid, task, workers

SAMPLES = Path(__file__).parent / "samples"
SMALL = {"schemes": ["J48", "RandomSubSpace -I 3 -W J48"], "noise": [0, 20], "folds": 3}


def run(data, out, **changes):
    quiet = {"repeats": 2, "n_jobs": 1, "report": False, "progress": False}
    return wt.run_study(data, out, **SMALL | quiet | changes)


def assert_same(a, b):
    """Results apart from times."""
    assert_frame_equal(*(each.drop(columns="cpu_seconds") for each in (a, b)), check_exact=True)


@pytest.fixture
def computed(monkeypatch):
    """The cells that have run in this process."""
    cells, real = [], workers.run_task
    monkeypatch.setattr(workers, "run_task", lambda task: cells.extend(task.schemes) or real(task))
    return cells


@pytest.mark.parametrize("part", [{"noise": 0}, {"repeats": 1}], ids=["repeats", "levels"])
def test_the_papers_grid_has_wekas_accuracies(tmp_path, part):
    study = wt.run_study(["labor", "echoc"], tmp_path, paper=True, n_jobs=1, report=False, **part)
    weka = pd.read_csv(SAMPLES / "weka-3.6-accuracy.csv", converters={"accuracy": float})
    weka["scheme"] = [as_learner(command).to_weka(RELEASES["3.6"]) for command in weka.scheme]
    weka["repeat"] = weka.seed - 1
    keys = ["dataset", "scheme", "noise", "repeat"]
    ours = study.results.groupby(keys).sum().eval("n_correct / n_test")
    assert len(ours) >= 2 * 9 * 10
    assert ours.to_dict() == weka.set_index(keys).accuracy[ours.index].to_dict()


def test_only_what_is_new_is_computed(tmp_path, computed):
    run("labor", tmp_path / "grown")
    run("labor", tmp_path / "grown")
    assert len(computed) == 4
    more = {"schemes": ["IBk", *SMALL["schemes"]], "noise": [0, 10, 20]}
    grown = run("labor", tmp_path / "grown", **more)
    assert len(computed) == 9
    assert_same(grown.results, run("labor", tmp_path / "fresh", **more).results)


@pytest.mark.parametrize(
    "change",
    [
        {"folds": 4},
        {"repeats": 3},
        {"seed": 2},
        {"noise_on": "train"},
        {"noise_model": "pair"},
        {"weka_version": "3.6"},
        {"schemes": ["J48 -M 3", "RandomSubSpace -I 3 -W J48 -- -M 3"]},
    ],
    ids=str,
)
def test_a_changed_option_is_never_answered_from_old_results(tmp_path, computed, change):
    run("labor", tmp_path)
    run("labor", tmp_path, **change)
    assert len(computed) == 8


def test_a_noise_function_is_known_by_its_code(tmp_path, computed):
    def giving(label):
        def noise(data, level, random):
            data.values[:level, -1] = label
            return data

        return noise

    studies = [run("labor", tmp_path, schemes="J48", noise_model=giving(n)) for n in (0, 1, 0)]
    assert len(computed) == 4
    assert_same(studies[0].results, studies[2].results)


def test_a_new_version_of_the_package_computes_afresh(tmp_path, computed, monkeypatch):
    run("labor", tmp_path)
    for module in (task, grid):
        monkeypatch.setattr(module, "__version__", "99")
    assert run("labor", tmp_path).failures.empty
    assert len(computed) == 8


def test_a_worker_with_another_version_stores_no_results(tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "__version__", "99")
    with pytest.warns(UserWarning, match="same version on every machine"):
        assert run("labor", tmp_path).results.empty


@pytest.mark.parametrize(
    ("old", "new", "cells"),
    [("\n1,5,", "\n1,6,", 8), ("'good'", "'fine'", 8), ("@data", "% a remark\n@data", 4)],
    ids=["value", "label", "comment"],
)
def test_a_file_is_known_by_its_content(tmp_path, computed, old, new, cells):
    text, path = dataset_path("labor").read_text(), tmp_path / "mine.arff"
    assert old in text
    for content in (text, text.replace(old, new)):
        path.write_text(content)
        run(path, tmp_path / "out")
    assert len(computed) == cells


def test_files_with_one_stem_stay_apart_and_repeats_count_once(tmp_path):
    for folder, name in [("a", "labor"), ("b", "echoc")]:
        (tmp_path / folder).mkdir()
        shutil.copy(dataset_path(name), tmp_path / folder / "data.arff")
    data = [tmp_path / "a", tmp_path / "b", tmp_path / "a"]
    study = run(data, tmp_path / "out", schemes=["J48", "J48 -C 0.25"], noise=[0, 0], repeats=1)
    sizes = study.results.groupby("dataset").n_test.sum().to_dict()
    assert sizes == {"a/data.arff": 57, "b/data.arff": 131}  # one row of echoc has no class


def test_a_study_kept_beside_its_data_does_not_take_its_results_for_data(tmp_path, computed):
    shutil.copy(dataset_path("labor"), tmp_path)
    run(tmp_path, tmp_path, schemes="J48", noise=0, repeats=1, report=True)
    again = run(tmp_path, tmp_path, schemes="J48", noise=0, repeats=1)
    assert list(again.tables["datasets"].dataset) == ["labor"] and len(computed) == 1


def test_a_full_disk_loses_no_finished_cell(tmp_path, computed, monkeypatch):
    write = Path.write_text

    def write_until_full(path, text, **options):
        if len(computed) < 3:
            return write(path, text, **options)
        write(path, text[:20])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(OSError, match="cells"):
        patch.setattr(Path, "write_text", write_until_full)
        run("labor", tmp_path / "out")
    assert len(list((tmp_path / "out" / "cells").iterdir())) == 2
    resumed = run("labor", tmp_path / "out")
    assert len(computed) == 4 + 2
    assert_same(resumed.results, run("labor", tmp_path / "fresh").results)


@pytest.mark.parametrize("content", ["", '{"n_train": [[', "[]", "\0\0\0"])
def test_a_damaged_cell_is_computed_again(tmp_path, computed, content):
    before = run("labor", tmp_path).results
    next((tmp_path / "cells").iterdir()).write_text(content)
    assert_same(run("labor", tmp_path).results, before)
    assert len(computed) == 5


def test_failed_cells_are_reported_and_tried_again_and_the_rest_finish(tmp_path, computed):
    for attempts in (8, 12):
        with pytest.warns(UserWarning, match="cannot make 60 folds from 57 rows"):
            study = run(["labor", "echoc"], tmp_path, folds=60, repeats=1)
        assert len(computed) == attempts
    assert set(study.failures.dataset) == {"labor"}
    assert set(study.results.dataset) == {"echoc"}
    assert study.tables["mean_accuracy"].accuracy.notna().all()


def test_a_cell_that_fails_does_not_fail_those_that_share_its_folds(tmp_path):
    data = wt.Dataset.from_frame(wt.load_dataset("labor").to_frame().assign(duration=1.0))
    schemes = ["J48", "RotationForest -N -G 16 -H 16", "IBk"]
    with pytest.warns(UserWarning, match="cannot make 16 groups"):
        study = run(data, tmp_path, schemes=schemes, noise=0)
    assert len(study.failures) == 1 and study.results.scheme.nunique() == 2


def test_accuracy_is_by_weight_and_unlabelled_rows_are_not_scored(tmp_path):
    data = wt.load_dataset("labor")
    values = data.values.copy()
    values[:5, -1] = np.nan
    data = replace(data, values=values, weights=np.arange(57) % 4 + 0.5, source=None)
    study = run(data, tmp_path, schemes="J48", noise=0)
    expected = wt.cross_validate("J48", data, folds=3, repeats=2).accuracy
    assert study.results.n_test.sum() == 2 * 52
    assert study.results.n_correct.sum() / (2 * 52) != pytest.approx(expected)
    assert study.tables["accuracy"].accuracy.item() == pytest.approx(100 * expected)


def test_the_terms_add_up_to_the_ensembles_squared_error_against_clean_labels(tmp_path):
    scheme, data = "RotationForest -I 4", wt.load_dataset("labor")
    terms = run(data, tmp_path, schemes=scheme, noise=20).tables["diversity"].iloc[0]
    proba = wt.cross_validate(scheme, data, folds=3, repeats=2, noise=20).proba
    expected = ((proba - np.eye(2)[data.values[:, -1].astype(int)]) ** 2).sum(axis=2).mean()
    assert terms.members == 4 and terms.variance > 0 and 0 < terms.disagreement < 1
    assert terms.bias2 + terms.variance + terms.covariance == pytest.approx(expected)


def test_only_an_ensemble_that_averages_has_a_covariance(tmp_path):
    schemes = ["Bagging -I 3", "RandomForest -I 3", "AdaBoostM1 -W J48"]
    terms = run("labor", tmp_path, schemes=schemes, noise=0).tables["diversity"]
    assert list(terms.covariance.notna()) == [True, True, False]
    assert terms.disagreement.between(0.01, 0.99).all()
    parts = terms[["bias2", "variance", "covariance"]].sum(axis=1)
    assert list(parts) == pytest.approx(list(terms.squared_error))


def test_a_variant_without_a_weka_counterpart_gets_its_own_curve(tmp_path):
    forests = [wt.RotationForest(wt.NaiveBayes(), drop_null_components=d) for d in (False, True)]
    study = run("labor", tmp_path, schemes=["NaiveBayes", *forests], noise=0)
    ratios = study.tables["ratios"]
    assert list(ratios.comparison) == ["RF/single"] * 2
    assert list(ratios.member) == ["NaiveBayes", "NaiveBayes, RF -drop-null-components"]
    assert ratios.ratio.nunique() == 2


def test_estimators_bring_their_release_and_must_agree_on_it(tmp_path):
    old = wt.J48(weka_version="3.6")
    run("labor", tmp_path, schemes=["IBk", old], noise=0)
    assert json.loads((tmp_path / "study.json").read_text())["weka_version"] == "3.6"
    with pytest.raises(wt.SchemeError, match="different WEKA releases"):
        run("labor", tmp_path, schemes=[wt.IBk(), old])


@pytest.mark.parametrize(
    "change",
    [
        {"noise": [101]},
        {"noise": [0.1]},
        {"noise": []},
        {"schemes": "J48 -M many"},
        {"engine": "r"},
        {"metric": "auc"},
        {"noise_model": "pair:bad>worse"},
    ],
    ids=str,
)
def test_a_bad_argument_is_refused_before_anything_is_written(tmp_path, change):
    with pytest.raises(wt.WekatwinError):
        run("labor", tmp_path / "out", **change)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("change", "limit"),
    [
        ({"noise": range(10**12)}, "100,000 cells"),
        ({"schemes": ["J48"] * 1001}, "1,000 schemes"),
        ({"schemes": ["J48"] * 1000, "noise": range(101)}, "100,000 cells"),
    ],
)
def test_a_grid_past_a_limit_is_refused_at_once(tmp_path, change, limit):
    with pytest.raises(wt.DataError, match=f"at most {limit}"):
        run("labor", tmp_path / "out", **change)
    assert not (tmp_path / "out").exists()


def test_a_numeric_class_is_refused_before_anything_is_written(tmp_path):
    data = wt.Dataset.from_frame(pd.DataFrame({"x": range(9), "y": np.arange(9) / 7}))
    with pytest.raises(wt.DataError, match="compares classifiers, and the class 'y' is numeric"):
        run(data, tmp_path / "out", schemes="REPTree", noise=0)
    assert not (tmp_path / "out").exists()


def test_another_name_or_metric_computes_nothing_again(tmp_path, computed):
    run("labor", tmp_path)
    named = dict(zip(["tree", "subspace"], SMALL["schemes"], strict=True))
    study = run("labor", tmp_path, schemes=named, metric="kappa", engine="auto")
    assert len(computed) == 4
    assert list(study.tables["mean_kappa"].scheme.unique()) == ["tree", "subspace"]


def test_an_unseeded_scikit_learn_classifier_repeats_and_is_left_as_it_was(tmp_path):
    forest = ExtraTreesClassifier(3)
    first, second = (run("labor", tmp_path / out, schemes=forest) for out in "ab")
    assert_same(first.results, second.results)
    assert forest.random_state is None
    terms = first.tables["diversity"]
    assert terms.covariance.isna().all() and (terms.variance > 0).all()


def test_classifiers_that_print_alike_are_kept_apart(tmp_path, computed):
    class Last(ClassifierMixin, BaseEstimator):
        def __init__(self, answers=()):
            self.answers = answers

        def fit(self, X, y):
            return self

        def predict(self, X):
            return np.full(len(X), self.answers[-1])

    good, bad = Last([0] * 40 + [1]), Last([0] * 41)
    assert repr(good) == repr(bad)
    run("labor", tmp_path, schemes=bad, noise=0)
    study = run("labor", tmp_path, schemes=[good, bad], noise=0)
    assert len(computed) == 2
    assert list(study.tables["accuracy"].accuracy) == pytest.approx([100 * 37 / 57, 100 * 20 / 57])


@pytest.mark.skipif(os.name != "posix", reason="flock")
@pytest.mark.parametrize("code", ["ENOLCK", "EOPNOTSUPP", "ENOSYS"])
def test_a_study_runs_on_a_file_system_without_locks(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(getattr(errno, code), code)

    monkeypatch.setattr("fcntl.flock", refuse)
    assert len(run("labor", tmp_path, schemes="J48", noise=0).results) == 6


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
def test_an_older_folder_takes_the_study_again_and_loses_no_cell(tmp_path, sample):
    folder = shutil.copytree(SAMPLES / sample, tmp_path / "study")
    design = json.loads((folder / "study.json").read_text())
    cells = {path: path.read_bytes() for path in (folder / "cells").iterdir()}
    before = wt.load_study(folder).results
    options = {name: design[name] for name in ("noise", "folds", "repeats", "weka_version")}
    after = run(design["datasets"][0]["name"], folder, schemes="J48", **options).results
    assert list(after.n_correct) == list(before.n_correct[: len(after)]) and len(after)
    assert {path: path.read_bytes() for path in cells} == cells


@pytest.mark.weka
def test_auto_leaves_to_weka_only_what_we_lack_and_says_so(tmp_path):
    schemes = ["J48", wt.WekaEstimator("OneR"), "RandomSubSpace -I 2 -W KStar", "LogitBoost"]
    schemes += [ExtraTreesClassifier(3)]
    study = run("labor", tmp_path, schemes=schemes, engine="auto", noise=0, report=True)
    assert study.failures.empty
    assert study.tables["schemes"].drop(columns="command_line").values.tolist() == [
        ["J48", False, "python", "3.9"],
        ["OneR", False, "weka", "3.9.7"],
        ["RandomSubSpace -I 2 (KStar)", True, "weka", "3.9.7"],
        ["LogitBoost (DecisionStump)", True, "weka", "3.9.7"],
        ["ExtraTreesClassifier", True, "python", "3.9"],
    ]
    assert (study.results.cpu_seconds > 0).all()
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    programs = ["wekatwin, as WEKA 3.9", "WEKA 3.9.7", "scikit-learn"]
    assert [page.count(f">{name}</td>") for name in programs] == [1, 3, 1]


@pytest.mark.parametrize("name", ["results.csv", "study.json"])
def test_someone_elses_file_is_not_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(wt.DataError, match=name):
        run("labor", tmp_path)
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.weka
def test_real_weka_gives_the_same_study_and_runs_schemes_that_we_lack(tmp_path):
    ours = run("labor", tmp_path)
    before = set((tmp_path / "cells").iterdir())
    schemes = [*SMALL["schemes"], "weka.classifiers.rules.OneR", "RandomSubSpace -W OneR"]
    weka = run("labor", tmp_path, engine="weka", schemes=schemes)
    assert len(set((tmp_path / "cells").iterdir()) - before) == 8
    assert_same(weka.results[: len(ours.results)], ours.results)
    assert_frame_equal(weka.tables["diversity"][:4], ours.tables["diversity"], rtol=0, atol=1e-9)
    assert set(weka.tables["ratios"].member) == {"J48", "OneR"}
