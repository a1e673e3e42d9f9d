"""WEKA trains and saves generated cases, and we predict from its files.

WEKATWIN_CASES=500 makes it a long run, and WEKATWIN_RELEASES="3.8.0 3.8.4" tries other releases.
"""

import json
import os
import pickle
import re
import warnings
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from sklearn.base import clone

import wekatwin as wt
from java_witness import ask_java
from weka_cases import filters, learners, tables, usually, with_costs
from wekatwin.bridge.artifacts import ROTATION_FOREST
from wekatwin.bridge.engine import shared_engine
from wekatwin.bridge.jars import has_packages, obtain
from wekatwin.data.examples import Examples
from wekatwin.learners.command_line import parse
from wekatwin.learners.meta.rotation_forest import RotationForest
from wekatwin.learners.registry import LEARNERS
from wekatwin.release import RELEASES
from wekatwin.schemes.words import in_quotes
from wekatwin.storage.model_file import read_model, write_model

pytestmark = pytest.mark.weka

VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or ["3.9", "3.6", "3.8.1"]
CASES = int(os.environ.get("WEKATWIN_CASES", 45))
FILTERED = "weka.classifiers.meta.FilteredClassifier"
MAPPED = "weka.classifiers.misc.InputMappedClassifier"


def may_hang(learner):
    """WEKA's RotationForest -N never returns if there are more groups than useful columns."""
    hangs = isinstance(learner, RotationForest) and learner.number_of_groups
    return hangs or any(map(may_hang, learner.members))


@st.composite
def cases(draw, version, kind):
    regression = kind.regresses and (not kind.classifies or draw(st.booleans()))
    counts = "Multinomial" in kind.__name__
    arff, _, target, nominal = draw(tables(regression=regression, counts=counts))
    drawn = learners(version, nominal, names=[kind.__name__], regression=regression)
    learner = with_costs(draw(drawn.filter(lambda each: not may_hang(each))), arff, target)
    scheme = learner.to_weka(RELEASES[version])
    name, _, options = scheme.partition(" ")
    held = f"-W {name} -- {options}"
    if filter := draw(usually(None, filters(version, nominal, regression))):
        inner = in_quotes([filter.describe(RELEASES[version])])
        scheme = f"{FILTERED} -F {inner} {held}"
    elif version != "3.6" and draw(st.integers(0, 9)) == 9:
        scheme = f"{MAPPED} -M {held}"
    return arff, target, scheme


def drawn_cases(version, kind, count):
    """Hypothesis often repeats itself in part, so a scheme is taken once."""
    found = {}

    @seed(version + kind.__name__)
    @settings(
        max_examples=2 * count,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases(version, kind))
    def collect(case):
        found[case[2]] = case

    collect()
    return list(found.values())[-count:]


def check(path, target, scheme, version):
    weka = json.loads(Path(f"{path}.json").read_text())
    trained = read_model(f"{path}.model", version)
    unnamed = read_model(f"{path}.model")
    assert (unnamed.learner, version in unnamed.saved_by) == (trained.learner, True)
    rows = Examples.of(wt.read_arff(f"{path}.arff", target=target)).unlabelled()
    if not trained.header.predictors:  # only ZeroRs, saved without their header
        rows = rows.select(np.arange(0))
    elif trained.header.mapping and trained.header.mapping.needs_all:  # OneRs, likewise
        used = [rows.header.predictors.index(each) for each in trained.header.predictors]
        rows = rows.select(np.array(used))
    assert trained.header.schema.attributes == rows.header.schema.attributes
    answers = trained.model.predict(rows, in_sequence=True)
    # The relative part is for a numeric class, which can be of any size.
    np.testing.assert_allclose(answers, weka["answers"], rtol=1e-12, atol=1e-9)
    with suppress(wt.ModelFileError):  # it may refuse, but must never give another answer
        np.testing.assert_allclose(unnamed.predict(rows, True), answers, rtol=1e-9, atol=1e-9)

    write_model(trained, f"{path}.ours")
    again = read_model(f"{path}.ours").model.predict(rows, in_sequence=True)
    np.testing.assert_array_equal(again, answers)
    estimator = pickle.loads(pickle.dumps(wt.load_model(f"{path}.model", version)))
    assert_same_options(estimator.to_weka(), scheme, weka["scheme"])
    if version == "3.9" and "InputMapped" not in scheme:
        assert trained.text() == weka["text"]


def assert_same_options(ours, given, reported):
    """Training changes a few options, such as RandomTree's -K, and WEKA then `reported` those."""
    if given.startswith(MAPPED):
        given, reported = member_of(given), member_of(reported)
    assert parse(ours) in (parse(given), parse(reported))


def member_of(scheme):
    return scheme.partition(" -W ")[2].replace(" --", "", 1)


def saved_by_weka(version, paths, arffs, targets, schemes):
    if has_packages(RELEASES[version]):
        obtain(ROTATION_FOREST, RELEASES[version])
    about = shared_engine(RELEASES[version]).about()
    for path, arff in zip(paths, arffs, strict=True):
        Path(f"{path}.arff").write_text(arff, "utf-8")
    cases = {"paths": paths, "targets": targets, "schemes": schemes}
    with patch.dict(os.environ, WEKA_HOME=str(Path(paths[0]).parent)):
        return ask_java("saved_models", about.jars, about.java_home, **cases)[0]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_file_that_weka_saved_predicts_as_it_does_in_weka(version, tmp_path):
    each = (drawn_cases(version, kind, CASES // len(LEARNERS)) for kind in LEARNERS)
    arffs, targets, schemes = zip(*chain(*each), strict=True)
    paths = [str(tmp_path / str(number)) for number in range(len(arffs))]
    failures = saved_by_weka(version, paths, arffs, targets, schemes)
    problems = []
    for path, target, scheme, failure in zip(paths, targets, schemes, failures, strict=True):
        try:
            with warnings.catch_warnings(action="ignore"):
                failure or check(path, target, scheme, version)
        except (AssertionError, wt.WekatwinError) as problem:
            problems.append(f"{path}: {scheme}: {str(problem)[:400]}")
    print(f"WEKA {version} trained {np.sum(failures == '')} of {len(paths)}:", *set(failures))
    assert not problems, "\n".join(problems)
    assert np.mean(failures == "") > 0.6, set(failures)


HEADER = (
    "@relation r\n@attribute id string\n@attribute 한국 {'a\0b',%s}\n@attribute y {a,b}\n@data\n"
)
WITH_ID = HEADER % ("한" * 300) + f"p,'a\0b',a\nq,{'한' * 300},b\n" * 9
PLAIN = "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n" + "1,a\n2,b\n3,b\n" * 6
DEEP = "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n" + "".join(
    f"{number},{'ab'[number % 2]}\n" for number in range(450)
)
WIDE = re.sub(r"(?m)^(?=\d)", "0,5,", PLAIN).replace(
    "@attribute x", "@attribute v numeric\n@attribute w numeric\n@attribute x"
)
BEHIND = 'meta.FilteredClassifier -F "weka.filters.unsupervised.attribute.{}"'
KERNELS = "weka.classifiers.functions.supportVector"
SPECIAL = {
    "id": (WITH_ID, BEHIND.format("Remove -R 1")),
    "deep": (DEEP, "trees.RandomTree"),
    "alone": (PLAIN, "rules.ZeroR"),  # every third case is saved without its header
    "initial count": (PLAIN, "trees.REPTree -I 1"),
    "held": (PLAIN, "meta.Bagging -I 2 -W weka.classifiers.trees.REPTree -- -I 2"),
    "search": (PLAIN, "bayes.BayesNet -Q weka.classifiers.bayes.net.search.local.HillClimber"),
    "Puk": (PLAIN, f"functions.SMO -K {KERNELS}.Puk"),
    "KStar": (PLAIN, "meta.Bagging -W weka.classifiers.lazy.KStar"),
    "Center": (PLAIN, BEHIND.format("Center")),
    "KDTree": (PLAIN, "lazy.IBk -A weka.core.neighboursearch.KDTree"),
    "machines": (PLAIN, f"functions.SMO -M -K {KERNELS}.RBFKernel"),
    "network": (PLAIN, "functions.MultilayerPerceptron -N 1 -H 2,2"),
    "wide network": (PLAIN, "functions.MultilayerPerceptron -N 1 -H 60,60"),
    "all columns": (WIDE, "meta.RandomSubSpace -P 3 -W weka.classifiers.trees.DecisionStump"),
    "mapped": (PLAIN, "misc.InputMappedClassifier -W weka.classifiers.functions.Logistic"),
}


@pytest.fixture(scope="module")
def special(tmp_path_factory):
    """The folder in which WEKA 3.9 has saved SPECIAL."""
    folder = tmp_path_factory.mktemp("special")
    arffs, schemes = zip(*SPECIAL.values(), strict=True)
    targets = [arff.count("@attribute") - 1 for arff in arffs]
    schemes = [f"weka.classifiers.{scheme}" for scheme in schemes]
    paths = [str(folder / name) for name in SPECIAL]
    assert not any(saved_by_weka("3.9", paths, arffs, targets, schemes))
    return folder


def wekas_answers(path):
    return json.loads(path.with_suffix(".json").read_text())["answers"]


def test_a_string_column_that_a_filter_removes_is_ignored_and_any_label_is_read(special):
    model = wt.load_model(special / "id.model")
    assert list(model.feature_names_in_) == ["한국"]
    assert model._trained.header.predictors[1].labels == ("a\0b", "한" * 300)
    assert model.predict_proba(special / "id.arff").tolist() == wekas_answers(special / "id")


def test_a_subspace_of_all_columns_prints_them_in_the_order_drawn(special):
    wekas = json.loads((special / "all columns.json").read_text())["text"]
    assert str(wt.load_model(special / "all columns.model")) == wekas


def test_an_input_mapped_classifier_prints_with_its_members_decimals(special):
    wekas = json.loads((special / "mapped.json").read_text())["text"]
    assert str(wt.load_model(special / "mapped.model")) in wekas


def test_a_tree_deeper_than_pythons_stack_opens(special):
    model = wt.load_model(special / "deep.model")
    assert "|   " * 290 in str(model)
    assert model.predict_proba(special / "deep.arff").tolist() == wekas_answers(special / "deep")


def test_a_network_opens_although_its_units_nest_deeply_in_the_file(special):
    model, path = wt.load_model(special / "wide network.model"), special / "wide network"
    assert model.predict_proba(path.with_suffix(".arff")).tolist() == wekas_answers(path)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["machines", "network"])
def test_with_a_changed_byte_it_is_refused_or_predicts_and_prints(name, special):
    content, rng, opened = (special / f"{name}.model").read_bytes(), np.random.default_rng(1), 0
    for _ in range(CASES):
        changed = bytearray(content)
        changed[rng.integers(len(content))] = rng.choice([0, 1, 2, 127, 255])
        (special / "changed").write_bytes(changed)
        with suppress(wt.ModelFileError):
            trained, opened = read_model(special / "changed"), opened + 1
            rows = Examples.to_predict(trained.header, np.array([[0, np.nan]]), np.zeros(2, bool))
            assert trained.model.predict(rows, False).shape == (2, trained.header.n_outputs)
            assert trained.text()
    assert 0 < opened < CASES


def test_a_zero_r_without_its_header_takes_any_columns(special):
    model, wekas = wt.load_model(special / "alone.model"), wekas_answers(special / "alone")
    assert model.n_features_in_ == 0
    for rows in (special / "alone.arff", np.zeros((len(wekas), 5))):
        assert model.predict_proba(rows).tolist() == wekas


def test_a_one_r_without_its_header_finds_its_column_by_name(tmp_path):
    arff = PLAIN.replace("@attribute x", "@attribute other numeric\n@attribute x")
    arff = re.sub(r"(?m)^(?=\d)", "0,", arff)
    paths = [str(tmp_path / name) for name in ("with", "also with", "alone")]
    saved_by_weka("3.9", paths, [arff] * 3, [2] * 3, ["weka.classifiers.rules.OneR -B 2"] * 3)
    X, _ = wt.read_arff(tmp_path / "alone.arff").to_xy()
    for model in copies_of(wt.load_model(tmp_path / "alone.model"), tmp_path):
        assert list(model.feature_names_in_) == ["x"]
        for rows in (tmp_path / "alone.arff", X):
            assert model.predict_proba(rows).tolist() == wekas_answers(tmp_path / "alone")
        with pytest.raises(wt.DataError, match="model's columns, such as 'x'"):
            model.predict(X[["other"]])


def copies_of(model, folder):
    wt.save_model(model, folder / "ours")
    return model, wt.load_model(folder / "ours"), pickle.loads(pickle.dumps(model))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "option"),
    [("initial count", "REPTree -I 1"), ("held", "REPTree -I 2"), ("search", "HillClimber")],
)
def test_with_an_option_that_we_lack_it_predicts_but_is_never_refitted(name, option, special):
    rows = special / f"{name}.arff"
    for model in copies_of(wt.load_model(special / f"{name}.model"), special):
        for refit in (
            model.fit,
            pickle.loads(pickle.dumps(clone(clone(model)))).fit,
            wt.Bagging(model).fit,
            partial(wt.cross_validate, model),
        ):
            with pytest.raises(wt.SchemeError, match=rf"{option}.*cannot be fitted again"):
                refit(rows)
        np.testing.assert_allclose(model.predict_proba(rows), wekas_answers(special / name))


@pytest.mark.parametrize("name", ["Puk", "KStar", "Center", "KDTree"])
def test_what_we_cannot_predict_with_is_refused_by_name(name, special):
    with pytest.raises(wt.ModelFileError, match=rf"cannot be opened: .*'weka\.[\w.]+\.{name}'"):
        wt.load_model(special / f"{name}.model")


# WEKA trains on the first 18 rows, and J48 cuts at 1. The last row lies just above that cut.
NEAR_CUT = PLAIN + "3,b\n" * 8 + "1.0000005,b\n"
OLDER = {
    "J48": (NEAR_CUT, "trees.J48"),
    "bagged": (NEAR_CUT, "meta.Bagging -I 3 -W weka.classifiers.trees.J48"),
    "kernels": (PLAIN + "1.4,a\n" * 9, "bayes.NaiveBayes -K"),
    "forest": (NEAR_CUT, "meta.RotationForest -I 2"),
}


@pytest.fixture(scope="module", params=["3.8.2", "3.8.4"])
def older(request, tmp_path_factory):
    """The folder in which an older WEKA has saved OLDER, and that release."""
    folder = tmp_path_factory.mktemp("older")
    arffs, schemes = zip(*OLDER.values(), strict=True)
    schemes = [f"weka.classifiers.{scheme}" for scheme in schemes]
    paths = [str(folder / name) for name in OLDER]
    assert not any(saved_by_weka(request.param, paths, arffs, [1] * len(paths), schemes))
    return folder, request.param


@pytest.mark.filterwarnings("error")
def test_a_rotation_forest_tells_3_8_2_from_later_releases(older):
    folder, version = older
    model = wt.load_model(folder / "forest.model")
    assert model.weka_version == {"3.8.2": "3.8.2", "3.8.4": "3.9"}[version]
    assert model.predict_proba(folder / "forest.arff").tolist() == wekas_answers(folder / "forest")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["J48", "bagged", "kernels"])
def test_an_unnamed_release_answers_only_rows_on_which_all_releases_agree(name, older):
    (folder, version), wekas = older, wekas_answers(older[0] / name)
    X = wt.read_arff(folder / f"{name}.arff").to_xy()[0]
    for model in copies_of(wt.load_model(folder / f"{name}.model"), folder):
        for part in (model, *getattr(model, "estimators_", ())):
            with pytest.raises(
                wt.ModelFileError, match=r"Under 3\.8\.0 to 3\.8\.[24].*weka_version"
            ):
                part.predict_proba(X)
        assert model.predict(X[:3]).tolist() == ["a", "b", "b"]
        np.testing.assert_allclose(model.predict_proba(X[:3]), wekas[:3], atol=1e-9)
    for file in (folder / f"{name}.model", folder / "ours"):
        np.testing.assert_allclose(wt.load_model(file, version).predict_proba(X), wekas, atol=1e-9)


@pytest.mark.parametrize(
    "words",
    [
        "predict DATA --model MODEL",
        "evaluate DATA --model MODEL",
        "run J48 -l MODEL -T DATA",
        "run J48 -l MODEL -T DATA -p 0",
    ],
)
def test_each_command_refuses_rows_on_which_the_releases_differ(words, older, wekatwin):
    folder, version = older
    (folder / "plain.arff").write_text(PLAIN)

    def run(data, *more):
        files = {"MODEL": folder / "J48.model", "DATA": folder / data}
        return wekatwin(*(files.get(word, word) for word in words.split()), *more)

    code, _, message = run("J48.arff")
    assert (code, "1 of these 27 rows" in message, "--weka-version" in message) == (2, True, True)
    assert run("J48.arff", "--weka-version", version)[::2] == run("plain.arff")[::2] == (0, "")
