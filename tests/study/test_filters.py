import numpy as np
import pandas as pd
import pytest

import wekatwin as wt

CLEANER = "RemoveMisclassified -W NaiveBayes -I 1"
GRID = {"folds": 3, "repeats": 1, "n_jobs": 1, "report": False, "progress": False}


@pytest.mark.parametrize("before", [[], ["Randomize"]], ids=str)
def test_precision_and_recall_are_those_of_the_rows_that_the_filter_removes(tmp_path, before):
    study = wt.run_study(
        "heart-s", tmp_path, schemes="J48", noise=[0, 20], filters=[*before, CLEANER], **GRID
    )
    X, y = wt.add_noise("heart-s", 20).to_xy()
    is_changed = (y != wt.load_dataset("heart-s").to_xy()[1]).to_numpy()
    folds = wt.cross_validate("ZeroR", "heart-s", folds=3, noise=20).fold[0]
    parts = [folds != fold for fold in range(3)]
    removed = np.hstack([wt.NaiveBayes().fit(X[p], y[p]).predict(X[p]) != y[p] for p in parts])
    changed = np.hstack([is_changed[part] for part in parts])
    clean, noisy = study.tables["filtering"].itertuples()
    expected = changed[removed].mean(), removed[changed].mean(), removed.mean()
    assert (noisy.precision, noisy.recall, noisy.removed) == pytest.approx(expected)
    assert clean.precision == 0 and np.isnan(clean.recall)


def test_a_scheme_runs_beside_its_filtered_self_and_stays_an_ensemble(wekatwin, tmp_path):
    words = ["--scheme", "J48", "--scheme", "RandomSubSpace -I 2 -W J48", "--filter", CLEANER]
    words += ["--noise", 20, "--noise-on", "train", "--repeats", 1, "--jobs", 1, "--out", tmp_path]
    code, out, _ = wekatwin("study", "labor", *words, "--with-unfiltered")
    assert code == 0 and "Precision" in out
    tables = wt.load_study(tmp_path).tables
    plain = ["J48", "RS -I 2 (J48)"]
    filtered = [f"{name} + RemoveMisclassified" for name in plain]
    assert list(tables["schemes"].scheme) == [plain[0], filtered[0], plain[1], filtered[1]]
    assert list(pd.read_csv(tmp_path / "tables" / "filtering.csv").scheme) == filtered
    assert list(tables["ratios"].against) == [plain[0], filtered[0]]
    assert set(tables["relevance"].scheme) == {plain[1], filtered[1]}


def test_a_filter_of_columns_removes_no_rows(tmp_path):
    study = wt.run_study("labor", tmp_path, schemes="J48", noise=20, filters="Normalize", **GRID)
    assert study.tables["filtering"].empty and study.failures.empty


@pytest.mark.weka
def test_real_weka_gives_the_same_filtered_study(tmp_path):
    options = {"schemes": "Bagging -I 2 -W J48", "noise": 20, "filters": [CLEANER], **GRID}
    options |= {"noise_model": "pair", "noise_on": "train"}
    ours, weka = (wt.run_study("labor", tmp_path, engine=e, **options) for e in ("python", "weka"))
    assert list(ours.results.n_correct) == list(weka.results.n_correct) != []
    assert ours.tables["kappa_error"].equals(weka.tables["kappa_error"])
