from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from numpy.testing import assert_array_equal

from arff_strategies import datasets, texts
from wekatwin import DataError, Dataset, read_arff
from wekatwin.data.frames import attribute_of, encode
from wekatwin.data.schema import Attribute

CASES = Path(__file__).with_name("arff-cases")
NAN = np.nan


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(datasets(("numeric", "nominal", "date"), texts))
def test_a_frame_gives_the_data_back(data):
    plain = tuple(replace(attribute, weight=1.0) for attribute in data.schema.attributes)
    data = replace(data, schema=replace(data.schema, attributes=plain, target=0))
    assert Dataset.from_frame(data.to_frame(), weights=data.weights) == data


def test_relational_cells_are_frames_and_come_back():
    data = read_arff(CASES / "relational.arff")
    frame = data.to_frame()
    assert frame["pots"][0]["shape"].tolist() == ["bowl", "jug"]
    assert Dataset.from_frame(frame) == data


def test_changing_the_frame_leaves_the_dataset_alone():
    data = read_arff(CASES / "crlf.arff")
    frame = data.to_frame()
    frame.iloc[0, 0] = -1
    assert data == read_arff(CASES / "crlf.arff")


def test_to_xy_notes_what_the_seeds_depend_on():
    X, y = read_arff(CASES / "sparse.arff", target="glaze").to_xy()
    assert (list(X), y.name) == (["heat", "cracked"], "glaze")
    assert X.attrs["wekatwin"] == {"target": 1, "date_formats": {}, "sparse": [0, 1, 2, 3]}
    X, _ = read_arff(CASES / "dates.arff").to_xy()
    assert X.attrs["wekatwin"]["date_formats"]["sold"] == "d/M/yyyy"
    assert X["sold"][0] == pd.Timestamp("2020-03-07")


def test_sparse_rows_are_followed_through_a_reordering():
    frame = read_arff(CASES / "sparse.arff").to_frame().iloc[[4, 0]]
    assert Dataset.from_frame(frame).sparse.tolist() == [False, True]


@pytest.mark.parametrize(
    ("series", "kind", "labels", "values"),
    [
        (pd.Categorical(["b", None], ["z", "b"]), "nominal", ("z", "b"), [1, NAN]),
        (pd.Categorical([2, 1]), "nominal", ("1", "2"), [1, 0]),
        (pd.array(["1.0", None, "02"], "string"), "nominal", ("1.0", "02"), [0, NAN, 1]),
        (np.array(["b", 1, NAN, "1"], object), "nominal", ("b", "1"), [0, 1, NAN, 1]),
        ([True, True], "nominal", ("False", "True"), [1, 1]),
        (pd.array([None, False], "boolean"), "nominal", ("False", "True"), [NAN, 0]),
        ([True, None], "nominal", ("False", "True"), [1, NAN]),
        (pd.array([1, None], "Int64"), "numeric", (), [1, NAN]),
        (np.array([1, Decimal("0.5"), None, pd.NA], object), "numeric", (), [1, 0.5, NAN, NAN]),
        ([None, None], "numeric", (), [NAN, NAN]),
        (pd.to_datetime(["1970-01-01 02:00+02:00", None]), "date", (), [0, NAN]),
        ([date(1970, 1, 2), None], "date", (), [86_400_000, NAN]),
    ],
)
def test_each_kind_of_column_has_its_attribute(series, kind, labels, values):
    series = pd.Series(series, name="x")
    attribute = attribute_of(series)
    assert (attribute.name, attribute.kind, attribute.labels) == ("x", kind, labels)
    assert_array_equal(encode(series, attribute), values)


def test_an_unseen_label_is_refused_or_missing():
    attribute = Attribute("x", "nominal", ("1", "2"))
    assert_array_equal(encode(pd.Series([2.0, NAN]), attribute), [1, NAN])
    assert_array_equal(encode(pd.Series(pd.Categorical(["2"], ["9", "2"])), attribute), [1])
    with pytest.raises(DataError, match="'x' has the label '3'"):
        encode(pd.Series([2, 3]), attribute)
    with pytest.raises(DataError, match="should be numeric, but it holds 'warm'"):
        encode(pd.Series([1, "warm"]), Attribute("x"))


def test_only_a_class_of_few_integers_becomes_nominal():
    frame = pd.DataFrame({"x": [1, 0], "y": [1, 0]})
    assert Dataset.from_frame(frame).schema.attributes == (
        Attribute("x"),
        Attribute("y", "nominal", ("1", "0")),
    )
    for other in (frame.astype(float), pd.DataFrame({"y": range(33)})):
        assert Dataset.from_frame(other).schema.class_attribute.kind == "numeric"


@pytest.mark.parametrize(
    ("frame", "options", "cause"),
    [
        (np.zeros((2, 2)), {}, "DataFrame"),
        (pd.DataFrame(), {}, "no column"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), {}, "'a' more than once"),
        (pd.DataFrame({"a": [1j]}), {}, "complex"),
        (pd.DataFrame({"a": [[1]]}), {}, "neither numbers nor labels"),
        (pd.DataFrame({"a": [1]}), {"weights": [1, 2]}, "weights"),
        (pd.DataFrame({"a": [1]}), {"weights": [NAN]}, "weight of row 0"),
    ],
)
def test_a_frame_that_is_no_data_set_is_refused(frame, options, cause):
    with pytest.raises(DataError, match=cause):
        Dataset.from_frame(frame, **options)
