"""Generated data and options against live WEKA.

WEKATWIN_CASES=2000 makes it a long run, and WEKATWIN_RELEASES="3.8.0 3.8.2" tries other releases.
"""

import io
import os
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import HealthCheck, given, reject, seed, settings
from hypothesis import strategies as st

import wekatwin as wt
from weka_cases import FILTER_THROWS, cases, schemes, tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.errors import NoTwinError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.learners.command_line import parse
from wekatwin.release import MAIN_RELEASES, RELEASES

VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or MAIN_RELEASES
pytestmark = [pytest.mark.weka, pytest.mark.parametrize("version", VERSIONS)]

CASES = int(os.environ.get("WEKATWIN_CASES", 200))
#: Degenerate data on which WEKA throws and we answer. docs/agreement.md lists them.
WEKA_THROWS = "Sum is zero|/ by zero|Only missing values in the training data"


def generated(count, **strategies):
    budget = settings(
        max_examples=count, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    return lambda test: seed(2012)(budget(given(**strategies)(test)))


def dates_are_the_only_cause(case, path):
    """With its dates as numbers, a case on which ReliefF leaves WEKA must pass every check."""
    arff = re.sub(
        r"\d{4}-\d\d-\d\dT[\d:]{8}",
        lambda date: str(np.datetime64(date[0], "ms").astype(np.int64)),
        case.arff.replace(" date\n", " numeric\n"),
    )
    outcome(case._replace(arff=arff), path)
    return "WEKA breaks down"


def outcome(case, path):
    path.write_text(case.arff, "utf-8")
    data = wt.read_arff(path, target=case.target)
    # WEKA's ReliefF gives a date no merit, so one side alone may pass it to a learner of no dates.
    ranks_dates = "ReliefF" in case.scheme and " date\n" in case.arff
    try:
        ours = wt.cross_validate(case.scheme, data, engine="python", **case.protocol)
    except NoTwinError:
        return "left to WEKA"
    except wt.DataError as refusal:
        if "counts the negative vote" in str(refusal):
            assert "-F" in case.scheme
            return "WEKA breaks down"
        if ranks_dates and "cannot use the date column" in str(refusal):
            return dates_are_the_only_cause(case, path)
        if "-N cannot make" not in str(refusal):  # from that one WEKA never returns
            with pytest.raises(wt.WekaError):
                wt.cross_validate(case.scheme, data, engine="weka", **case.protocol)
        return "refused"
    try:
        comparison = wt.compare(case.scheme, data, **case.protocol)
    except wt.WekaError as error:
        if ranks_dates and "Cannot handle date" in str(error):
            return dates_are_the_only_cause(case, path)
        assert re.search(f"{WEKA_THROWS}|{FILTER_THROWS}", str(error)), error
        assert np.isfinite(ours.proba).all()
        return "only WEKA fails"
    if "breaks down on a date" in (comparison.likely_cause or ""):
        return dates_are_the_only_cause(case, path)
    if "breaks down" in (comparison.likely_cause or ""):
        return "WEKA breaks down"
    assert comparison.verdict == "identical", comparison
    return "agrees"


def test_every_prediction_agrees_with_weka(version, tmp_path):
    outcomes = Counter()

    @generated(CASES, case=cases(version))
    def check(case):
        found = outcome(case, tmp_path / "made.arff")
        outcomes[found] += 1
        if found != "agrees":
            reject()  # it was checked, but has no predictions: draw another in its place

    check()
    print(outcomes)
    assert outcomes["agrees"] >= CASES
    assert outcomes["WEKA breaks down"] < CASES / 20


@pytest.mark.parametrize("name", ["J48", "REPTree", "RandomTree", "DecisionStump"])
@pytest.mark.parametrize("regression", [False, True])
def test_a_tree_prints_as_in_weka(version, name, regression):
    if regression and (name == "J48" or (name, version) == ("RandomTree", "3.6")):
        pytest.skip("it takes no numeric class")
    engines = PythonEngine(RELEASES[version]), shared_engine(RELEASES[version])
    words, printed = schemes(version, [], [name], regression), []

    @generated(CASES // 8, table=tables(regression=regression), words=words)
    def check(table, words):
        data = wt.read_arff(io.StringIO(table[0]), target=table[2])
        job = Job(data, " ".join(words), CrossValidation(folds=2), trace=True, members=True)
        try:
            ours, theirs = ([run.text for run in engine.run(job).runs] for engine in engines)
        except (wt.DataError, wt.WekaError):  # the test of the predictions looks into these
            reject()
        assert ours == theirs
        printed.append(ours)

    check()
    assert len(printed) >= CASES // 10


def test_the_command_line_that_wekas_gui_copies_means_the_same(version):
    release = RELEASES[version]
    weka = shared_engine(release)

    @generated(CASES // 2, command=schemes(version, [0, 2]).map(" ".join))
    def check(command):
        learner = parse(command)
        assert parse(weka.spell_out(command)) == learner
        assert parse(learner.to_weka(release)) == learner
        assert weka.spell_out(learner.to_weka(release)) == weka.spell_out(command)

    check()


def test_add_noise_changes_the_cells_that_wekas_filter_changes(version, tmp_path, weka_program):
    options = st.tuples(st.sampled_from([5, 50, 100]), st.integers(-9, 9), st.booleans())

    @generated(4, table=tables(weighted=False), options=options, data=st.data())
    def check(table, options, data):
        (percent, noise_seed, use_missing), path = options, tmp_path / "clean.arff"
        column = data.draw(st.sampled_from(table[3]))
        path.write_text(table[0], "utf-8")
        flags = ["-C", column + 1, "-P", percent, "-S", noise_seed, *["-M"] * use_missing]
        text = weka_program(
            version, "weka.filters.unsupervised.attribute.AddNoise", "-i", path, *flags
        )
        ours = wt.add_noise(path, percent, noise_seed, column=column, use_missing=use_missing)
        theirs = wt.read_arff(io.StringIO(text))
        np.testing.assert_array_equal(ours.values[:, column], theirs.values[:, column])

    check()
