import io

import arff
import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_array_equal

from arff_strategies import datasets
from wekatwin import DataError, Dataset, load_dataset, read_arff, write_arff
from wekatwin.bridge.engine import WekaEngine
from wekatwin.data.schema import Attribute, Schema
from wekatwin.release import release_named

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def written(data):
    file = io.StringIO()
    write_arff(data, file)
    return file.getvalue()


def one_cell(attribute, value):
    return Dataset([[value]], [1], [False], Schema((attribute,), 0))


@quick
@given(datasets())
def test_what_is_written_reads_back_the_same(data):
    back = read_arff(io.StringIO(written(data)))
    assert back == data
    known = ~np.isnan(data.values)
    assert_array_equal(np.signbit(back.values[known]), np.signbit(data.values[known]))


@pytest.fixture(scope="module")
def weka():
    with WekaEngine(release_named("3.9")) as engine:
        yield engine


@pytest.mark.weka
@quick
@given(data=datasets())
def test_weka_reads_the_same_values_back(data, weka, tmp_path_factory):
    path = tmp_path_factory.mktemp("arff") / "a.arff"
    write_arff(data, path)
    seen = weka.read(path)
    assert_array_equal(seen.weights, data.weights)
    assert_array_equal(np.isnan(seen.values), np.isnan(data.values))
    for i, attribute in enumerate(data.schema.attributes):
        if attribute.kind == "nominal":
            assert seen.labels[i] == attribute.labels
        if attribute.kind not in ("string", "relational"):  # those are indices into WEKA's tables
            assert_array_equal(seen.values[:, i], data.values[:, i])


@quick
@given(datasets(("numeric", "nominal", "string"), weighted=False))
def test_liac_arff_reads_the_same_values_back(data):
    # liac-arff misreads escapes in names, and some labels after a quoted name.
    renamed = [Attribute(f"c{i}", a.kind, a.labels) for i, a in enumerate(data.schema.attributes)]
    data = Dataset(*data.rows, Schema(tuple(renamed), data.schema.target))
    assert Dataset.from_liac(arff.loads(written(data))) == data


@pytest.mark.parametrize("name", ["a.arff", "a.arff.gz"])
def test_a_path_and_a_binary_file_get_the_same_data(name, tmp_path):
    data, binary = load_dataset("labor"), io.BytesIO()
    write_arff("labor", tmp_path / name)
    write_arff(data, binary)
    assert read_arff(tmp_path / name) == read_arff(io.BytesIO(binary.getvalue())) == data
    assert ((tmp_path / name).read_bytes()[:2] == b"\x1f\x8b") == name.endswith(".gz")


@pytest.mark.parametrize(
    ("pattern", "text"),
    [("d/M/yy", "1/2/1850"), ("yyyy-MM-dd HH:mm Z", "2020-03-07 01:00 +0530")],
)
def test_a_date_is_kept_where_javas_own_text_would_lose_it(pattern, text):
    data = read_arff(io.StringIO(f"@relation r\n@attribute d date '{pattern}'\n@data\n'{text}'"))
    assert read_arff(io.StringIO(written(data))) == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (one_cell(Attribute("d", "date", date_format="yyyy"), 5000), "cannot hold 1970-01-01T"),
        (one_cell(Attribute("s", "string", ("\ud800",)), 0), "cannot be written"),
    ],
)
def test_what_cannot_be_written_is_refused_and_the_old_file_stays(data, cause, tmp_path):
    (tmp_path / "a.arff").write_text("old")
    with pytest.raises(DataError, match=cause):
        write_arff(data, tmp_path / "a.arff")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
