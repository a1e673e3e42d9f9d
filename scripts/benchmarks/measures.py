"""The ways to measure. Each takes a row's subject, and returns a figure and what lies behind it."""

import shlex
import shutil
import time
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from tempfile import mkdtemp
from timeit import timeit
from typing import Any

import numpy as np
from inputs import FOLDER, arff_file, dataset
from programs import RELEASE, WEKATWIN, Cost, cost_of, cross_validate_in_weka, java

import wekatwin as wt
from wekatwin.files import cache_folder
from wekatwin.learners.schemes import as_learner
from wekatwin.study.paper import SCHEMES

Figure = tuple[float, str]
#: Between them these have numeric, nominal and missing values.
WARM_UP = ("colic", "heart-s", "vote")
LEAST_SECONDS = 3


def best_of(*sides: Callable[[], Any]) -> Any:
    """Return each side's least figures. They take turns, to meet the same state of the machine."""
    turns, start = [], time.perf_counter()
    while time.perf_counter() - start < LEAST_SECONDS:
        turns.append([side() for side in sides])
    return np.min(turns, axis=0)


def cpu_seconds(work: Callable[[], object]) -> float:
    return timeit(work, timer=time.process_time, number=1)


def ratio(first: float, second: float, unit: str = "s") -> Figure:
    return first / second, f"{first:.4g} {unit} / {second:.4g} {unit}"


@cache
def _cross_validations(subject: str) -> Any:
    """Return WEKA's and our seconds and correct predictions, for "SCHEME" or "SCHEME on SETS"."""
    scheme, _, named = subject.partition(" on ")
    learner, names = as_learner(scheme), named.split() or wt.list_datasets()

    def wekas(names: Any) -> list[tuple[float, int]]:
        return [
            cross_validate_in_weka(learner.full_line(RELEASE), arff_file(name)) for name in names
        ]

    def ours(names: Any) -> list[tuple[float, int]]:
        noise = 20 if learner.classifies else 0
        results = (wt.cross_validate(learner, dataset(name), noise=noise) for name in names)
        return [(r.cpu_seconds, (abs(r.predicted - r.labels) < 1).sum()) for r in results]

    for side in (wekas, ours):
        side(names[:1] if named else WARM_UP)
    return best_of(partial(wekas, names), partial(ours, names)).sum(axis=1)


def against_weka(subject: str) -> Figure:
    """CPU time of 10 folds at 20% class noise, on the paper's 16 sets unless others are named."""
    (theirs, their_hits), (ours, our_hits) = _cross_validations(subject)
    value, detail = ratio(theirs, ours)
    return value, f"{detail}, with {their_hits:.0f} and {our_hits:.0f} correct"


def one_by_one_against_weka(_: str) -> Figure:
    return ratio(*sum(map(_cross_validations, SCHEMES))[:, 0])


def study_against_weka(_: str) -> Figure:
    """The same work as a study on one worker, without its report."""
    tables = [dataset(name) for name in wt.list_datasets()]
    settings = {"noise": 20, "repeats": 1, "n_jobs": 1, "progress": False, "report": False}

    def study() -> None:
        wt.run_study(tables, mkdtemp(dir=FOLDER), **settings)

    theirs = sum(map(_cross_validations, SCHEMES))[0, 0]
    return ratio(theirs, min(cpu_seconds(study) for _ in range(2)))


def _against_java(line: str) -> tuple[Cost, Cost]:
    """Run the same line as a whole process of ours and of WEKA's."""
    name, *words = shlex.split(line)
    if not name.startswith("weka."):
        name = as_learner(name).weka_class
    for place, flag in enumerate(words):
        if flag in ("-t", "-T", "-i"):
            words[place + 1] = str(arff_file(words[place + 1]))
    wekas = [*java(name), name]
    if "-l" in words:  # WEKA first saves the model, as trained on the test file
        saved, data = (words[words.index(flag) + 1] for flag in ("-l", "-T"))
        cost_of([*wekas, "-t", data, "-no-cv", "-d", saved])
    ours = partial(cost_of, [*WEKATWIN, "run", name, "--engine", "python", *words])
    ours()  # it may have to compile
    our_cost, their_cost = best_of(ours, partial(cost_of, [*wekas, *words]))
    return Cost(*our_cost), Cost(*their_cost)


def share_of_javas_time(line: str) -> Figure:
    ours, theirs = _against_java(line)
    value, detail = ratio(ours.seconds, theirs.seconds)
    return value, f"{detail}, in {ours.megabytes:.0f} and {theirs.megabytes:.0f} MB"


def share_of_javas_memory(line: str) -> Figure:
    ours, theirs = _against_java(line)
    return ratio(ours.megabytes, theirs.megabytes, "MB")


def _first_and_second(line: str) -> list[float]:
    empty = mkdtemp(dir=FOLDER)
    shutil.copytree(cache_folder() / "jars", Path(empty, "jars"))  # downloads do not count
    return [cost_of([*WEKATWIN, *line.split()], WEKATWIN_CACHE=empty).seconds for _ in range(2)]


def first_seconds(line: str) -> Figure:
    first, second = _first_and_second(line)
    return first, f"Then {second:.2f} s"


def first_against_warm(line: str) -> Figure:
    return ratio(*_first_and_second(line))


def _one_row(model: Any) -> Figure:
    X, y = dataset("credit-g").to_xy()
    predict = partial(model.fit(X, y).predict, X[:1])
    return 1000 * best_of(partial(timeit, predict, number=20))[0] / 20, "Of credit-g's DataFrame"


def one_row_milliseconds(scheme: str) -> Figure:
    return _one_row(wt.from_weka(scheme))


def one_row_in_weka_milliseconds(scheme: str) -> Figure:
    return _one_row(wt.WekaEstimator(scheme))


def _against_estimator(theirs: Any, ours: Any, name: str) -> Figure:
    """CPU time to fit and to predict."""
    X, y = (part.to_numpy() for part in wt.add_noise(dataset(name), 20).to_xy())

    def seconds(model: Any) -> float:
        model.fit(X[:100], y[:100]).predict(X[:5])
        return cpu_seconds(lambda: model.fit(X, y).predict(X))

    return ratio(*best_of(partial(seconds, theirs), partial(seconds, ours)))


def against_scikit_learn(name: str) -> Figure:
    from sklearn.ensemble import RandomForestClassifier

    tried = len(dataset(name).schema.predictors).bit_length()  # WEKA's default
    return _against_estimator(RandomForestClassifier(max_features=tried), wt.RandomForest(), name)


def against_aeon(name: str) -> Figure:
    from aeon.classification.sklearn import RotationForestClassifier

    return _against_estimator(RotationForestClassifier(n_estimators=10), wt.RotationForest(), name)


def _on_two_cores(subject: str, work: Callable[[str, wt.Dataset, int], Any]) -> Figure:
    """`work(scheme, data, n_jobs)` returns probabilities, which must not depend on `n_jobs`."""
    scheme, _, name = subject.partition(" on ")
    data, answers = dataset(name), []
    work(scheme, dataset("sonar"), 2)

    def seconds(n_jobs: int) -> float:
        return timeit(lambda: answers.append(work(scheme, data, n_jobs)), number=1)

    one, two = best_of(partial(seconds, 1), partial(seconds, 2))
    np.testing.assert_array_equal(answers[0], answers[1])
    return ratio(one, two)


def fit_on_two_cores(subject: str) -> Figure:
    def fit(scheme: str, data: wt.Dataset, n_jobs: int) -> Any:
        model = wt.from_weka(scheme).set_params(n_jobs=n_jobs).fit(data)
        return model.predict_proba(data[:100])

    return _on_two_cores(subject, fit)


def folds_on_two_cores(subject: str) -> Figure:
    def folds(scheme: str, data: wt.Dataset, n_jobs: int) -> Any:
        return wt.cross_validate(scheme, data, n_jobs=n_jobs).proba

    return _on_two_cores(subject, folds)


def command_on_two_cores(line: str) -> Figure:
    def seconds(jobs: str) -> float:
        command = [*WEKATWIN, *shlex.split(line), "--jobs", jobs]
        return cost_of(command, Path(mkdtemp(dir=FOLDER))).seconds

    return ratio(*best_of(partial(seconds, "1"), partial(seconds, "2")))


def _fits(scheme: str) -> list[Callable[[], object]]:
    """Return a fit and a prediction of one row in a hundred, for 100,000 rows and for 10,000."""

    def fit(data: wt.Dataset) -> None:
        wt.from_weka(scheme).fit(data).predict(data[::100])

    fit(dataset("500x50"))
    return [partial(fit, dataset(name)) for name in ("100000x50", "10000x50")]


def time_for_ten_times_the_rows(scheme: str) -> Figure:
    return ratio(*best_of(*(partial(cpu_seconds, fit) for fit in _fits(scheme))))


def memory_for_ten_times_the_rows(scheme: str) -> Figure:
    peaks = []
    for fit in _fits(scheme):
        tracemalloc.start()  # NumPy and the kernels report to it
        fit()
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    return ratio(*peaks, "MB")
