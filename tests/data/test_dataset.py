import io
import pickle
from dataclasses import replace

import numpy as np
import pytest

from wekatwin import (
    DataError,
    Dataset,
    cross_validate,
    load_dataset,
    read_arff,
    read_csv,
    write_arff,
)
from wekatwin.data.dataset import is_its_file
from wekatwin.data.schema import Attribute, Schema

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
