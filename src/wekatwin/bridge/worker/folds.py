"""Cross-validation by WEKA's own noise filter, shuffles and folds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import schemes, tables
from .jvm import Java, deep_copy, doubles, java
from .predictions import ask_members, predict
from .traces import trace as trace_of


def cross_validate(
    *,
    command: str,
    file: dict[str, Any] | None,
    arrays: dict[str, Any] | None,
    target: int,
    folds: int,
    repeats: int,
    seed: int,
    noise: int,
    noise_on: str,
    trace: bool,
    members: bool,
) -> dict[str, Any]:
    """Run `command` on the data in `file` or in `arrays`, and return the fields of a Result."""
    template, full_command = schemes.make(command)
    data = tables.from_file(**file) if file else tables.from_arrays(**arrays or {})
    data.setClassIndex(target)
    classes, weights = tables.labels_of(data.classAttribute()), tables.weights_of(data)
    proba = np.zeros((repeats, len(weights), len(classes)))
    fold_of, labels = np.zeros((2, repeats, len(weights)), np.int64)
    votes, runs, watch = [], [], _Stopwatch()

    for repeat in range(repeats):
        rows = java("weka.core.Instances")(data)
        if noise and noise_on == "all":
            rows = _noisy(rows, noise, seed + repeat, weights)
        labels[repeat] = tables.classes_of(rows)
        random = java("java.util.Random")(seed + repeat)
        with watch:
            rows.randomize(random)
            rows.stratify(folds)
        unlabelled = _without_classes(rows)
        positions = _positions(labels[repeat], classes, folds, seed + repeat)
        for fold, (train_rows, test_rows) in enumerate(positions):
            model = deep_copy(template)
            with watch:
                train, test = rows.trainCV(folds, fold, random), unlabelled.testCV(folds, fold)
                if noise and noise_on == "train":
                    train = _noisy(train, noise, seed + repeat, weights[train_rows])
            train_labels = tables.classes_of(train) if trace else None
            with watch:
                model.buildClassifier(train)
            member_proba, rotated = ask_members(model, test) if members else (None, [])
            votes.append((repeat, test_rows, member_proba))
            with watch:
                answers = predict(model, test)
            proba[repeat, test_rows], fold_of[repeat, test_rows] = doubles(answers), fold
            if trace:
                inside = trace_of(model, with_text=members)
                runs.append((repeat, fold, train_rows, train_labels, test_rows, inside, rotated))

    return {
        "proba": proba,
        "fold": fold_of,
        "labels": labels,
        "weights": weights,
        "classes": classes,
        "scheme": full_command,
        "cpu_seconds": watch.nanoseconds / 1e9,
        "member_proba": _gather(votes, proba.shape),
        "seen": tables.contents(data) if trace else None,
        "runs": runs,
    }


class _Stopwatch:
    """Adds up this thread's CPU time, as the JVM measures it, over several `with` blocks."""

    def __init__(self) -> None:
        threads = java("java.lang.management.ManagementFactory").getThreadMXBean()
        self._now = threads.getCurrentThreadCpuTime
        self.nanoseconds = 0

    def __enter__(self) -> None:
        self.nanoseconds -= int(self._now())

    def __exit__(self, *_: object) -> None:
        self.nanoseconds += int(self._now())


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


def _without_classes(rows: Java) -> Java:
    copy = java("weka.core.Instances")(rows)
    for row in range(copy.numInstances()):
        copy.instance(row).setClassMissing()
    return copy


def _positions(
    labels: NDArray[np.int64], classes: tuple[str, ...], folds: int, seed: int
) -> Iterator[tuple[NDArray[np.int64], ...]]:
    """Each fold's training and test rows, as positions in the file.

    WEKA's rows do not know where they came from, so WEKA also folds a twin that holds only each
    row's number and class.
    """
    count = len(labels)
    twin = tables.from_arrays(
        "positions",
        [{"name": "row"}, {"name": "class", "kind": "nominal", "labels": classes}],
        np.column_stack([np.arange(count), np.where(labels < 0, np.nan, labels)]),
        np.ones(count),
        np.zeros(count, bool),
    )
    twin.setClassIndex(1)
    random = java("java.util.Random")(seed)
    twin.randomize(random)
    twin.stratify(folds)
    for fold in range(folds):
        parts = twin.trainCV(folds, fold, random), twin.testCV(folds, fold)
        yield tuple(doubles(part.attributeToDoubleArray(0)).astype(np.int64) for part in parts)


def _gather(votes: list[Any], shape: tuple[int, ...]) -> NDArray[np.float64] | None:
    """Put each fold's members × rows × classes in its place, if every fold had members."""
    if any(part is None for _, _, part in votes):
        return None
    gathered = np.zeros((shape[0], len(votes[0][2]), *shape[1:]))
    for repeat, rows, part in votes:
        gathered[repeat][:, rows] = part
    return gathered
