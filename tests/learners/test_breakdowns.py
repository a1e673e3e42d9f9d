"""Where WEKA's arithmetic breaks down, we give the right answer or an error."""

import io
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wekatwin as wt
from wekatwin.data.class_scale import scale_for
from wekatwin.data.schema import Attribute, Schema
from wekatwin.learners.registry import LEARNERS
from wekatwin.schemes.words import in_quotes

#: Each as a factor and an offset.
UNSAFE = [(1e-6, 0), (5, 1.7e9), (1e-5, 1), (1e-200, 0), (1e200, 0)]
REGRESSORS = [kind.__name__ for kind in LEARNERS if kind.regresses]
SPELT_OUT = {
    "RotationForest": "RotationForest -W REPTree",
    "RandomForest": "RandomForest -I 10",
    "AttributeSelectedClassifier": "AttributeSelectedClassifier -W REPTree",
    "FilteredClassifier": "FilteredClassifier -F Standardize -W REPTree",
}
BEST_BY_RELIEF = '-E ReliefFAttributeEval -S "Ranker -N 1"'
IN_A_CHAIN = "MultiFilter -F " + in_quotes([f"AttributeSelection {BEST_BY_RELIEF}"])


def dataset(X, y, kind="numeric"):
    header = [f"@attribute x{n} numeric" for n in range(len(X[0]))] + [f"@attribute y {kind}"]
    rows = (",".join(map(str, [*row, value])) for row, value in zip(X, y, strict=True))
    return wt.read_arff(io.StringIO("\n".join(["@relation r", *header, "@data", *rows])))


def linear(factor=1.0, offset=0.0):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 3)).round(3)
    return dataset(X, (X @ [1, 0.5, 0] + rng.normal(0, 0.3, 200)) * factor + offset)


def narrow_columns():
    y = np.arange(40) % 2
    return dataset(np.random.default_rng(0).normal(y[:, None], 1, (40, 1000)) / 100, y, "{0,1}")


def flags(kind="{0,1}", sparse=True):
    """The second of three columns of 0 and 1 is the class."""
    X = np.random.default_rng(0).integers(0, 2, (60, 3))
    return replace(dataset(X, X[:, 1], kind), sparse=np.full(60, sparse))


def dated():
    """The second column of `flags` is a date."""
    data = flags(sparse=False)
    columns = list(data.schema.attributes)
    columns[1] = Attribute("x1", "date", date_format="yyyy-MM-dd HH:mm:ss.SSS")
    return replace(data, schema=Schema(tuple(columns), data.schema.target))


@pytest.mark.parametrize("name", REGRESSORS)
def test_a_regressor_does_as_well_on_a_class_of_any_scale(name):
    scheme = SPELT_OUT.get(name, name)
    usual = wt.cross_validate(scheme, linear(), folds=3).metrics
    for factor, offset in UNSAFE:
        found = wt.cross_validate(scheme, linear(factor, offset), folds=3).metrics
        # Not equal, since the class is part of the row from which an ensemble takes its seed.
        assert found.correlation == pytest.approx(usual.correlation, abs=0.1)
        error = found.root_mean_squared_error / factor
        assert error == pytest.approx(usual.root_mean_squared_error, rel=0.25)


@pytest.mark.weka
@pytest.mark.parametrize("scheme", ["REPTree", "DecisionStump"])
@pytest.mark.parametrize(("factor", "offset"), UNSAFE[:2])
def test_a_tree_is_wekas_tree_for_the_scaled_class(scheme, factor, offset):
    data = linear(factor, offset)
    scale, values = scale_for(data.values[:, -1], data.weights), data.values.copy()
    values[:, -1] = scale.applied(values[:, -1])
    wekas = wt.evaluate(scheme, replace(data, values=values), engine="weka").predicted
    assert_array_equal(wt.evaluate(scheme, data).predicted, scale.undone(wekas))


@pytest.mark.parametrize("scheme", ["REPTree -L 1", "RandomTree -K 3 -depth 1"])
def test_a_tree_prints_and_is_saved_in_the_units_of_its_class(scheme, tmp_path):
    near = wt.from_weka(scheme, regression=True).fit(linear(5, 100))
    far = wt.from_weka(scheme, regression=True).fit(linear(5, 1e9 + 100))
    wt.save_model(far, tmp_path / "saved")
    assert str(wt.load_model(tmp_path / "saved")) == str(far)
    assert str(far).replace(": 10000001", ": 1").replace(": 10000000", ": ") == str(near)


@pytest.mark.parametrize(("factor", "offset"), UNSAFE[:3])
def test_the_correlation_is_pearsons(factor, offset):
    result = wt.cross_validate("IBk", linear(factor, offset))
    pearsons = np.corrcoef(result.labels[0], result.predicted[0])[0, 1]
    assert result.metrics.correlation == pytest.approx(pearsons, abs=1e-6)
    constant = wt.evaluate("ZeroR", linear(factor, offset)).metrics.correlation
    assert constant == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("scheme", ["NaiveBayes", "NaiveBayes -K", "Vote -B NaiveBayes"])
def test_naive_bayes_does_not_overflow(scheme):
    result = wt.cross_validate(scheme, narrow_columns(), folds=2)
    assert result.accuracy == 1
    assert_allclose(result.proba.sum(axis=2), 1)


@pytest.mark.parametrize("version", ["3.9", "3.6"])
def test_a_class_that_underflows_on_the_first_columns_can_win_on_the_rest(version):
    X = np.repeat([[0.0], [1.0]], 9, axis=0).repeat(801, axis=1)  # odds of 740 in each column
    model = wt.NaiveBayes(weka_version=version).fit(X, ["a"] * 9 + ["b"] * 9)
    row = (np.arange(801) >= 400) * 1.0
    forwards, backwards, alone = model.predict_proba([row, row[::-1], [1] + [np.nan] * 800])
    assert_allclose([forwards, backwards], [alone, alone], rtol=1e-9)


@pytest.mark.parametrize("kind", [wt.IBk, wt.IBkRegressor])
def test_a_negative_vote_is_an_error(kind):
    model = kind(weights="similarity", metric="manhattan").fit([[0] * 9, [1] * 9], [0, 1])
    assert model.predict([[1] * 9]) == 1
    with pytest.raises(wt.DataError, match="negative vote"):
        model.predict([[9] * 9])


def test_without_a_test_or_a_vote_the_answer_is_the_mean():
    assert wt.DecisionStumpRegressor().fit([[1], [1]], [10, 20]).predict([[1]]) == 15
    model = wt.IBkRegressor().fit([[1], [2], [3]], [10, 20, 40], sample_weight=[0, 3, 1])
    assert_array_equal(model.predict([[1], [3]]), [25, 40])


@pytest.mark.parametrize("kind", ["{0,1}", "numeric"])
def test_relief_gives_a_sparse_column_of_0_and_1_the_merit_of_a_dense_one(kind):
    sparse, dense = (
        wt.select_attributes(flags(kind, is_sparse), "ReliefFAttributeEval").scores
        for is_sparse in (True, False)
    )
    assert sparse.equals(dense)
    assert sparse["x1"] > 0.5 > sparse[["x0", "x2"]].max()


def test_relief_gives_a_date_the_merit_of_a_number():
    of_date, of_number = (
        wt.select_attributes(data, "ReliefFAttributeEval").scores
        for data in (dated(), flags(sparse=False))
    )
    assert of_date.equals(of_number)
    assert of_date["x1"] > 0.5


def test_a_prediction_of_zero_is_printed(wekatwin, tmp_path):
    wt.write_arff(dataset([[1], [2]], [0.0, 4.5]), tmp_path / "zero.arff")
    _, out, _ = wekatwin("run", "IBk", "-t", tmp_path / "zero.arff", "-no-cv", "-p", "0")
    assert ["1", "0", "0", "0"] in map(str.split, out.splitlines())


@pytest.mark.weka
@pytest.mark.parametrize(
    ("scheme", "make", "cause"),
    [
        ("NaiveBayes", narrow_columns, "overflows"),
        ("REPTree", lambda: linear(1e-6), "numeric class"),
        ("Bagging -I 2", lambda: linear(5, 1.7e9), "numeric class"),
        ("DecisionStump", lambda: dataset([[1]] * 4, [1, 2, 3, 4]), "no column offers a test"),
        (f"AttributeSelectedClassifier {BEST_BY_RELIEF}", flags, "ReliefF breaks down"),
        (f"AttributeSelectedClassifier {BEST_BY_RELIEF}", dated, "on a date column"),
        (f"FilteredClassifier -F {in_quotes([IN_A_CHAIN])}", flags, "ReliefF breaks down"),
    ],
)
def test_compare_says_different_and_names_the_breakdown(scheme, make, cause):
    comparison = wt.compare(scheme, make(), folds=2)
    assert comparison.verdict == "different"
    assert cause in comparison.likely_cause


@pytest.mark.weka
@pytest.mark.parametrize(("factor", "offset"), [(0.004, 0), (1, 8e4), (1e90, 0)])
def test_at_the_edges_of_the_safe_range_every_bit_is_wekas(factor, offset):
    comparison = wt.compare("REPTree", linear(factor, offset), folds=2)
    assert_array_equal(comparison.ours.proba, comparison.weka.proba)
