import ctypes
import errno
import logging
from pathlib import Path

import llvmlite
import pytest

from wekatwin.lapack import native

MODULE = """
    define void @initialise(i8* %memory, i32 %size) { ret void }
    define i32 @answer() { ret i32 42 }
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WEKATWIN_CACHE", str(tmp_path))
    return tmp_path / "lapack"


def compiles():
    """Load and run the module, and return whether it had to be compiled."""
    asked = []
    library = native.Library(native.cached_code(lambda: asked.append(1) or MODULE))
    assert library.function("answer", ctypes.c_int32)() == 42
    return bool(asked)


def test_code_is_compiled_once_and_says_so(cache, caplog):
    with caplog.at_level(logging.INFO, "wekatwin"):
        assert [compiles(), compiles()] == [True, False]
    assert caplog.text.count("compiling WEKA's LAPACK") == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-1],
        lambda content: content[:99] + bytes([content[99] ^ 1]) + content[100:],
    ],
    ids=["empty", "truncated", "altered"],
)
def test_a_damaged_file_is_replaced(cache, damage):
    compiles()
    (file,) = cache.glob("*.bin")
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_another_llvmlite_processor_or_source_compiles_again(cache, tmp_path, monkeypatch):
    compiles()
    monkeypatch.setattr(llvmlite, "__version__", "0.1")
    assert compiles()
    monkeypatch.setattr(native, "__file__", str(tmp_path / "native.py"))
    for text in ("one", "another"):
        (tmp_path / "support.ll").write_text(text)
        assert compiles()
    here = native._cache_path()
    monkeypatch.setattr(native.llvm, "get_process_triple", lambda: "another")
    assert native._cache_path() != here


def test_an_unwritable_cache_runs_uncached(cache, caplog):
    cache.write_text("a file in the folder's place")
    with caplog.at_level(logging.INFO, "wekatwin"):
        assert [compiles(), compiles()] == [True, True]
    assert "not writable" in caplog.text


def test_a_full_disk_runs_uncached_and_leaves_nothing(cache, monkeypatch):
    def fill(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert compiles()
    assert {file.suffix for file in cache.iterdir()} <= {".lock"}
