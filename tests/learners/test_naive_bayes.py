import io
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekatwin as wt
from wekatwin.data.examples import Examples
from wekatwin.learners.bayes.cuts import Cuts
from wekatwin.learners.command_line import parse
from wekatwin.release import RELEASES
from wekatwin.schemes.scheme import Context

X = np.array([1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14, 15, 17.0])[:, None]
Y = list("AAAAAABBBABBBB")


def examples(values, classes):
    rows = "".join(f"{value},{label}\n" for value, label in zip(values, classes, strict=True))
    text = f"@relation r\n@attribute x numeric\n@attribute y {{A,B}}\n@data\n{rows}"
    return Examples.of(wt.read_arff(io.StringIO(text)))


@pytest.mark.parametrize(
    ("scheme", "version", "wekas"),
    [
        ("NaiveBayes -K", "3.9", [0.6528291655, 0.5559645696, 0.2514772121]),
        ("NaiveBayes -K", "3.6", [0.6646031779, 0.5547462659, 0.2638280036]),
        ("NaiveBayes -D", "3.9", [0.875, 0.875, 0.2]),
    ],
)
def test_a_small_table_gives_wekas_probabilities(scheme, version, wekas, tmp_path):
    wt.save_model(wt.from_weka(scheme, version).fit(X, Y), tmp_path / "saved")
    model = wt.load_model(tmp_path / "saved")
    assert_allclose(model.predict_proba([[6], [7.4], [12]])[:, 0], wekas, atol=1e-10)
    assert str(model).startswith("Naive Bayes Classifier")


def test_an_interval_includes_its_upper_end_and_missing_stays_missing():
    cuts = Cuts.find(examples(X[:, 0], Y), RELEASES["3.9"])
    rows = examples([7.5, 7.6, "?"], "AAA")
    assert_array_equal(cuts.columns(rows), [[0, 1, np.nan]])
    labels = cuts.header(rows.header, RELEASES["3.9"]).predictors[0].labels
    assert labels == ("'(-inf-7.5]'", "'(7.5-inf)'")


def test_intervals_that_weka_would_give_one_name_are_refused():
    data = examples(np.repeat([1e-8, 2e-8, 3e-8, 4e-8], 40), np.repeat(list("ABAB"), 40))
    with pytest.raises(wt.DataError, match="'x' cannot be discretised"):
        Cuts.find(data, RELEASES["3.9"])


def test_a_model_without_its_counts_has_no_text():
    data = examples(X[:, 0], Y)
    model = parse("NaiveBayes").build(data, Context(RELEASES["3.9"]))
    assert replace(model, counts=None).text(data.header) is None


@pytest.mark.weka
@pytest.mark.parametrize("scheme", ["NaiveBayes", "NaiveBayes -K", "AdaBoostM1"])
def test_with_javas_exp_the_probabilities_have_wekas_bits(scheme):
    values = np.random.default_rng(0).normal(np.arange(2000) % 2)
    data = examples(values, "AB" * 1000).to_dataset()
    comparison = wt.compare(scheme, data, folds=2)
    assert_array_equal(comparison.ours.proba, comparison.weka.proba)
