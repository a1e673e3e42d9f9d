import csv
import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from numpy.testing import assert_array_equal

from arff_strategies import datasets, texts
from wekatwin import DataError, Dataset, read_arff, read_csv
from wekatwin.data.csv.cells import NUMBER
from wekatwin.data.csv.write import write_csv, write_table
from wekatwin.data.schema import Attribute, Schema

CLEAN = "heat,glaze,ok\n980.5,salt white,no\n,matte,yes\n-3,salt white,\n"

pytestmark = pytest.mark.filterwarnings("error")


def parse(text, **options):
    return read_csv(io.StringIO(text), **options)


def written(data):
    file = io.StringIO()
    write_csv(data, file)
    return file.getvalue()


def cells(data):
    pairs = zip(data.schema.attributes, data.values.T.tolist(), strict=True)
    return {
        a.name: [None if np.isnan(v) else a.labels[int(v)] if a.labels else v for v in column]
        for a, column in pairs
    }


def test_labels_come_in_order_of_first_appearance():
    data = parse(CLEAN)
    assert [a.labels for a in data.schema.attributes] == [
        (),
        ("salt white", "matte"),
        ("no", "yes"),
    ]
    assert_array_equal(data.values, [[980.5, 0, 0], [np.nan, 1, 1], [-3, 0, np.nan]])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "\n,,\n" + CLEAN + "\n,,\n  \n",
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("salt white", "'salt white'").replace("\n,", "\n?,"),
        CLEAN.replace(",salt white", ', "salt white"'),
        CLEAN.replace("\n,", "\nN/A,").replace("-", "−"),
        "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(text):
    assert parse(text) == parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Kiln report\n" + CLEAN, "line 2: the row has 3 cells, but the first row has 1"),
        ("Kiln report,,\n" + CLEAN, "line 1 like a title"),
        (CLEAN.replace("ok\n", "ok\n-,,\n"), "line 2 looks like the names or units"),
        ("x,,y\n1,2,a\n", "line 1: the column at position 1 has no name"),
        ("Kiln report,2026-03-01,draft\n" + CLEAN, "line 2 looks like the names"),
        ("Poll,of May\nvote,party\n" + "y,red\nn,blue\n" * 9, "line 2 looks like the names"),
        (CLEAN + '1,"two\nlines",no\n\n1,matte\n', "line 8: the row has 2 cells"),
        (CLEAN + '1,"two\nlines",no\n\n1,matte,no,4\n', "line 8: the row has 4 cells"),
        (CLEAN + '1,"open,no\n2,matte,no\n', "line 5: .*quote"),
        (CLEAN + '"1,040.5",matte,no\n', "line 5: '1,040.5' in column 'heat' looks like a form"),
        (CLEAN + "$5,matte,no\n", "formatted number"),
        ("x;y\n1,234;a\n", "formatted number"),
        (CLEAN + CLEAN, "line 5 repeats it"),
        ("5.1,3.5,setosa\n4.9,3,setosa\n", "line 1 must name the columns"),
        ("a,a\n1,p\n", "'a' more than once"),
        ("x,y\n0,a\n1,a\n0,a\ntbc,a\n", "line 5: 'tbc' in column 'x' is no number"),
        ("x,y\n0.5,a\n<0.1,a\n1.5,a\n", "line 3: '<0.1' in column 'x' is no number"),
        ('"x","y"\n"5%","a"\n', "formatted number"),
        ("x;y\n980;a\n1.041;b\n", "line 3: '1.041' in column 'x' may be a fraction"),
        ("x\ty\n980\ta\n1.041\tb\n", "line 3: '1.041' in column 'x' may be a fraction"),
        ("x,y\n9,a\n1.040,b\n", "line 3: '1.040' in column 'x' may be a fraction"),
        ("x\nFR\nDE\nNA\n", "line 4: 'NA' in column 'x' may be a code"),
        ("x\nAa\naa\nAA\n", "line 3: 'aa' .* only in case.*--nominal"),
        ("x\nAaa\nAAA\n", "line 3: 'AAA' .* only in case"),
        ("x,y\na,1\nb,2\nAverage,1.5\n", "line 4: 'Average' looks like a total"),
        ("x,y\na,1\nb,2\na,4\nGesamt,7\n", "line 5 holds the sums"),
        ("x,y\n,7\na,1\nb,2\na,4\n", "line 2 holds the sums"),
        ("x,y\n-1.5,9\n2.25,3\n0.5,4\n1.25,16\n3,3\n", "line 5 holds the sums"),
        ("x,y,z\na,1,p\nb,2,q\nSource: the kiln,,\n", "line 4: .* a note"),
        ("x,y\n" + "".join(f'"{i % 15}",a\n' for i in range(60)), "a code or an amount"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(DataError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("1.5 #DIV/0! #¡VALOR! Err:502 ##### - 3", [1.5, None, None, None, None, None, 3]),
        ("tea NA #REF! NULL - None Na", ["tea", None, None, None, "-", "None", "Na"]),
        ("NA NA", [None, None]),
        ("Yes no yes NO yes. yes no", ["yes", "no", "yes", "no", "yes", "yes", "no"]),
        ("it's it\u2019s", ["it's", "it's"]),
        ('"1.5" "2" "" "NA"', [1.5, 2, None, None]),
        ('"1" "2" "1" "2" NA', ["1", "2", "1", "2", None]),
        ('"02134" "10115"', ["02134", "10115"]),
        ("1.125 2 3", [1.125, 2, 3]),
        ("1 0 0 1 1 0 1", [1, 0, 0, 1, 1, 0, 1]),
    ],
)
def test_a_column_is_read_as_it_was_meant(column, expected):
    text = "x,y\n" + "".join(f"{cell},a\n" for cell in column.split())
    assert cells(parse(text))["x"] == expected


def test_quotes_say_nothing_where_all_text_has_them():
    text = '"n","x","y"\n' + '1,"1","a"\n2,"2","NA"\n' * 2
    assert cells(parse(text)) == {"n": [1, 2] * 2, "x": [1, 2] * 2, "y": ["a", None] * 2}


def test_a_dash_is_no_third_class_unless_it_is_a_sign():
    assert cells(parse("y\nyes\nno\n-\n")) == {"y": ["yes", "no", None]}
    assert cells(parse("y\n+\n++\n-\n")) == {"y": ["+", "++", "-"]}


def test_nominal_keeps_labels_as_they_are_written():
    labels = ["Aa", "AA", "NA", "Yes", "yes", "#VALUE!"]
    assert cells(parse("x\n" + "\n".join(labels), nominal="x")) == {"x": labels}


def test_a_label_that_also_names_a_total_is_no_doubt_where_it_recurs():
    assert cells(parse("x\npart\ntotal\ntotal\n")) == {"x": ["part", "total", "total"]}


def test_a_wrong_encoding_is_named():
    raw = "x,y\n1,café\n".encode("cp1252")
    with pytest.raises(DataError, match=r"line 2: .*--encoding"):
        read_csv(io.BytesIO(raw))
    assert cells(read_csv(io.BytesIO(raw), encoding="cp1252"))["y"] == ["café"]


def test_a_class_of_few_whole_numbers_is_nominal():
    assert cells(parse("x,y\n1,1\n0,02\n")) == {"x": [1, 0], "y": ["1", "02"]}
    assert cells(parse("x,y\n1,1\n0,02\n", target="x")) == {"x": ["1", "0"], "y": [1, 2]}
    assert cells(parse("y\n1.0\n")) == {"y": [1]}
    assert cells(parse("y\n" + "\n".join(map(str, range(33))))) == {"y": list(range(33))}
    with pytest.raises(DataError, match=r"11 different whole numbers.*--nominal.*--numeric"):
        parse("y\n" + "\n".join(str(i % 11) for i in range(50)))


@pytest.mark.parametrize("cell", ["1e3", "-.5", "+2.", "?", "", "2024-03-01", "e", "-", "1.2.3"])
def test_a_plain_column_reads_as_it_does_with_spaces_around_its_cells(cell):
    assert parse(f"x,y\n{cell},a\n4,b\n") == parse(f"x,y\n {cell},a\n 4,b\n")


def test_an_ignored_column_may_hold_anything():
    assert parse(",price,y\n0,$5,a\n", ignore=["0,price"]).schema.names == ["y"]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(datasets(("numeric", "nominal", "string"), texts.filter(lambda t: "\0" not in t), False))
def test_numbers_and_label_texts_survive_a_round_trip(data):
    # Every column needs a name, and one name must do without quotes.
    first, *others = data.schema.attributes
    named = [replace(first, name="first"), *(replace(a, name=a.name or "empty") for a in others)]
    data = replace(data, schema=Schema(tuple(named), data.schema.target))
    # CSV has no place for the fact that numbers are labels.
    numbered = [i for i, a in enumerate(named) if any(map(_is_number, a.labels))]
    assert cells(parse(written(data), nominal=numbered, header=True)) == cells(data)


def _is_number(label):
    return NUMBER.fullmatch(label.strip().replace("−", "-"))


def test_labels_that_are_alike_or_look_missing_survive_a_round_trip():
    data = parse("x,y\nAa,yes\nAA,Yes\nNA,-\n1,no\n", nominal="x,y")
    assert parse(written(data)) == data


def test_other_programs_see_plain_labels_and_no_formula():
    labels = ("02", "?", "+", "=1+1")
    data = Dataset(
        [[0], [1], [2], [3]], [1] * 4, [0] * 4, Schema((Attribute("@x", "nominal", labels),), 0)
    )
    found = list(csv.reader(io.StringIO(written(data))))
    assert found == [["'@x"], ["02"], ["?"], ["+"], ["'=1+1"]]


def test_what_csv_cannot_hold_is_said():
    cases = Path(__file__).with_name("arff-cases")
    with pytest.raises(DataError, match=r"no place for the weights.*--drop-weights"):
        written(read_arff(cases / "row_weights.arff"))
    with pytest.raises(DataError, match="relational column 'pots'; use --ignore"):
        written(read_arff(cases / "relational.arff"))


def test_a_table_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    frame = pd.DataFrame(
        {"=name": pd.Categorical(["@a", "b\r=1"]), "gain": [-0.1 - 0.2, None], "n": [-1, "-x"]}
    )
    write_table(frame, tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            ["'=name", "gain", "n"],
            ["'@a", "-0.30000000000000004", "-1"],
            ["b\r=1", "", "'-x"],
        ]
    assert frame.iloc[0, 0] == "@a"
