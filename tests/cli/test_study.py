import json
import shlex
import shutil

import pandas as pd
import pytest

from wekatwin.cli.main import main

SMALL = ["--scheme", "J48", "--scheme", "RandomSubSpace -W J48", "--repeats", "2", "--jobs", "1"]


def test_a_study_writes_a_report_that_report_and_its_own_command_repeat(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    assert main(["study", "labor", "--paper", "--noise", "0, 10%", *SMALL, "--out", "first"]) == 0
    out, err = capsys.readouterr()
    assert "RS (J48)" in out and "report.html" in out and "4/4 cells" in err
    assert "differs in: data sets, schemes, noise levels, repeats." in out
    first = tmp_path / "first"
    assert set(pd.read_csv(first / "results.csv").noise) == {0, 10}
    written = {path: path.read_bytes() for path in first.rglob("*.*")}

    (first / "report.html").unlink()
    shutil.rmtree(first / "figures")
    assert main(["report", "first"]) == 0
    assert {path: path.read_bytes() for path in first.rglob("*.*")} == written

    command = json.loads((first / "study.json").read_text())["command"]
    assert '--scheme "RandomSubSpace -W J48"' in command
    assert main([*shlex.split(command)[1:], "--jobs", "1"]) == 0
    assert (tmp_path / "study" / "report.html").read_bytes() == written[first / "report.html"]


def test_the_stored_command_repeats_how_the_data_was_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("wekatwin.Study.write_report", lambda study: None)
    (tmp_path / "my data.csv").write_text("".join(f"{row},{row % 2}.0\n" for row in range(20)))
    words = ["my data.csv", "--no-header", "--nominal", "1", "--noise", "0", "--jobs", "1"]
    split_by_cmd = ["--scheme", "'IBk", "-K", "3'"]
    assert main(["study", *words, *split_by_cmd, "--out", "out"]) == 0
    assert json.loads((tmp_path / "out" / "study.json").read_text())["command"] == (
        'wekatwin study "my data.csv" --scheme "IBk -K 3" --noise 0 --nominal 1 --no-header '
        "--out study"
    )


def test_schemes_can_be_named_or_imported_and_report_takes_another_metric(tmp_path, capsys):
    schemes = ["my tree = J48 -M 3", "sklearn.naive_bayes:GaussianNB", "b=sklearn.svm:SVC"]
    words = [word for scheme in schemes for word in ("--scheme", scheme)]
    words += ["--noise", "0", "--repeats", "1", "--jobs", "1", "--out", str(tmp_path)]
    assert main(["study", "labor", *words]) == 0
    assert list(pd.read_csv(tmp_path / "tables/summary.csv").scheme) == [
        "my tree",
        "GaussianNB",
        "b",
    ]
    assert "Mean accuracy" in capsys.readouterr().out
    assert main(["report", str(tmp_path), "--metric", "cpu_seconds"]) == 0
    assert "Mean CPU time" in capsys.readouterr().out


def test_a_failed_cell_is_named_and_the_exit_code_is_2(tmp_path, capsys):
    words = ["labor", "echoc", "--noise", "0", "--folds", "60", *SMALL, "--out", str(tmp_path)]
    assert main(["study", *words]) == 2
    assert capsys.readouterr().err.count("cannot make 60 folds from 57 rows") == 1
    assert set(pd.read_csv(tmp_path / "results.csv").dataset) == {"echoc"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.arff"], "no such file"),
        (["labor", "--scheme", "J49", "--engine", "python"], "J49"),
        (["labor", "--scheme", "KStar", "--engine", "python"], "--engine auto"),
        (["labor", "--scheme", "=J48"], "name must be"),
        (["labor", "--scheme", "a=J48", "--scheme", "a=IBk"], "Two schemes are named 'a'"),
        (["labor", "--scheme", "a=J48", "--scheme", "b=J48 -M 2"], "are the same scheme"),
        (["labor", "--noise", "0,120"], "120"),
        (["labor", "--jobs", "0"], "jobs"),
        (["labor", "--jobs", "100000"], "from 1 to 1,024"),
        (["labor", "--repeats", "1000", "--folds", "200"], "at most 10,000,000 folds"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, capsys, words, message):
    assert main(["study", *words, "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_report_says_when_a_folder_holds_no_study(tmp_path, capsys):
    assert main(["report", str(tmp_path)]) == 2
    assert "holds no study" in capsys.readouterr().err
