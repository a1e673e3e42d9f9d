import pytest

from wekatwin import load_dataset, read_arff
from wekatwin.cli.main import main


@pytest.mark.parametrize("name", ["breast-c", "credit-a", "credit-g"])
def test_arff_to_csv_and_back_keeps_every_cell(name, tmp_path, capsys):
    assert main(["convert", name, str(tmp_path / "a.csv.gz")]) == 0
    assert main(["convert", str(tmp_path / "a.csv.gz"), str(tmp_path / "a.arff")]) == 0
    back, data = read_arff(tmp_path / "a.arff"), load_dataset(name)
    assert back.to_frame().astype(object).equals(data.to_frame().astype(object))
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("out", "cause"),
    [("b.xlsx", "must end in"), ("a.csv", "is the input"), ("gone/b.arff", "there is no folder")],
)
def test_a_bad_output_is_refused_and_nothing_changes(out, cause, tmp_path, capsys):
    (tmp_path / "a.csv").write_text("x, y\n1, p\n")
    assert main(["convert", str(tmp_path / "a.csv"), str(tmp_path / out)]) == 2
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["x, y\n1, p\n"]


def test_weights_are_lost_to_csv_only_on_request(tmp_path, capsys):
    (tmp_path / "a.arff").write_text("@relation r\n@attribute x real\n@data\n1.5,{3}\n")
    words = ["convert", str(tmp_path / "a.arff"), str(tmp_path / "a.csv")]
    assert main(words) == 2 and not (tmp_path / "a.csv").exists()
    assert "--drop-weights" in capsys.readouterr().err
    assert main([*words, "--drop-weights"]) == 0
    assert (tmp_path / "a.csv").read_text() == "x\n1.5\n"
