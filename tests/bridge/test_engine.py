import gzip
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from wekatwin import evaluate, load_dataset, read_arff
from wekatwin.bridge.engine import WekaEngine, shared_engine
from wekatwin.bridge.jars import RotationForestUnavailableError
from wekatwin.data.dataset import read_from
from wekatwin.errors import DataError, SchemeError, WekaError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.noise import Noise
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.learners.model import Trace
from wekatwin.release import MAIN_RELEASES, RELEASES

pytestmark = pytest.mark.weka
TESTS = Path(__file__).parents[1]
LABOR = load_dataset("labor")
TWO_FOLDS = CrossValidation(folds=2)


@pytest.fixture(params=MAIN_RELEASES)
def weka(request):
    return shared_engine(RELEASES[request.param])


@pytest.fixture
def arff(tmp_path):
    def read(text, name="data.arff", encoding="utf-8", **options):
        content = f"@relation r\n{text}\n".encode(encoding)
        (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith("gz") else content)
        return read_arff(tmp_path / name, encoding=encoding, **options)

    return read


def in_memory(data):
    return replace(data, source=None)


def assert_as_recorded(result, plan, release):
    with np.load(TESTS / "recordings" / f"weka-{release.name}.npz") as recordings:
        expected = recordings[
            f"labor|{result.scheme}|{plan.noise.level}|{plan.noise.place}|{plan.seed}"
        ]
    found = np.column_stack([result.fold[0], result.labels[0], result.proba[0]])
    assert_array_equal(found, expected)


def test_it_knows_what_it_runs(weka):
    about = weka.about()
    expected = {"3.9": ("3.9.7", "com.github.fommil.netlib.F2jLAPACK"), "3.6": ("3.6.14", None)}
    assert (about.weka_version, about.lapack) == expected[weka.release.name]
    assert weka.run(Job(LABOR, "ZeroR", TWO_FOLDS)).weka_version == about.weka_version


@pytest.mark.parametrize(
    ("scheme", "plan"),
    [
        ("RandomSubSpace -W IBk -- -K 3", CrossValidation(noise=Noise(20))),
        ("RotationForest -W NaiveBayes", CrossValidation(noise=Noise(20, place="train"))),
    ],
)
def test_arrays_and_inspection_leave_wekas_predictions_as_recorded(weka, scheme, plan):
    result = weka.run(Job(in_memory(LABOR), scheme, plan, trace=True, members=True))
    assert_as_recorded(result, plan, weka.release)
    assert result.member_proba.shape == (1, 10, 57, 2)
    # The ensemble divides by the sum of its votes, not by their number.
    assert_allclose(result.member_proba.mean(axis=1), result.proba, rtol=0, atol=1e-15)
    assert result.cpu_seconds > 0


def test_rows_are_reported_in_the_order_that_weka_used_them(weka, arff):
    data = arff("@attribute c {a,b}\n@data\n" + "a\n" * 6 + "b\n" * 4)
    result = weka.run(Job(data, "ZeroR", CrossValidation(folds=3), trace=True))
    assert [(run.train_rows.tolist(), run.test_rows.tolist()) for run in result.runs] == [
        ([3, 7, 4, 9, 1, 2], [6, 8, 0, 5]),
        ([8, 2, 6, 5, 1, 7, 0], [9, 4, 3]),
        ([8, 5, 4, 9, 6, 3, 0], [7, 2, 1]),
    ]


def test_each_repeat_is_the_run_with_the_next_seed(weka):
    both = weka.run(
        Job(LABOR, "J48", CrossValidation(seed=np.int64(0), repeats=2, noise=Noise(20)))
    )
    second = replace(both, proba=both.proba[1:], fold=both.fold[1:], labels=both.labels[1:])
    assert_as_recorded(second, CrossValidation(noise=Noise(20)), weka.release)


@pytest.mark.parametrize("noise_on", ["all", "train"])
def test_noise_finds_the_class_and_keeps_the_weights(weka, arff, noise_on):
    rows = "".join(f"{'ab'[row > 5]},x,{{{row + 1}}}\n" for row in range(10))
    data = arff(f"@attribute c {{a,b}}\n@attribute d {{x,y}}\n@data\n{rows}", target="c")
    result = weka.run(
        Job(data, "ZeroR", CrossValidation(2, noise=Noise(30, place=noise_on)), trace=True)
    )
    noisy = {"all": [0, 0, 1, 0, 0, 1, 1, 1, 0, 1], "train": [0] * 6 + [1] * 4}
    assert result.labels[0].tolist() == noisy[noise_on]
    for run in result.runs:
        assert (run.train_labels != data.values[run.train_rows, 0]).any()
        totals = 1 + np.bincount(run.train_labels, data.weights[run.train_rows], 2)
        assert_array_equal(result.proba[0, run.test_rows[0]], totals / totals.sum())


def test_every_kind_of_cell_crosses_as_weka_would_read_it(weka, arff):
    data = arff(
        "@attribute n numeric\n@attribute s string\n@attribute d date yyyy-MM-dd\n"
        "@attribute b relational\n@attribute x numeric\n@end b\n@attribute c {'é 😀',b}\n@data\n"
        "0.1234567890123456,one,2001-02-03,'1\\n2','é 😀',{0.3}\n"
        "-0.0,two,?,'3',b\n5e-324,one,1960-01-01,'4',?\n?,?,2020-12-31,?,b"
    )
    read = weka.read(data.source.path)
    sent = weka.run(Job(in_memory(data), "ZeroR", TWO_FOLDS, trace=True)).seen
    labels = ((), ("one", "two"), (), (), ("é 😀", "b"))
    assert (sent.labels, sent.target) == (read.labels, 4) == (labels, 4)
    assert sent.values.tobytes() == data.values.tobytes()
    assert_array_equal(sent.values, read.values)
    assert sent.weights.tolist() == read.weights.tolist() == [0.3, 1, 1, 1]


def test_texts_mean_the_same_from_a_file_and_from_arrays(weka, arff):
    data = arff("@attribute s string\n@attribute c {a,b}\n@data\n" + "up,a\ndown,b\nleft,a\n" * 4)
    scheme = 'FilteredClassifier -F "StringToWordVector -stemmer NullStemmer" -W NaiveBayes'
    read, sent = (weka.run(Job(each, scheme, TWO_FOLDS)) for each in (data, in_memory(data)))
    assert_array_equal(read.proba, sent.proba)
    assert sent.accuracy == 1


def test_sparse_rows_stay_sparse_and_so_keep_their_seeds(weka, arff):
    header = "".join(f"@attribute a{column} numeric\n" for column in range(8))
    rows = "".join(f"{{{row % 8} {row + 1},8 {'ab'[row % 2]}}}\n" for row in range(20))
    data = arff(f"{header}@attribute c {{a,b}}\n@data\n{rows}")

    def subspaces(data):
        result = weka.run(Job(data, "RandomSubSpace", TWO_FOLDS, trace=True, members=True))
        return [run.model.facts for run in result.runs]

    dense = replace(in_memory(data), sparse=np.zeros(20, bool))
    assert subspaces(data) == subspaces(in_memory(data)) != subspaces(dense)


@pytest.mark.parametrize(
    ("name", "encoding"), [("é.arff", "latin-1"), ("a.arff", "utf-16"), ("a.arff.gz", "utf-8")]
)
def test_weka_reads_a_file_itself_unless_the_data_has_changed(weka, arff, name, encoding):
    data = arff("@attribute c {é,b}\n@data\né\nb", name, encoding)
    changed = replace(data, values=1 - data.values)
    misread = read_from(changed, data.source.path, encoding)
    result = weka.run(Job(misread, "ZeroR", TWO_FOLDS))
    assert (result.classes, result.labels.tolist()) == (("é", "b"), [[0, 1]])
    assert weka.run(Job(changed, "ZeroR", TWO_FOLDS)).labels.tolist() == [[1, 0]]


def test_a_file_that_weka_refuses_crosses_as_arrays(weka, arff, caplog):
    data = arff("@attribute n numeric\n@attribute c {a,b}\n@data\nnan,a\n1,b")
    with pytest.raises(WekaError, match=r"could not read .*data\.arff.*line 5"):
        weka.read(data.source.path)
    with caplog.at_level("INFO", "wekatwin"):
        seen = weka.run(Job(data, "ZeroR", TWO_FOLDS, trace=True)).seen
    assert_array_equal(seen.values, [[np.nan, 0], [1, 1]])
    assert "refuses" in caplog.text


def test_traces_count_columns_among_predictors_at_every_depth(weka, arff):
    header = "@attribute flat numeric\n@attribute c {a,b}\n"
    header += "".join(f"@attribute x{column} numeric\n" for column in range(3))
    rows = "".join(f"7,{'ab'[n % 2]},{n},{n * n % 7},{n**3 % 11}\n" for n in range(40))
    data = arff(f"{header}@data\n{rows}", target="c")
    scheme = "FilteredClassifier -F AllFilter -W RotationForest -- -I 2 -W RandomSubSpace -- -W J48"
    result = weka.run(Job(data, scheme, TWO_FOLDS, trace=True, members=True))
    forest = result.runs[0].model
    for member in ("member 0", "member 1"):
        assert [sorted(group) for group in forest.facts["groups", member]] == [[0, 1, 2]]
        correlation, values, vectors = (
            forest.facts["rotation", f"{member}, group 0, {name}"]
            for name in ("correlation matrix", "eigenvalues", "eigenvectors")
        )
        assert_allclose(correlation @ vectors.T, vectors.T * values, atol=1e-12)
        assert_allclose(correlation.diagonal(), [1, 1, 1])
    assert [(m.kind, len(m.facts)) for m in forest.members] == [("RandomSubSpace", 10)] * 2
    assert "J48 pruned tree" in result.runs[0].text
    assert_allclose(result.member_proba.mean(axis=1), result.proba, rtol=0, atol=1e-15)

    result = weka.run(Job(data, "RandomSubSpace -P 4 -W J48", TWO_FOLDS, trace=True, members=True))
    whole = result.runs[0].model
    assert {tuple(sorted(subspace)) for subspace in whole.facts.values()} == {(0, 1, 2, 3)}
    assert (set(whole.facts.values()) == {(0, 1, 2, 3)}) == weka.release.seeded_wrappers
    assert whole.members == (Trace(),) * 10


@pytest.mark.parametrize("scheme", ["RandomSubSpace", "LogitBoost"])
def test_other_models_and_the_zeror_fallback_have_no_inside(weka, arff, scheme):
    data = arff("@attribute c {a,b}\n@data\na\nb\na\nb")
    result = weka.run(Job(data, scheme, TWO_FOLDS, trace=True, members=True))
    assert (result.runs[0].model, result.member_proba) == (Trace(), None)


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("trees.J48 -U", "weka.classifiers.trees.J48 -U"),
        (
            'SMO -K "RBFKernel -G 0.1"',
            "weka.classifiers.functions.SMO "
            '-K "weka.classifiers.functions.supportVector.RBFKernel -G 0.1"',
        ),
        (
            'FilteredClassifier -F "PrincipalComponents -R 0.9" -W NaiveBayes',
            "weka.classifiers.meta.FilteredClassifier "
            '-F "weka.filters.unsupervised.attribute.PrincipalComponents -R 0.9" '
            "-W weka.classifiers.bayes.NaiveBayes",
        ),
        (
            r'IBk -A "LinearNNSearch -A \"ManhattanDistance -D\""',
            'weka.classifiers.lazy.IBk -A "weka.core.neighboursearch.LinearNNSearch '
            r'-A \"weka.core.ManhattanDistance -D\""',
        ),
    ],
)
def test_names_may_leave_out_their_packages(weka, short, full):
    result = weka.run(Job(LABOR, short, TWO_FOLDS))
    assert result.scheme == full
    assert_array_equal(weka.run(Job(LABOR, weka.spell_out(short), TWO_FOLDS)).proba, result.proba)


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ("J49", "no classifier called J49. Did you mean J48"),
        ("AddNoise", "no classifier called AddNoise"),
        ("", "names no classifier"),
        ('J48 "', "Quote"),
        ("J48 -C x", '"x"'),
        ("J48 -Z", "Illegal options: -Z"),
        ("RandomSubSpace -W J49", "find class called: J49"),
        ("RandomSubSpace -W IBk -K 3", "Illegal options: -K 3"),
        ("RandomSubSpace -W J48 -- -Z", "Illegal options: -Z"),
        ('FilteredClassifier -F "AllFilter -Z"', "(Illegal options:|was given) -Z"),
        ("FilteredClassifier -F Discretize", "could be .* or "),
    ],
)
def test_a_bad_command_line_is_a_scheme_error(weka, scheme, message):
    with pytest.raises(SchemeError, match=message):
        weka.run(Job(LABOR, scheme))


def test_a_java_exception_is_one_line_and_the_next_job_runs(weka):
    with pytest.raises(WekaError, match=r"\A.*'LinearRegression' on labor.*binary class!\Z"):
        weka.run(Job(LABOR, "LinearRegression"))
    assert_as_recorded(weka.run(Job(LABOR, "J48")), CrossValidation(), weka.release)


def test_wekas_prints_reach_neither_the_replies_nor_the_terminal(capfd, caplog):
    with WekaEngine(RELEASES["3.6"]) as weka, caplog.at_level("DEBUG", "wekatwin"):
        result = weka.run(Job(LABOR, "Logistic -D -M 1", TWO_FOLDS))
    assert_allclose(result.proba.sum(axis=2), 1)
    assert "WEKA: " in caplog.text
    assert capfd.readouterr() == ("", "")


def test_threads_share_one_engine_and_each_gets_its_own_answer(weka):
    def run(scheme):
        engine = shared_engine(weka.release)
        return engine, engine.run(Job(LABOR, scheme))

    schemes = ["J48", "NaiveBayes", "REPTree", "IBk -K 3"]
    with ThreadPoolExecutor(4) as pool:
        for scheme, (engine, result) in zip(schemes, pool.map(run, schemes), strict=True):
            assert engine is weka
            assert result.scheme.endswith(scheme)
            assert_as_recorded(result, CrossValidation(), weka.release)
    assert shared_engine(weka.release, timeout=99) is not weka


def test_a_forest_is_sought_only_when_needed_and_may_arrive_later(request, monkeypatch):
    release = RELEASES["3.9"]
    shared_engine(release).require("RotationForest")
    jar = shared_engine(release).about().forest_jar
    home = request.getfixturevalue("bare_machine") / "wékafiles"
    monkeypatch.setenv("WEKA_HOME", str(home))
    monkeypatch.setenv("WEKATWIN_CACHE", str(jar / "cannot be made"))
    monkeypatch.setenv("_JAVA_OPTIONS", "-Duser.language=sv -Duser.country=SE")
    with WekaEngine(release) as weka:
        assert_as_recorded(weka.run(Job(LABOR, "RandomSubSpace")), CrossValidation(), release)
        with pytest.raises(RotationForestUnavailableError, match="package manager"):
            weka.run(Job(LABOR, "RotationForest"))
        package = home / "packages" / "rotationForest"
        package.mkdir(parents=True)
        shutil.copy(jar, package)
        (package / "Description.props").write_text("Version=1.0.3\n")
        assert_as_recorded(
            weka.run(Job(LABOR, "RotationForest -W J48")), CrossValidation(), release
        )
        assert weka.about().forest_jar.parent == package


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "5"])
def test_a_time_limit_must_be_positive(timeout):
    with pytest.raises(DataError, match="timeout"):
        WekaEngine(RELEASES["3.9"], timeout=timeout)


def test_column_weights_reach_a_classifier_that_takes_them(tmp_path):
    path = tmp_path / "weighted.arff"
    path.write_text("@relation r\n@attribute x {u,v} {2}\n@attribute c {a,b}\n@data\nu,a\nv,b\n")
    result = evaluate("NaiveBayes", path, engine="weka")
    assert result.proba[0, 0, 0] == pytest.approx(0.8)  # the odds of 2 to 1 count twice
