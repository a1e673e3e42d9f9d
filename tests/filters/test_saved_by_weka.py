"""WEKA trains and saves a FilteredClassifier with each filter. We open it, and fit it again.

WEKATWIN_RELEASES="3.8.0 3.8.2" tries other releases.
"""

import json
import os
import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import wekatwin as wt
from java_witness import ask_java
from wekatwin.bridge.engine import shared_engine
from wekatwin.filters.base import Filter
from wekatwin.learners.meta.filtered_classifier import FilteredClassifier
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.registry import every

VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or MAIN_RELEASES
#: Besides each filter's default. The class is labor's own, or else its first column.
FOR_LABELS = [
    "Remove -V -R 2,last,1",
    "RemoveType -T nominal",
    "Normalize -S 2 -T -1",
    "Standardize -unset-class-temporarily",
    "ReplaceMissingValues -unset-class-temporarily",
    "NumericToNominal -R 2-4 -V",
    "unsupervised.attribute.NominalToBinary -A -R 5-12",
    "supervised.attribute.NominalToBinary -N",
    "unsupervised.attribute.Discretize -F -B 3 -R 1-4",
    "unsupervised.attribute.Discretize -B 3 -unset-class-temporarily",
    "supervised.attribute.Discretize -D -K",
    "PrincipalComponents -C -M 3 -A 2",
    "unsupervised.instance.Resample -no-replacement -V -Z 30",
    "SpreadSubsample -M 1 -W",
    "SMOTE -C 2 -K 2 -P 50 -S 3",
    'RemoveMisclassified -W "J48 -M 5" -F 3 -I 1',
    'AttributeSelection -E "ReliefFAttributeEval -A 3 -M 9" -S "Ranker -P 2-4,last -N 5"',
    'AttributeSelection -E "CfsSubsetEval -M -L" -S "BestFirst -D 0"',
    "MultiFilter -F Randomize -F PrincipalComponents -F supervised.attribute.Discretize",
]
FOR_NUMBERS = ["supervised.attribute.NominalToBinary", "PrincipalComponents", "AddNoise -M"]
pytestmark = pytest.mark.weka


def cases(release):
    kinds = [kind for kind in every(Filter) if release.is_at_least(kind.since or "3.6")]
    lines = [*(kind.weka_class for kind in kinds), *FOR_LABELS]
    for filter, target in [*((line, 16) for line in lines), *((line, 0) for line in FOR_NUMBERS)]:
        learner = FilteredClassifier(filter=filter, estimator="REPTree -P -M 1")
        yield learner.to_weka(release), target


def check(path, target, version):
    weka, data = (
        json.loads(Path(f"{path}.json").read_text()),
        wt.read_arff(f"{path}.arff", target=target),
    )
    opened = wt.load_model(f"{path}.model", version)
    fitted = clone(opened).fit(data[: len(data) * 2 // 3])
    for model in (opened, fitted):
        answers = model._outputs(data)
        assert_allclose(answers, weka["answers"], rtol=1e-12, atol=1e-12)
        wt.save_model(model, f"{path}.ours")
        for copy in (wt.load_model(f"{path}.ours"), pickle.loads(pickle.dumps(model))):
            assert_array_equal(copy._outputs(data), answers)
            assert str(copy) == weka["text"]


@pytest.mark.parametrize("version", VERSIONS)
def test_it_predicts_and_prints_as_in_weka_and_so_does_its_clone(version, tmp_path, monkeypatch):
    schemes, targets = zip(*cases(RELEASES[version]), strict=True)
    engine, paths = (
        shared_engine(RELEASES[version]),
        [f"{tmp_path}/{n}" for n in range(len(schemes))],
    )
    engine.require(" ".join(schemes))
    for path in paths:
        wt.write_arff("labor", f"{path}.arff")
    monkeypatch.setenv("WEKA_HOME", str(tmp_path))
    about, given = engine.about(), {"paths": paths, "targets": targets, "schemes": schemes}
    failures = ask_java("saved_models", about.jars, about.java_home, **given)[0]
    problems = []
    for path, target, scheme, failure in zip(paths, targets, schemes, failures, strict=True):
        try:
            assert not failure, failure
            check(path, target, version)
        except (AssertionError, wt.WekatwinError) as problem:
            problems.append(f"{scheme}: {str(problem)[:600]}")
    assert not problems, "\n".join(problems)
