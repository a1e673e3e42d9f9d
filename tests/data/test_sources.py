import pytest

from wekatwin import DataError, list_datasets, load_dataset
from wekatwin.data.dataset import is_its_file
from wekatwin.data.sources import as_dataset, as_datasets


@pytest.fixture
def path(tmp_path):
    header = "".join(f"@attribute {name} real\n" for name in ["a", "0", "'a,b'", "b"])
    (tmp_path / "b.arff").write_text(f"@relation r\n{header}@data\n1,2,3,4\n")
    return tmp_path / "b.arff"


@pytest.mark.parametrize(
    ("target", "ignore", "names", "class_name"),
    [
        (None, (), "a 0 a,b b", "b"),
        (0, (), "a 0 a,b b", "a"),
        ("0", (), "a 0 a,b b", "0"),
        ("2", (), "a 0 a,b b", "a,b"),
        ("-2", (), "a 0 a,b b", "a,b"),
        (None, "b", "a 0 a,b", "a,b"),
        (None, ["a,b"], "a 0 b", "b"),
        (None, ["b, a"], "0 a,b", "a,b"),
        (2, [0], "0 a,b b", "a,b"),
    ],
)
def test_columns_are_found_by_name_before_position(path, target, ignore, names, class_name):
    data = as_dataset(path, target=target, ignore=ignore)
    assert data.schema.names == names.split()
    assert data.schema.class_attribute.name == class_name
    assert is_its_file(data) == (not ignore)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "c"}, "no column 'c'; the columns are 'a', '0'"),
        ({"target": 4}, "from 0 to 3"),
        ({"target": 1.0}, "name or position"),
        ({"ignore": ["a,c"]}, "no column 'c'"),
        ({"target": "a", "ignore": "a"}, "cannot be left out"),
        ({"ignore": range(4)}, "no column is left"),
    ],
)
def test_a_column_that_is_not_there_is_named(path, options, cause):
    with pytest.raises(DataError, match=cause):
        as_dataset(path, **options)


def test_a_dataset_keeps_its_own_class(path):
    data = as_dataset(path, target="a")
    assert as_dataset(data) is data
    assert as_dataset(data, ignore="b").schema.class_attribute.name == "a"


def test_a_folder_gives_its_data_files_in_order(path):
    for name in ("c.CSV", "a.csv", "notes.txt", "._b.arff"):
        path.with_name(name).write_text("x,y\n1,p\n")
    assert [data.name for data in as_datasets(path.parent)] == ["a", "b", "c"]
    assert [data.name for data in as_datasets(["vote", path])] == ["vote", "b"]


def test_a_local_file_wins_over_a_bundled_name(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    path.rename("vote")
    assert len(as_dataset("vote")) == 1


def test_what_is_not_data_is_refused_clearly(tmp_path):
    with pytest.raises(DataError, match=r"gone\.arff: no such file$"):
        as_dataset(tmp_path / "gone.arff")
    with pytest.raises(DataError, match=r"nor a bundled data set .*credit-g"):
        as_dataset("credit")
    with pytest.raises(DataError, match="is a folder"):
        as_dataset(tmp_path)
    with pytest.raises(DataError, match="holds no"):
        as_datasets(tmp_path)
    with pytest.raises(DataError, match="not a dict"):
        as_dataset({"vote": [1]})
    with pytest.raises(DataError, match="no bundled data set"):
        load_dataset("../arff/vote")


def test_the_papers_16_sets_load_and_have_two_classes():
    classes = [len(load_dataset(name).schema.class_attribute.labels) for name in list_datasets()]
    assert classes == [2] * 16
