"""The paper's nine schemes against WEKA: one 10-fold pass over its 16 sets, at 20% class noise."""

import subprocess
import time
from collections.abc import Iterable, Iterator
from itertools import product

from benchmark_measure import Verdict

NOISE, FOLDS, LEAST_SECONDS = 20, 10, 20
#: Between them these have numeric, nominal and missing values.
WARM_UP = ("colic", "heart-s", "vote")


def schemes(weka_version: str, runs: int) -> Iterator[Verdict]:
    """CPU time of the nine schemes, against WEKA's"""
    import numpy as np
    from benchmark_weka import ask, timed_weka

    from wekatwin.data.catalog import dataset_path, list_datasets, load_dataset
    from wekatwin.evaluation.engine import Job
    from wekatwin.evaluation.protocols import CrossValidation
    from wekatwin.evaluation.python_engine import PythonEngine
    from wekatwin.learners.paper import MEMBERS, SCHEMES
    from wekatwin.learners.schemes import as_learner
    from wekatwin.release import RELEASES

    release, plan = RELEASES[weka_version], CrossValidation(folds=FOLDS, noise=NOISE)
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

        for scheme, one_pass in product(SCHEMES, (wekas_pass, our_pass)):
            one_pass(scheme, WARM_UP)

        print(f"{'':36}{'WEKA, s':>9}{'ours, s':>9}{'ratio':>8}   correct: WEKA, ours")
        totals = {}
        for scheme in SCHEMES:
            # The sides take turns, so that they meet the same state of the machine. Short passes
            # are run more often, and each data set's best time counts.
            passes, started = [], time.perf_counter()
            while len(passes) < runs or time.perf_counter() - started < LEAST_SECONDS:
                passes.append([wekas_pass(scheme, data), our_pass(scheme, data)])
            (theirs, their_hits), (ours, our_hits) = np.min(passes, axis=0).sum(axis=1)
            totals[scheme] = theirs, ours
            figures = f"{theirs:9.2f}{ours:9.3f}{theirs / ours:8.1f}"
            print(f"{scheme:36}{figures}   {their_hits:.0f}, {our_hits:.0f}", flush=True)

    theirs, ours = map(sum, zip(*totals.values(), strict=True))
    print(f"{'all':36}{theirs:9.2f}{ours:9.3f}{theirs / ours:8.1f}")
    ratios = {scheme: total[0] / total[1] for scheme, total in totals.items()}
    yield Verdict("all nine schemes", theirs / ours, "x", at_least=10)
    ensemble = min((scheme for scheme in SCHEMES if scheme not in MEMBERS), key=ratios.get)
    yield Verdict(f"the least among ensembles, {ensemble}", ratios[ensemble], "x", at_least=5)
    single = min(MEMBERS, key=ratios.get)
    yield Verdict(f"the least among single learners, {single}", ratios[single], "x", at_least=2)
