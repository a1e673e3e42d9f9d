"""Ctrl-C, in a process of its own, where a crash cannot take the other tests with it."""

import os
import subprocess
import sys

import pytest

#: `interrupt(call)` sends SIGINT soon after each of some calls has begun.
START = """
import signal, sys, threading, time
import numpy as np

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"

def press(delay):
    threading.Timer(delay, signal.raise_signal, [signal.SIGINT]).start()

def press_again(dropped):
    # Python drops an exception that is raised inside any library's finaliser.
    if dropped.exc_type is KeyboardInterrupt:
        press(0.05)

sys.unraisablehook = press_again

def interrupt(call, delays):
    for delay in delays:
        try:
            press(delay)
            start = time.monotonic()
            while time.monotonic() < start + 60:
                call()
            raise SystemExit("the signal was lost")
        except KeyboardInterrupt:
            pass
"""
FITS = """
import wekatwin as wt

def predictions():
    return wt.cross_validate("{scheme}", data).proba

data = wt.load_dataset("{data}")
before = predictions()
interrupt(predictions, np.linspace(0.002, 0.03, 20))
assert np.array_equal(before, predictions())
"""
ENDLESS = """
from wekatwin.kernels.compiler.jit import kernel

def spin(values):
    while values[0] < 1:
        values[0] = np.sin(values[0])
    return values

spin = kernel(spin)
spin(np.ones(1))
interrupt(lambda: spin(np.zeros(10**6)), [0.1])
assert spin(np.ones(10**6)).sum() == 10**6
"""
COMPILING = """
from wekatwin.kernels import java_random
from wekatwin.kernels.compiler.jit import kernel

def draw(state):
    return java_random.below(state, 10), np.zeros(1)

interrupt(lambda: kernel(draw)(java_random.generator(1)), np.linspace(0.01, 0.2, 10))
assert kernel(draw)(java_random.generator(1))[0] == 5
interrupt(lambda: kernel(draw)(java_random.generator(1)), [0.05])  # and leave while it compiles
"""


def survives(program):
    run = subprocess.run(
        [sys.executable, "-c", START + program],
        env=os.environ | {"NUMBA_DISABLE_JIT": "0"}, capture_output=True, text=True, timeout=400,
    )  # fmt: skip
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("scheme", "data"),
    [
        ("J48", "vote"),
        ("Vote -B JRip -B PART", "labor"),
        ("RotationForest -I 2", "sonar"),
        ("RandomSubSpace -num-slots 2", "sonar"),
        ("RandomSubSpace -W NaiveBayes", "sonar"),
    ],
)
def test_small_fits_raise_keyboard_interrupt_and_work_afterwards(scheme, data):
    survives(FITS.format(scheme=scheme, data=data))


def test_a_large_call_is_interrupted_before_it_ends():
    survives(ENDLESS)


def test_compiling_is_interrupted_and_works_afterwards():
    survives(COMPILING)
