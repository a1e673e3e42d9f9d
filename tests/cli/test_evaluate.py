import json
import subprocess
import sys

import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt
from recorded import recorded


@pytest.mark.parametrize("engine", ["python", pytest.param("weka", marks=pytest.mark.weka)])
def test_the_figures_and_the_predictions_file_are_wekas(wekatwin, tmp_path, engine):
    words = ["evaluate", "labor", "--scheme", "J48", "--noise", 20, "--engine", engine]
    code, out, _ = wekatwin(*words, "--json", "--predictions", tmp_path / "p.csv")
    weka, written = recorded("labor", "J48", noise=20), pd.read_csv(tmp_path / "p.csv")
    correct = (weka.proba.argmax(axis=1) == weka.labels).sum()
    assert code == 0 and json.loads(out)["accuracy"] == correct / 57
    assert_array_equal(written.fold, weka.fold)
    assert written[["p_bad", "p_good"]].to_numpy() == pytest.approx(weka.proba)
    lines = [line.split() for line in wekatwin(*words)[1].splitlines()]
    assert ["Correctly", "Classified", "Instances", str(correct)] in [line[:4] for line in lines]


def test_noise_writes_the_labels_that_wekas_filter_gives(wekatwin, tmp_path):
    assert wekatwin("noise", "hepatitis", tmp_path / "noisy.arff", "--noise", 20)[0] == 0
    clean, noisy = wt.load_dataset("hepatitis"), wt.read_arff(tmp_path / "noisy.arff")
    assert_array_equal(noisy.values[:, -1], recorded("hepatitis", "J48", noise=20).labels)
    assert_array_equal(noisy.values[:, :-1], clean.values[:, :-1])


@pytest.mark.parametrize(
    ("words", "heavy"),
    [
        (["--help"], {"numpy"}),
        (["compare", "--help"], {"numpy"}),
        (["evaluate", "labor", "--scheme", "NaiveBayes"], {"sklearn", "pandas", "jpype"}),
    ],
)
def test_a_command_imports_no_slow_library_that_it_does_not_use(words, heavy):
    command = [sys.executable, "-X", "importtime", "-m", "wekatwin", *words]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "wekatwin" in imported and not imported & heavy
