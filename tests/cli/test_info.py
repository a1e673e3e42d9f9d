import os
import subprocess
import sys
from pathlib import Path

import pytest

from wekatwin.cli.main import main

CASES = Path(__file__).parents[1] / "data" / "arff-cases"


def lines_of(capsys, *words):
    assert main(["info", *map(str, words)]) == 0
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_the_figures_are_wekas(capsys):
    # From Instances.attributeStats in WEKA 3.9.7.
    lines = lines_of(capsys, "labor")
    assert {"Instances: 57", "Attributes: 17", "Class: class (nominal)"} <= set(lines)
    assert "1 wage-increase-first-year numeric 1 (2%) 17 7 (12%) 2 7 3.804 1.371" in lines
    assert "class bad 20 20" in lines


def test_weights_count_as_in_weka(capsys, tmp_path):
    # From Instances.attributeStats in WEKA 3.9.7.
    path = tmp_path / "a.arff"
    path.write_text(
        "@relation r\n@attribute x real\n@attribute c {a,'\\033'}\n@data\n"
        "1,a,{0.5}\n2,a,{3}\n9,a,{0}\n4,?\n"
    )
    lines = lines_of(capsys, path)
    assert "0 x numeric 0 4 4 (100%) 1 4 2.333 1.069" in lines
    assert {"Sum of weights: 4.5", "c a 3 3.5", "'\\x1b' 0 0"} <= set(lines)


@pytest.mark.parametrize("name", ["dates", "relational", "strings", "header_only", "nan_infinity"])
def test_every_kind_of_file_is_described_without_a_warning(name, capsys):
    assert main(["info", str(CASES / f"{name}.arff")]) == 0
    out, err = capsys.readouterr()
    assert "StdDev" in out and not err


def test_a_long_list_of_labels_is_cut_unless_asked_for(capsys, tmp_path):
    (tmp_path / "a.csv").write_text("id\n" + "".join(f"row{i}\n" for i in range(25)))
    assert lines_of(capsys, tmp_path)[-1] == "(5 more: --all-labels)"
    assert lines_of(capsys, tmp_path, "--all-labels")[-1] == "row24 1 1"


def test_a_malformed_file_gives_one_line_and_exit_code_2(capsys):
    assert main(["info", str(CASES / "bad_number.arff")]) == 2
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and "bad_number.arff, line 7" in err


def test_a_label_that_the_output_cannot_encode_is_escaped(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,Zoë\n2,Al\n", "utf-8")
    command = [sys.executable, "-m", "wekatwin", "info", tmp_path / "a.csv"]
    out = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert rb"Zo\xeb" in out
