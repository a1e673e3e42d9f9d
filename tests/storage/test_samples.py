"""What users stored with each release, as scripts/write_samples.py made it with that release.

`0.2.0-filters` and `0.3.0/from-weka` are FilteredClassifiers that WEKA 3.9.7 trained on labor, as
that release of wekatwin opened and stored them.
"""

import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.naive_bayes import GaussianNB

import wekatwin as wt
from wekatwin.storage.model_file import FORMAT

SAMPLES = Path(__file__).with_name("samples")
STORED = [p for p in sorted(SAMPLES.glob("0.*/*")) if p.suffix != ".npz" and p.stem != "unfitted"]
X, Y = wt.load_dataset("labor").to_xy()
pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")


def opened(path):
    return wt.load_model(path) if path.suffix == ".model" else pickle.loads(path.read_bytes())


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_stored_model_predicts_as_it_did_and_can_be_stored_again(path):
    model, answers = opened(path), np.load(path.with_name("answers.npz"))[path.stem]
    again = pickle.loads(pickle.dumps(model))
    for each in (model, again):
        # The last bit of exp and log is the C library's, or NumPy's for a scikit-learn member.
        np.testing.assert_allclose(each.predict_proba(X), answers, rtol=0, atol=1e-9)
        assert list(each.feature_names_in_) == list(X.columns)
    assert (str(again), again.get_params().keys()) == (str(model), model.get_params().keys())
    assert len(clone(model).fit(X, Y).predict(X)) == len(X)
    if hasattr(model, "member_inputs"):
        size = getattr(model, "n_estimators", None) or len(model.estimators)
        assert len(model.estimators_) == len(model.member_inputs(X)) == size


def test_the_newest_format_has_samples():
    newest = max(SAMPLES.glob("0.*"))
    assert f'"format": {FORMAT}' in str(np.load(newest / "j48.model")["manifest"])


def test_an_unfitted_pickle_keeps_its_parameters():
    for path in SAMPLES.glob("0.*/unfitted.pickle"):
        assert opened(path).to_weka() == wt.RotationForest(wt.IBk(3), 4, min_group=2).to_weka()


@pytest.mark.parametrize(
    ("path", "name"),
    [
        (SAMPLES / "0.1.0/nested.pickle", "RandomSubSpace"),
        (SAMPLES / "0.2.0/reptree.pickle", "REPTree"),
        (SAMPLES.parents[1] / "estimators/samples/weka-estimator-format-1.pickle", "WekaEstimator"),
    ],
)
def test_an_old_pickle_opens_where_nothing_has_been_imported(path, name):
    code = "import pickle, sys; print(repr(pickle.load(open(sys.argv[1], 'rb'))))"
    assert name in subprocess.check_output([sys.executable, "-c", code, path], text=True)


@pytest.mark.parametrize("member", [wt.J48(), GaussianNB()])
def test_a_pickle_names_no_inner_class(member):
    model = wt.RotationForest(member, 2).fit(X, Y)
    content = pickle.dumps(model)
    texts = {text for _, text, _ in pickletools.genops(content) if isinstance(text, str)}
    rooms = {text.split(".")[1] for text in texts if text.startswith("wekatwin.")}
    assert rooms == {"estimators"}
    assert_array_equal(pickle.loads(content).predict_proba(X), model.predict_proba(X))
