"""Whole processes: ours, and WEKA in a plain JVM, so that its figures leave out our bridge."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inputs import FOLDER

from wekatwin.bridge.engine import WekaEngine
from wekatwin.release import RELEASES

RELEASE = RELEASES["3.9"]
WEKATWIN = [sys.executable, "-m", "wekatwin"]
# A child's peak memory counts from its parent's size, hence a small parent in between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: list[str], folder: Path = FOLDER, **settings: str) -> Cost:
    """Return a command's wall time and peak memory. Python keeps bytecode, as when installed."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | settings
    measured = [sys.executable, "-c", _MEASURE, *command]
    run = subprocess.run(measured, env=environment, cwd=folder, capture_output=True, text=True)
    run.check_returncode()
    seconds, peak = map(float, run.stdout.split())
    return Cost(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


@cache
def java(scheme: str) -> list[str]:
    """Return `java` with the jars that a scheme needs, and with the LAPACK that we match."""
    with WekaEngine(RELEASE) as engine:
        engine.require(scheme)
        about = engine.about()
    netlib = "com.github.fommil.netlib"
    flags = [f"-D{netlib}.{name}={netlib}.F2j{name}" for name in ("LAPACK", "BLAS", "ARPACK")]
    flags += [f"-DWEKA_HOME={FOLDER}", "-cp", os.pathsep.join(map(str, about.jars))]
    return [str(about.java_home / "bin" / "java"), *flags]


@cache
def _timed_weka() -> subprocess.Popen[str]:
    command = [*java("RotationForest"), Path(__file__).with_name("Timed.java")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def cross_validate_in_weka(line: str, file: Path) -> tuple[float, int]:
    """Return the CPU seconds and the correct predictions, from a JVM that stays warm."""
    weka = _timed_weka()
    print(line, file, sep="\t", file=weka.stdin, flush=True)
    for answer in weka.stdout:
        if answer.startswith("answer "):
            return float(answer.split()[1]), int(answer.split()[2])
    raise SystemExit(f"WEKA did not finish {line} on {file}")
