"""String and relational columns, which ZeroR passes over, and which seed an ensemble of ZeroRs."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt
from wekatwin.release import MAIN_RELEASES

HEADER = """@relation texts
@attribute id string
@attribute x numeric
@attribute bag relational
  @attribute u numeric
  @attribute v string
@end bag
@attribute y {p,q,r}
@data
"""
#: The noise follows the seed, and so the text of the row that is drawn for it.
NOISY = 'FilteredClassifier -F "AddNoise -P 50" -W ZeroR'
SCHEMES = [
    "ZeroR",
    "Bagging -I 3 -W ZeroR",
    "Vote -B ZeroR -B ZeroR",
    NOISY,
    "RandomSubSpace -I 3 -W Bagging -- -I 2 -W ZeroR",
    'FilteredClassifier -F "Remove -R 1,3" -W RandomTree',
]


@pytest.fixture(params=["dense", "sparse"])
def path(request, tmp_path):
    rng, lines = np.random.default_rng(1), []
    for row in range(24):
        text = rng.choice(["first", f"'row {row}'", "'it\\'s'", "?"]) if row else "first"
        bag = rng.choice([f"'{row}.1234567,a\\n2,\"b c\",{{0.5}}'", "'{1 z}\\n{0 2,1 a}'", "?"])
        cells = [text, str(rng.integers(3)), bag, rng.choice(list("ppqr"))]
        stored = ",".join(f"{at} {cell}" for at, cell in enumerate(cells))
        lines.append(f"{{{stored}}}" if request.param == "sparse" else ",".join(cells))
    (tmp_path / "texts.arff").write_text(HEADER + "\n".join(lines))
    return tmp_path / "texts.arff"


@pytest.mark.weka
@pytest.mark.parametrize("version", MAIN_RELEASES)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_predictions_are_wekas(scheme, version, path):
    comparison = wt.compare(scheme, path, folds=6, weka_version=version)
    assert comparison.verdict == "identical", comparison


@pytest.mark.weka
def test_run_prints_and_opens_what_java_does(path, wekatwin, weka_program, tmp_path):
    model = tmp_path / "wekas.model"
    line = ["weka.classifiers.meta.FilteredClassifier", "-t", path, "-x", 3, "-p", "1,3"]
    own = ["-F", "weka.filters.unsupervised.attribute.AddNoise -P 50"]
    own += ["-W", "weka.classifiers.rules.ZeroR"]
    assert wekatwin("run", "--engine", "python", *line, *own)[1] == weka_program(
        "3.9", *line, "-d", model, *own
    )
    opened, ours = wt.load_model(model), wt.from_weka(NOISY).fit(path)
    assert_array_equal(opened.predict_proba(path), ours.predict_proba(path))
    wt.save_model(opened, tmp_path / "ours")
    assert str(opened) == str(ours) == str(wt.load_model(tmp_path / "ours"))


@pytest.mark.parametrize("scheme", ["ZeroR", NOISY])
def test_every_command_takes_them_and_a_saved_model_holds_none_of_their_texts(
    scheme, path, wekatwin, tmp_path
):
    saved, study = tmp_path / "model", tmp_path / "study"
    for words in (
        ["evaluate", path, "--scheme", scheme, "--engine", "python", "--noise", 20],
        ["train", path, "--scheme", scheme, "--model", saved],
        ["predict", path, "--model", saved],
        ["evaluate", path, "--model", saved],
    ):
        code, _, message = wekatwin(*words)
        assert code == 0, message
    wt.run_study([path], study, schemes=[scheme], repeats=1, n_jobs=1, progress=False, report=False)
    model = wt.from_weka(scheme).fit(path)
    assert_array_equal(wt.load_model(saved).predict_proba(path), model.predict_proba(path))
    assert b"row " not in pickle.dumps(model) + pickle.dumps(wt.load_model(saved))


@pytest.mark.parametrize("scheme", ["J48", "BayesNet", "Bagging -W NaiveBayesMultinomial"])
def test_a_learner_that_would_need_them_names_the_column(scheme, path):
    with pytest.raises(wt.DataError, match="cannot use the string column 'id'"):
        wt.cross_validate(scheme, path, engine="python")
