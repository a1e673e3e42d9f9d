"""Our engine against WEKA's recorded predictions. This needs no Java."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekatwin as wt
from recorded import recordings
from wekatwin.release import MAIN_RELEASES


def run(version, key):
    """Return our probabilities and WEKA's, having checked the folds and the noisy labels."""
    name, scheme, noise, noise_on, seed = key.split("|")
    protocol = {"noise": int(noise), "noise_on": noise_on, "seed": int(seed)}
    ours = wt.cross_validate(scheme, name, weka_version=version, **protocol)
    weka = recordings(version)[key]
    assert_array_equal(ours.labels[0], weka.labels)
    assert_array_equal(ours.fold[0], weka.fold)
    return ours.proba[0], weka.proba


EXACT = [
    (version, key)
    for version in MAIN_RELEASES
    for key in recordings(version)
    if version == "3.6" or "RotationForest" not in key
]


@pytest.mark.parametrize(("version", "key"), EXACT)
def test_every_prediction_is_wekas(version, key):
    ours, theirs = run(version, key)
    assert_array_equal(ours.argmax(axis=1), theirs.argmax(axis=1))
    assert_allclose(ours, theirs, rtol=0, atol=1e-9)  # Java's exp differs from ours in the last bit


def test_a_forest_of_trees_keeps_99_percent_of_the_labels_of_3_9():
    """The eigen-solvers differ. The live tests prove the rest, on WEKA's eigenpairs."""
    keys = [f"{name}|RotationForest -W J48|20|all|1" for name in wt.list_datasets()]
    ours, theirs = map(np.concatenate, zip(*(run("3.9", key) for key in keys), strict=True))
    assert (ours.argmax(axis=1) == theirs.argmax(axis=1)).mean() >= 0.99
