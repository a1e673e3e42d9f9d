"""Our engine against WEKA's recorded predictions. This needs no Java."""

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


@pytest.mark.parametrize(
    ("version", "key"), [(version, key) for version in MAIN_RELEASES for key in recordings(version)]
)
def test_every_prediction_is_wekas(version, key):
    ours, theirs = run(version, key)
    assert_array_equal(ours.argmax(axis=1), theirs.argmax(axis=1))
    assert_allclose(ours, theirs, rtol=0, atol=1e-9)  # Java's exp differs from ours in the last bit
