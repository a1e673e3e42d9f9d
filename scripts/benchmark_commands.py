"""Whole commands, timed from outside: the study on one and two cores, and start-up."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark_measure import Verdict, cost_of

WEKATWIN = [sys.executable, "-m", "wekatwin"]


def study(whole: bool) -> Iterator[Verdict]:
    """`study --paper` on two cores, against one"""
    levels = [] if whole else ["--noise", "0,20"]
    walls = {}
    with TemporaryDirectory() as folder:
        warm_up = ["study", "--paper", "labor", "sonar", "--noise", "0", "--repeats", "1"]
        cost_of([*WEKATWIN, *warm_up, "--jobs", "1", "--out", str(Path(folder, "warm"))])
        for jobs in ("2", "1"):
            out = str(Path(folder, jobs))
            cost = cost_of([*WEKATWIN, "study", "--paper", *levels, "--jobs", jobs, "--out", out])
            walls[jobs] = cost.wall_seconds
            print(f"--jobs {jobs}: {cost.wall_seconds:.1f} s, with the report", flush=True)
    yield Verdict("two cores against one", walls["1"] / walls["2"], "x", at_least=1.8)
    if whole:
        yield Verdict("the whole study on two cores", walls["2"] / 60, " min", at_most=10)


def startup(runs: int) -> Iterator[Verdict]:
    """`--help`, and a small `evaluate` from a cold and a warm cache"""

    def evaluate(name: str, scheme: str, cache: str) -> float:
        command = [*WEKATWIN, "evaluate", name, "--scheme", scheme]
        return cost_of(command, WEKATWIN_CACHE=cache).wall_seconds

    fastest = min(cost_of([*WEKATWIN, "--help"]).wall_seconds for _ in range(runs))
    yield Verdict("--help", fastest, " s", at_most=0.3)

    # In this order each run adds only what no earlier one has compiled.
    steps = [("labor", "RotationForest"), ("labor", "J48")]
    steps += [("labor", f"RotationForest -W {member}") for member in ("NaiveBayes", "IBk")]
    steps += [("vote", "RandomSubSpace -W IBk"), ("labor", "REPTree")]
    with TemporaryDirectory() as cache:
        compiling = {}
        for name, scheme in steps:
            cold, warm = (evaluate(name, scheme, cache) for _ in range(2))
            compiling[scheme] = cold - warm
            print(f"{scheme:30} on {name}: {cold:5.1f} s, and then {warm:.2f} s", flush=True)
        warm = min(evaluate(*steps[0], cache) for _ in range(runs))
    yield Verdict("RotationForest on labor, from a warm cache", warm, " s", at_most=2.5)
    print(f"compiling everything: {sum(compiling.values()):.1f} s")
    nine = sum(compiling.values()) - compiling["REPTree"]
    yield Verdict("compiling for the paper's nine schemes", nine, " s", at_most=60)
