import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from wekatwin.files import replacing, write_text

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")
WRITERS = {
    "model": ["train", "labor", "--scheme", "NaiveBayes", "--model"],
    "arff.gz": ["convert", "labor"],
    "csv": ["evaluate", "labor", "--scheme", "NaiveBayes", "--predictions"],
}


def write(path, text):
    with replacing(path) as temporary:
        temporary.write_text(text)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / ("long" * 62)
    write(path, "old")
    with pytest.raises(ZeroDivisionError), replacing(path) as temporary:
        temporary.write_text("half")
        raise ZeroDivisionError
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_error_names_the_path_that_was_asked_for(tmp_path):
    for path in (tmp_path / "absent" / "out.csv", tmp_path):
        with pytest.raises(OSError) as caught:
            write(path, "text")
        assert caught.value.filename == str(path)


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444], ids=oct)
def test_a_file_keeps_its_mode_and_is_private_meanwhile(tmp_path, mode):
    path = tmp_path / "out"
    path.touch()
    path.chmod(mode)
    with replacing(path) as temporary:
        temporary.write_text("new")
        assert not temporary.stat().st_mode & 0o077
    assert (stat.S_IMODE(path.stat().st_mode), path.read_text()) == (mode, "new")


@posix
def test_a_link_is_followed_whether_or_not_its_file_exists(tmp_path):
    link = tmp_path / "link.csv"
    link.symlink_to("real")
    for text in ("first", "second"):
        write(link, text)
        assert link.is_symlink() and (tmp_path / "real").read_text() == text


@posix
@pytest.mark.parametrize("suffix", WRITERS)
def test_a_pipe_gets_the_bytes_that_a_file_gets(wekatwin, tmp_path, suffix):
    file, pipe = tmp_path / f"file.{suffix}", tmp_path / f"pipe.{suffix}"
    os.mkfifo(pipe)
    assert wekatwin(*WRITERS[suffix], file)[0] == 0
    writer = pipe.open("r+b", buffering=0)  # so that the reader ends even if nothing writes
    with pipe.open("rb") as reader, ThreadPoolExecutor(1) as thread:
        with writer:
            received = thread.submit(reader.read)
            assert wekatwin(*WRITERS[suffix], pipe)[0] == 0
        assert received.result() == file.read_bytes() and pipe.is_fifo()


@posix
def test_a_device_is_written_to():
    terminal, device = os.openpty()
    write(os.ttyname(device), "text")
    assert os.read(terminal, 10) == b"text"
    os.close(terminal)
    os.close(device)


@posix
def test_standard_output_that_is_appended_to_a_file_loses_nothing(tmp_path):
    script = """if True:
        import sys
        from wekatwin.files import replacing, write_text
        with replacing(sys.argv[1]) as temporary:
            temporary.write_text("second ")
        print("third")
    """
    log, link = tmp_path / "log", tmp_path / "stdout"
    log.write_text("first ")
    link.symlink_to("/dev/stdout")
    with log.open("a") as output:
        subprocess.run([sys.executable, "-c", script, link], stdout=output, check=True)
    assert log.read_text() == "first second third\n"


def test_a_file_that_another_program_holds_is_kept_and_the_message_says_to_close_it(
    tmp_path, monkeypatch
):
    def in_use(source, target):
        raise PermissionError(13, "Access is denied", str(source))

    (tmp_path / "results.csv").write_text("old")
    monkeypatch.setattr(Path, "replace", in_use)
    with pytest.raises(PermissionError, match=r"has the file open, close it.*results\.csv"):
        write_text(tmp_path / "results.csv", "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
