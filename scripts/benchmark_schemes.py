"""Schemes against WEKA: one 10-fold pass over the paper's 16 sets, at 20% class noise."""

import subprocess
import time
from collections.abc import Iterable, Iterator
from itertools import product

from benchmark_measure import Verdict

NOISE, FOLDS, LEAST_SECONDS = 20, 10, 6
#: Between them these have numeric, nominal and missing values.
WARM_UP = ("colic", "heart-s", "vote")
#: The other learners, each with the ratio that it should reach.
OTHERS = {
    "RandomForest": 3,
    "Bagging -W J48": 4,
    "AdaBoostM1 -W J48": 2.5,
    **dict.fromkeys(["Bagging", "AdaBoostM1", "RandomTree", "REPTree", "DecisionStump"], 1),
    **dict.fromkeys(["NaiveBayes -K", "NaiveBayes -D", "IBk -K 5 -X"], 1),
    "Vote -B J48 -B NaiveBayes -B IBk": 1,
}


def schemes(weka_version: str, runs: int) -> Iterator[Verdict]:
    """CPU time of the paper's nine schemes, against WEKA's"""
    from wekatwin.study.paper import SCHEMES, SINGLES

    totals = _against_weka(SCHEMES, weka_version, runs)
    theirs, ours = map(sum, zip(*totals.values(), strict=True))
    print(f"{'all':36}{theirs:9.2f}{ours:9.3f}{theirs / ours:8.1f}")
    yield Verdict("all nine schemes", theirs / ours, "x", at_least=25)
    for scheme, (theirs, ours) in totals.items():
        yield Verdict(scheme, theirs / ours, "x", at_least=3 if scheme in SINGLES else 6)


def baselines(weka_version: str, runs: int) -> Iterator[Verdict]:
    """CPU time of the other learners, against WEKA's"""
    for scheme, (theirs, ours) in _against_weka(OTHERS, weka_version, runs).items():
        yield Verdict(scheme, theirs / ours, "x", at_least=OTHERS[scheme])


def _against_weka(
    lines: Iterable[str], weka_version: str, runs: int
) -> dict[str, tuple[float, float]]:
    """Return WEKA's seconds and ours for each scheme."""
    import numpy as np
    from benchmark_weka import ask, timed_weka

    from wekatwin.data.catalog import dataset_path, list_datasets, load_dataset
    from wekatwin.evaluation.engine import Job
    from wekatwin.evaluation.noise import Noise
    from wekatwin.evaluation.protocols import CrossValidation
    from wekatwin.evaluation.python_engine import PythonEngine
    from wekatwin.learners.schemes import as_learner
    from wekatwin.release import RELEASES

    release, plan = RELEASES[weka_version], CrossValidation(folds=FOLDS, noise=Noise(NOISE))
    data = {name: load_dataset(name) for name in list_datasets()}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    with timed_weka(release) as command, subprocess.Popen(command, **pipes) as weka:

        def wekas_pass(scheme: str, names: Iterable[str]) -> list[tuple[float, int]]:
            line = as_learner(scheme).to_weka(release)
            return [ask(weka, dataset_path(name), NOISE, FOLDS, line) for name in names]

        def our_pass(scheme: str, names: Iterable[str]) -> list[tuple[float, int]]:
            jobs = (Job(data[name], as_learner(scheme), plan) for name in names)
            results = map(PythonEngine(release).run, jobs)
            return [(r.cpu_seconds, (r.predicted == r.labels).sum()) for r in results]

        for scheme, one_pass in product(lines, (wekas_pass, our_pass)):
            one_pass(scheme, WARM_UP)

        print(f"{'':36}{'WEKA, s':>9}{'ours, s':>9}{'ratio':>8}   correct: WEKA, ours")
        totals = {}
        for scheme in lines:
            # The sides take turns, so that they meet the same state of the machine. Short passes
            # are run more often, and each data set's best time counts.
            passes, started = [], time.perf_counter()
            while len(passes) < runs or time.perf_counter() - started < LEAST_SECONDS:
                passes.append([wekas_pass(scheme, data), our_pass(scheme, data)])
            (theirs, their_hits), (ours, our_hits) = np.min(passes, axis=0).sum(axis=1)
            totals[scheme] = theirs, ours
            figures = f"{theirs:9.2f}{ours:9.3f}{theirs / ours:8.1f}"
            print(f"{scheme:36}{figures}   {their_hits:.0f}, {our_hits:.0f}", flush=True)
    return totals
