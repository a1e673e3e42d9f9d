"""tests/parity/test_run.py holds the costs and their text to WEKA's."""

import pytest

from wekatwin.data.cost_matrix import as_cost_matrix, inline_text
from wekatwin.errors import DataError, NoTwinError


@pytest.mark.parametrize(
    "content",
    ["2 2\n0 5\n1 0\n", "\ufeff% Rows\tColumns\r\n2\t2\r\n\r\n0.0\t5.0\t\r\n1.0\t0.0", "0 1 5"],
)
def test_every_form_gives_the_same_matrix(content, tmp_path):
    (path := tmp_path / "costs").write_text(content, "utf-8", newline="")
    for given in (path, str(path), "[0 5; 1]", [[0, 5], [1, 0]]):
        assert inline_text(as_cost_matrix(given, 2)) == "[0.0 5.0; 1.0 0.0]"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("% nothing", "holds no costs"),
        ("0 5\n1 0", "line 1: expected the size"),
        ("3 3\n0 1 1\n1 0 1\n1 1 0", "is 3 × 3, but there are 2 classes"),
        ("2 2\n0 5", "has 1 rows of costs"),
        ("2 2\n0 5\n1", "line 3: expected 2 costs"),
        ("2 2\n0 0,5\n1 0", "line 2: '0,5' is not a number"),
        ("0 2 5", "line 1: expected two different classes"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(content, message, tmp_path):
    (path := tmp_path / "costs").write_text(content)
    with pytest.raises(DataError, match=message):
        as_cost_matrix(path, 2)


@pytest.mark.parametrize("matrix", ["[0, 5; 1, 0]", "[0 5 1; 1 0]", [[0, None], [1, 0]], [1, 2]])
def test_a_faulty_matrix_is_refused(matrix):
    with pytest.raises(DataError, match="cost matrix"):
        as_cost_matrix(matrix, 2)


def test_a_formula_is_left_to_real_weka():
    with pytest.raises(NoTwinError, match="formula"):
        as_cost_matrix("[0 a2*2; 1 0]", 2)
