"""`weka_filter`: Dataset in, Dataset out, on a twin or on real WEKA."""

import io
import shlex
from dataclasses import replace

import pandas as pd
import pytest

import wekatwin as wt
from wekatwin.bridge.engine import WekaEngine

pytestmark = pytest.mark.weka

HEADER = """@relation r
@attribute text string
@attribute day date yyyy-MM-dd
@attribute bag relational
@attribute i numeric
@attribute s {u,v}
@end bag
@attribute x numeric
@attribute class {a,b}
@data
"""
TRAIN = f"""{HEADER}'red fox',2020-02-29,'1,u\\n2,v',1,a,{{2}}
'blue fox',2021-01-01,'3,v',5,b
?,?,?,?,a
{{0 sky,1 2000-01-01,2 '4,u',4 b}}
"""
TEST = f"""{HEADER}'green fox sky',2022-02-20,'7,v',3,b
red,2021-01-01,'3,v\\n9,u',9,?
"""


def read(text):
    return wt.read_arff(io.StringIO(text))


@pytest.mark.parametrize("version", ["3.9", "3.6"])
def test_every_kind_of_column_and_row_comes_back_as_it_went(version):
    given = read(TRAIN), read(TEST)
    found = wt.weka_filter(given[0], "AllFilter", test=given[1], weka_version=version)
    assert [replace(data, relation="r") for data in found] == list(given)


def test_both_tables_are_those_of_wekas_batch_mode(tmp_path, weka_program):
    train, test, *outputs = (tmp_path / f"{number}.arff" for number in range(4))
    train.write_text(TRAIN)
    test.write_text(TEST)
    scheme = "weka.filters.unsupervised.attribute.StringToWordVector -C"
    files = "-i", train, "-r", test, "-o", outputs[0], "-s", outputs[1]
    weka_program("3.9", *shlex.split(scheme), "-b", "-c", "last", *files)
    found = wt.weka_filter(train, "StringToWordVector -C", test=test)
    assert list(found) == [wt.read_arff(path, target="class") for path in outputs]


def test_a_test_set_is_matched_by_name_and_needs_no_class():
    train = pd.DataFrame({"x": [0.0, 10.0], "colour": ["red", "blue"], "class": ["a", "b"]})
    test = pd.DataFrame({"colour": ["blue"], "x": [20.0]})
    _, found = wt.weka_filter(
        wt.Dataset.from_frame(train), "Normalize", test=wt.Dataset.from_frame(test)
    )
    assert found.to_frame().iloc[0].tolist()[:2] == [2.0, "blue"]


def test_nested_short_names_are_expanded_but_a_columns_name_is_not():
    scheme = 'AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 1"'
    assert wt.weka_filter("labor", scheme).schema.names == ["wage-increase-first-year", "class"]
    added = wt.weka_filter("labor", 'MultiFilter -F "Add -N Vote"').schema
    assert (added.names[-1], added.class_attribute.name) == ("Vote", "class")


def test_the_class_is_followed_and_no_other_column_takes_its_place():
    assert wt.weka_filter("labor", "Reorder -R last,1-2").schema.target == 0
    without = wt.weka_filter("labor", "Remove -R last")
    assert (without.schema.target, len(without.schema.names)) == (None, 16)
    reordered = wt.Dataset.from_frame(without.to_frame().iloc[:, ::-1])
    train, test = wt.weka_filter(without, "Normalize", test=reordered)
    assert train == test and test.schema.target is None


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ("Discretize", "Write supervised.attribute.Discretize or"),
        ("Normalise", "no filter called Normalise. Did you mean Normalize"),
        ("Normalize -Q", "Illegal options: -Q"),
        ("Remove -R first-last", "leaves no column"),
        ("InterquartileRange", "Cannot handle missing values"),
    ],
)
def test_a_refusal_names_its_cause(scheme, message):
    with pytest.raises(ValueError, match=message):
        wt.weka_filter("labor", scheme)


def test_a_twin_starts_no_java_and_one_line_says_when_weka_runs(monkeypatch, caplog):
    wt.weka_filter("labor", "Center")
    assert [each.getMessage()[:43] for each in caplog.records] == [
        "Center has no twin, so it runs on real WEKA"
    ]
    monkeypatch.setattr(WekaEngine, "require", lambda *_: pytest.fail("WEKA is asked"))
    assert len(wt.weka_filter("labor", "SMOTE")) == 77


def test_a_csv_test_set_is_read_as_the_training_set_is(tmp_path):
    (tmp_path / "train.csv").write_text("code,x,class\n01,1,a\nB7,3,b\n")
    (tmp_path / "test.csv").write_text("code,x\n01,2\n")
    _, found = wt.weka_filter(tmp_path / "train.csv", "Normalize", test=tmp_path / "test.csv")
    assert found.to_frame().iloc[0].tolist()[:2] == ["01", 0.5]


def test_column_weights_are_left_to_weka():
    data = read("@relation r\n@attribute x numeric {2}\n@attribute c {a}\n@data\n1,a\n")
    assert wt.weka_filter(data, "Randomize").schema.attributes[0].weight == 2
