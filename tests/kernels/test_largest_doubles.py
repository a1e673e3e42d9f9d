"""Values whose sums overflow. What is answered and what is refused follows WEKA 3.9.7."""

import sys

import pytest

import wekatwin as wt

LARGEST = sys.float_info.max
ENDLESS = [1, 1e308, 1.5e308, LARGEST]
pytestmark = pytest.mark.filterwarnings("ignore:(overflow|invalid value) encountered")


def table(values, folder):
    header = "@relation r\n@attribute x real\n@attribute z real\n@attribute c {a,b,c}\n@data\n"
    places = [row % len(values) for row in range(36)]
    rows = [f"{values[at]},{row % 5},{'abc'[at % 3]}\n" for row, at in enumerate(places)]
    (folder / "large.arff").write_text(header + "".join(rows))
    return wt.read_arff(folder / "large.arff")


@pytest.mark.parametrize(
    ("scheme", "values"),
    [
        ("J48", [1e308, 1.7e308]),
        ("J48", [-1e308, -1.7e308]),
        ("REPTree", ENDLESS),
        ("NaiveBayes", ENDLESS),
        ("IBk", [-1.7e308, 1.7e308]),  # WEKA picks neighbours by distances that are NaN
    ],
)
def test_where_weka_fails_the_data_is_refused(scheme, values, tmp_path):
    with pytest.raises(wt.DataError, match="Scale that column down"):
        wt.cross_validate(scheme, table(values, tmp_path), folds=2)


@pytest.mark.weka
@pytest.mark.parametrize(
    ("scheme", "values"),
    [
        ("J48", [-LARGEST, -1e308]),
        ("J48", [-1.7e308, 1.7e308]),
        ("REPTree", [1e308, 1.7e308]),
        ("REPTree -P -L 4", ENDLESS),
        ("NaiveBayes", [1e308, 1.7e308]),
        ("IBk", ENDLESS),
    ],
)
def test_where_weka_answers_the_answer_is_the_same(scheme, values, tmp_path):
    assert wt.compare(scheme, table(values, tmp_path), folds=2).verdict == "identical"
