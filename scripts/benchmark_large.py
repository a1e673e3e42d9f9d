"""One fit on large made-up data: against aeon, on two threads, as rows grow, and its memory."""

import pickle
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark_measure import Verdict, cost_of

# These run in processes of their own. A child's peak memory counts from its parent's size, so the
# parent imports nothing large before it measures one.
WRITE = """
import sys, benchmark_large, wekatwin
wekatwin.write_arff(benchmark_large.made_up(100_000, 50), sys.argv[1])
benchmark_large.fit("RotationForest", benchmark_large.made_up(500, 50))  # compiles, if need be
"""
FIT = """
import sys, benchmark_large, wekatwin
benchmark_large.fit("RotationForest", wekatwin.read_arff(sys.argv[1]))
"""


def made_up(n_rows: int, n_columns: int):
    """Correlated numbers with four decimals, and two classes with a curved, blurred boundary."""
    import numpy as np

    from wekatwin.data.dataset import Dataset
    from wekatwin.data.schema import Attribute, Schema

    random = np.random.default_rng(1)
    mixing = random.normal(size=(8, n_columns))
    causes = random.normal(size=(n_rows, 8))
    x = (causes @ mixing + random.normal(size=(n_rows, n_columns))).round(4)
    y = causes[:, 0] + causes[:, 1] * causes[:, 2] + random.normal(0, 0.3, n_rows) > 0
    attributes = [Attribute(f"x{number}") for number in range(n_columns)]
    schema = Schema((*attributes, Attribute("class", "nominal", ("a", "b"))), n_columns)
    return Dataset(np.column_stack([x, y]), np.ones(n_rows), np.zeros(n_rows, bool), schema)


def fit(scheme: str, data):
    from wekatwin.data.examples import Examples
    from wekatwin.learners.base import Context
    from wekatwin.learners.schemes import as_learner
    from wekatwin.release import RELEASES

    return as_learner(scheme).build(Examples.of(data), Context(RELEASES["3.9"]))


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def aeon(runs: int) -> Iterator[Verdict]:
    """RotationForest of J48 against aeon's, on 5,000 x 57 numbers (needs aeon)"""
    from aeon.classification.sklearn import RotationForestClassifier

    import wekatwin

    values = made_up(6_000, 57).values
    x, y, unseen = values[:5_000, :-1], values[:5_000, -1], values[5_000:]
    forests = {
        "aeon": RotationForestClassifier(n_estimators=10, random_state=1),
        "wekatwin": wekatwin.RotationForest(n_estimators=10),
    }
    best = {}
    for name, forest in forests.items():
        forest.fit(x[:500], y[:500]).predict(x[:5])

        def work(forest=forest):
            return forest.fit(x, y).predict(unseen[:, :-1])

        best[name] = min(seconds(work) for _ in range(runs))
        accuracy = (forest.predict(unseen[:, :-1]) == unseen[:, -1]).mean()
        print(f"{name:10}{best[name]:7.2f} s of CPU, accuracy {accuracy:.3f} on unseen rows")
    yield Verdict("against aeon", best["aeon"] / best["wekatwin"], "x", at_least=2)


def threads(runs: int) -> Iterator[Verdict]:
    """one fit on 100,000 x 50 with n_jobs=2, against one thread"""
    data = made_up(100_000, 50)
    for scheme in ("RotationForest", "RandomSubSpace -W J48"):
        name, _, member = scheme.partition(" ")
        fit(f"{name} -num-slots 2 {member}", made_up(500, 50))
        walls, models = {1: [], 2: []}, []
        for n_jobs in [1, 2] * runs:

            def work(line=f"{name} -num-slots {n_jobs} {member}", models=models):
                models.append(fit(line, data))

            walls[n_jobs].append(seconds(work, time.perf_counter))
        if len({pickle.dumps([member.tree for member in m.members]) for m in models}) > 1:
            sys.exit(f"{scheme} depends on n_jobs")
        one, two = min(walls[1]), min(walls[2])
        print(f"{scheme:24}{one:6.2f} s on one thread, {two:.2f} s on two; the same trees")
        yield Verdict(f"{scheme} on two threads", one / two, "x", at_least=1.6)


def scaling(runs: int) -> Iterator[Verdict]:
    """time and memory as 10,000 x 50 becomes 100,000 x 50"""
    from wekatwin.data.examples import Examples

    def peak(work: Callable[[], object]) -> float:
        """The most that `work` allocates, in MB. NumPy and Numba report to tracemalloc."""
        tracemalloc.start()
        work()
        megabytes = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        return megabytes

    small, large = made_up(10_000, 50), made_up(100_000, 50)
    for scheme in ("RotationForest", "RandomSubSpace -W J48", "RandomSubSpace -W REPTree"):
        fit(scheme, made_up(500, 50))
        costs = []
        for data in (small, large):

            def work(scheme=scheme, data=data):
                fit(scheme, data)

            costs.append((min(seconds(work) for _ in range(runs)), peak(work)))
            print(f"{scheme:28}{len(data):8,} rows {costs[-1][0]:7.2f} s {costs[-1][1]:7.1f} MB")
        yield Verdict(f"{scheme}, time", costs[1][0] / costs[0][0], "x", at_most=15)
        yield Verdict(f"{scheme}, memory", costs[1][1] / costs[0][1], "x", at_most=10)

    peaks = []
    for data in (made_up(500, 50), made_up(2_000, 50), made_up(20_000, 50)):
        peaks.append(peak(lambda data=data: fit("IBk", data).predict(Examples.of(data), False)))
    print(f"IBk on its own rows: {peaks[1]:.1f} MB for 2,000 and {peaks[2]:.1f} MB for 20,000")
    yield Verdict("IBk, memory (100x with rows x rows)", peaks[2] / peaks[1], "x", at_most=10)


def memory(weka_members: int) -> Iterator[Verdict]:
    """peak memory of reading 100,000 x 50 and fitting a Rotation Forest, against WEKA's"""
    from benchmark_weka import timed_weka

    from wekatwin.release import RELEASES

    python = [sys.executable, "-c"]
    path = f"import sys; sys.path.append({str(Path(__file__).parent)!r})"
    with TemporaryDirectory() as folder:
        file = str(Path(folder, "large.arff"))
        cost_of([*python, path + WRITE, file])
        ours = cost_of([*python, path + FIT, file])
        with timed_weka(RELEASES["3.9"]) as command:
            scheme = f"weka.classifiers.meta.RotationForest -I {weka_members}"
            theirs = cost_of(command, f"{file}\t0\t0\t{scheme}\n")
    for name, members, cost in [("WEKA", weka_members, theirs), ("wekatwin", 10, ours)]:
        print(
            f"{name:10}{members:3} members {cost.peak_megabytes:7.0f} MB {cost.cpu_seconds:7.1f} s"
        )
    yield Verdict("of WEKA's peak", ours.peak_megabytes / theirs.peak_megabytes, "x", at_most=1)
