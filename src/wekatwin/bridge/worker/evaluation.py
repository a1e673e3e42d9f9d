"""Train and test a classifier with WEKA's own classes, its noise filter included."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import protocols, schemes, tables
from .jvm import Java, deep_copy, doubles, java
from .predictions import ask_members, predict
from .traces import trace as trace_of


def evaluate(
    *,
    command: str,
    file: dict[str, Any] | None,
    arrays: dict[str, Any] | None,
    test_arrays: dict[str, Any] | None,
    target: int,
    repeats: int,
    seed: int,
    noise: dict[str, Any],
    trace: bool,
    members: bool,
    held: Java = None,
    **protocol: Any,
) -> dict[str, Any]:
    """Run `command` on the data that Java has `held`, in `file` or in `arrays`.

    Return the fields of a Result.
    """
    template, full_command = schemes.make(command)
    if held is not None:
        data = java("weka.core.Instances")(held)
    else:
        data = tables.from_file(**file) if file else tables.from_arrays(**arrays or {})
    data.setClassIndex(target)
    supplied = data if test_arrays is None else tables.from_arrays(**test_arrays)
    supplied.setClassIndex(target)
    classes = tables.labels_of(data.classAttribute())
    weights, test_weights = tables.weights_of(data), tables.weights_of(supplied)
    proba = np.zeros((repeats, len(test_weights), len(classes) or 1))
    fold_of = np.full(proba.shape[:2], -1)
    labels, priors, votes, runs, seconds, watch = [], [], [], [], [], _Stopwatch()

    for repeat in range(repeats):
        rows, tested = (java("weka.core.Instances")(each) for each in (data, supplied))
        changes = noise["changes"] and noise["changes"][repeat]
        if changes and noise["place"] == "all":
            _change(rows, np.arange(len(weights)), *changes[0])
            _change(tested, np.arange(len(test_weights)), *changes[1])
        elif noise["level"] and noise["place"] == "all":
            rows = _noisy(rows, noise["level"], seed + repeat, weights)
            tested = _noisy(tested, noise["level"], seed + repeat, test_weights)
        labels.append(tables.classes_of(tested))
        positions = protocols.positions(rows, tested, seed + repeat, **protocol)
        parts = protocols.parts(rows, tested, seed + repeat, **protocol)
        for fold, (train_rows, test_rows) in enumerate(positions):
            model = deep_copy(template)
            with watch:
                train, test = next(parts)
                if changes and noise["place"] == "train":
                    _change(train, train_rows, *changes[fold])
                elif noise["level"] and noise["place"] == "train":
                    train = _noisy(train, noise["level"], seed + repeat, weights[train_rows])
            run = [repeat, fold, train_rows, tables.classes_of(train), test_rows]
            test = _without_classes(test)
            priors.append(_prior(train, data.instance(0)))
            with watch:
                model.buildClassifier(train)
            building = watch.last
            # IBk learns its ranges from the rows that it predicts, so these two get copies.
            if members:
                votes.append((repeat, test_rows, ask_members(deep_copy(model), test)))
            if members and trace:
                run += [trace_of(deep_copy(model), test, train), str(model.toString())]
            with watch:
                answers = predict(model, test)
            seconds.append((building / 1e9, watch.last / 1e9))
            if len(test_rows):
                proba[repeat, test_rows], fold_of[repeat, test_rows] = doubles(answers), fold
            runs.append(run)

    return {
        "proba": proba,
        "fold": fold_of,
        "labels": np.array(labels),
        "weights": test_weights,
        "classes": classes,
        "scheme": full_command,
        "cpu_seconds": watch.nanoseconds / 1e9,
        "fold_seconds": np.reshape(seconds, (repeats, -1, 2)),
        "member_proba": _gather(votes, proba.shape),
        "seen": tables.to_arrays(data) if trace else None,
        "prior": np.reshape(priors, (repeats, -1, proba.shape[2])),
        "runs": runs if trace else [],
    }


class _Stopwatch:
    """Adds up this thread's CPU time, as the JVM measures it, over several `with` blocks."""

    def __init__(self) -> None:
        threads = java("java.lang.management.ManagementFactory").getThreadMXBean()
        self._now = threads.getCurrentThreadCpuTime
        #: Of all blocks, and of the last one.
        self.nanoseconds = self.last = 0

    def __enter__(self) -> None:
        self._since = int(self._now())

    def __exit__(self, *_: object) -> None:
        self.last = int(self._now()) - self._since
        self.nanoseconds += self.last


def _noisy(rows: Java, percent: int, seed: int, weights: NDArray[np.float64]) -> Java:
    """AddNoise on the class. 3.9 refuses weighted rows, so the weights are set aside meanwhile."""
    weighted = np.flatnonzero(weights != 1).tolist()
    for row in weighted:
        rows.instance(row).setWeight(1.0)
    noise = java("weka.filters.unsupervised.attribute.AddNoise")()
    noise.setOptions(["-C", str(rows.classIndex() + 1), "-P", str(percent), "-S", str(seed)])
    noise.setInputFormat(rows)
    rows = java("weka.filters.Filter").useFilter(rows, noise)
    for row in weighted:
        rows.instance(row).setWeight(float(weights[row]))
    return rows


def _change(table: Java, held: NDArray[np.int64], *changes: NDArray[Any]) -> None:
    """Put in noise that WEKA lacks. `held` has each row's place in the file."""
    places = {row: place for place, row in enumerate(held.tolist())}
    for row, column, value in zip(*(each.tolist() for each in changes), strict=True):
        if row in places:  # else the folds differ, which the comparator will find
            table.instance(places[row]).setValue(column, value)


def _prior(train: Java, any_row: Java) -> NDArray[np.float64]:
    baseline = java("weka.classifiers.rules.ZeroR")()
    if hasattr(baseline, "setDoNotCheckCapabilities"):  # it would refuse column weights
        baseline.setDoNotCheckCapabilities(True)
    baseline.buildClassifier(train)
    return doubles(baseline.distributionForInstance(any_row))


def _without_classes(rows: Java) -> Java:
    copy = java("weka.core.Instances")(rows)
    for row in range(copy.numInstances()):
        copy.instance(row).setClassMissing()
    return copy


def _gather(votes: list[Any], shape: tuple[int, ...]) -> NDArray[np.float64] | None:
    """Put each fold's members × rows × classes in its place. Folds may differ in their members."""
    votes = [(repeat, rows, part) for repeat, rows, part in votes if part is not None]
    if not votes:
        return None
    gathered = np.full((shape[0], max(len(part) for *_, part in votes), *shape[1:]), np.nan)
    for repeat, rows, part in votes:
        gathered[repeat][: len(part), rows] = part
    return gathered
