"""Lines as people paste them, on our engine and on WEKA's."""

from pathlib import Path

import pytest

import wekatwin as wt
from wekatwin.learners.command_line import parse
from wekatwin.schemes.pasted import plain_command

FILE = Path(__file__).parents[1] / "data" / "user-inputs" / "pasted-schemes.txt"
LINE = dict(enumerate(FILE.read_text("utf-8").splitlines(), 1))
MEANT = {
    LINE[1]: "J48 -C 0.1",
    LINE[2]: "RandomSubSpace -W J48",
    LINE[3]: "J48 -C 0.1",
    **{LINE[number]: "J48" for number in (4, 6, 7, 8, 9)},
    LINE[10]: "NaiveBayes",
    LINE[11]: "IBk -K 3",
    r'"C:\Program Files\Java\bin\java.exe" -Xmx2g -cp "C:\Weka 3\weka.jar;." .J48 -U': "J48 -U",
    "$ java --add-opens java.base/java.lang=ALL-UNNAMED weka.Run -no-scan .lazy.IBk": "IBk",
    "java weka.Run .RandomSubSpace ^\r\n  -I 3 \\\n -W .J48 -- -C .1": (
        "RandomSubSpace -I 3 -W J48 -- -C 0.1"
    ),
    "=== Run information ===\n\nScheme:       weka.classifiers.rules.ZeroR \nRelation: x": "ZeroR",
    "bayes.NaiveBayes -O 5995231201785697655": "NaiveBayes -O",
    "rules.JRip -S 5995231201785697655": "JRip -S 5995231201785697655 -O 2",
    "J48\N{NO-BREAK SPACE}-M 5": "J48 -M 5",
    "FilteredClassifier -F '.AddNoise -P 20' -W .J48": 'FilteredClassifier -F "AddNoise -P 20"',
}
CAUSE = {
    LINE[5]: "-t -x -s belong to WEKA's command line.*`wekatwin run`",
    LINE[12]: "en dash",
    LINE[13]: "curly quotes",
    LINE[14]: "after `--`, as in `-W weka.classifiers.trees.J48 -- -C",
    "Bagging -W Bagging -- -W J48 -C 0.1": "as in `-W J48 -- -C",
    "RandomSubSpace -W J48 \N{EM DASH} -U": "em dash",
}


@pytest.mark.parametrize("line", MEANT)
def test_a_pasted_line_means_its_scheme(line):
    assert parse(line) == parse(MEANT[line])
    assert plain_command(plain_command(line)) == plain_command(line)


@pytest.mark.weka
@pytest.mark.parametrize("line", MEANT)
def test_weka_is_given_the_scheme_of_a_pasted_line(line):
    assert wt.compare(MEANT[line], "labor", against=line, split=50).verdict == "identical"
    assert wt.evaluate(line, "labor", engine="weka").scheme.startswith("weka.classifiers.")


@pytest.mark.parametrize("engine", ["python", pytest.param("weka", marks=pytest.mark.weka)])
@pytest.mark.parametrize("line", CAUSE)
def test_a_line_that_cannot_be_taken_is_told_why(line, engine):
    with pytest.raises(wt.SchemeError, match=CAUSE[line]):
        wt.cross_validate(line, "labor", engine=engine)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("J48 -x 5", "-x belongs to WEKA's command line"),
        ("Naivebayes", "Did you mean NaiveBayes"),
        ("java weka.filters.unsupervised.attribute.Remove -R 1", "is a filter"),
    ],
)
def test_a_likely_slip_gets_advice(line, advice):
    with pytest.raises(wt.SchemeError, match=advice):
        parse(line)


def test_a_short_scheme_line_is_not_taken_for_a_python_module(wekatwin):
    assert wekatwin("evaluate", "labor", "--scheme", "Scheme:weka.classifiers.rules.ZeroR")[0] == 0


@pytest.mark.weka
def test_the_remedy_for_a_classifier_that_we_lack_works(wekatwin, tmp_path):
    train, evaluate = ["train", "--model", tmp_path / "m"], ["evaluate", "--engine", "python"]
    for words in [train, evaluate, ["compare"]]:
        code, _, err = wekatwin(*words, "labor", "--scheme", ".KStar")
        assert code == 2
        assert "`evaluate` and `study` with --engine auto or --engine weka" in err
    assert wekatwin("evaluate", "labor", "--scheme", ".KStar", "--engine", "weka")[0] == 0
