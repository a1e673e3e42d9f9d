"""Small enough to run without the compiler, where Python checks every index."""

import io
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, reject, seed, settings
from hypothesis import strategies as st
from numpy import arange, nan_to_num, ones_like
from numpy.testing import assert_allclose, assert_array_equal

import wekatwin as wt
from recorded import recordings
from weka_cases import cases, schemes, tables
from wekatwin.data.examples import Examples
from wekatwin.errors import NoTwinError
from wekatwin.kernels.j48 import counts
from wekatwin.kernels.neighbours import ibk
from wekatwin.learners.command_line import parse
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.scheme import Context

quick = settings(
    max_examples=60, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
CONTEXT = Context(RELEASES["3.9"])


@pytest.mark.parametrize(
    "key", [k for k in recordings("3.6") if k.startswith("labor") and "|0|" in k]
)
def test_labor_gives_wekas_predictions(key):
    ours = wt.cross_validate(key.split("|")[1], "labor", weka_version="3.6")
    assert_allclose(ours.proba[0], recordings("3.6")[key].proba, rtol=0, atol=1e-9)


def test_any_data_gives_shares_or_a_refusal():
    outcomes = Counter()

    @seed(1)
    @quick
    @given(cases("3.9"))
    def check(case):
        data = wt.read_arff(io.StringIO(case.arff), target=case.target)
        try:
            totals = wt.cross_validate(
                case.scheme, data, engine="python", **case.protocol
            ).proba.sum(axis=2)
        except NoTwinError:
            reject()
        except wt.DataError as refusal:
            assert str(refusal).startswith("made: ")
            reject()  # many learners and filters refuse some data: draw another case
        else:
            if data.schema.class_attribute.labels:
                assert_allclose(totals[totals != 0], 1)
            outcomes["answered"] += totals.any()

    check()
    assert outcomes["answered"] > 45


@pytest.mark.parametrize("in_sequence", [False, True])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_ibk_answers_in_slices_as_it_does_at_once(in_sequence, metric, monkeypatch):
    data = Examples.of(wt.load_dataset("labor"))
    learner, train = replace(parse("IBk -K 9 -I -X"), metric=metric), data.take(arange(22))
    at_once = learner.build(train, CONTEXT).predict(data, in_sequence)
    monkeypatch.setattr(ibk, "_SLICE_WORK", 0)
    monkeypatch.setattr(ibk, "_LEAST_SLICE", 5)
    assert_array_equal(learner.build(train, CONTEXT).predict(data, in_sequence), at_once)


@pytest.mark.parametrize("regression", [False, True])
@seed(1)
@quick
@given(choices=st.data(), version=st.sampled_from(MAIN_RELEASES), in_sequence=st.booleans())
def test_ibks_screen_and_its_scan_of_every_row_agree(regression, choices, version, in_sequence):
    table = choices.draw(tables(regression=regression))
    learner = parse(" ".join(choices.draw(schemes(version, [], names=["IBk"]))))
    learner = replace(learner, metric="euclidean", cross_validate=False)
    data = Examples.of(wt.read_arff(io.StringIO(table[0]), target=table[2]))
    model = learner.build(data.take(arange(0, len(data.y), 2)), Context(RELEASES[version]))
    screened = model.predict(data, in_sequence)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ibk, "_is_nearly_empty", lambda _: True)
        assert_array_equal(screened, model.predict(data, in_sequence))


@pytest.mark.parametrize("version", MAIN_RELEASES)
@seed(1)
@quick
@given(table=tables(), choices=st.data())
def test_the_quick_way_for_whole_counts_grows_the_general_ways_tree(version, table, choices):
    learner = parse(" ".join(choices.draw(schemes(version, [], names=["J48"]))))
    data = Examples.of(wt.read_arff(io.StringIO(table[0]), target=table[2]))
    weights = ones_like(data.weights)
    weights[:: choices.draw(st.sampled_from([1, 2, 5]))] = choices.draw(st.sampled_from([1, 2, 3]))
    data = data._replace(columns=nan_to_num(data.columns), y=data.y.clip(0), weights=weights)
    counted = learner.build(data, Context(RELEASES[version]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "applies", lambda *_: False)
        general = learner.build(data, Context(RELEASES[version]))
    for ours, theirs in zip(counted.tree, general.tree, strict=True):
        assert_array_equal(ours, theirs)


def test_so_it_does_with_many_nominal_columns_that_soon_have_one_label(monkeypatch):
    data = Examples.of(wt.load_dataset("kr-vs-kp")).take(arange(0, 3000, 20))
    data = data.select(arange(72) % 36)
    data.columns[36:] = data.columns[36:, ::-1].copy()
    data.y[::4] = 1 - data.y[::4]
    counted = parse("J48 -U").build(data, CONTEXT)
    monkeypatch.setattr(counts, "applies", lambda *_: False)
    for ours, theirs in zip(counted.tree, parse("J48 -U").build(data, CONTEXT).tree, strict=True):
        assert_array_equal(ours, theirs)


@pytest.mark.parametrize("version", MAIN_RELEASES)
@pytest.mark.parametrize("others", [[1] * 20, range(1, 21)], ids=["as levels", "as a list"])
@pytest.mark.parametrize("zeros", [["0", "-0"], ["-0", "0"]], ids=" then ".join)
def test_a_cut_at_zero_has_the_sign_of_the_earlier_row(version, others, zeros):
    rows = [f"{zero},a" for zero in zeros * 5] + [f"{value},b" for value in others]
    header = "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n"
    data = Examples.of(wt.read_arff(io.StringIO(header + "\n".join(rows))))
    model = parse("J48").build(data, Context(RELEASES[version]))
    assert f"{model.tree.cut[0]:g}" == zeros[0]
