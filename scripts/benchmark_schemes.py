"""The paper's nine schemes against WEKA: one 10-fold pass over its 16 sets, at 20% class noise."""

import subprocess
from collections.abc import Iterator

from benchmark_measure import Verdict

NOISE, FOLDS = 20, 10
#: Between them these have numeric, nominal and missing values.
WARM_UP = ("colic", "heart-s", "vote")


def schemes(weka_version: str, runs: int) -> Iterator[Verdict]:
    """CPU time of the nine schemes, against WEKA's"""
    from benchmark_weka import ask, timed_weka

    from wekatwin.data.catalog import dataset_path, list_datasets, load_dataset
    from wekatwin.evaluation.engine import Job, Plan
    from wekatwin.evaluation.python_engine import PythonEngine
    from wekatwin.learners.paper import MEMBERS, SCHEMES
    from wekatwin.learners.schemes import as_learner
    from wekatwin.release import RELEASES

    release, plan = RELEASES[weka_version], Plan(folds=FOLDS, noise=NOISE)
    data = {name: load_dataset(name) for name in list_datasets()}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    with timed_weka(release) as command, subprocess.Popen(command, **pipes) as weka:

        def both(scheme: str, name: str) -> tuple[float, float, int, int]:
            """The sides take turns, so that they meet the same state of the machine."""
            learner = as_learner(scheme)
            seconds, correct = ask(weka, dataset_path(name), NOISE, FOLDS, learner.to_weka(release))
            ours = PythonEngine(release).run(Job(data[name], learner, plan))
            return seconds, ours.cpu_seconds, correct, (ours.predicted == ours.labels).sum()

        for scheme in SCHEMES:
            for name in data if scheme in MEMBERS else WARM_UP:
                both(scheme, name)

        print(f"{'':36}{'WEKA, s':>9}{'ours, s':>9}{'ratio':>8}   correct: WEKA, ours")
        totals = {}
        for scheme in SCHEMES:
            # A single learner's pass is too short to be timed only once.
            repeats = range(max(runs, 3) if scheme in MEMBERS else runs)
            best = [map(min, *(both(scheme, n) for _ in repeats), [float("inf")] * 4) for n in data]
            theirs, ours, *correct = totals[scheme] = [*map(sum, zip(*best, strict=True))]
            print(
                f"{scheme:36}{theirs:9.2f}{ours:9.3f}{theirs / ours:8.1f}  ", *correct, flush=True
            )

    theirs, ours, *_ = map(sum, zip(*totals.values(), strict=True))
    print(f"{'all':36}{theirs:9.2f}{ours:9.3f}{theirs / ours:8.1f}")
    ratios = {scheme: total[0] / total[1] for scheme, total in totals.items()}
    yield Verdict("all nine schemes", theirs / ours, "x", at_least=10)
    ensemble = min((scheme for scheme in SCHEMES if scheme not in MEMBERS), key=ratios.get)
    yield Verdict(f"the least among ensembles, {ensemble}", ratios[ensemble], "x", at_least=5)
    single = min(MEMBERS, key=ratios.get)
    yield Verdict(f"the least among single learners, {single}", ratios[single], "x", at_least=2)
