"""WEKA trains and saves generated cases, and we predict from its files.

WEKATWIN_CASES=500 makes it a long run, and WEKATWIN_RELEASES="3.8.0 3.8.4" tries other releases.
"""

import json
import os
import pickle
import re
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

import wekatwin as wt
from java_witness import ask_java
from weka_cases import learners, tables, usually
from wekatwin.bridge.engine import shared_engine
from wekatwin.bridge.jars import has_packages, obtain_forest
from wekatwin.data.examples import Examples
from wekatwin.learners.base import in_quotes
from wekatwin.learners.command_line import parse
from wekatwin.learners.meta.rotation_forest import RotationForest
from wekatwin.release import RELEASES
from wekatwin.storage.model_file import read_model, write_model

pytestmark = pytest.mark.weka

VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or ["3.9", "3.6", "3.8.1"]
CASES = int(os.environ.get("WEKATWIN_CASES", 60))
FILTERED = "weka.classifiers.meta.FilteredClassifier"
MAPPED = "weka.classifiers.misc.InputMappedClassifier"
FILTERS = [
    "unsupervised.attribute.Normalize -S 1.0 -T 0.0",
    "unsupervised.attribute.Normalize -S 2.0 -T -1.0",
    "unsupervised.attribute.ReplaceMissingValues",
    "unsupervised.attribute.Remove -R first",
    "unsupervised.attribute.Remove -V -R last,1-2",
    "unsupervised.instance.Resample -S 1 -Z 80.0",
    "supervised.attribute.Discretize -R first-last",
    "supervised.attribute.Discretize -K -R 1-2",
    "supervised.instance.Resample -B 1.0 -S 1 -Z 100.0",
]


def may_hang(learner):
    """WEKA's RotationForest -N never returns if there are more groups than useful columns."""
    hangs = isinstance(learner, RotationForest) and learner.number_of_groups
    return hangs or any(map(may_hang, learner.members))


@st.composite
def cases(draw, version):
    regression = draw(st.sampled_from([False, False, True]))
    arff, _, target, nominal = draw(tables(regression=regression))
    drawn = learners(version, nominal, regression=regression)
    scheme = draw(drawn.filter(lambda each: not may_hang(each))).to_weka(RELEASES[version])
    name, _, options = scheme.partition(" ")
    held = f"-W {name} -- {options}"
    if spec := draw(usually(None, st.sampled_from(FILTERS[: 6 if regression else None]))):
        inner = in_quotes([f"weka.filters.{spec}"])
        scheme = f"{FILTERED} -F {inner} {held}"
    elif version != "3.6" and draw(st.integers(0, 9)) == 9:
        scheme = f"{MAPPED} -M {held}"
    return arff, target, scheme


def drawn_cases(version):
    """Hypothesis often repeats itself in part, so a scheme is taken once."""
    found = {}

    @seed(1993)
    @settings(
        max_examples=2 * CASES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases(version))
    def collect(case):
        found[case[2]] = case

    collect()
    return list(found.values())[:CASES]


def check(path, target, scheme, version):
    weka = json.loads(Path(f"{path}.json").read_text())
    trained = read_model(f"{path}.model", version)
    rows = Examples.of(wt.read_arff(f"{path}.arff", target=target)).unlabelled()
    if not trained.header.predictors:  # only ZeroRs, saved without their header
        rows = rows.select(np.arange(0))
    assert trained.header.schema.attributes == rows.header.schema.attributes
    answers = trained.model.predict(rows, in_sequence=True)
    # The relative part is for a numeric class, which can be of any size.
    np.testing.assert_allclose(answers, weka["answers"], rtol=1e-12, atol=1e-9)

    write_model(trained, f"{path}.ours")
    again = read_model(f"{path}.ours").model.predict(rows, in_sequence=True)
    np.testing.assert_array_equal(again, answers)
    estimator = pickle.loads(pickle.dumps(wt.load_model(f"{path}.model", version)))
    assert_same_options(estimator.to_weka(), scheme, weka["scheme"])
    # A wrapper's text is not its member's, and ZeroR prints otherwise where it stands in.
    if scheme.split()[0].endswith(f".{trained.model.kind}") and trained.text() and version == "3.9":
        assert trained.text() == weka["text"]


def assert_same_options(ours, given, reported):
    """Training changes a few options, such as RandomTree's -K, and WEKA then `reported` those."""
    if given.startswith(f"{FILTERED} -F") and "AddNoise" not in given.split('"')[1]:
        filters = (re.sub(r"-S -?\d+ -Z", "-Z", each.split('"')[1]) for each in (ours, given))
        assert len(set(filters)) == 1  # but for Resample's seed, which the wrapper draws anew
        ours, given, reported = map(member_of, (ours, given, reported))
    elif given.startswith(MAPPED):
        given, reported = member_of(given), member_of(reported)
    assert parse(ours) in (parse(given), parse(reported))


def member_of(scheme):
    return scheme.partition(" -W ")[2].replace(" --", "", 1)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_file_that_weka_saved_predicts_as_it_does_in_weka(version, tmp_path, monkeypatch):
    monkeypatch.setenv("WEKA_HOME", str(tmp_path))
    if has_packages(RELEASES[version]):
        obtain_forest(RELEASES[version])
    about = shared_engine(RELEASES[version]).about()
    arffs, targets, schemes = zip(*drawn_cases(version), strict=True)
    paths = [str(tmp_path / str(number)) for number in range(len(arffs))]
    for path, arff in zip(paths, arffs, strict=True):
        Path(f"{path}.arff").write_text(arff, "utf-8")
    (failures,) = ask_java(
        "saved_models", about.jars, about.java_home, paths=paths, targets=targets, schemes=schemes
    )
    problems = []
    for path, target, scheme, failure in zip(paths, targets, schemes, failures, strict=True):
        try:
            with warnings.catch_warnings(action="ignore"):
                failure or check(path, target, scheme, version)
        except (AssertionError, wt.WekatwinError) as problem:
            problems.append(f"{path}: {scheme}: {str(problem)[:400]}")
    print(f"WEKA {version} trained {np.sum(failures == '')} of {len(paths)}")
    assert not problems, "\n".join(problems)
    assert np.mean(failures == "") > 0.6, set(failures)
