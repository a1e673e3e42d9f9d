"""Exit codes: 1 means "different" and nothing else, and Ctrl-C gives 130."""

import errno
import os
import signal
import subprocess
import sys

import pytest

from wekatwin.cli.commands import info
from wekatwin.cli.console import reader_may_leave


@pytest.mark.parametrize(
    "failure", [KeyError("x"), MemoryError(), RecursionError(), SystemExit(1)], ids=repr
)
def test_an_unexpected_failure_has_its_own_code_and_a_traceback(wekatwin, monkeypatch, failure):
    def fail(args):
        raise failure

    monkeypatch.setattr(info, "run", fail)
    code, out, err = wekatwin("info", "labor")
    assert (code, out) == (4, "")
    assert "in fail" in err and type(failure).__name__ in err


@pytest.mark.parametrize("stage", ["configure", "run"])
def test_ctrl_c_that_a_library_turns_into_another_error_is_still_ctrl_c(
    wekatwin, monkeypatch, stage
):
    def import_an_extension(_):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError("the extension failed to load") from None

    monkeypatch.setattr(info, stage, import_an_extension)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert wekatwin("info", "labor") == (130, "", "wekatwin: interrupted\n")
    finally:
        assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler


@pytest.mark.weka
@pytest.mark.parametrize("flags", [[], ["-u"]], ids=["buffered", "unbuffered"])
def test_a_reader_that_has_left_changes_neither_the_code_nor_the_page(tmp_path, flags):
    reader, writer = os.pipe()
    os.close(reader)
    words = ["compare", "labor", "--scheme", "NaiveBayes", "--against", "ZeroR", "--folds", "2"]
    command = [sys.executable, *flags, "-m", "wekatwin", *words, "--report", tmp_path / "page.html"]
    code = subprocess.run(command, stdout=writer, stderr=writer).returncode
    os.close(writer)
    assert code == 1 and "1 different" in (tmp_path / "page.html").read_text("utf-8")


def test_windows_has_another_error_for_a_reader_that_has_left(tmp_path):
    with (tmp_path / "pipe").open("w") as stream, pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        with reader_may_leave(stream):
            raise OSError(errno.EINVAL, "Invalid argument")
        with pytest.raises(OSError, match="a:b"), reader_may_leave(stream):
            raise OSError(errno.EINVAL, "Invalid argument", "a:b")
