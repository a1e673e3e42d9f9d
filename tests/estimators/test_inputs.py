import numpy as np
import pandas as pd
import polars
import pyarrow
import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt
from wekatwin.estimators import inputs

SCHEMES = ["J48", "NaiveBayes", "IBk", "REPTree", "RandomSubSpace", "RotationForest"]


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    columns = {
        "category": pd.Categorical(rng.choice(["x", "y", None], 60), ["y", "x", "unused"]),
        "string": pd.array(rng.choice(["p", "q", "r", None], 60), "string"),
        "object": pd.Series(rng.choice(["u", "v", None], 60), dtype=object),
        "bool": rng.random(60) < 0.5,
        "boolean": pd.array(rng.choice([True, False, None], 60), "boolean"),
        "Int64": pd.array(rng.choice([1, 2, 5, None], 60), "Int64"),
        "float32": np.where(rng.random(60) < 0.2, np.nan, rng.normal(size=60)).astype(np.float32),
    }
    return pd.DataFrame(columns)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_frame_of_every_type_gives_the_model_of_its_arff_file(frame, scheme, tmp_path):
    y = pd.Series(np.where(frame["bool"], "no", "yes"), name="y").astype("category")
    wt.write_arff(wt.Dataset.from_frame(frame.assign(y=y)), tmp_path / "same.arff")
    from_file = wt.from_weka(scheme).fit(tmp_path / "same.arff")
    assert_array_equal(
        wt.from_weka(scheme).fit(frame, y).predict_proba(frame),
        from_file.predict_proba(tmp_path / "same.arff"),
    )


@pytest.mark.parametrize("scheme", SCHEMES)
def test_labels_are_matched_by_text_and_an_unseen_one_is_missing(frame, scheme):
    model = wt.from_weka(scheme).fit(frame, frame["string"].fillna("p") == "q")
    reordered = frame.assign(
        category=frame["category"].cat.reorder_categories(["x", "unused", "y"])
    )
    assert_array_equal(model.predict_proba(reordered), model.predict_proba(frame))
    unseen, missing = (frame.replace({"string": {"q": value}}) for value in ("new", pd.NA))
    assert_array_equal(model.predict_proba(unseen), model.predict_proba(missing))
    alone = [model.predict_proba(frame[:1].assign(string=value)) for value in ("new", None)]
    assert_array_equal(*alone)


def respelt(X, spell):
    return X.apply(lambda column: column.cat.rename_categories(spell))


@pytest.mark.parametrize("spell", [str.upper, " {} ".format])
def test_labels_in_another_case_or_with_padding_are_matched(spell):
    X, y = wt.load_dataset("vote").to_xy()
    model, other = wt.NaiveBayes().fit(X, y), respelt(X, spell)
    data = wt.Dataset.from_frame(other.assign(**{y.name: y}))
    for rows in (other, other.astype(object), other.to_dict("records"), data):
        assert_array_equal(model.predict_proba(rows), model.predict_proba(X))
    assert_array_equal(model.predict_proba(other[:1]), model.predict_proba(X[:1]))


def test_a_column_in_which_no_label_is_known_is_refused():
    X, y = wt.load_dataset("vote").to_xy()
    model, other = wt.J48().fit(X, y), respelt(X, {"y": "yes", "n": "no"})
    one_column = X.assign(crime=other["crime"])
    data = wt.Dataset.from_frame(one_column.assign(**{y.name: y}))
    for rows in (one_column, one_column.astype(object), data, other[:1]):
        with pytest.raises(wt.DataError, match=r"none of the labels .* training had 'n', 'y'"):
            model.predict(rows)


def test_labels_that_differ_only_in_case_stay_apart():
    X = pd.DataFrame({"gene": ["Aa", "AA"]})
    model = wt.IBk().fit(X, [0, 1])
    assert list(model.predict(X)) == [0, 1]
    with pytest.raises(wt.DataError, match="'aa', which may be any of the labels 'Aa', 'AA'"):
        model.predict([{"gene": "aa"}])


def test_records_are_matched_by_name():
    X, y = wt.load_dataset("labor").to_xy()
    model, records = wt.NaiveBayes().fit(X, y), X.iloc[:, ::-1].to_dict("records")
    without_gaps = [{k: v for k, v in record.items() if v == v} for record in records]
    with_none = {key: without_gaps[0].get(key) for key in X} | {"class": "good"}
    for rows in (records, without_gaps, [with_none]):
        assert_array_equal(model.predict_proba(rows), model.predict_proba(X[: len(rows)]))
    misspelt = {key.replace("pension", "Pension"): value for key, value in records[0].items()}
    for rows, cause in [
        ([misspelt], "No record has the key 'pension'.* Is 'Pension' meant"),
        ([records[0], misspelt], "the key 'Pension', which the model does not know"),
        (records[0], r"Pass one record as \[X\]"),
    ]:
        with pytest.raises(wt.DataError, match=cause):
            model.predict(rows)


def in_polars(frame):
    """With enums, whose order is declared."""
    categories = frame.select_dtypes("category").items()
    enums = {name: polars.Enum(list(column.cat.categories)) for name, column in categories}
    return polars.from_pandas(frame).cast(enums)


@pytest.mark.parametrize("convert", [pyarrow.table, in_polars])
def test_a_table_of_another_library_gives_what_pandas_gives(frame, convert):
    y = pd.Categorical(np.resize(["no", "yes", "yes", None], 60), ["yes", "no"])
    frame = frame.assign(day=pd.date_range("2020-01-01", periods=60).date, y=y)
    X, table, other = frame.drop(columns="y"), convert(frame), convert(frame.drop(columns="y"))
    assert wt.Dataset.from_frame(table) == wt.Dataset.from_frame(frame)
    expected, model = wt.RandomTree().fit(X, y), wt.RandomTree().fit(other, table["y"])
    assert str(model) == str(expected)
    assert_array_equal(model.predict_proba(other), expected.predict_proba(X))
    assert model.score(other, table["y"]) == expected.score(X, y)
    folds = zip(wt.WekaKFold(3).split(other, table["y"]), wt.WekaKFold(3).split(X, y), strict=True)
    assert all(np.array_equal(ours[0], theirs[0]) for ours, theirs in folds)


def test_classes_are_sorted_but_a_tie_goes_to_the_first_declared():
    model = wt.NaiveBayes().fit([[0], [0]], pd.Categorical(["z", "a"], ["z", "a"]))
    assert list(model.classes_) == ["a", "z"] and list(model.predict([[0]])) == ["z"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda X: X.assign(float32=np.inf), "column 'float32', row 0"),
        (lambda X: X.assign(Int64="many"), "column 'Int64' should be numeric, but it holds 'many'"),
        (lambda X: X.assign(category=1.5), "column 'category' holds numbers"),
        (lambda X: X.drop(columns="bool"), "yet now missing:\n- bool"),
    ],
)
def test_new_rows_that_do_not_fit_are_refused_by_name(frame, change, cause):
    model = wt.J48().fit(frame, frame["bool"].rename("y"))
    with pytest.raises(ValueError, match=cause):
        model.predict(change(frame))


@pytest.mark.parametrize("name", ["labor", "credit-g", "sonar"])
def test_a_few_rows_are_encoded_as_many_are(name):
    X, y = wt.load_dataset(name).to_xy()
    header = wt.ZeroR().fit(X, y)._trained.header
    whole = X.select_dtypes("number").fillna(0).round().astype(int)
    for table in (X[:9], X[:9].astype(object), X.assign(**whole)[:9]):
        quick = inputs._cell_by_cell(table, header)
        np.testing.assert_array_equal(quick, inputs._column_by_column(table, header), strict=True)


def test_a_text_column_that_no_learner_reads_is_optional_in_new_rows(tmp_path):
    rows = "".join(f"r{n},{n},{'ab'[n > 3]}\n" for n in range(8))
    header = "@relation r\n@attribute id string\n@attribute x real\n@attribute c {a,b}\n@data\n"
    (tmp_path / "train.arff").write_text(header + rows)
    model = wt.FilteredClassifier(wt.J48(), filter="Remove -R 1").fit(tmp_path / "train.arff")
    assert list(model.feature_names_in_) == ["x"]
    new = pd.DataFrame({"x": [1.0, 6.0]})
    for frame in (new, new.assign(id=["p", "q"]), new.assign(id=[0.5, 7])):
        frame.assign(c=["a", "b"]).to_csv(tmp_path / "new.csv", index=False)
        for given in (frame, frame.to_dict("records"), tmp_path / "new.csv"):
            assert list(model.predict(given)) == ["a", "b"]
        assert wt.evaluate(model, test=tmp_path / "new.csv").accuracy == 1


def test_the_scheme_decides_what_a_frames_integer_class_is(tmp_path):
    frame = pd.DataFrame({"x": np.arange(80.0), "y": np.arange(80) // 4})
    data = wt.Dataset.from_frame(frame)
    wt.write_arff(data, tmp_path / "labels.arff")
    assert len(wt.evaluate("J48", data).classes) == 20
    assert wt.IBkRegressor().fit(data).score(frame[["x"]], frame["y"]) == 1
    with pytest.raises(wt.DataError, match=r"20 different whole numbers.*Categorical or floats"):
        wt.evaluate("IBk", data)
