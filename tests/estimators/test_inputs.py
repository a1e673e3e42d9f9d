import numpy as np
import pandas as pd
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
    unseen, missing = (frame.assign(string=value) for value in ("new", None))
    assert_array_equal(model.predict_proba(unseen), model.predict_proba(missing))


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
    model = wt.J48().fit(frame, frame["bool"])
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
