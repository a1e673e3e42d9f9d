import io
import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from wekatwin import (
    DataError,
    Dataset,
    cross_validate,
    evaluate,
    load_dataset,
    read_arff,
    read_csv,
    write_arff,
)
from wekatwin.data.dataset import is_its_file
from wekatwin.data.schema import Attribute, Schema
from wekatwin.data.sources import training_data

SCHEMA = Schema((Attribute("x"), Attribute("c", "nominal", ("a", "b"))), 1)
HEAD = (
    "@relation r\n@attribute s string\n@attribute b relational\n@attribute x real\n@end b\n@data\n"
)


def test_equality_is_by_content():
    data = load_dataset("labor")
    assert data == pickle.loads(pickle.dumps(data)) == replace(data, source=None)
    assert hash(data) == hash(replace(data, source=None))
    for changed in [
        replace(data, values=np.nan_to_num(data.values)),
        replace(data, values=data.values[::-1]),
        replace(data, weights=data.weights * 2),
        replace(data, sparse=~data.sparse),
        replace(data, relation="other"),
        replace(data, schema=replace(data.schema, target=0)),
        data.drop(0),
    ]:
        assert data != changed


@pytest.mark.parametrize("row", ["b,'1'", "a,'2'", "a,'1\\n1'", "a,?"])
def test_strings_and_bags_count_in_equality(row):
    assert read_arff(io.StringIO(HEAD + "a,'1'")) != read_arff(io.StringIO(HEAD + row))


@pytest.mark.parametrize("code", [2, -1, 0.5, np.inf])
def test_a_code_that_is_no_label_is_refused(code):
    with pytest.raises(DataError, match="column 'c', row 1"):
        Dataset([[0, 0], [0, code]], [1, 1], [False, False], SCHEMA)


def test_arrays_of_the_wrong_shape_are_refused():
    with pytest.raises(DataError, match="for 2 columns"):
        Dataset([[0]], [1], [False], SCHEMA)
    with pytest.raises(DataError, match="weights"):
        Dataset([[0, 0]], [1, 1], [False], SCHEMA)


def test_drop_keeps_the_class_and_marks_the_file_as_changed():
    data = load_dataset("labor")
    fewer = data.drop(["duration", 1])
    assert fewer.schema.names == data.schema.names[2:]
    assert fewer.schema.class_attribute.name == "class"
    assert np.array_equal(fewer.values, data.values[:, 2:], equal_nan=True)
    assert is_its_file(data) and not is_its_file(fewer)
    with pytest.raises(DataError, match="cannot be left out"):
        data.drop("class")


def test_a_change_in_place_or_on_disk_parts_the_data_from_its_file(tmp_path):
    write_arff(load_dataset("labor"), tmp_path / "copy.arff")
    edited, kept = (read_arff(tmp_path / "copy.arff") for _ in range(2))
    edited.weights[3] = 2
    assert is_its_file(kept) and not is_its_file(edited)
    write_arff(edited, tmp_path / "copy.arff")
    assert not is_its_file(kept)


def test_new_rows_can_be_read_without_a_class():
    data = read_csv(io.StringIO("heat,shift\n980,1\n990,2\n"), target=False)
    X, y = data.to_xy()
    assert (X.to_numpy().tolist(), y) == ([[980, 1], [990, 2]], None)
    assert repr(data.drop("heat")) == "<Dataset 'data': 2 rows, 1 columns, no class>"
    with pytest.raises(DataError, match="has no class"):
        cross_validate("ZeroR", data, folds=2)


def test_rows_are_chosen_as_from_a_frame_and_keep_their_header_and_weights():
    data = replace(load_dataset("labor"), weights=np.arange(57.0))
    frame, mask = data.to_frame(), data["duration"] > 2
    assert (data.shape, data.columns) == (frame.shape, list(frame.columns))
    for part, rows in [
        (data.head(), frame.head()),
        (data[-3:], frame[-3:]),
        (data[mask], frame[mask]),
        (data[[7, 2]], frame.iloc[[7, 2]]),
        (data[[]], frame[:0]),
    ]:
        assert part.to_frame().equals(rows.reset_index(drop=True))
        assert (part.schema, part.weights.tolist()) == (data.schema, rows.index.tolist())
        assert not is_its_file(part)
    assert data[["class", "pension"]].schema.target == 0
    assert data[["pension"]].schema.target is None
    with pytest.raises(KeyError, match="by a slice"):
        data[3]
    with pytest.raises(DataError, match="among 57 rows"):
        data[mask[:5]]
    with pytest.raises(DataError, match="out of order"):
        data[mask.sort_values()]


def test_scikit_learn_can_divide_a_dataset():
    data = load_dataset("labor")
    assert train_test_split(data, train_size=40, shuffle=False) == [data[:40], data[40:]]


@pytest.mark.weka
def test_a_split_has_the_rows_that_weka_trains_and_tests_on():
    data = load_dataset("labor")
    train, test = data.split(70, seed=3)
    expected = evaluate("NaiveBayes", data, split=70, seed=3, engine="weka")
    found = evaluate("NaiveBayes", train, test=test, engine="weka")
    assert sorted(found.proba[0, :, 0]) == sorted(expected.proba[0, :, 0])


def test_a_split_may_keep_the_order_and_takes_no_fraction():
    data = load_dataset("labor")
    assert data.split(50, preserve_order=True) == (data[:29], data[29:])
    with pytest.raises(DataError, match="give 80"):
        data.split(0.8)


def test_weights_are_lost_to_liac_only_on_request():
    data = load_dataset("labor")
    weighted = replace(data, weights=data.weights * 2)
    with pytest.raises(DataError, match="drop_weights"):
        weighted.to_liac()
    assert weighted.to_liac(drop_weights=True) == data.to_liac()


def test_a_class_of_integers_does_not_make_labels_of_another_target():
    amounts = np.random.default_rng(0).random((2, 60))
    frame = pd.DataFrame({"a": amounts[0], "x": amounts[1], "code": np.arange(60) % 2})
    data = Dataset.from_frame(frame)
    for each in (data, data[["a", "x"]]):
        chosen = training_data(each, lambda kind: True, target="x")
        assert chosen.schema.class_attribute.kind == "numeric"
    assert training_data(data[["a", "x"]], lambda kind: True).schema.target is None
