"""Files as other programs save them, and files that are mistaken for data."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy.io.arff import loadarff

import wekatwin as wt
from wekatwin.data.catalog import dataset_path
from wekatwin.data.dataset import is_its_file
from wekatwin.data.sources import as_dataset, as_datasets, training_data

INPUTS = Path(__file__).with_name("user-inputs")
CLEAN = "heat,glaze,ok\n980.5,salt white,no\n?,matte,yes\n-3,?,no\n"

pytestmark = pytest.mark.filterwarnings("error")


def parse(text, **options):
    return wt.read_csv(io.StringIO(text), **options)


def content(data):
    return data.schema.attributes, np.nan_to_num(data.values, nan=-99).tolist()


def test_csv_as_weka_saves_it_keeps_its_labels():
    drink = wt.read_csv(INPUTS / "saved-by-weka.csv").schema.attributes[0]
    assert drink.labels == ("tea, hot", "iced tea", "5% milk")
    data = parse("'a; b; c',y\n'it\\'s, \\\"so\\\"',p\n'?',q\n'90s,O'Neil\n")
    assert data.schema.names == ["a; b; c", "y"]
    assert data.schema.attributes[0].labels == ('it\'s, "so"', "?", "'90s")


def test_rs_row_names_are_left_out():
    expected = wt.read_csv(INPUTS / "pandas-index.csv", ignore=0)
    assert content(wt.read_csv(INPUTS / "r-write-table.tsv")) == content(expected)


R_TABLE = '"heat" "glaze" "ok"\n"a" 980.5 "salt white" "no"\n"b" NA "matte" "yes"\n"c" -3 NA "no"\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", R_TABLE),
        ("a.csv", R_TABLE),
        ("a.tsv", "heat\tglaze\tok\n1\t980.5\tsalt white\tno\n2\tNA\tmatte\tyes\n3\t-3\t?\tno\n"),
        ("a.txt", CLEAN.replace(",", "\t")),
        ("a.data", CLEAN),
        ("a.dat", " heat  glaze ok \n980.5 'salt white' no \r\n    ?   matte yes\n-3 ? no "),
        (
            "a.txt",
            "% note\n@RELATION r\n@attribute heat real\n@attribute glaze {'salt white',matte}\n"
            "@attribute ok {no,yes}\n@data\n980.5,'salt white',no\n?,matte,yes\n-3,?,no\n",
        ),
    ],
)
def test_a_text_table_gives_the_clean_files_result(tmp_path, name, text):
    (tmp_path / name).write_text(text, newline="")
    assert content(as_dataset(tmp_path / name)) == content(parse(CLEAN))


@pytest.mark.parametrize(
    "text", ["id,x\n1,2,\n2,3,\n", "Report\n1,a\n2,b\n", "x,y\n1,a,p\n1,b,q\n"]
)
def test_a_short_first_row_is_not_always_rs_header(text):
    with pytest.raises(wt.DataError, match="line 2: the row has"):
        parse(text)


def test_a_file_without_a_header_keeps_its_first_row(tmp_path):
    with pytest.raises(wt.DataError, match=r"looks like data.*--no-header"):
        wt.read_csv(INPUTS / "no-header.csv")
    data = wt.read_csv(INPUTS / "no-header.csv", header=False)
    assert data.schema.names == ["att1", "att2", "att3", "att4"]
    assert len(data) == 31 and data.values[0].tolist() == [5.1, 3.2, 0, 0]
    (tmp_path / "uci.data").write_bytes((INPUTS / "no-header.csv").read_bytes())
    assert content(as_dataset(tmp_path / "uci.data")) == content(data)


@pytest.mark.parametrize("text", ["5.1,3,ann\n4.9,2,bob\n", "red,ann\nred,bob\n", "a\na\nb\n"])
def test_a_first_row_that_may_be_data_is_refused_unless_confirmed(text):
    with pytest.raises(wt.DataError, match=r"line 1 must name.*--no-header"):
        parse(text)
    assert len(parse(text, header=True)) == text.count("\n") - 1


def test_a_column_may_be_named_after_one_of_its_labels():
    assert parse("words,spam\n12,spam\n40,ham\n").schema.names == ["words", "spam"]


@pytest.mark.parametrize("names", ["land,2019,2020,y", "400,410,420,y", "0,1,2,3"])
def test_a_series_of_numbers_names_columns(names):
    assert parse(f"{names}\n7,8,9,p\n").schema.names == names.split(",")


def test_a_spreadsheets_error_is_missing_unless_the_column_is_nominal():
    data = wt.read_csv(INPUTS / "error-cell.csv")
    assert np.isnan(data.values[:, 0]).nonzero()[0].tolist() == [7]
    confirmed = wt.read_csv(INPUTS / "error-cell.csv", nominal="children")
    assert confirmed.schema.attributes[0].labels == ("0", "1", "#VALUE!")


@pytest.mark.parametrize("name", ["loans-label-case", "loans-quoted-numbers"])
def test_a_spelling_or_quotes_change_nothing(name):
    assert content(wt.read_csv(INPUTS / f"{name}.csv")) == content(as_dataset(INPUTS / "loans.csv"))


def table(path, **columns):
    pd.DataFrame(columns).to_csv(path, index=False)
    return path


@pytest.mark.parametrize("start", [",", '"",', "Unnamed: 0,", ",Unnamed: 0,"])
def test_pandas_index_is_left_out_and_still_has_its_position(start):
    text = f"{start}x,y\n" + "".join(f"{i}," * start.count(",") + "1.5,a\n" for i in (4, 2, 9))
    assert parse(text).schema.names == parse(text, ignore=0).schema.names == ["x", "y"]


@pytest.mark.parametrize(
    ("name", "ids"),
    [("id", range(1, 31)), ("n", range(1030, 1000, -1)), ("CustomerID", range(7, 97, 3))],
)
def test_a_column_that_numbers_the_rows_is_kept_but_not_trained_on(tmp_path, name, ids):
    path = table(tmp_path / "a.csv", **{name: ids}, x=0.5, y=["no"] * 15 + ["yes"] * 15)
    data = wt.read_csv(path)
    assert data.schema.names == [name, "x", "y"]
    for train in (data.to_xy, lambda: wt.cross_validate("ZeroR", data)):
        with pytest.raises(wt.DataError, match=f"{name}' only numbers.*--ignore.*--numeric"):
            train()
    assert data.drop(name).to_xy()[0].shape == (30, 1)
    assert wt.read_csv(path, numeric=name).to_xy()[0].shape == (30, 2)


def test_a_scheme_that_takes_one_kind_of_class_decides_what_whole_numbers_are(tmp_path):
    path = table(tmp_path / "a.csv", x=0.5, y=list(range(12)) * 5)
    assert len(wt.cross_validate("Bagging -W J48 -I 1", path, folds=2).classes) == 12
    assert training_data(path, "numeric".__eq__).values[:, 1].tolist() == list(range(12)) * 5
    with pytest.raises(wt.DataError, match=r"--nominal.*--numeric"):
        wt.cross_validate("ZeroR", path)
    assert not wt.cross_validate("ZeroR", wt.read_csv(path, numeric="y")).classes
    with pytest.raises(wt.DataError, match="J48 cannot do regression"):
        wt.cross_validate("J48", table(path, x=0.5, y=range(0, 400, 2)))


def test_rows_for_a_model_are_read_as_it_has_their_columns(tmp_path):
    (tmp_path / "a.csv").write_text("Unnamed: 0,gene,zip,y\n0,Aa,1,NA\n1,AA,2,no\n2,AA,NA,No\n")
    trained_on = wt.read_csv(tmp_path / "a.csv", nominal="gene,zip,y", numeric=0)
    assert as_dataset(tmp_path / "a.csv", like=trained_on.schema) == trained_on


def test_numeric_makes_numbers_of_labels_or_names_what_is_none():
    arff = "@relation r\n@attribute n {10,2.5}\n@attribute c {a}\n@data\n2.5,a\n?,a\n10,a\n"
    assert_array_equal(wt.read_arff(io.StringIO(arff), numeric="n").values[:, 0], [2.5, np.nan, 10])
    with pytest.raises(wt.DataError, match="'c' cannot be numeric: 'a' is no number"):
        wt.read_arff(io.StringIO(arff), numeric="c")
    with pytest.raises(wt.DataError, match="line 2: 'salt white' in column 'glaze' is no number"):
        parse(CLEAN, numeric="glaze")
    with pytest.raises(wt.DataError, match="both nominal and numeric"):
        parse(CLEAN, numeric="heat", nominal=0)


@pytest.mark.weka
@pytest.mark.parametrize(("encoding", "label"), [("cp932", "\uff5e"), ("cp949", "똠")])
def test_weka_sees_the_labels_of_a_file_in_a_code_page(tmp_path, encoding, label):
    text = f"@relation r\n@attribute x real\n@attribute c {{a,{label}}}\n@data\n"
    (tmp_path / "a.arff").write_text(text + f"1,a\n2,{label}\n" * 2, encoding)
    data = wt.read_arff(tmp_path / "a.arff", encoding=encoding)
    assert wt.cross_validate("ZeroR", data, folds=2, engine="weka").classes == ("a", label)


def test_a_csv_column_is_nominal_on_request():
    path = INPUTS / "class-as-floats.csv"
    assert wt.read_csv(path).schema.class_attribute.kind == "numeric"
    assert wt.read_csv(path, nominal=["c"]).schema.class_attribute.labels == ("0.0", "1.0")
    forty = parse("y\n" + "\n".join(map(str, range(40))), nominal=-1)
    assert forty.schema.class_attribute.labels == tuple(map(str, range(40)))
    data = parse("id,a,b\n1,12%,2\n2,5%,NA\n", ignore="id", nominal=[1, "b"])
    assert [a.labels for a in data.schema.attributes] == [("12%", "5%"), ("2",)]


def test_an_arff_column_is_nominal_on_request(tmp_path):
    header = "@relation r\n@attribute s string\n@attribute d date y\n@attribute n real\n@data\n"
    (tmp_path / "a.arff").write_text(header + "q,2001,10\np,2001,2.5\nq,2001,?\n")
    data = wt.read_arff(tmp_path / "a.arff", nominal="s,n")
    assert [a.labels for a in data.schema.attributes] == [("q", "p"), (), ("2.5", "10")]
    assert_array_equal(data.values[:, 2], [1, 0, np.nan])
    assert data.schema.attributes[0].kind == "nominal" and not is_its_file(data)
    with pytest.raises(wt.DataError, match="date column 'd' cannot be nominal"):
        wt.read_arff(tmp_path / "a.arff", nominal="d")


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.txt", "a"])
def test_a_workbook_is_named_whatever_it_is_called(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(wt.DataError, match=f"{name}: this is an Excel.*Save the sheet as CSV"):
        as_dataset(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text", "loader"),
    [
        ("a.xrff", '<?xml version="1.0"?>\n<!DOCTYPE dataset [\n', "XRFFLoader"),
        ("a.libsvm", "+1 1:0.5 7:2e-3 \n-1 2:1\n", "LibSVMLoader"),
        ("a.txt", "0 3:1\r\n", "LibSVMLoader"),
    ],
)
def test_xrff_and_libsvm_are_named_with_the_line_that_converts_them(tmp_path, name, text, loader):
    (tmp_path / name).write_text(text)
    with pytest.raises(wt.DataError, match=f"wekatwin run {loader} .*{name}.? > data.arff"):
        as_dataset(tmp_path / name)


def test_a_model_and_keels_format_are_named(tmp_path):
    wt.save_model(wt.NaiveBayes().fit(INPUTS / "train.arff"), tmp_path / "ours.model")
    (tmp_path / "wekas.model").write_bytes(b"\xac\xed\0\5sr\0\x1aweka.classifiers.trees.J48")
    for name in ("ours.model", "wekas.model"):
        with pytest.raises(wt.DataError, match=r"model, not data. Give it as --model"):
            as_dataset(tmp_path / name)
    (tmp_path / "b.dat").write_text((INPUTS / "keel.dat").read_text().replace("r[", "r ["))
    for path in (INPUTS / "keel.dat", tmp_path / "b.dat"):
        with pytest.raises(wt.ArffError, match=r"KEEL's format.*remove the @inputs"):
            as_dataset(path)


def test_a_pattern_that_no_shell_has_expanded_gives_its_files(tmp_path):
    (folder := tmp_path / "run [1]").mkdir()
    for name in ("b.csv", "a.csv", "c.txt"):
        (folder / name).write_text(CLEAN)
    assert [data.name for data in as_datasets([f"{folder}/*.csv"])] == ["a", "b"]
    assert as_dataset(f"{folder}/?.txt").name == "c"
    with pytest.raises(wt.DataError, match="1 more files match"):
        as_dataset(f"{folder}/*.csv")
    with pytest.raises(wt.DataError, match=r"\*\.arff: no such file"):
        as_datasets(f"{folder}/*.arff")


@pytest.mark.parametrize("dtype", [object, "category"])
def test_scipys_bytes_are_labels_and_its_question_mark_is_missing(dtype):
    frame = pd.DataFrame(loadarff(dataset_path("vote"))[0]).astype(dtype)
    data, vote = wt.Dataset.from_frame(frame), wt.load_dataset("vote")
    assert data.to_frame().astype(object).equals(vote.to_frame().astype(object))
    assert wt.cross_validate("J48", data).metrics.correct == 419  # as WEKA 3.9.7
    X, y = frame.iloc[:, :-1], frame["Class"]
    expected = wt.J48().fit(vote).predict(vote)
    assert_array_equal(wt.J48().fit(X, y).predict(X), expected)
    assert_array_equal(wt.J48().fit(X.to_numpy(), y.to_numpy()).predict(X.to_numpy()), expected)


def test_scipys_missing_class_is_no_class():
    X, y = [[1], [2], [3], [4]], np.array([b"no", b"?", b"yes", b"yes"])
    model = wt.NaiveBayes().fit(X, y)
    assert list(model.classes_) == ["no", "yes"] and model.score(X, y) == 1
