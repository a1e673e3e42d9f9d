"""A fork while code is being compiled or loaded leaves both processes able to go on."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")

START = """
import faulthandler, logging, os, signal, threading, time
import numpy as np
from wekatwin import lapack
from wekatwin.kernels import java_random
from wekatwin.kernels.compiler import cache, native

faulthandler.dump_traceback_later(200, exit=True)
logging.basicConfig(level="INFO")
under_way = threading.Event()

def slowed(function, first=lambda: None):
    def call(*arguments):
        if not under_way.is_set():
            under_way.set()
            first()
            time.sleep(0.3)  # the fork begins meanwhile
            logging.getLogger("not.seen.before").info("this takes logging's lock")
        return function(*arguments)
    return call

def draw():
    assert java_random.int32(java_random.generator(1)) == -1155869325

def solve():
    assert len(lapack.eigenpairs(np.array([0, 1]), np.ones(1))[0]) == 1

def fork_and(work):
    assert under_way.wait(100)
    child = os.fork()
    if child == 0:
        signal.alarm(150)
        work()
        os._exit(0)
    work()
    assert os.waitpid(child, 0)[1] == 0
"""
AFTER_CTRL_C = """
from wekatwin.kernels.compiler import building

signal.signal(signal.SIGINT, signal.default_int_handler)
press = lambda: os.kill(os.getpid(), signal.SIGINT)
building._to_store = slowed(building._to_store, press)  # under Numba's lock
try:
    draw()
    raise SystemExit("the signal was lost")
except KeyboardInterrupt:
    fork_and(lambda: (draw(), java_random.below(java_random.generator(1), 5)))
"""
WHILE_LOADING = """
cache._load = slowed(cache._load)
threading.Thread(target=draw).start()
fork_and(draw)
"""
WHILE_LAPACK_COMPILES = """
# The real module takes seconds to compile.
lapack.solver.open_jar = lambda: None
lapack.solver.module_text = lambda jar: '''
    define void @initialise(i8* %memory, i32 %size) { ret void }
    define i64 @solve(i64 %n_matrices) { ret i64 %n_matrices }
'''
native.compile_module = slowed(native.compile_module)
threading.Thread(target=solve).start()
fork_and(solve)
"""


def survives(program, **settings):
    settings = os.environ | {"NUMBA_DISABLE_JIT": "0"} | settings
    command = [sys.executable, "-c", START + program]
    run = subprocess.run(command, env=settings, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_after_ctrl_c_during_the_first_compile(tmp_path):
    survives(AFTER_CTRL_C, WEKATWIN_CACHE=str(tmp_path))


def test_while_another_thread_loads_a_kernel():
    survives(WHILE_LOADING)


def test_while_another_thread_first_compiles_lapack(tmp_path):
    survives(WHILE_LAPACK_COMPILES, WEKATWIN_CACHE=str(tmp_path))
