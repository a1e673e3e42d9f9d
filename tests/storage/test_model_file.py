import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.tree import DecisionTreeClassifier

import wekatwin as wt
from recorded import recorded
from wekatwin.learners.command_line import parse
from wekatwin.learners.registry import LEARNERS
from wekatwin.storage.model_file import FORMAT

SAMPLES = Path(__file__).with_name("samples")
SCHEMES = [
    *(kind().label for kind in LEARNERS),
    *("J48 -B", "IBk -K 3 -I"),
    "RandomSubSpace -W NaiveBayes",
    'FilteredClassifier -F "AddNoise" -W RotationForest -- -I 2 -W RandomSubSpace -- -W IBk',
]


@pytest.fixture
def path(tmp_path):
    wt.save_model(wt.RotationForest(n_estimators=2).fit("labor"), tmp_path / "model")
    return tmp_path / "model"


def contents(path):
    with np.load(path, allow_pickle=False) as archive:
        arrays = dict(archive)
    return json.loads(str(arrays.pop("manifest"))), arrays


def rewrite(path, manifest, arrays):
    with path.open("wb") as file:
        np.savez(file, manifest=json.dumps(manifest), **arrays)


@pytest.mark.parametrize("version", ["3.9", "3.6"])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_loaded_model_gives_the_same_bits(scheme, version, tmp_path):
    X, y = wt.load_dataset("sonar" if "Multinomial" in scheme else "labor").to_xy()
    regression = not parse(scheme).classifies
    model = wt.from_weka(scheme, version, regression=regression)
    model.fit(X, y.cat.codes if regression else y)
    wt.save_model(model, tmp_path / "model")
    loaded, method = wt.load_model(tmp_path / "model"), "predict" if regression else "predict_proba"
    assert getattr(loaded, method)(X).tobytes() == getattr(model, method)(X).tobytes()
    assert (str(loaded), loaded.to_weka()) == (str(model), model.to_weka())


@pytest.mark.parametrize("y", [[3, 1, 3, 1], [True, False] * 2, list("baba"), [2.0, 1.0] * 2])
def test_the_classes_keep_their_type(y, tmp_path):
    X = np.arange(4.0)[:, None]
    wt.save_model(wt.IBk().fit(X, y), tmp_path / "model")
    predicted = wt.load_model(tmp_path / "model").predict(X)
    assert predicted.tolist() == y and predicted.dtype == np.array(y).dtype


def test_format_1_opens_and_predicts_as_weka_did():
    """Each sample was trained as WEKA 3.6 on the first training fold of labor. Never redo one."""
    data, samples = wt.load_dataset("labor"), sorted((SAMPLES / "format-1").iterdir())
    _, test = next(wt.WekaKFold().split(data))
    assert samples
    for sample in samples:
        assert contents(sample)[0]["format"] == 1
        model, scheme = wt.load_model(sample), sample.stem.replace("_", " ")
        weka = recorded("labor", scheme, "3.6").proba[test]
        assert_allclose(model.predict_proba(data.to_xy()[0].iloc[test]), weka, rtol=0, atol=1e-9)


def test_an_option_that_a_file_lacks_takes_its_default(path):
    manifest, arrays = contents(path)
    del manifest["learner"]["estimator"]["laplace"]
    rewrite(path, manifest, arrays)
    assert wt.load_model(path).estimator.laplace is False


def test_a_newer_format_is_refused_by_name(path):
    manifest, arrays = contents(path)
    rewrite(path, manifest | {"format": FORMAT + 1}, arrays)
    with pytest.raises(wt.ModelFileError, match=f"format {FORMAT + 1}, from a newer wekatwin"):
        wt.load_model(path)


@pytest.mark.parametrize("content", [b"", b"@relation r", pickle.dumps({}), b"\xac\xed\x00\x05"])
def test_a_foreign_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(wt.ModelFileError, match="not a wekatwin model file"):
        wt.load_model(path)


def test_a_cut_or_spoilt_file_is_refused_or_unharmed(path):
    whole, rng, refused = path.read_bytes(), np.random.default_rng(0), 0
    sound = wt.load_model(path).predict_proba("labor")
    for place in rng.integers(2, len(whole), 100):
        flipped = bytes([whole[place] ^ 1 << rng.integers(8)])
        for content in (whole[:place], whole[:place] + flipped + whole[place + 1 :]):
            path.write_bytes(content)
            try:
                assert_array_equal(wt.load_model(path).predict_proba("labor"), sound)
            except wt.ModelFileError:
                refused += 1
    assert refused > 150


@pytest.mark.parametrize(
    "scheme", ["RotationForest -I 1", "RandomSubSpace -I 1 -W IBk", "OneR", "JRip", "PART"]
)
def test_no_index_is_followed_unchecked(path, scheme):
    wt.save_model(wt.from_weka(scheme).fit("labor"), path)
    manifest, arrays = contents(path)
    for name, array in arrays.items():
        faults = [array[:-1], array.astype(np.float32)]
        if array.dtype.kind in "iu":
            faults.append(np.full_like(array, 10**6))
        for fault in faults:
            rewrite(path, manifest, arrays | {name: fault})
            with pytest.raises(wt.ModelFileError, match="damaged"):
                wt.load_model(path)


def test_a_tree_cannot_loop(path):
    wt.save_model(wt.J48().fit("labor"), path)
    manifest, arrays = contents(path)
    arrays["model/tree/first_child"][0] = 0
    rewrite(path, manifest, arrays)
    with pytest.raises(wt.ModelFileError, match="wrong children"):
        wt.load_model(path)


def test_a_small_file_cannot_unpack_to_a_huge_one(path):
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.npy", bytes(2**25))
    with pytest.raises(wt.ModelFileError, match="unpacks to more than the limit"):
        wt.load_model(path)


def test_what_cannot_be_saved_leaves_the_old_file(path):
    before = path.read_bytes()
    for model in (wt.RandomSubSpace(DecisionTreeClassifier()).fit("labor"), wt.J48()):
        with pytest.raises(wt.ModelFileError, match=r"pickle|not fitted"):
            wt.save_model(model, path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]
