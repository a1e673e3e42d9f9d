"""The cache of compiled code, in a copy of the package that stands for an installed one."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import wekatwin

DRAW = """
import logging
from wekatwin.kernels import java_random, sampling
import numpy as np
logging.basicConfig(level="INFO")
print(sampling.deal(java_random.generator(1), np.zeros(20, np.int64), 2).tolist())
"""


@pytest.fixture
def installed(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(wekatwin.__file__).parent, tmp_path / "wekatwin", ignore=ignore)


def draw(installed, cache, before=""):
    """Return the rows, and whether they had to be compiled for."""
    settings = {"WEKATWIN_CACHE": str(cache), "NUMBA_DISABLE_JIT": "0"}
    settings["NUMBA_CACHE_LOCATOR_CLASSES"] = ""
    run = subprocess.run(
        [sys.executable, "-B", "-c", before + DRAW],
        cwd=installed.parent, env=os.environ | settings, capture_output=True, text=True, check=True,
    )  # fmt: skip
    return run.stdout, "compiling" in run.stderr


def test_code_is_compiled_once_and_again_when_a_callee_in_another_file_changes(installed, tmp_path):
    (first, cold), (second, warm) = (draw(installed, tmp_path / "cache") for _ in range(2))
    assert (cold, warm) == (True, False) and first == second
    callee = installed / "kernels" / "java_random.py"
    callee.write_text(callee.read_text().replace("+ 11)", "+ 2**40)"))
    assert draw(installed, tmp_path / "cache")[0] != first


def test_without_a_writable_cache_it_runs_and_writes_nothing_beside_the_code(installed, tmp_path):
    (tmp_path / "file").touch()
    before = set(installed.rglob("*"))
    assert draw(installed, tmp_path / "file" / "cache")[1]
    assert set(installed.rglob("*")) == before


@pytest.mark.parametrize(
    ("file", "again"), [("compiler/linking.py", True), ("trees/tree.py", False)]
)
def test_a_change_compiles_again_only_what_imports_that_file(installed, tmp_path, file, again):
    draw(installed, tmp_path / "cache")
    with (installed / "kernels" / file).open("a") as source:
        source.write("# changed\n")
    assert draw(installed, tmp_path / "cache")[1] == again


def truncated(content):
    return content[: len(content) // 2]


def garbled(content):
    """Still a sound pickle, if it holds code."""
    return content[:300] + bytes(2000) + content[2300:]


@pytest.mark.parametrize(
    ("files", "damage"), [("*.nbi", truncated), ("*.nbc", truncated), ("*.nbc", garbled)]
)
def test_a_damaged_file_is_compiled_again_and_replaced(installed, tmp_path, files, damage):
    rows, _ = draw(installed, tmp_path / "cache")
    for file in (tmp_path / "cache").rglob(files):
        file.write_bytes(damage(file.read_bytes()))
    assert [draw(installed, tmp_path / "cache") for _ in range(2)] == [(rows, True), (rows, False)]


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_with_a_full_disk_it_runs_uncached(installed, tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
    rows, _ = draw(installed, tmp_path / "cache", before=full)
    assert not list(tmp_path.rglob("*.nbc"))
    assert draw(installed, tmp_path / "cache") == (rows, True)


def test_of_two_processes_that_start_together_one_compiles_each_kernel(installed, tmp_path):
    note = (
        "from numba.core import dispatcher as d\n"
        "real = d._FunctionCompiler.compile\n"
        "def noting(self, *given):\n"
        "    print('made', self.py_func.__name__)\n"
        "    return real(self, *given)\n"
        "d._FunctionCompiler.compile = noting\n"
    )
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: draw(installed, tmp_path / "cache", note)[0], range(2)))
    assert "".join(runs).count("made shuffle") == "".join(runs).count("made stratify") == 1
    assert draw(installed, tmp_path / "cache") == (runs[0].splitlines()[-1] + "\n", False)
