"""Which engine runs. The schemes here are among those that have no twin."""

import json
import zipfile
from functools import partial

import pytest

import wekatwin as wt
from wekatwin.errors import NoTwinError, SchemeError, WekaUnavailableError


def test_a_twin_runs_by_default_and_says_nothing(caplog):
    assert wt.cross_validate("ZeroR", "labor").engine == "python"
    assert not caplog.records


@pytest.mark.weka
@pytest.mark.parametrize(("scheme", "lacking"), [("LWL", "LWL"), ("Bagging -W LWL -I 2", "LWL")])
def test_real_weka_runs_the_rest_and_one_line_says_so(scheme, lacking, caplog):
    result = wt.evaluate(scheme, "labor", split=66)
    assert caplog.messages == [f"{lacking} has no twin, so it runs on real WEKA 3.9.7"]
    asked = wt.evaluate(scheme, "labor", split=66, engine="weka")
    assert (result.engine, asked.engine, len(caplog.messages)) == ("weka", "weka", 1)
    assert (result.proba == asked.proba).all()


@pytest.mark.weka
def test_the_json_says_what_ran(wekatwin):
    for scheme, engine, lines in [("ZeroR", "python", 0), ("LWL", "weka", 1)]:
        _, out, err = wekatwin("evaluate", "labor", "--scheme", scheme, "--json")
        assert (json.loads(out)["engine"], len(err.splitlines())) == (engine, lines)


def test_insisting_on_python_refuses():
    with pytest.raises(NoTwinError, match="LWL"):
        wt.cross_validate("LWL", "labor", engine="python")


def test_compare_never_sets_weka_against_itself():
    with pytest.raises(NoTwinError, match="LWL"):
        wt.compare("LWL", "labor")


def test_without_java_the_error_names_both_causes(monkeypatch, tmp_path, wekatwin):
    monkeypatch.setenv("WEKATWIN_JAVA_HOME", str(tmp_path))
    with pytest.raises(WekaUnavailableError, match=r"'LWL' is .* Set WEKATWIN_JAVA_HOME"):
        wt.cross_validate("LWL", "labor")
    code, _, err = wekatwin("run", "J48 -t labor -r")
    assert code == 3 and "The option -r" in err and "needs Java" in err


@pytest.mark.weka
@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ("KStarr", r"Did you mean KStar\?"),
        ("Bagging -W J84", r"Did you mean J48\?"),
        ("J48 -num-decimal-place 3", r"Did you mean -num-decimal-places\?"),
        ("LWL -k 3", r"Did you mean -K\?"),
        ("Bagging -W ADTree", "package alternatingDecisionTrees.* name its jar with --weka-jar"),
    ],
)
def test_a_slip_is_an_error_that_suggests_the_remedy(scheme, message, caplog):
    with pytest.raises(SchemeError, match=message):
        wt.cross_validate(scheme, "labor")
    assert not caplog.records


@pytest.mark.weka
def test_the_pinned_packages_run():
    scheme = "FilteredClassifier -F SMOTE -W LibSVM -- -K 0"
    assert wt.evaluate(scheme, "labor").accuracy > 0.9


@pytest.mark.weka
def test_jars_and_filters_may_come_from_an_iterator(tmp_path):
    with zipfile.ZipFile(tmp_path / "weka.jar", "w") as jar:  # a WEKA that cannot start
        jar.writestr("weka/core/version.txt", "3.9.7")
        jar.writestr("some/Thing.class", "")
    for call in (
        partial(wt.cross_validate, "ZeroR", "labor", engine="weka"),
        partial(wt.evaluate, "ZeroR", "labor", engine="weka"),
        partial(wt.weka_filter, "labor", "Center"),
        partial(wt.compare, "ZeroR", "labor"),
        partial(wt.run_study, "labor", tmp_path / "study", schemes="LMT", noise=0),
    ):
        with pytest.raises(WekaUnavailableError, match="could not start WEKA"):
            call(jars=tmp_path.glob("*.jar"))
    comparison = wt.compare("J48", "labor", against="J48", filters=iter(["Standardize"]), folds=2)
    assert "Standardize" in comparison.weka_scheme


@pytest.mark.weka
def test_real_weka_reads_a_file_from_the_current_folder(tmp_path, monkeypatch):
    for name, rows in {"bad": "0 99\n1 0\n", "good": "0 1\n99 0\n"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "own.cost").write_text(f"2 2\n{rows}")
        monkeypatch.chdir(tmp_path / name)
        scheme = "CostSensitiveClassifier -M -C own.cost -W ZeroR"
        result = wt.cross_validate(scheme, "labor", engine="weka")
        assert set(result.to_frame().predicted) == {name}


@pytest.mark.weka
def test_a_range_may_end_in_a_comma_as_in_weka():
    assert wt.compare('FilteredClassifier -F "Remove -R 2,"', "labor").verdict == "identical"
