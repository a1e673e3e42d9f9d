"""`wekatwin run weka.filters...`, against what WEKA's own `main` prints."""

import io
import os
import shlex
from pathlib import Path

import pytest

import wekatwin as wt
from recorded import FOLDER
from wekatwin.release import MAIN_RELEASES

VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or MAIN_RELEASES
SAMPLES = Path(__file__).with_name("samples")
#: Every kind of column and row that needs care in print.
ODD = """@relation 'an odd one'
@attribute text string
@attribute day date 'yyyy-MM-dd HH'
@attribute 'it\\'s x' numeric
@attribute k {'a b',50%c,é}
@attribute class {p,q}
@data
'red fox','2020-02-29 10',-0.00000004,'a b',p,{0.12345678}
{0 'red fox',1 '2021-01-01 00',2 1e22,4 q},{2}
{0 owl,1 ?,3 é}
?,?,0.1234565,?,q
owl,'1999-12-31 23',7,é,?
""".replace("50%c", "'50%c'")
U, S = "weka.filters.unsupervised", "weka.filters.supervised"
LINES = [
    "weka.filters.AllFilter -i ODD",
    f"{U}.attribute.RemoveType -i ODD -c last",
    f"{U}.attribute.Normalize -i ODD -c 3",
    f"{U}.attribute.NominalToBinary -i ODD",
    f"{U}.attribute.Standardize -i MIXED",
    f"{U}.attribute.Remove -R 1,3 -i labor -V",
    f"{U}.attribute.PrincipalComponents -i labor -c first",
    f"{U}.instance.Resample -Z 150 -i ODD",
    f"{S}.instance.SpreadSubsample -M 1 -i ODD -c last",
    f"{S}.instance.SMOTE -P 150 -i labor -c last",
    f"{S}.attribute.Discretize -b -i TRAIN -r TEST -c last -o OUT -s OUT2",
    f"{U}.attribute.ReplaceMissingValues -b -i labor -r labor -o OUT",
    f'weka.filters.MultiFilter -F {U}.instance.Randomize -F "{U}.attribute.Remove -R 2" -i labor',
]


@pytest.fixture
def run(wekatwin, tmp_path):
    """Return the exit code, the output, the messages and the files that a line writes."""
    (tmp_path / "odd.arff").write_text(ODD, "utf-8")
    outputs = {"OUT": tmp_path / "out.arff", "OUT2": tmp_path / "out2.arff"}
    files = outputs | {"ODD": tmp_path / "odd.arff", "MIXED": FOLDER / "mixed.arff"}
    files |= {"TRAIN": SAMPLES / "id-train.arff", "TEST": SAMPLES / "id-test.arff"}

    def run_line(line, *more):
        for path in outputs.values():
            path.unlink(missing_ok=True)
        found = wekatwin("run", *(files.get(word, word) for word in shlex.split(line)), *more)
        return *found, [path.read_text("utf-8") for path in outputs.values() if path.exists()]

    return run_line


def assert_as_in_weka(run, line, version):
    ours, wekas = (
        run(line, "--engine", engine, "--weka-version", version) for engine in ("python", "weka")
    )
    assert (ours[0], ours[2], wekas[0]) == (0, "", 0), (ours[2], wekas[2])
    assert (ours[1], ours[3]) == (wekas[1], wekas[3])


@pytest.mark.weka
@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("line", LINES)
def test_it_prints_and_writes_what_weka_does(run, line, version):
    assert_as_in_weka(run, line, version)


@pytest.mark.weka
@pytest.mark.parametrize("decimals", [0, 2, 17])
def test_the_decimals_go_for_values_and_weights(run, decimals):
    assert_as_in_weka(run, f"{S}.instance.ClassBalancer -i ODD -c last -decimal {decimals}", "3.9")


@pytest.mark.weka
@pytest.mark.parametrize("filter", [f'"{U}.attribute.Remove -R 1"', f"{U}.attribute.RemoveType"])
@pytest.mark.parametrize("listing", ["-T TEST -p 1", "-x 3 -p 1,3"])
def test_the_predictions_show_an_id_that_the_filter_removes(run, filter, listing):
    line = f"weka.classifiers.meta.FilteredClassifier -F {filter} -t TRAIN {listing}"
    assert_as_in_weka(run, line, "3.9")


@pytest.mark.weka
def test_a_file_of_wekas_that_removes_the_id_by_its_type_opens(run, weka_program):
    model, test = SAMPLES / "id-removed-by-type.model", SAMPLES / "id-test.arff"
    words = "weka.classifiers.meta.FilteredClassifier", "-l", model, "-T", test, "-p", "1"
    assert run("", *words)[:3] == (0, weka_program("3.9", *words), "")


def test_the_standard_streams_chain_two_filters(run, monkeypatch):
    first = run("Standardize -i labor -decimal 20")[1]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(first.encode())))
    second = wt.read_arff(io.StringIO(run("Randomize -decimal 20")[1]))
    assert second == wt.weka_filter(wt.weka_filter("labor", "Standardize"), "Randomize")


def test_weka_is_never_started_on_an_input_that_has_been_read(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ODD.encode())))
    code, out, message, _ = run("SMOTE -c last")
    assert (code, out) == (2, "") and "string column 'text'" in message and "with -i" in message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("SMOTE -i labor", "needs a class, and the data has none. Name it with -c"),
        ("Normalize -i labor -c 18", "-c 18 lies beyond the 17 columns"),
        ("Remove -R 18 -i labor -o OUT", "the data has 17 columns"),
        ("Normalize -i ODD -o ODD", "is the input"),
        ("Normalize -b -i labor -r labor -o OUT -s OUT", "the same file"),
        ("Normalize -b -i labor -r vote -o OUT", "lacks the columns"),
        ("Normalize -b -i labor", "a second one as -r"),
        ("Normalize -i labor -r labor", "need -b"),
        ("Normalize -i labor -decimal 3 --weka-version 3.6", "no option -decimal"),
        ("Normalize -Q -i labor --engine python", "the option -Q is unknown"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, line, message):
    code, out, error, files = run(line)
    assert (code, out, files) == (2, "", []) and message in error
