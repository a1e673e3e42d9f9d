"""`wekatwin run` without Java. tests/parity/test_run.py compares its whole output with WEKA's."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

INPUTS = Path(__file__).parents[1] / "data" / "user-inputs"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("train.arff", "test.arff"):
        shutil.copy(INPUTS / name, name)
    Path("test.csv").write_text("go,t,sky\nno,21,rain\nyes,21,sun\n")


def last_score(text):
    """How many rows are right, and how many there are."""
    names = ["Correctly Classified Instances", "Total Number of Instances"]
    return tuple(int(re.findall(rf"^{name} +(\d+)", text, re.M)[-1]) for name in names)


@pytest.mark.parametrize(
    ("line", "score"),
    [
        ("weka.classifiers.trees.J48 -t train.arff -T test.arff", (2, 2)),
        ("-Xmx1g -cp weka.jar weka.Run .J48 -t train.arff -T test.csv", (2, 2)),
        ("java trees.J48 -t train.arff -split-percentage 66", (5, 6)),
        ("J48 -t train.arff -no-cv --weka-version 3.8.1", (15, 17)),
    ],
)
def test_each_test_mode(wekatwin, line, score):
    assert last_score(wekatwin("run", *line.split())[1]) == score
    if "--" not in line:
        assert last_score(wekatwin("run", line)[1]) == score


def test_the_release_is_the_one_that_is_named(wekatwin):
    line = ["RandomSubSpace", "-t", "heart-s", "-v", "-W", "J48"]
    assert last_score(wekatwin("run", *line)[1]) == (217, 270)
    assert last_score(wekatwin("run", "--weka-version=3.8.1", *line)[1]) == (220, 270)


def test_a_saved_model_is_ours_and_has_no_relative_errors(wekatwin):
    assert "wekatwin's model format" in wekatwin("run", "J48 -t train.arff -d j48.model")[2]
    out = wekatwin("run", "J48 -l j48.model -T test.csv")[1]
    assert last_score(out) == (2, 2)
    assert "Relative" not in out
    assert "is J48, not IBk" in wekatwin("run", "IBk -l j48.model -T test.arff")[2]


def test_the_flags_that_messages_recommend_for_reading_data_work_here_too(wekatwin):
    rows = "".join(f"{n},{n % 2},{n % 2}\n" for n in range(20))
    Path("grades.csv").write_text(f"id,x,grade\n{rows}")
    line = ["REPTree", "-t", "grades.csv", "-T", "grades.csv", "--ignore", "id"]
    assert "Correlation coefficient" in wekatwin("run", *line, "--numeric", "grade")[1]
    assert last_score(wekatwin("run", *line)[1]) == (20, 20)


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [
        ("ids.csv", "id,x,y\nr7,1,a\nr8,1,a\nr9,5,b\nr6,5,b\n", ["--ignore", "id"]),
        ("index.csv", ",x,y\nr7,1,a\nr8,1,a\nr9,5,b\nr6,5,b\n", []),
        (
            "ids.arff",
            "@relation r\n@attribute id string\n@attribute x numeric\n@attribute y {a,b}\n"
            "@data\nr7,1,a\nr8,1,a\nr9,5,b\nr6,5,b\n",
            ["--ignore", "id"],
        ),
    ],
)
def test_p_counts_and_shows_the_columns_that_were_left_out(wekatwin, name, text, flags):
    def cells(*words):
        return re.findall(r"\((.*)\)", wekatwin("run", "IBk", *words)[1])[1:]

    Path(name).write_text(text)
    rows = ["r7,1", "r8,1", "r9,5", "r6,5"]
    assert cells("-t", name, "-T", name, "-p", "1-2", "-d", "m", *flags) == rows
    assert sorted(cells("-t", name, "-x", "2", "-p", "first-last", *flags)) == sorted(rows)
    assert cells("-l", "m", "-T", name, "-p", "1") == ["r7", "r8", "r9", "r6"]
    assert cells("-l", "m", "-T", name, "-p", "2") == ["1", "1", "5", "5"]


def test_a_key_from_the_experimenters_file_is_a_command_line(wekatwin):
    key = "weka.classifiers.trees.J48,'-C 0.1 -M 3',-217733168393644444"
    in_a_shell = [key.replace("'", ""), "-t", "train.arff"]
    for words in ([f"{key} -t train.arff"], in_a_shell):
        assert wekatwin("run", *words)[1].startswith("\nOptions: -C 0.1 -M 3 \n")


def test_real_weka_never_overwrites_its_input(wekatwin):
    code, _, err = wekatwin("run", "Obfuscate -i train.arff -o ./train.arff")
    assert code == 2 and "is the input" in err


def test_a_split_with_an_empty_part_is_refused(wekatwin):
    code, _, err = wekatwin("run", "J48 -t train.arff -split-percentage 99")
    assert code == 2 and "leaves none to test on" in err


def test_predictions_can_go_to_a_file_alone(wekatwin):
    line = 'J48 -t train.arff -T test.arff -classifications "CSV -file out.csv -suppress"'
    assert wekatwin("run", line)[1].strip() == "=== Predictions on test data ==="
    heading, first, *_ = Path("out.csv").read_text().splitlines()
    assert (heading, first[:12]) == ("inst#,actual,predicted,error,prediction", "1,2:no,2:no,")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-t train.arff", "Name the class first"),
        ("J48", "Give a training file with -t"),
        ("J48 -t", "-t needs a value"),
        ("J48 -t train.arff -r", "-r (the margins' distribution) is not implemented"),
        ("J48 -t train.arff -m train.arff", "line 1: expected the size"),
        ("ZeroR -t train.arff -g", "The graph of ZeroR (-g) is not implemented"),
        ("J48 -t train.arff -threshold-file roc.csv -threshold-label maybe", "are yes, no"),
        ("J48 -t train.arff -threshold-file roc.csv -p 0", "-threshold-file does not go with -p"),
        ("J48 -t train.arff -threshold-file train.arff", "is the input"),
        ("J48 -t train.arff -Z", "the option -Z is unknown"),
        ("LWL -t train.arff", "'LWL' is unknown or not implemented"),
        ("weka.clusterers.EM -t train.arff", "weka.clusterers.EM is unknown or not implemented"),
        ("J48 -t train.xrff", "The reader of .xrff files is not implemented"),
        ("J48 \N{EN DASH}t train.arff", "en dash"),
        ("RandomSubSpace -W J48 -- -U -t train.arff", "Move -t before the `--`"),
        ("J48 -t train.arff -x 5 -split-percentage 50", "-split-percentage does not go with -x"),
        ("J48 -t train.arff -preserve-order", "-preserve-order needs -split-percentage"),
        ("J48 -t train.arff -x many", "'many' is not a valid value for -x"),
        ("J48 -t train.arff -x 18", "cannot make 18 folds from 17 rows"),
        ("J48 -t train.arff -c 4", "-c 4 lies beyond the 3 columns"),
        ("J48 -t train.arff -c 0", "counts columns from 1"),
        ("J48 -t train.arff -p 2-9", "name columns from 1 to 3"),
        ("J48 -t train.arff -classifications HTML", "HTML is not implemented"),
        ('J48 -t train.arff -classifications "PlainText -use-tab"', "has no option -use-tab"),
        ('J48 -t train.arff -classifications "CSV -file train.arff"', "is the input"),
        ("J48 -t train.arff -d train.arff", "is the input"),
        ("J48 -U -l j48.model -T test.arff", "Leave out -U"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(wekatwin, line, message):
    code, out, err = wekatwin("run", "--engine", "python", line)
    assert (code, out) == (2, "")
    assert message in err


def test_it_starts_no_java_and_imports_no_scikit_learn():
    program = (
        "import sys; from wekatwin.cli.main import main;"
        "assert main(['run', 'ZeroR', '-t', 'train.arff']) == 0;"
        "assert not {'sklearn', 'jpype', 'wekatwin.bridge.engine'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
