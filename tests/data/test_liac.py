import io
from pathlib import Path

import arff
import pytest

from wekatwin import DataError, Dataset, load_dataset, read_arff

SPARSE = "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n{0 2}\n{0 ?,1 b}\n{}\n"


@pytest.mark.parametrize("options", [{}, {"encode_nominal": True}, {"return_type": arff.DENSE_GEN}])
def test_liac_arffs_dictionary_gives_the_same_data(options):
    data = load_dataset("labor")
    assert Dataset.from_liac(arff.loads(data.source.path.read_text(), **options)) == data


def test_liac_arff_writes_our_dictionary():
    for data in (load_dataset("credit-g"), read_arff(io.StringIO(SPARSE))):
        assert read_arff(io.StringIO(arff.dumps(data.to_liac()))) == data


def test_sparse_rows_stay_sparse():
    content = arff.loads(SPARSE, return_type=arff.LOD)
    assert Dataset.from_liac(content, "x") == read_arff(io.StringIO(SPARSE), target="x")


def test_what_does_not_convert_is_named():
    with pytest.raises(DataError, match="no date type; drop the column 'lit'"):
        read_arff(Path(__file__).with_name("arff-cases") / "dates.arff").to_liac()
    with pytest.raises(DataError, match="COO"):
        Dataset.from_liac(arff.loads(SPARSE, return_type=arff.COO))
    for row, cause in [([1], "does not fit"), ({2: 1}, "does not fit"), ([1, "z"], "'z' is no")]:
        with pytest.raises(DataError, match=cause):
            Dataset.from_liac(arff.loads(SPARSE) | {"data": [row]})
