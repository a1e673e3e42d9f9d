"""The cache of compiled code, in a copy of the package that stands for an installed one."""

import os
import shutil
import subprocess
import sys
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


def draw(installed, cache):
    """Return the rows, and whether they had to be compiled for."""
    settings = {"WEKATWIN_CACHE": str(cache), "NUMBA_DISABLE_JIT": "0"}
    run = subprocess.run(
        [sys.executable, "-B", "-c", DRAW],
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
