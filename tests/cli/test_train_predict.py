import io

import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt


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
