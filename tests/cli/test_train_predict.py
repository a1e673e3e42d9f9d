import io
from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt

INPUTS = Path(__file__).parents[1] / "data" / "user-inputs"


@pytest.fixture
def predict(wekatwin, tmp_path):
    """Train on labor, and predict a changed copy of it that is saved as CSV."""
    model = tmp_path / "labor.model"
    assert wekatwin("train", "labor", "--scheme", "RandomSubSpace", "--model", model)[0] == 0

    def run(change, *words):
        change(wt.load_dataset("labor").to_frame()).to_csv(tmp_path / "new.csv", index=False)
        return wekatwin("predict", tmp_path / "new.csv", "--model", model, *words)

    return run


@pytest.mark.parametrize(
    "change",
    [lambda f: f, lambda f: f.iloc[:, ::-1], lambda f: f.drop(columns="class"), lambda f: f[:1]],
    ids=["the same", "columns reversed", "no class", "one row"],
)
def test_columns_and_labels_are_matched_by_name(predict, change):
    code, out, _ = predict(change)
    answers = pd.read_csv(io.StringIO(out), dtype=str)
    expected = wt.RandomSubSpace().fit("labor").predict_proba("labor")[: len(answers)]
    assert code == 0 and len(answers)
    assert_array_equal(answers[["p_bad", "p_good"]].map(float), expected)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda f: f.rename(columns={"pension": "pensions"}), "lacks the column 'pension'"),
        (lambda f: f.assign(id=1), "the column 'id', which the model does not know"),
        (lambda f: f.assign(pension="gold"), "column 'pension' has the label 'gold'"),
        (lambda f: f.assign(duration="long"), "column 'duration' holds 'long'"),
    ],
)
def test_data_that_does_not_fit_is_refused_by_name(predict, change, cause):
    code, out, err = predict(change)
    assert (code, out) == (2, "") and cause in err


def test_an_unseen_label_can_be_taken_for_missing(predict):
    unseen = predict(lambda f: f.assign(pension="gold"), "--unseen", "missing")
    assert unseen[:2] == predict(lambda f: f.assign(pension=None))[:2] and unseen[0] == 0


def answers(result):
    assert result[0] == 0, result[2]
    return pd.read_csv(io.StringIO(result[1]), dtype={"actual": str, "predicted": str})


@pytest.fixture
def train(wekatwin, tmp_path):
    """Train on a file, and return a function that runs `predict` with the model."""

    def run(path, *words, scheme="J48"):
        model = tmp_path / "a.model"
        code, _, err = wekatwin("train", path, "--scheme", scheme, "--model", model, *words)
        assert code == 0, err
        return lambda data, *more: wekatwin("predict", data, "--model", model, *more)

    return run


def test_a_column_that_training_ignored_may_be_there_or_not(train, tmp_path):
    path = INPUTS / "pandas-index.csv"
    predict = train(path, "--ignore", 0)
    pd.read_csv(path, index_col=0).to_csv(tmp_path / "plain.csv", index=False)
    assert len(answers(predict(path))) == 30
    assert predict(path) == predict(path, "--ignore", 0) == predict(tmp_path / "plain.csv")


@pytest.mark.parametrize("name", ["placeholder-class.arff", "new-class.arff", "zeros.csv"])
def test_a_dummy_or_new_class_can_be_taken_for_missing(train, tmp_path, name):
    (tmp_path / "zeros.csv").write_text("sky,t,go\nrain,21,0.0\nsun,21,0.0\n")
    predict, path = train(INPUTS / "train.arff"), (tmp_path if "csv" in name else INPUTS) / name
    assert predict(path)[0] == 2
    found = answers(predict(path, "--unseen", "missing"))
    assert list(found.predicted) == ["no", "yes"] and found.actual[0] == "?"
    assert [round(found.p_no[0], 3), found.p_yes[1]] == [0.882, 1]  # as WEKA 3.9.7


def test_a_file_without_a_header_is_matched_by_position(train, tmp_path):
    frame = wt.read_arff(INPUTS / "train.arff").to_frame()[["go", "sky", "t"]]
    frame.to_csv(tmp_path / "named.csv", index=False)
    predict = train(tmp_path / "named.csv", "--target", "go")
    expected = answers(predict(tmp_path / "named.csv"))
    for columns in (["go", "sky", "t"], ["sky", "t"]):
        frame[columns].to_csv(tmp_path / "bare.csv", index=False, header=False)
        assert answers(predict(tmp_path / "bare.csv", "--no-header")).p_yes.equals(expected.p_yes)


def test_a_class_made_nominal_is_matched_however_its_numbers_are_spelled(train, tmp_path):
    path = INPUTS / "class-as-floats.csv"
    predict = train(path, "--nominal", "c")
    (tmp_path / "whole.csv").write_text(path.read_text().replace(".0", ""))
    assert list(answers(predict(path)).actual[:2]) == ["0.0", "1.0"]
    assert predict(path) == predict(tmp_path / "whole.csv") == predict(path, "--nominal", "c")


def test_redirected_output_is_utf8_whatever_the_locale(train, tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("x,y\n1,Łódź\n2,Łódź\n3,é\n", "utf-8")
    predict = train(tmp_path / "a.csv")
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252"))
    assert predict(tmp_path / "a.csv")[0] == 0
    assert written.getvalue().decode().startswith("row,actual,predicted,p_Łódź,p_é\n0,Łódź,")


def test_cumulative_ranges_give_wekas_answers_on_a_test_file(train, tmp_path):
    header = "@relation r\n@attribute x real\n@attribute y real\n@attribute c {a,b}\n@data\n"
    (tmp_path / "train.arff").write_text(header + "0,0,a\n1,1,b\n")
    (tmp_path / "test.arff").write_text(header + "0.1,0.7,a\n100,0,a\n0.1,0.7,a\n")
    predict = train(tmp_path / "train.arff", scheme="IBk")
    # From weka.classifiers.lazy.IBk -t train.arff -T test.arff -p 0 -distribution, in WEKA 3.9.7.
    cumulative = answers(predict(tmp_path / "test.arff", "--cumulative-ranges"))
    assert list(cumulative.p_a) == [0.75, 0.75, 0.25]
    assert list(answers(predict(tmp_path / "test.arff")).p_a) == [0.75, 0.75, 0.75]
