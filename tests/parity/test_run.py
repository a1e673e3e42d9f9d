"""`wekatwin run` against WEKA's own command line: the whole output, apart from the times.

WEKATWIN_LINES=50 makes it a long run, with that many command lines for each twin.
"""

import io
import json
import os
import re
from collections import Counter
from difflib import unified_diff
from itertools import cycle, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

import wekatwin as wt
from java_witness import ask_java
from weka_cases import learners, tables, usually, with_costs
from wekatwin.bridge.engine import shared_engine
from wekatwin.learners.registry import LEARNERS
from wekatwin.release import RELEASES
from wekatwin.schemes.pasted import split_words

pytestmark = pytest.mark.weka

LINES = int(os.environ.get("WEKATWIN_LINES", 10))
OUTPUTS = "weka.classifiers.evaluation.output.prediction"
MODES = [
    ["-x", "3", "-s", "7"],
    ["-T", "TEST"],
    ["-split-percentage", "66"],
    ["-no-cv"],
    ["-split-percentage", "42.5", "-preserve-order"],
]
EXTRAS = [
    ["-v"],
    ["-o", "-do-not-output-per-class-statistics"],
    ["-p", "0"],
    ["-p", "first-last", "-distribution"],
    ["-classifications", f"{OUTPUTS}.PlainText -p 2,1 -decimals 5"],
    ["-classifications", f"{OUTPUTS}.CSV -decimals 1"],
    ["-classifications", f"{OUTPUTS}.CSV -p last-2 -distribution -use-tab"],
    ["-k", "-i"],
    ["-no-predictions", "-k"],
    ["-g"],
]
#: For a nominal class. The words in capitals stand for files and labels of each line's own.
NOMINAL_EXTRAS = [
    ["-m", "COSTS", "-k"],
    ["-m", "OLDER_COSTS", "-p", "0"],
    ["-threshold-file", "CURVE.arff"],
    ["-threshold-file", "CURVE.csv", "-threshold-label", "LABEL", "-m", "OLDER_COSTS"],
]


@st.composite
def crowded_tables(draw):
    """Like `tables`, with many classes, long labels, and counts that may reach the thousands."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n_classes, weight = draw(st.sampled_from([28, 11, 60])), draw(st.sampled_from([1, 250, 0.3]))
    labels = [f"'class {n} {'is long ' * (n % 5)}'" for n in range(n_classes)]
    header = ["@relation crowded", "@attribute 'a number' numeric", "@attribute odd {no,yes}"]
    header += [f"@attribute class {{{','.join(labels)}}}", "@data"]
    rows = [
        f"{rng.normal(y):.2f},{['no', 'yes'][y % 2]},{labels[y]},{{{weight}}}"
        for y in rng.integers(0, n_classes, 150)
    ]
    return "\n".join([*header, *rows]) + "\n", len(rows), 2, [1, 2]


@st.composite
def cases(draw, kind):
    regression = not kind.classifies or (kind.regresses and draw(usually(False, st.just(True))))
    crowded = not regression and draw(st.integers(0, 5)) == 5
    counts = "Multinomial" in kind.__name__
    arff, _, target, nominal = draw(
        crowded_tables() if crowded and not counts else tables(regression=regression, counts=counts)
    )
    learner = draw(learners("3.9", nominal, names=[kind.__name__], regression=regression))
    extra = draw(st.sampled_from([[], *EXTRAS, *([] if regression else NOMINAL_EXTRAS)]))
    learner = with_costs(learner, arff, target)
    return arff, split_words(learner.to_weka(RELEASES["3.9"])), ["-c", str(target + 1), *extra]


def drawn(kind):
    found = []

    @seed(2012)
    @settings(
        max_examples=3 * (LINES + 4),
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases(kind))
    def collect(case):
        found.append(case)

    collect()
    return found[::-3][:LINES]  # the first ones are the plainest, and neighbours are alike


def command_lines(folder):
    everything = [case for kind in LEARNERS for case in drawn(kind)]
    for number, ((arff, (name, *own), general), mode) in enumerate(zip(everything, cycle(MODES))):
        header, rows = arff.split("@data\n")
        rows = rows.splitlines(keepends=True)
        cut = len(rows) * 3 // 4 if "-T" in mode else len(rows)
        train, test = folder / f"{number}.arff", folder / f"{number}-test.arff"
        train.write_text("".join([header, "@data\n", *rows[:cut]]), "utf-8")
        test.write_text("".join([header, "@data\n", *rows[cut:]]), "utf-8")
        labels = wt.read_arff(train, target=int(general[1]) - 1).schema.class_attribute.labels
        stand_ins = {"TEST": test, "LABEL": labels[-1] if labels else ""}
        stand_ins |= {word: folder / f"{number}-{word}" for word in ("CURVE.arff", "CURVE.csv")}
        stand_ins |= cost_files(folder, number, len(labels))
        words = (str(stand_ins.get(word, word)) for word in [*mode, *general])
        yield [name, "-t", str(train), *words, *own]


def cost_files(folder, number, n_classes):
    rng = np.random.default_rng(number)
    costs = rng.choice([0, 1, 5, 0.25, -2, 130][: 3 + number % 4], (n_classes, n_classes))
    rows = "".join(" ".join(map(str, row)) + "\n" for row in costs)
    files = {word: folder / f"{number}-{word}" for word in ("COSTS", "OLDER_COSTS")}
    files["COSTS"].write_text(f"% Rows\tColumns\n{n_classes} {n_classes}\n{rows}")
    files["OLDER_COSTS"].write_text("1 0 2.5 % a comment\n")
    return files


def printed_by_weka(lines, question="command_lines"):
    """WEKA after 3.6 refuses -i, and always prints what it stood for."""
    if question == "command_lines":
        lines = [[word for word in line if word != "-i"] for line in lines]
    about, texts = shared_engine(RELEASES["3.9"]).about(), list(map(json.dumps, lines))
    return ask_java(question, about.jars, about.java_home, lines=texts)[0].tolist()


def comparable(text):
    """Without the times, and with the nodes of a graph, which WEKA names by hash codes, counted."""
    nodes = {}
    text = re.sub(
        r"(?m)(?:^|(?<=->))N[0-9a-f]+\b", lambda m: f"N{nodes.setdefault(m[0], len(nodes))}", text
    )
    return re.sub(
        r"(?m)^(Time taken to .*: |Elapsed time: )[\d.]+( seconds|s)$", r"\1", text
    ).splitlines(True)


def taken_curve(line):
    """The text of the line's threshold file, which is then deleted."""
    if "-threshold-file" not in line:
        return ""
    path = Path(line[line.index("-threshold-file") + 1])
    text = path.read_text() if path.exists() else ""
    path.unlink(missing_ok=True)
    return text


def test_generated_command_lines_print_what_weka_prints(wekatwin, tmp_path):
    lines, outcomes, differences = list(command_lines(tmp_path)), Counter(), []
    ours = [(*wekatwin("run", "--engine", "python", *line), taken_curve(line)) for line in lines]
    # From a REPTree with more folds than rows WEKA never returns.
    kept = [pair for pair in zip(lines, ours, strict=True) if "-N cannot make" not in pair[1][2]]
    wekas = printed_by_weka([line for line, _ in kept])
    for (line, (code, out, err, curve)), printed in zip(kept, wekas, strict=True):
        expected = comparable(printed + taken_curve(line))
        if printed.startswith("Exception"):
            assert code in (0, 2), err
            outcomes["only WEKA fails" if code == 0 else "both refuse"] += 1
            print(line[0], code, err.strip(), printed[:150], sep=" | ")
        elif "WEKA breaks down" in err:
            outcomes["WEKA breaks down"] += 1
        elif "The graph of" in err:
            outcomes["left to WEKA"] += 1
        elif diff := [*unified_diff(expected, comparable(out + curve), n=1)]:
            differences.append(f"{line}\n{err}{''.join(diff[2:16])}")
        else:
            outcomes[line[0]] += 1
    print(outcomes)
    assert not differences, "\n".join(differences)
    assert all(outcomes[kind.weka_class] >= LINES / 2 for kind in LEARNERS)


def test_lines_without_a_twin_print_what_weka_prints(wekatwin, tmp_path):
    labor, vote = (str(wt.load_dataset(name).source.path) for name in ("labor", "vote"))
    table = tmp_path / "gr\N{LATIN SMALL LETTER O WITH DIAERESIS}sse.csv"
    table.write_text("a,b\n1,\N{GREEK SMALL LETTER ALPHA}\n2,y\n", "utf-8")
    schemes = ["lazy.KStar", "meta.Bagging -I 2 -W LWL", "trees.J48 -r", "functions.LibSVM"]
    modes = ["-x 2 -k", "-split-percentage 60 -v", "-no-cv -o"]
    lines = [
        [f"weka.classifiers.{name}", "-t", labor, *mode.split(), *options]
        for (name, *options), mode in product(map(str.split, schemes), modes)
    ]
    lines += [
        ["weka.clusterers.SimpleKMeans", "-t", labor, "-p", "0"],
        ["weka.associations.Apriori", "-t", vote, "-N", "2", "-M", "0.45"],
        ["weka.core.converters.CSVLoader", str(table)],
        ["weka.core.Instances", labor],
        ["weka.filters.unsupervised.attribute.Obfuscate", "-i", labor],
        ["weka.attributeSelection.OneRAttributeEval", "-i", labor],
        ["weka.datagenerators.classifiers.classification.Agrawal", "-n", "5"],
    ]
    shared_engine(RELEASES["3.9"]).require("LibSVM")
    for line, printed in zip(lines, printed_by_weka(lines, "mains"), strict=True):
        code, out, err = wekatwin("run", *line)
        assert code == 0, err
        assert not "".join(unified_diff(comparable(printed), comparable(out))), line
        assert out.strip() and err.count("runs on real WEKA") == 1


def test_a_filter_reads_standard_input(wekatwin, monkeypatch):
    path = wt.load_dataset("kr-vs-kp").source.path
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert wekatwin("run", "Obfuscate")[:2] == wekatwin("run", "Obfuscate", "-i", path)[:2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("CSVLoader absent.csv", "could not run weka.core.converters.CSVLoader"),
        ("Apriori -t labor", "Cannot handle numeric attributes"),
        ("SimpleKMeanz -t labor", "Did you mean SimpleKMeans?"),
        ("Bagging -t labor -W J84", "Did you mean J48?"),
        ("J48 -t labor -num-decimal-place 3", "Did you mean -num-decimal-places?"),
        ("Bagging -t labor -W weka.classifiers.trees.ADTree", "package alternatingDecisionTrees"),
        ("weka.core.Attribute", None),
        ("KStar -h", None),
        ("weka.core.Option", "has no main method"),
        ("KStar -t labor --ignore duration", "has no --ignore"),
        ("CSVSaver -nonsense", "exit code 1"),
    ],
)
def test_the_exit_code_says_whether_weka_failed(wekatwin, line, message):
    code, _, err = wekatwin("run", line)
    assert code == (2 if message else 0)
    assert not message or message in err.splitlines()[-1]


@pytest.mark.parametrize(
    "line",
    [
        "weka.Run -no-load .J48 -C 0.1 -t DATA",
        "weka.classifiers.meta.RandomSubSpace -t DATA -T DATA -W .IBk -- -K 3",
        "weka.classifiers.rules.ZeroR -t CSV -c first -x 4 -p 2",
    ],
)
def test_java_itself_prints_the_same(line, wekatwin, weka_program, tmp_path):
    files = {"DATA": wt.load_dataset("labor").source.path, "CSV": tmp_path / "grades.csv"}
    files["CSV"].write_text("grade,hours\n" + "".join(f"{n % 3 + 1}.0,{n}\n" for n in range(12)))
    words = [files.get(word, word) for word in line.split()]
    ours = wekatwin("run", "-cp", "weka.jar", *words)[1]
    assert comparable(ours) == comparable(weka_program("3.9", *words))


def test_a_saved_model_is_scored_as_in_weka_whoever_saved_it(wekatwin, tmp_path):
    data = str(wt.load_dataset("labor").source.path)
    singles = {"J48", "REPTree", "RandomTree", "DecisionStump", "NaiveBayes", "ZeroR", "IBk"}
    names = [kind.weka_class for kind in LEARNERS if kind.__name__ in singles]
    wekas, ours = (str(tmp_path / name) for name in ("wekas.model", "our.model"))
    saving = [[name, "-t", data, "-no-cv", "-d", f"{wekas}.{name}"] for name in names]
    loading = [[name, "-l", f"{wekas}.{name}", "-T", data] for name in names]
    for name, printed in zip(names, printed_by_weka(saving + loading)[len(names) :], strict=True):
        wekatwin("run", name, "-t", data, "-no-cv", "-d", ours)
        for model in (ours, f"{wekas}.{name}"):
            out = wekatwin("run", name, "-l", model, "-T", data)[1]
            assert comparable(out) == comparable(printed)


def test_a_saved_model_takes_more_rows_as_in_weka(wekatwin, tmp_path):
    data, files = wt.load_dataset("labor"), [str(tmp_path / f"{n}.arff") for n in range(3)]
    for start, path in enumerate(files):
        wt.write_arff(data[start::3], path)
    schemes = ["lazy.IBk -K 3 -I", "lazy.IBk -K 5 -X -W 25", "meta.AdaBoostM1 -I 3"]
    saving, loading = [], []
    for number, (name, *options) in enumerate(map(str.split, schemes)):
        name, model = f"weka.classifiers.{name}", str(tmp_path / f"{number}.model")
        saving.append([name, "-t", files[0], "-no-cv", "-d", model, *options])
        loading.append([name, "-l", model, "-t", files[1], "-T", files[2], "-k"])
    for line, printed in zip(
        loading, printed_by_weka(saving + loading)[len(saving) :], strict=True
    ):
        assert comparable(wekatwin("run", *line)[1]) == comparable(printed)


def test_a_result_gives_wekas_curve_and_cost(tmp_path):
    path, curve = str(wt.load_dataset("labor").source.path), tmp_path / "curve.arff"
    (costs := tmp_path / "costs").write_text("2 2\n0 5\n1 0\n")
    line = ["-t", path, "-v", "-m", str(costs), "-threshold-file", str(curve)]
    [printed] = printed_by_weka([["weka.classifiers.trees.J48", *line, "-threshold-label", "good"]])
    result, expected = wt.cross_validate("J48", "labor"), wt.read_arff(curve).to_frame()
    for matrix in ([[0, 5], [1, 0]], "[0 5; 1 0]", costs):
        assert result.total_cost(matrix) == float(re.search(r"Total Cost +(\S+)", printed)[1])
    ours = result.roc_curve("good")
    names = ["Threshold", "False Positive Rate", "True Positive Rate", "Precision"]
    np.testing.assert_allclose(ours, expected[names], atol=5e-7)  # WEKA writes six decimals
    assert -np.trapezoid(ours.tpr, ours.fpr) == pytest.approx(result.metrics.roc_area[1])
