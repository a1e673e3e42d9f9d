"""What the benchmarks share: a figure against its target, and the cost of a process."""

import os
import subprocess
import sys
import time
from typing import NamedTuple


class Verdict(NamedTuple):
    what: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return self.value >= self.at_least if self.at_least else self.value <= self.at_most

    def __str__(self) -> str:
        target = f"at least {self.at_least:g}" if self.at_least else f"at most {self.at_most:g}"
        word = "met" if self.met else "MISSED"
        return f"{word:7}{self.what}: {self.value:.2f}{self.unit} (target: {target}{self.unit})"


class Cost(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str


def cost_of(command: list[str], stdin: str = "", **environment: str) -> Cost:
    """Run `command`, which must succeed. CPU time includes the children that it waits for."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    start = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | environment, text=True, **pipes) as process:
        process.stdin.write(stdin)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{output}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(wall, usage.ru_utime + usage.ru_stime, megabytes, output)
