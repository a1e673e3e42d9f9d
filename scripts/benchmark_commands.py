"""Whole commands, timed from outside: the study on one and two cores, and start-up."""

import shutil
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
    """`--help`; and `evaluate` and `compare` from an empty cache and from a warm one"""
    from wekatwin.files import cache_folder

    fastest = min(cost_of([*WEKATWIN, "--help"]).wall_seconds for _ in range(runs))
    yield Verdict("--help", fastest, " s", at_most=0.3)

    for words, target in [(["evaluate", "labor", "--scheme", "J48"], 12), (["compare"], None)]:
        with TemporaryDirectory() as cache:
            shutil.copytree(cache_folder() / "jars", Path(cache, "jars"))  # downloads do not count
            cold, *warm = (
                cost_of([*WEKATWIN, *words], WEKATWIN_CACHE=cache).wall_seconds for _ in range(runs)
            )
        print(f"{words[0]}: {cold:.1f} s from an empty cache, and then {min(warm):.2f} s")
        if target:
            yield Verdict(f"the first {words[0]}", cold, " s", at_most=target)
        else:
            yield Verdict(
                "the first compare against a warm one", cold / min(warm), "x", at_most=3.5
            )
