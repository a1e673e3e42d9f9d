"""Every evaluator and search against live WEKA: the text, and every bit of every merit.

WEKATWIN_RELEASES="3.8.0 3.8.2" tries other releases, and WEKATWIN_CASES=2000 ten times the cases.
"""

import json
import os
import random
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

import wekatwin as wt
from java_witness import ask_java
from weka_cases import tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.data.catalog import dataset_path
from wekatwin.data.examples import Examples
from wekatwin.filters.selection.base import AttributeEvaluator, Evaluator, Search
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.pasted import split_words
from wekatwin.schemes.registry import every

VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or MAIN_RELEASES
CASES = int(os.environ.get("WEKATWIN_CASES", 200))
#: Where WEKA throws and we answer: Discretize cannot name two intervals apart.
WEKA_THROWS = "duplicate labels|Duplicate bin range"
pytestmark = pytest.mark.weka


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Paths, each with the position of its class."""
    folder = tmp_path_factory.mktemp("tables")
    found = [(dataset_path("labor"), 16), (dataset_path("labor"), 1), (dataset_path("colic"), 22)]

    @seed(2012)
    @settings(
        max_examples=CASES // 8,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.sampled_from([False, False, True]).flatmap(lambda kind: tables(regression=kind)))
    def draw(table):
        found.append((folder / f"{len(found)}.arff", table[2]))
        found[-1][0].write_text(table[0], "utf-8")

    draw()
    return found


def drawn(kinds, release, chance):
    """Return one of `kinds`, in which each option may take one of its examples."""
    scheme = chance.choice([kind for kind in kinds if release.is_at_least(kind.since or "3.6")])()
    for name, declared in scheme.options().items():
        if declared.examples and chance.random() < 0.35:
            scheme = replace(scheme, **{name: chance.choice(declared.examples)})
    return scheme


def cases(files, release):
    chance = random.Random(1)
    for _ in range(CASES):
        ranks = chance.random() < 0.6
        evaluators = [k for k in every(Evaluator) if issubclass(k, AttributeEvaluator) == ranks]
        searches = [kind for kind in every(Search) if kind.ranks_attributes == ranks]
        evaluator, search = (drawn(kinds, release, chance) for kinds in (evaluators, searches))
        yield *chance.choice(files), evaluator.describe(release), search.describe(release)


def ask_weka(version, lines):
    """Return the text, or what WEKA threw, and the merits of a ranking, for each command line."""
    about = shared_engine(RELEASES[version]).about()
    texts, merits = ask_java(
        "selections", about.jars, about.java_home, lines=[*map(json.dumps, lines)]
    )
    return list(zip(texts.tolist(), map(json.loads, merits.tolist()), strict=True))


def agrees(case, version, text, merits):
    """Whether both sides select. If one refuses, so must the other."""
    path, target, evaluator, search = case
    try:
        data = wt.read_arff(path, target=target)
        ours = wt.select_attributes(data, evaluator, search, weka_version=version)
    except wt.DataError as refusal:
        assert text.startswith("Exception"), f"only we refuse: {refusal}"
        return False
    if text.startswith("Exception"):
        assert re.search(WEKA_THROWS, text), text
        return False
    if parse_scheme(Evaluator, evaluator).breakdown(Examples.of(data)):
        return False  # tests/learners/test_breakdowns.py has these
    if ours.scores is not None:
        np.testing.assert_array_equal(ours.scores, merits[: len(ours.columns)])
    assert str(ours) == text
    return True


@pytest.mark.parametrize("version", VERSIONS)
def test_a_selection_has_wekas_merits_and_text(version, files, tmp_path, monkeypatch):
    monkeypatch.setenv("WEKA_HOME", str(tmp_path))
    tried, problems, n_agreed = list(cases(files, RELEASES[version])), [], 0
    lines = [
        [*split_words(evaluator), "-s", search, "-c", str(target + 1), "-i", str(path)]
        for path, target, evaluator, search in tried
    ]
    for case, answer in zip(tried, ask_weka(version, lines), strict=True):
        try:
            n_agreed += agrees(case, version, *answer)
        except AssertionError as problem:
            problems.append(f"{case}: {str(problem)[:700]}")
    assert not problems, f"{len(problems)} differ\n" + "\n".join(problems[:12])
    print(f"{version}: {n_agreed} of {CASES} agree, and WEKA refuses the others")
    assert n_agreed > CASES // 3


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "line",
    [
        "@InfoGainAttributeEval -M -i labor -x 10",
        '@ReliefFAttributeEval -K 3 -s "@Ranker -P 2 -N 3" -i labor -c first -x 3 -n 7',
        '@CfsSubsetEval -s "@BestFirst -D 0" -i vote -x 8',
        '@CfsSubsetEval -s "@GreedyStepwise -R -N 2" -i labor -c 2 -x 4',
        "weka.filters.supervised.attribute.AttributeSelection -E @GainRatioAttributeEval -i labor",
    ],
)
def test_the_command_prints_what_java_prints(wekatwin, line, version):
    words = [*shlex.split(line.replace("@", "weka.attributeSelection.")), "--weka-version", version]
    ours, wekas = (wekatwin("run", *words, "--engine", engine) for engine in ("python", "weka"))
    assert (ours, wekas[0]) == ((0, wekas[1], ""), 0)
