"""Files that WEKA saved, named SCHEME-DATA-RELEASE.

Beside each are WEKA's probabilities for DATA.test.arff, from the file opened afresh and asked in
row order, and for J48 its text. labor and colic are UCI's; `odd` is made up.
"""

import gzip
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import wekatwin as wt

SAMPLES = Path(__file__).with_name("samples")
NAMES = sorted(path.stem for path in SAMPLES.glob("*.csv"))


def path_of(name):
    return SAMPLES / f"{name}.model.gz"


def opened(name):
    return wt.load_model(path_of(name), weka_version=name.split("-")[2])


def rows_for(name):
    return SAMPLES / f"{name.split('-')[1]}.test.arff"


@pytest.mark.parametrize("name", NAMES)
def test_predict_writes_wekas_probabilities(name, wekatwin, tmp_path):
    options = ["--model", path_of(name), "--weka-version", name.split("-")[2]]
    options += ["--cumulative-ranges", "--out", tmp_path / "out.csv"]
    assert wekatwin("predict", rows_for(name), *options) == (0, "", "")
    wekas = np.loadtxt(SAMPLES / f"{name}.csv", delimiter=",")
    ours = pd.read_csv(tmp_path / "out.csv").iloc[:, -wekas.shape[1] :]
    assert_allclose(ours, wekas, rtol=0, atol=1e-9)


@pytest.mark.parametrize("name", NAMES)
def test_it_prints_pickles_and_saves_as_any_fitted_estimator(name, tmp_path):
    model, rows = opened(name), rows_for(name)
    wt.save_model(model, tmp_path / "ours")
    for again in (wt.load_model(tmp_path / "ours"), pickle.loads(pickle.dumps(model))):
        assert_array_equal(again.predict_proba(rows), model.predict_proba(rows))
        assert (str(again), again.to_weka()) == (str(model), model.to_weka())
    if (SAMPLES / f"{name}.txt").exists():
        assert str(model) == (SAMPLES / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("name", [name for name in NAMES if "labor" in name])
def test_a_clone_fitted_to_the_same_rows_is_the_same_model(name):
    model, rows = opened(name), rows_for(name)
    again = clone(model).fit(SAMPLES / "labor.train.arff")
    assert_allclose(again.predict_proba(rows), model.predict_proba(rows), rtol=0, atol=1e-9)


def test_a_forests_gains_are_worked_out_from_its_leaves():
    model = opened("rf-labor-3.9.7")
    again = clone(model).fit(SAMPLES / "labor.train.arff")
    for read, grown in zip(model._trained.model.members, again._trained.model.members, strict=True):
        assert_array_equal(read.split_counts, grown.split_counts)
        assert_allclose(read.split_gains, grown.split_gains, atol=1e-9)


def test_the_filter_is_a_parameter_and_the_member_has_the_filtered_columns():
    model = opened("fdisc-labor-3.9.7")
    assert model.filter == "supervised.attribute.Discretize"
    assert "wage-increase-first-year = '(-inf-" in str(model.estimator_)


def test_an_input_mapped_model_takes_other_columns_as_weka_does(tmp_path):
    wt.save_model(opened("mapped-labor-3.9.7"), tmp_path / "ours")
    model, root = wt.load_model(tmp_path / "ours"), "wage-increase-first-year"
    X, y = wt.read_arff(SAMPLES / "labor.test.arff").to_xy()
    other = X.iloc[:, ::-1].drop(columns=root).assign(extra=1.5)
    with_a_gap = model.predict_proba(X.assign(**{root: np.nan}))
    assert not np.allclose(with_a_gap, model.predict_proba(X))
    other.assign(**{y.name: y}).to_csv(tmp_path / "other.csv", index=False)
    for rows in (other, tmp_path / "other.csv"):
        with pytest.warns(UserWarning, match=f"lacks 1 of the model's columns, such as '{root}'"):
            assert_array_equal(model.predict_proba(rows), with_a_gap)


def test_the_kind_of_file_goes_by_content_and_not_by_name(tmp_path):
    (tmp_path / "plain.gz").write_bytes(gzip.decompress(path_of("bag-labor-3.9.7").read_bytes()))
    (tmp_path / "packed.npz").write_bytes(path_of("bag-labor-3.9.7").read_bytes())
    for name in ("plain.gz", "packed.npz"):
        assert wt.load_model(tmp_path / name).n_estimators == 4


@pytest.mark.filterwarnings("error")
def test_a_file_opens_silently_as_the_newest_release_that_fits():
    assert wt.load_model(path_of("nbK-labor-3.9.7")).weka_version == "3.9"
    assert wt.load_model(path_of("j48R-colic-3.6.14")).weka_version == "3.6"


def test_a_classifier_and_its_header_in_a_vector_open():
    model = wt.load_model(SAMPLES / "vector-labor.model.gz")
    assert "wage-increase-first-year <= 2.5: bad (15.27/2.27)" in str(model)
    assert model.score("labor") == 50 / 57


@pytest.mark.parametrize(
    ("name", "version", "saved_by"),
    [
        ("j48R-colic-3.6.14", "3.9", "3.6"),
        ("j48-colic-3.9.7", "3.6", "3.8.0 to 3.8.7"),
        ("ada-colic-3.9.7", "3.8.3", "3.8.4 to 3.8.7"),
    ],
)
def test_a_release_that_cannot_have_saved_the_file_is_refused(name, version, saved_by):
    with pytest.raises(wt.ModelFileError, match=f"saved by WEKA {saved_by}"):
        wt.load_model(path_of(name), version)


def test_our_own_file_names_its_release(tmp_path):
    wt.save_model(opened("j48R-colic-3.6.14"), tmp_path / "ours")
    assert wt.load_model(tmp_path / "ours", "3.6.14").weka_version == "3.6"
    with pytest.raises(wt.ModelFileError, match=r"match WEKA 3\.6\.14, not 3\.9\.7"):
        wt.load_model(tmp_path / "ours", "3.9")


def test_opening_needs_no_java_and_configures_no_logging(monkeypatch, tmp_path):
    monkeypatch.setenv("WEKATWIN_JAVA_HOME", str(tmp_path))  # which has no Java
    code = (
        "import logging, sys, wekatwin; wekatwin.load_model(sys.argv[1]);"
        "print(logging.root.handlers, {'jpype'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, path_of("rf-labor-3.9.7")], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("[] set()\n", "")


def test_info_describes_either_kind_of_file(wekatwin, tmp_path):
    wt.save_model(opened("j48R-colic-3.6.14"), tmp_path / "ours")
    for path, kind in (path_of("j48R-colic-3.6.14"), "WEKA"), (tmp_path / "ours", "wekatwin"):
        code, out, err = wekatwin("info", path)
        assert (code, err) == (0, "")
        *_, leaves, _, size = (SAMPLES / "j48R-colic-3.6.14.txt").read_text().splitlines()
        assert f"{size.split()[-1]} nodes, {leaves.split()[-1]} leaves" in out
        for part in (f"a {kind} model", "trees.J48 -M 2 -R", "WEKA 3.6.14", "yes, no", "Outcome"):
            assert part in out
