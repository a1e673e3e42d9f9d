"""Small enough to run without the compiler, where Python checks every index."""

import io

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from numpy import nan_to_num, ones_like
from numpy.testing import assert_allclose, assert_array_equal

import wekatwin as wt
from recorded import recordings
from weka_cases import cases, schemes, tables
from wekatwin.data.examples import Examples
from wekatwin.kernels import j48_counts
from wekatwin.learners.base import Context
from wekatwin.learners.schemes import parse
from wekatwin.release import RELEASES

quick = settings(
    max_examples=60, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)


@pytest.mark.parametrize(
    "key", [k for k in recordings("3.6") if k.startswith("labor") and "|0|" in k]
)
def test_labor_gives_wekas_predictions(key):
    ours = wt.cross_validate(key.split("|")[1], "labor", weka_version="3.6")
    assert_allclose(ours.proba[0], recordings("3.6")[key].proba, rtol=0, atol=1e-9)


@seed(1)
@quick
@given(cases("3.9"))
def test_any_data_gives_shares_or_a_refusal(case):
    data = wt.read_arff(io.StringIO(case.arff), target=case.target)
    try:
        totals = wt.cross_validate(case.scheme, data, **case.protocol).proba.sum(axis=2)
    except wt.DataError as refusal:
        assert str(refusal).startswith("made: ")
    else:
        assert_allclose(totals[totals != 0], 1)


@pytest.mark.parametrize("version", RELEASES)
@seed(1)
@quick
@given(table=tables(), choices=st.data())
def test_the_quick_way_for_whole_counts_grows_the_general_ways_tree(version, table, choices):
    learner = parse(" ".join(choices.draw(schemes(version, [], names=["J48"]))))
    data = Examples.of(wt.read_arff(io.StringIO(table[0]), target=table[2]))
    data = data._replace(
        columns=nan_to_num(data.columns), y=data.y.clip(0), weights=ones_like(data.weights)
    )
    counted = learner.build(data, Context(RELEASES[version]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(j48_counts, "applies", lambda *_: False)
        general = learner.build(data, Context(RELEASES[version]))
    for ours, theirs in zip(counted.tree, general.tree, strict=True):
        assert_array_equal(ours, theirs)
