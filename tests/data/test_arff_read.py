import gzip
import io
import json
import random
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from wekatwin import ArffError, DataError, read_arff
from wekatwin.data import text_files
from wekatwin.data.arff import tokens as arff_tokens

FOLDER = Path(__file__).with_name("arff-cases")
CASES = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.json"))}
GOOD = [name for name, case in CASES.items() if "error" not in case]
HEAD = "@relation r\n@attribute x numeric\n@attribute c {a,b,'+nAn',a?}\n@data\n"


def parse(text, **options):
    return read_arff(io.StringIO(text), **options)


def described(attribute):
    found = {"name": attribute.name, "type": attribute.kind}
    if attribute.kind == "nominal":
        found["labels"] = list(attribute.labels)
    if attribute.kind == "relational":
        found["attributes"] = [described(nested) for nested in attribute.attributes]
    return found | ({"weight": attribute.weight} if attribute.weight != 1 else {})


def assert_rows(values, attributes, expected):
    for row, cells in zip(values, expected, strict=True):
        for value, attribute, cell in zip(row, attributes, cells, strict=True):
            if cell is None:
                assert np.isnan(value)
            elif attribute.kind == "relational":
                assert_rows(attribute.bags[int(value)].values, attribute.attributes, cell)
            elif attribute.kind == "date":
                assert value == round(datetime.fromisoformat(cell).timestamp() * 1000)
            else:
                assert cell == (attribute.labels[int(value)] if attribute.labels else value)


@pytest.mark.parametrize("name", GOOD)
def test_a_file_gives_what_weka_read(name):
    case = CASES[name]
    data = read_arff(FOLDER / f"{name}.arff", encoding=case.get("encoding", "utf-8"))
    assert data.relation == case["relation"]
    assert [described(attribute) for attribute in data.schema.attributes] == case["attributes"]
    assert_rows(data.values, data.schema.attributes, case["rows"])
    assert data.weights.tolist() == case["weights"]


@pytest.mark.parametrize("name", GOOD)
def test_many_rows_in_tiny_chunks_give_the_same_values(name, monkeypatch):
    """Repeated rows reach NumPy's parser, and the chunks cut line ends and characters in two."""
    monkeypatch.setattr(text_files, "_CHUNK", 3)
    case, raw = CASES[name], (FOLDER / f"{name}.arff").read_bytes()
    body = raw[raw.lower().rindex(b"@data") + 5 :]
    data = read_arff(io.BytesIO(raw + (b"\n" + body) * 7), encoding=case.get("encoding", "utf-8"))
    assert_rows(data.values, data.schema.attributes, case["rows"] * 8)
    assert data.weights.tolist() == case["weights"] * 8


@pytest.mark.parametrize("name", sorted(CASES.keys() - GOOD))
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_malformed_file_is_named_with_its_line(name, line_end, tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "_CHUNK", 5)
    path, line = tmp_path / "bad.arff", CASES[name]["line"]
    path.write_bytes((FOLDER / f"{name}.arff").read_bytes().replace(b"\n", line_end))
    with pytest.raises(ArffError, match=f"bad.arff, line {line}: ") as caught:
        read_arff(path)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1_000,a", "'1_000' is no number"),
        ("NA,a", "'NA' is no number"),
        ("٣,a", "is no number"),
        ("'?',a", "is no number"),
        ("-?,a", r"'-\?' is no number"),
        ("1,+nAn?", r"'\+nAn\?' is not a declared"),
        ("1\xa0a", "1 values for 2"),
        ("1,A", "'A' is not a declared label of 'c'"),
        ("1,,", "1 values for 2"),
        ("2,5,a", "3 values for 2 attributes .write decimals with a point"),
        ("{0 1} 7", "only a weight"),
        ("1,a,1,a", "4 values for 2"),
        ("1,a,{heavy}", "one number in braces"),
        ("1,{2}", "1 values for 2"),
        ("{2 a}", "not between 0 and 1"),
        ("{x a}", "not a column's position"),
        ("{0}", "an index and a value"),
        ("{0 1", "must end with }"),
        ("1,'a\\", "backslash"),
    ],
)
def test_the_first_bad_row_among_many_is_named(row, cause):
    with pytest.raises(ArffError, match=cause) as caught:
        parse(HEAD + "1,a\n" * 20 + row + "\n" + "1,b\n" * 20 + "{9 9}\n")
    assert caught.value.line == 25


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "ends without @relation"),
        ("a,b\n1,2\n", 1, "starts with @relation"),
        ("@relation my data\n", 1, "in quotes"),
        ("@relation r\n@attribute x numeric", 2, "ends without @data"),
        ("@relation r\n@data\n", 2, "no @attribute"),
        ("@relation r\n@attribute x {a,b\n", 2, "must end with }"),
        ("@relation r\n@attribute x {a,a}\n", 2, "label 'a' more than once"),
        ("@relation r\n@attribute x date qq\n", 2, "means nothing"),
        ("@relation r\n@attribute x real {1,2}\n", 2, "weight"),
        ("@relation r\n@attribute x relational\n@attribute y real\n@end z\n", 4, "@end x"),
        ("@relation r\n@attribute x relational\n@attribute y real\n@end x @data\n", 4, "alone"),
        ("@relation r\n@attribute x date yyyy-MM-dd\n@data\n2021-02-29\n", 4, "no such day"),
        (
            "@relation r\n@attribute x relational\n@attribute y real\n@end x\n@data\n'1\\nz'",
            6,
            "row 2 of the cell of 'x'",
        ),
    ],
)
def test_a_bad_header_or_cell_gives_its_cause(text, line, cause):
    with pytest.raises(ArffError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line


def test_labels_that_resemble_a_missing_cell_stay_labels():
    assert_array_equal(parse(HEAD + "?,+nAn\n" * 9).values, [[np.nan, 2]] * 9)
    assert_array_equal(parse(HEAD + "?,a?\n?,?\n" * 9).values, [[np.nan, 3], [np.nan] * 2] * 9)


def test_sparse_and_dense_rows_keep_their_order_and_form():
    data = parse("@relation r\n@attribute s string\n@attribute x real\n@data\nb,1\n{0 a}\n{1 2}")
    assert data.schema.attributes[0].labels == ("b", "a")
    assert data.values.tolist() == [[0, 1], [1, 0], [0, 2]]
    assert data.sparse.tolist() == [False, True, True]


def test_a_wrong_encoding_is_named_except_in_a_comment():
    with pytest.raises(ArffError, match=r"line 3: .*encoding="):
        read_arff(FOLDER / "latin1.arff")
    assert len(read_arff(io.BytesIO(HEAD.encode() + b"1,a % caf\xe9\n"))) == 1
    with pytest.raises(ArffError, match="encoding="):
        read_arff(io.BytesIO(HEAD.encode("utf-16")))
    assert len(read_arff(io.BytesIO((HEAD + "1,a").encode("utf-16")), encoding="utf-16")) == 1
    for unknown in ("utf-9", "hex"):
        with pytest.raises(DataError, match="unknown encoding"):
            read_arff(FOLDER / "crlf.arff", encoding=unknown)


def test_compressed_and_open_files_give_the_same_data(tmp_path):
    path, packed = FOLDER / "unicode.arff", tmp_path / "a.b.arff.gz"
    packed.write_bytes(gzip.compress(path.read_bytes()))
    with path.open("rb") as binary, path.open(encoding="utf-8") as text, gzip.open(packed) as gz:
        assert [read_arff(file) for file in (binary, text, gz, packed)] == [read_arff(path)] * 4
        assert not binary.closed
    assert read_arff(packed).name == "a.b"
    packed.write_bytes(packed.read_bytes()[:-9])
    with pytest.raises(ArffError, match="cannot be unpacked"):
        read_arff(packed)


def test_an_endless_line_is_refused_at_the_limit():
    class Endless:
        served = 0

        def read(self, size):
            self.served += size
            assert self.served < 2 * arff_tokens.MAX_LINE
            return "a," * (size // 2)

    with pytest.raises(ArffError, match=r"line 1: .*limit"):
        read_arff(Endless())


def test_deep_nesting_is_refused():
    with pytest.raises(ArffError, match=r"line 18: .*limit of 16"):
        parse("@relation r\n" + "@attribute x relational\n" * 5000)


def test_a_small_sparse_file_that_stands_for_too_much_is_refused():
    columns = "".join(f"@attribute x{i} real\n" for i in range(20_000))
    with pytest.raises(ArffError, match="limit of 500,000,000 cells"):
        parse(f"@relation r\n{columns}@data\n" + "{}\n" * 1_000_000)
    with pytest.raises(ArffError, match="limit of 20,000,000 cells"):
        bag = "'" + "{}\\n" * 600 + "'\n"
        parse(f"@relation r\n@attribute b relational\n{columns}@end b\n@data\n" + bag * 2)


def test_a_file_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_UNPACKED", 10**5)
    (tmp_path / "a.arff.gz").write_bytes(gzip.compress((HEAD + "1,a\n" * 10**5).encode()))
    with pytest.raises(ArffError, match="unpack it first"):
        read_arff(tmp_path / "a.arff.gz")


def test_damaged_files_raise_nothing_but_arff_errors():
    generator, refused = random.Random(1), 0
    samples = [(FOLDER / f"{name}.arff").read_bytes() for name in CASES]
    for _ in range(3000):
        raw = bytearray(generator.choice(samples))
        start = generator.randrange(len(raw))
        raw[start : start + generator.randrange(3)] = generator.sample(b"'\"\\%{}, \n?0\xff\0", 1)
        try:
            read_arff(io.BytesIO(raw))
        except ArffError as error:
            assert 1 <= error.line <= len(raw.splitlines())
            refused += 1
    assert 0 < refused < 3000


def test_reading_loads_neither_pandas_nor_numba():
    code = (
        "import sys; from wekatwin.data.sources import as_dataset; as_dataset('vote');"
        "sys.exit(bool({'pandas', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("row", ["'1,2'", "{0 '1,2'}"])
def test_a_surplus_value_in_a_bag_is_placed_on_the_line_of_the_file(row):
    head = "@relation r\n@attribute bag relational\n@attribute x numeric\n@end bag\n@data\n"
    with pytest.raises(ArffError, match=r"line 7: in row 1 of the cell .* 2 values for 1"):
        parse(f"{head}'1'\n{row}\n")
