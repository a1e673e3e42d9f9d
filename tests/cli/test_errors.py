"""Bad input gives one message that names the cause, exit code 2, and no result."""

import shlex
import subprocess
import sys

import pytest

HEADER = "@relation r\n@attribute x numeric\n"
FILES = {
    "malformed.arff": HEADER + "@attribute y {a,b}\n@data\n1,a\n2,c\n",
    "regression.arff": HEADER + "@attribute y numeric\n@data\n" + "1,2\n" * 20,
    "text.arff": HEADER + "@attribute note string\n@attribute y {a,b}\n@data\n" + "1,hi,a\n" * 20,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["compare", "evaluate"])
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("absent.arff --scheme J48", "absent.arff"),
        ("malformed.arff --scheme J48", "malformed.arff, line 6"),
        ("regression.arff --scheme J48", "the class 'y' is numeric"),
        ("text.arff --scheme J48", "string column 'note'. Leave it out with --ignore"),
        pytest.param("labor --scheme J49", "J49", marks=pytest.mark.weka),
        pytest.param("labor --scheme 'J48 -Z'", "-U, -", marks=pytest.mark.weka),
        ("labor --scheme 'IBk -K many'", "'many' is not a valid value for -K"),
        ("labor --scheme 'J48 -J' --weka-version 3.6", "no option -J in WEKA 3.6"),
        ("labor --scheme J48 --folds 58", "cannot make 58 folds from 57 rows"),
        ("labor --scheme J48 --noise 101", "noise must be a whole number from 0 to 100"),
        ("labor --scheme J48 --weka-version 3.4", "Unknown WEKA version '3.4'"),
        ("labor --scheme J48 --target salary", "'salary'"),
    ],
)
def test_cross_validation(wekatwin, command, words, cause):
    code, out, err = wekatwin(command, *shlex.split(words))
    assert (code, out) == (2, "")
    assert err.count("error:") == 1 and cause in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("evaluate text.arff --scheme J48 --predictions text.arff", "is the input"),
        ("evaluate labor --scheme J48 --predictions no/p.csv", "there is no folder no"),
        ("evaluate labor --scheme J48 --scheme IBk", "takes one --scheme"),
        ("noise labor out.arff --noise 10 --column duration", "'duration' is numeric"),
        ("noise labor out.arff --noise 10 -C 18", "a position from 1 to 17"),
        ("predict labor --model text.arff", "not a wekatwin model file"),
    ],
)
def test_other_commands(wekatwin, tmp_path, words, cause):
    code, out, err = wekatwin(*shlex.split(words))
    assert (code, out) == (2, "") and cause in err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == FILES


def test_ctrl_c_inside_a_callback_from_c_still_stops_the_command():
    script = """if True:
        import ctypes, signal, sys
        from wekatwin.cli.commands import info
        from wekatwin.cli import main
        callback = ctypes.CFUNCTYPE(None)(lambda: signal.default_int_handler(2, None))
        info.run = lambda args: callback() or 0
        sys.exit(main.main(["info", "labor"]))
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "wekatwin: interrupted\n")
