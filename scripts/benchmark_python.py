"""What Python users meet: scikit-learn's forest, one row at a time, and sparse text."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from statistics import median
from timeit import repeat

from benchmark_measure import Verdict, cost_of

#: The bundled sets that have only numbers, and no gaps.
COMPLETE = ("diabetes", "heart-s", "ionosphere", "sonar")


def forest(runs: int) -> Iterator[Verdict]:
    """RandomForest against scikit-learn's, 100 trees each, on complete numeric data"""
    from sklearn.datasets import make_classification
    from sklearn.ensemble import RandomForestClassifier

    import wekatwin as wt

    tables = {name: wt.add_noise(name, 20).to_xy() for name in COMPLETE}
    tables["10,000 x 30"] = make_classification(10_000, 30, n_informative=15, random_state=0)
    for name, (X, y) in tables.items():
        tried = X.shape[1].bit_length()  # WEKA's default
        theirs = _fit_seconds(RandomForestClassifier(max_features=tried), X, y, runs)
        ours = _fit_seconds(wt.RandomForest(), X, y, runs)
        print(f"{name:12} scikit-learn {theirs:.3f} s, ours {ours:.3f} s", flush=True)
        yield Verdict(name, theirs / ours, "x", at_least=1)


def _fit_seconds(model, X, y, runs: int) -> float:
    def work() -> None:
        model.fit(X, y).predict(X)

    return min(repeat(work, timer=time.process_time, repeat=runs, number=1))


def one_row(runs: int) -> Iterator[Verdict]:
    """`predict` for one row of a DataFrame"""
    import wekatwin as wt

    X, y = wt.load_dataset("credit-g").to_xy()
    for model in (wt.J48(), wt.RotationForest()):
        predict = partial(model.fit(X, y).predict, X[:1])
        seconds = median(repeat(predict, repeat=runs, number=1))
        yield Verdict(type(model).__name__, 1000 * seconds, " ms", at_most=1)


def sparse(file: str) -> Iterator[Verdict]:
    """IBk and one member of RandomSubSpace on sparse text, two folds, against WEKA"""
    from benchmark_weka import ask, timed_weka

    import wekatwin as wt
    from wekatwin.release import RELEASES

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    code = (
        "import sys, wekatwin as wt; print(wt.cross_validate(*sys.argv[1:], folds=2).cpu_seconds)"
    )
    with timed_weka(RELEASES["3.9"]) as command, subprocess.Popen(command, **pipes) as weka:
        for scheme in ("IBk", "RandomSubSpace -I 1"):
            theirs = min(ask(weka, file, 0, 2, wt.from_weka(scheme).to_weka())[0] for _ in range(2))
            cost = [cost_of([sys.executable, "-c", code, scheme, file]) for _ in range(2)][-1]
            ours = float(cost.output)
            print(f"{scheme}: WEKA {theirs:.2f} s, ours {ours:.2f} s, {cost.peak_megabytes:.0f} MB")
            yield Verdict(scheme, theirs / ours, "x", at_least=1)
            if scheme == "IBk":
                yield Verdict("IBk's peak memory", cost.peak_megabytes, " MB", at_most=600)
