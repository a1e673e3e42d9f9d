"""The cache of compiled code. `answer` stands for any code; `draw` runs real kernels."""

import errno
import logging
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import wekatwin
from wekatwin.kernels.compiler import cache, native, signatures

DRAW = """
from wekatwin.kernels import java_random
import sys
print(java_random.int32(java_random.generator(1)), "numba" in sys.modules)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path / "compiled")
    monkeypatch.setattr(cache, "_target", native.describe_target)
    cache._say_once.cache_clear()
    return cache.FOLDER


def answer(*depends_on):
    """Return "built" or "loaded", as a new process would find."""
    file = cache.file_for("answer", *depends_on)
    found = cache.load_or_build(file, bytes.decode, lambda: ("built", b"loaded"))
    del cache._in_memory[file]
    return found


def test_code_is_compiled_once_and_says_so(folder, caplog):
    with caplog.at_level(logging.INFO, "wekatwin"):
        assert [answer(1), answer(1), answer(2)] == ["built", "loaded", "built"]
    assert caplog.text.count("compiling") == 1


@pytest.mark.parametrize(
    "damage",
    [lambda content: b"", lambda content: content[:-1], lambda content: content[:-1] + b"D"],
    ids=["empty", "truncated", "altered"],
)
def test_a_damaged_file_is_replaced(folder, damage):
    answer()
    (file,) = folder.glob("*.bin")
    file.write_bytes(damage(file.read_bytes()))
    assert [answer(), answer()] == ["built", "loaded"]


def test_an_unwritable_cache_runs_uncached(folder, caplog):
    folder.write_text("a file in the folder's place")
    with caplog.at_level(logging.INFO, "wekatwin"):
        assert [answer(), answer()] == ["built", "built"]
    assert "not writable" in caplog.text


def test_a_full_disk_runs_uncached_and_leaves_nothing(folder, monkeypatch):
    def fill(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert answer() == "built"
    assert {file.suffix for file in folder.iterdir()} == {".lock"}


@pytest.mark.parametrize("cause", [errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOSYS])
def test_without_locks_code_is_compiled_and_kept_with_no_wait(folder, monkeypatch, cause):
    def refuse(*_):
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    monkeypatch.setattr(time, "sleep", lambda _: pytest.fail("it waits for a lock"))
    assert [answer(), answer()] == ["built", "loaded"]


@pytest.mark.parametrize(
    ("part", "another"),
    [
        ("get_host_cpu_name", "another"),
        ("get_host_cpu_features", native.llvm.FeatureMap(another=True)),
        ("get_process_triple", "another"),
    ],
)
def test_two_kinds_of_processor_never_load_each_others_code(folder, monkeypatch, part, another):
    assert answer() == "built"
    (first,) = folder.glob("*.bin")
    monkeypatch.setattr(native.llvm, part, lambda: another)
    assert answer() == "built"
    (second,) = set(folder.glob("*.bin")) - {first}
    shutil.copy(first, second)  # whatever a disk without locks does, a file is sealed with its name
    assert answer() == "built"


@pytest.mark.parametrize(
    ("changed", "again"),
    [("java_random.py", True), ("compiler/linking.py", True), ("trees/tree.py", False)],
)
def test_a_change_compiles_again_only_what_imports_that_file(tmp_path, monkeypatch, changed, again):
    digests = []
    for copy, addition in [(tmp_path / "old", ""), (tmp_path / "new", "# changed\n")]:
        shutil.copytree(Path(wekatwin.__file__).with_name("kernels"), copy)
        with (copy / changed).open("a") as source:
            source.write(addition)
        monkeypatch.setattr(signatures, "_KERNELS", copy)
        monkeypatch.setattr(signatures, "_files_of", signatures._files_of.__wrapped__)
        digests.append(signatures.source_digest(str(copy / "sampling.py")))
        monkeypatch.undo()
    assert (digests[0] != digests[1]) == again


def test_of_two_processes_that_start_together_one_compiles(tmp_path):
    def draw(_):
        settings = os.environ | {"WEKATWIN_CACHE": str(tmp_path), "NUMBA_DISABLE_JIT": "0"}
        return subprocess.check_output([sys.executable, "-c", DRAW], env=settings, text=True)

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(draw, range(2))) == ["-1155869325 False\n", "-1155869325 True\n"]
