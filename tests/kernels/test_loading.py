"""A kernel that is loaded without Numba does what Numba's own function for it does."""

import json
import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from wekatwin.kernels.compiler.signatures import signature, survey

PROGRAM = """
import json, sys
from typing import NamedTuple
import numpy as np
from wekatwin.errors import DataError
from wekatwin.kernels.compiler.jit import helper, kernel

class Pair(NamedTuple):
    values: np.ndarray
    power: float

RECORD = np.dtype([("place", np.int64), ("value", np.float64)])

@helper
def curve(x, power):
    if x < 0:
        raise DataError("negative")
    return np.exp(x) + np.log(x + 1) + x**power + x % 0.3

@kernel
def apply(pair, records, size):
    result = np.empty(size)
    for place in range(size):
        result[place] = records[place].value = curve(pair.values[place], pair.power)
    return result, records, size

def outcome(values, size):
    records = np.zeros(len(values), RECORD)
    try:
        result, same, size = apply(Pair(values, 1.7), records, size)
    except (DataError, MemoryError, ValueError) as error:
        return type(error).__name__
    return result.tolist(), same is records, records.tolist(), size, sys.getrefcount(records)

values = np.linspace(0, 9, 50)
found = [outcome(values, 50), outcome(-values, 50), outcome(values, -1), outcome(values, 2**57)]
compiled = "numba" in sys.modules
if "and-numba" in sys.argv:
    kept = apply(Pair(values, 1.7), np.zeros(50, RECORD), 50)[0]
    import numba
    assert numba.njit(lambda x: x)(kept) is kept and numba._helperlib and numba._dynfunc
    del kept
    assert outcome(values[::2], 25)[0] == found[0][0][::2]
print(json.dumps([found, compiled]))
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loading")
    (folder / "program.py").write_text(PROGRAM)
    settings = os.environ | {"WEKATWIN_CACHE": str(folder), "NUMBA_DISABLE_JIT": "0"}

    def run(*words, before=""):
        start = f"{before}\nimport runpy; runpy.run_path('program.py', run_name='__main__')"
        command = [sys.executable, "-c", start, *words]
        return json.loads(subprocess.check_output(command, env=settings, cwd=folder))

    return run


@pytest.fixture(scope="module")
def by_numba(run):
    found, compiled = run()
    assert compiled and found[1:] == ["DataError", "ValueError", "MemoryError"]
    return found


def test_a_warm_run_gives_the_same_results_and_errors_and_numba_still_works(run, by_numba):
    assert run("and-numba") == [by_numba, False]


@pytest.mark.parametrize(
    "fault",
    [
        "llvm.address_of_symbol = lambda name: None",
        "PathFinder = type('', (), {'find_spec': lambda *_: None})",
    ],
)
def test_what_cannot_be_loaded_alone_is_left_to_numba(run, by_numba, fault):
    before = f"from wekatwin.kernels.compiler import loading; loading.{fault}"
    assert run(before=before) == [by_numba, True]


def test_arguments_that_need_other_code_are_told_apart():
    class Pair(NamedTuple):
        first: int
        second: int

    table, frozen = np.zeros((4, 4)), np.zeros((4, 4))
    frozen.flags.writeable = False
    arrays = [table, frozen, table.T, table[::2], table[0], table.astype(np.float32)]
    records = [np.zeros(1, [(name, float)]) for name in "ab"]
    tuples = [(1, 2), (1, 2.0), ((1,), 2), ((1, 2),), Pair(1, 2), (table,), (frozen,)]
    values = [*arrays, *records, *tuples, 1, 1.0, True, np.uint32(1), None]
    assert len({signature(value) for value in values}) == len(values)
    assert len({survey((value,))[0] for value in values}) == len(values)
    assert signature(1) == signature(np.int64(1))
    with pytest.raises(TypeError, match="not list"):
        signature([1])
