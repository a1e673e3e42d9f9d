"""Every filter against live WEKA: the header, the relation's name and every bit of both batches.

WEKATWIN_RELEASES="3.8.0 3.8.2" tries other releases, and WEKATWIN_CASES=2000 ten times the cases.
"""

import io
import os
import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import wekatwin as wt
from recorded import FOLDER
from weka_cases import FILTER_THROWS, tables
from wekatwin.errors import NoTwinError
from wekatwin.filters.base import Filter
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.registry import every

VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or MAIN_RELEASES
CASES = int(os.environ.get("WEKATWIN_CASES", 200))
#: Of generated tables, and of the tables that each command line gets besides labor.
N_TABLES, N_TRIED = max(CASES // 25, 4), max(CASES // 100, 2)
pytestmark = pytest.mark.weka


@cache
def datasets():
    found = [wt.load_dataset("labor"), wt.load_dataset("heart-s")[:120]]
    for target in ("grade", "price"):
        mixed = wt.read_arff(FOLDER / "mixed.arff", target=target)
        known = ~np.isnan(mixed.values[:, mixed.schema.target])
        plain = wt.Dataset(
            mixed.values[known], np.ones(known.sum()), mixed.sparse[known], mixed.schema
        )
        found += [mixed, plain]

    @seed(2012)
    @settings(
        max_examples=N_TABLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.booleans().flatmap(lambda regression: tables(regression=regression)))
    def draw(table):
        found.append(wt.read_arff(io.StringIO(table[0]), target=table[2]))

    draw()
    return found


def variants(kind, release, chance):
    """The default, and a few draws in which each option may take one of its examples."""
    found = [kind()]
    for _ in range(len(kind.options()) * (2 if CASES > 200 else 1)):
        scheme = kind()
        for name, declared in kind.options().items():
            if declared.examples and declared.exists_in(release) and chance.random() < 0.4:
                with suppress(wt.SchemeError):  # it does not go with another option
                    scheme = replace(scheme, **{name: chance.choice(declared.examples)})
        found.append(scheme)
    return list(dict.fromkeys(found))


def assert_same(ours, theirs):
    assert ours.relation == theirs.relation
    assert ours.columns == theirs.columns
    assert ours.schema == theirs.schema
    assert_array_equal(ours.values, theirs.values)
    assert_array_equal(
        np.signbit(ours.values[ours.values == 0]), np.signbit(theirs.values[ours.values == 0])
    )
    assert_array_equal(ours.weights, theirs.weights)
    assert_array_equal(ours.sparse, theirs.sparse)


def agrees(line, data, version):
    """Whether both sides give rows. If one refuses, so must the other."""
    is_test = np.arange(len(data)) % 4 == 3
    train, test = data[~is_test], data[is_test]
    try:
        ours = wt.weka_filter(train, line, test=test, engine="python", weka_version=version)
    except NoTwinError:
        return False
    except (wt.DataError, wt.SchemeError) as refusal:
        with suppress(wt.WekatwinError):
            wt.weka_filter(train, line, test=test, engine="weka", weka_version=version)
            pytest.fail(f"only we refuse: {refusal}")
        return False
    try:
        theirs = wt.weka_filter(train, line, test=test, engine="weka", weka_version=version)
    except wt.WekaError as error:
        if not re.search(FILTER_THROWS, str(error)):
            pytest.fail(str(error))
        print("only WEKA fails:", error)
        return False
    for pair in zip(ours, theirs, strict=True):
        assert_same(*pair)
    return True


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("kind", every(Filter), ids=lambda kind: kind.__name__)
def test_a_filter_gives_wekas_rows(kind, version):
    release, chance, n_agreed = RELEASES[version], random.Random(1), 0
    if kind.since and not release.is_at_least(kind.since):
        with pytest.raises(wt.SchemeError, match="has no"):
            wt.weka_filter("labor", kind.weka_class, engine="python", weka_version=version)
        return
    problems = []
    for scheme in variants(kind, release, chance):
        line = scheme.describe(release)
        for number in [0, *chance.sample(range(1, len(datasets())), N_TRIED)]:
            try:
                n_agreed += agrees(line, datasets()[number], version)
            except (AssertionError, pytest.fail.Exception) as problem:
                problems.append(f"{line} on table {number}: {str(problem)[:400]}")
    assert not problems, "\n".join(problems)
    assert n_agreed >= 1
