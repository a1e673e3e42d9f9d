"""M5P against WEKA, and where WEKA's own breaks down."""

import io
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, assume, given, reject, seed, settings
from numpy.testing import assert_array_equal

import wekatwin as wt
from weka_cases import schemes, tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.data.catalog import dataset_path
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.release import MAIN_RELEASES, RELEASES


def with_class(name, target):
    return wt.read_arff(dataset_path(name), target=target)


def both_engines(version, data, scheme):
    job = Job(data, scheme, CrossValidation(folds=2), trace=True, members=True)
    return PythonEngine(RELEASES[version]).run(job), shared_engine(RELEASES[version]).run(job)


@pytest.mark.parametrize("version", MAIN_RELEASES)
def test_the_place_of_the_class_changes_nothing(version):
    """The figure is WEKA 3.6.14's. With the class in the middle, 3.9.7 gives 36.29."""
    data = with_class("diabetes", "mass")
    for given_as in ([data], data.to_xy()):
        model = wt.M5P(weka_version=version).fit(*given_as)
        assert model.predict(given_as[0])[0] == pytest.approx(33.404672119947, abs=1e-11)
        assert model.n_leaves_ == 5


@pytest.mark.weka
def test_compare_names_wekas_shifted_coefficients():
    data = with_class("diabetes", "mass")
    comparison = wt.compare("M5P", data, folds=2)
    assert comparison.verdict == "different"
    assert "neighbour's coefficient" in comparison.likely_cause
    assert wt.compare("M5P", data, folds=2, weka_version="3.6").verdict == "identical"


def test_row_weights_and_releases_with_another_solver_are_refused():
    data = with_class("labor", "duration")
    with pytest.raises(wt.DataError, match="M5P takes no row weights"):
        wt.M5P().fit(replace(data, weights=data.weights * 2))
    with pytest.raises(wt.SchemeError, match=r"WEKA 3\.8\.1"):
        wt.M5P(weka_version="3.8.1").fit(data)


@pytest.mark.weka
def test_the_tolerance_that_m5p_sets_in_weka_3_6_does_not_outlast_its_run():
    rows = "".join(f"{number}e-7,{number % 3}\n" for number in range(24))
    data = wt.read_arff(
        io.StringIO(f"@relation r\n@attribute x real\n@attribute y real\n@data\n{rows}")
    )
    light = replace(data, weights=data.weights * 1e-8)  # ZeroR divides only by more than 1e-6
    for scheme, table in [("M5P -N", data), ("ZeroR", light)]:
        ours, theirs = both_engines("3.6", table, scheme)
        assert_array_equal(ours.proba, theirs.proba)


@pytest.mark.weka
@pytest.mark.parametrize("decimals", [1, 7])
def test_the_text_has_the_decimals_that_are_asked_for(decimals):
    data, scheme = with_class("labor", "duration"), f"M5P -N -num-decimal-places {decimals}"
    ours, theirs = both_engines("3.9", data, scheme)
    assert ours.runs[0].text == theirs.runs[0].text


@pytest.mark.weka
@pytest.mark.parametrize("version", MAIN_RELEASES)
def test_generated_cases_have_wekas_text_and_every_bit(version):
    @seed(2012)
    @settings(max_examples=25, deadline=None, database=None, suppress_health_check=[*HealthCheck])
    @given(tables(weighted=version == "3.6", regression=True), schemes(version, [], ["M5P"], True))
    def check(table, words):
        data = wt.read_arff(io.StringIO(table[0]), target=table[2])
        try:
            ours, theirs = both_engines(version, data, " ".join(words))
        except (wt.DataError, wt.WekaError):  # tests/parity/test_generated.py looks into these
            reject()
        assume(not any(run.model.breakdown for run in ours.runs))
        assert [run.text for run in ours.runs] == [run.text for run in theirs.runs]
        assert_array_equal(ours.proba, theirs.proba)

    check()
