"""WEKA's other test modes. The figures are those that WEKA 3.9.7's command line prints."""

import io
import json

import pytest

import wekatwin as wt

HEADER = "@relation r\n@attribute x numeric\n@attribute y {A,B}\n@data\n"
VALUES = [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14, 15, 17]
TRAIN = HEADER + "".join(f"{x},{y}\n" for x, y in zip(VALUES, "AAAAAABBBABBBB", strict=True))
#: Its columns and labels are in another order.
TEST = "@relation t\n@attribute y {B,A}\n@attribute x numeric\n@data\nA,2\nB,16\nA,15\n"
NUMERIC = (
    "@relation n\n@attribute x numeric\n@attribute c {p,q}\n@attribute y numeric\n@data\n"
    "1,p,2\n2,q,3\n3,?,1\n4,p,4\n?,q,9\n6,p,12\n7,q,10\n8,q,15\n9,p,13\n"
)
MODES = [{"split": 66}, {"split": 40.5, "preserve_order": True}, {"on_training": True}]


def read(text):
    return wt.read_arff(io.StringIO(text))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"train": TRAIN, "test": TEST, "numeric": NUMERIC}.items():
        (tmp_path / f"{name}.arff").write_text(text)


def test_a_split_tests_wekas_rows():
    assert wt.evaluate("J48", read(TRAIN), split=66).rows.tolist() == sorted([4, 8, 7, 0, 11])


def test_a_test_set_is_matched_by_name_for_a_scheme_and_for_a_fitted_model():
    trained = wt.evaluate(wt.J48().fit(read(TRAIN)), test=read(TEST))
    for result in (wt.evaluate("J48", read(TRAIN), test=read(TEST)), trained):
        assert (result.labels.tolist(), result.predicted.tolist()) == ([[0, 1, 0]], [[0, 1, 1]])


def test_a_numeric_class_has_unstratified_folds_and_a_prior_for_each():
    result = wt.cross_validate("ZeroR", read(NUMERIC), folds=3)
    assert result.fold.tolist() == [[2, 2, 0, 1, 1, 0, 2, 1, 0]]
    assert result.metrics.correlation == pytest.approx(-0.3853373178)
    assert result.metrics.relative_absolute_error == pytest.approx(100)


@pytest.mark.weka
@pytest.mark.parametrize("version", ["3.9", "3.6"])
@pytest.mark.parametrize("mode", [*MODES, {"test": "labor"}], ids=str)
def test_every_mode_is_wekas(mode, version):
    comparison = wt.compare("RandomSubSpace -I 3", "labor", noise=10, weka_version=version, **mode)
    assert comparison.verdict == "identical"
    assert comparison.ours.prior == pytest.approx(comparison.weka.prior)


@pytest.mark.weka
def test_wekas_engine_takes_a_matched_test_set_and_a_numeric_class():
    assert wt.compare("J48", read(TRAIN), test=read(TEST)).verdict == "identical"
    assert (
        wt.cross_validate("LinearRegression", read(NUMERIC), folds=3, engine="weka").rows.size == 9
    )
    assert wt.compare("ZeroR", read(NUMERIC), folds=3, against="IBk").mismatches > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"split": 100}, "between 0 and 100"),
        ({"split": 50, "test": "labor"}, "one test mode"),
        ({"preserve_order": True}, "with a split only"),
        ({"test": "vote"}, "lacks the class column"),
    ],
)
def test_a_wrong_mode_is_refused(arguments, cause):
    with pytest.raises(wt.DataError, match=cause):
        wt.evaluate("J48", "labor", **arguments)


def test_what_does_not_go_with_a_numeric_class_is_refused():
    with pytest.raises(wt.DataError, match=r"J48 cannot do regression.*--nominal"):
        wt.cross_validate("J48", read(NUMERIC), folds=3)
    with pytest.raises(wt.DataError, match="class noise"):
        wt.cross_validate("ZeroR", read(NUMERIC), folds=3, noise=10)
    with pytest.raises(wt.DataError, match="Use ZeroRRegressor"):
        wt.ZeroR().fit(read(NUMERIC))


@pytest.mark.usefixtures("files")
def test_the_command_takes_a_test_file_or_a_saved_model(wekatwin):
    wekatwin("train", "train.arff", "--scheme", "J48", "--model", "model")
    fresh = wekatwin("evaluate", "train.arff", "--scheme", "J48", "--test", "test.arff", "--json")
    saved = wekatwin("evaluate", "test.arff", "--model", "model", "--json")
    assert [json.loads(out)["correct"] for _, out, _ in (fresh, saved)] == [2, 2]
    code, _, err = wekatwin("evaluate", "test.arff", "--model", "model", "--split", "50")
    assert code == 2 and "takes no --split" in err
    code, _, err = wekatwin(
        "evaluate", "train.arff", "--scheme", "J48", "--split", 50, "--folds", 3
    )
    assert code == 2 and "belong to cross-validation" in err


@pytest.mark.usefixtures("files")
def test_the_commands_take_a_numeric_class(wekatwin):
    _, out, _ = wekatwin("evaluate", "numeric.arff", "--scheme", "ZeroR", "--folds", 3, "--json")
    assert json.loads(out)["correlation"] == pytest.approx(-0.3853373178)
    wekatwin("train", "numeric.arff", "--scheme", "ZeroR", "--model", "model")
    _, out, _ = wekatwin("predict", "numeric.arff", "--model", "model")
    assert out.splitlines()[:2] == ["row,actual,predicted", f"0,2.0,{69 / 9}"]


@pytest.mark.weka
@pytest.mark.parametrize(
    "test",
    [
        "@attribute s string\n@attribute y {a,b}\n@data\n'z k',b\n'x k',a",
        "@attribute y {b,a}\n@attribute s string\n@data\nb,'z k'\na,'x k'",
    ],
)
def test_real_weka_gets_a_test_sets_own_strings(test):
    train = "@attribute s string\n@attribute y {a,b}\n@data\n'x w',a\n'w z',b\n'x q',a\n'z q',b"
    train, test = (
        wt.read_arff(io.StringIO(f"@relation r\n{t}"), target="y") for t in (train, test)
    )
    scheme = "FilteredClassifier -F StringToWordVector -W IBk"
    assert wt.evaluate(scheme, train, test=test, engine="weka").predicted.tolist() == [[1, 0]]
