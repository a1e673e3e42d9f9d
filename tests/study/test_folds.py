import os
import subprocess
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from sklearn import metrics

import wekatwin as wt
from wekatwin.bridge.engine import shared_engine
from wekatwin.data.catalog import dataset_path
from wekatwin.evaluation.result import Result, only_tested
from wekatwin.release import RELEASES
from wekatwin.study.measuring import measure_folds


def awkward_result(seed, version):
    """With ties, absent classes, weights of 0, and rows without a class or a prediction."""
    random = np.random.default_rng(seed)
    rows, classes, folds = 40, 2 + seed % 3, 8
    counts = random.integers(0, 3, (1, rows, classes))
    return Result(
        proba=counts / counts.sum(axis=2, keepdims=True).clip(1),
        fold=random.permutation(rows)[None] % folds,
        labels=random.integers(-1, classes, (1, rows)),
        weights=random.choice([0, 0.5, 1, 3], rows),
        classes=tuple("abcd"[:classes]),
        scheme="",
        weka_version=version,
        cpu_seconds=0,
        fold_seconds=np.zeros((1, folds, 2)),
    )


@pytest.mark.parametrize("version", ["3.9", "3.6"])
@pytest.mark.parametrize("seed", range(15))
def test_each_fold_has_the_metrics_of_a_result_of_that_fold_alone(seed, version):
    result = awkward_result(seed, version)
    found = measure_folds(result, RELEASES[version])
    for fold in range(8):
        alone = only_tested(replace(result, fold=np.where(result.fold == fold, 0, -1))).metrics
        expected = {
            "weight_test": alone.total,
            "weight_correct": alone.correct,
            "weka_kappa": alone.kappa,
            "weka_f_measure": alone.weighted_f_measure,
            "weka_roc_area": alone.weighted_roc_area,
            "root_mean_squared_error": alone.root_mean_squared_error,
        }
        assert {n: found[n][fold] for n in expected} == pytest.approx(expected, nan_ok=True)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(3))
def test_the_metrics_for_unbalanced_data_are_scikit_learns(seed):
    result = awkward_result(seed, "3.9")
    found = measure_folds(result, RELEASES["3.9"])
    scorers = {
        "mcc": metrics.matthews_corrcoef,
        "balanced_accuracy": metrics.balanced_accuracy_score,
        "f_measure": partial(metrics.f1_score, average="weighted"),
    }
    for fold in np.flatnonzero(found["weight_test"]):
        rows = (result.fold[0] == fold) & (result.labels[0] >= 0) & (result.weights > 0)
        pair, weights = (result.labels[0, rows], result.predicted[0, rows]), result.weights[rows]
        for name, scorer in scorers.items():
            assert found[name][fold] == pytest.approx(scorer(*pair, sample_weight=weights)), name


@pytest.mark.weka
@pytest.mark.parametrize("version", ["3.9", "3.6"])
@pytest.mark.parametrize(("name", "folds"), [("labor", 25), ("echoc", 4)])
def test_the_export_has_the_experimenters_names_and_values(tmp_path, version, name, folds):
    about, theirs = shared_engine(RELEASES[version]).about(), tmp_path / "weka.arff"
    command = [about.java_home / "bin" / "java", "-cp", os.pathsep.join(map(str, about.jars))]
    command += ["weka.experiment.Experiment", "-r", "-L", "1", "-U", "2", "-T", dataset_path(name)]
    command += ["-D", f"weka.experiment.InstancesResultListener -O {theirs.name}"]
    command += ["-P", "weka.experiment.CrossValidationResultProducer", "--", "-X", str(folds)]
    command += ["-W", "weka.experiment.ClassifierSplitEvaluator", "--"]
    command += ["-W", "weka.classifiers.trees.J48"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"WEKA_HOME": str(tmp_path)}, check=True)

    options = {"noise": 0, "repeats": 2, "folds": folds, "weka_version": version, "n_jobs": 1}
    wt.run_study(name, tmp_path / "ours", schemes="J48", **options)
    weka, ours = (
        wt.read_arff(path).to_frame() for path in (theirs, tmp_path / "ours/experiment.arff")
    )
    assert set(ours) <= set(weka) and len(ours.columns) == 16
    for column in ours.columns[6:-2]:  # between the keys and the times
        # WEKA writes six decimals.
        assert list(ours[column]) == pytest.approx(list(weka[column]), abs=1e-6, nan_ok=True), (
            column
        )
