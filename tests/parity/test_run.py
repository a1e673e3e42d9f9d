"""`wekatwin run` against WEKA's own command line: the whole output, apart from the times.

WEKATWIN_LINES=50 makes it a long run, with that many command lines for each twin.
"""

import json
import os
import re
from collections import Counter
from difflib import unified_diff
from itertools import cycle

import numpy as np
import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

import wekatwin as wt
from java_witness import ask_java
from weka_cases import learners, tables, usually
from wekatwin.bridge.engine import shared_engine
from wekatwin.learners.registry import LEARNERS
from wekatwin.release import RELEASES
from wekatwin.schemes.pasted import split_words

pytestmark = pytest.mark.weka

LINES = int(os.environ.get("WEKATWIN_LINES", 10))
WITH_TEXT = {"J48", "REPTree", "RandomTree", "DecisionStump", "NaiveBayes", "ZeroR"}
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
    regression = kind.regresses and draw(usually(False, st.just(True)))
    crowded = not regression and draw(st.integers(0, 5)) == 5
    arff, _, target, nominal = draw(crowded_tables() if crowded else tables(regression=regression))
    learner = draw(learners("3.9", nominal, names=[kind.__name__], regression=regression))
    extra = draw(st.just([]) | st.sampled_from(EXTRAS))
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
        mode = [str(test) if word == "TEST" else word for word in mode]
        yield [name, "-t", str(train), *mode, *general, *own]


def printed_by_weka(lines):
    about, texts = shared_engine(RELEASES["3.9"]).about(), list(map(json.dumps, lines))
    return ask_java("command_lines", about.jars, about.java_home, lines=texts)[0].tolist()


def comparable(text, name):
    """Without the times, and without the model if we only describe it."""
    if name.rpartition(".")[2] not in WITH_TEXT:
        text = re.sub(r"(?s)(?<=training set\) ===\n).*(?=\nTime taken to build)", "", text)
    return re.sub(r"(?m)^(Time taken to .*: )[\d.]+ seconds$", r"\1", text).splitlines(True)


def test_generated_command_lines_print_what_weka_prints(wekatwin, tmp_path):
    lines, outcomes, differences = list(command_lines(tmp_path)), Counter(), []
    ours = [wekatwin("run", *line) for line in lines]
    # From a REPTree with more folds than rows WEKA never returns.
    kept = [pair for pair in zip(lines, ours, strict=True) if "-N cannot make" not in pair[1][2]]
    wekas = printed_by_weka([line for line, _ in kept])
    for (line, (code, out, err)), printed in zip(kept, wekas, strict=True):
        if printed.startswith("Exception"):
            assert code in (0, 2), err
            outcomes["only WEKA fails" if code == 0 else "both refuse"] += 1
            print(line[0], code, err.strip(), printed[:150], sep=" | ")
        elif diff := [*unified_diff(comparable(printed, line[0]), comparable(out, line[0]), n=1)]:
            differences.append(f"{line}\n{err}{''.join(diff[2:16])}")
        else:
            outcomes[line[0]] += 1
    print(outcomes)
    assert not differences, "\n".join(differences)
    assert all(outcomes[kind.weka_class] > LINES / 2 for kind in LEARNERS)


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
    name = next(word for word in line.split() if word != "weka.Run" and "." in word)
    ours = wekatwin("run", "-cp", "weka.jar", *words)[1]
    assert comparable(ours, name) == comparable(weka_program("3.9", *words), name)


def test_a_saved_model_is_scored_as_in_weka_whoever_saved_it(wekatwin, tmp_path):
    data = str(wt.load_dataset("labor").source.path)
    names = [kind.weka_class for kind in LEARNERS if kind.__name__ in {*WITH_TEXT, "IBk"}]
    wekas, ours = (str(tmp_path / name) for name in ("wekas.model", "our.model"))
    saving = [[name, "-t", data, "-no-cv", "-d", f"{wekas}.{name}"] for name in names]
    loading = [[name, "-l", f"{wekas}.{name}", "-T", data] for name in names]
    for name, printed in zip(names, printed_by_weka(saving + loading)[len(names) :], strict=True):
        wekatwin("run", name, "-t", data, "-no-cv", "-d", ours)
        for model in (ours, f"{wekas}.{name}"):
            out = wekatwin("run", name, "-l", model, "-T", data)[1]
            assert comparable(out, name) == comparable(printed, name)
