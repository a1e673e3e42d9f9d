"""Training and test sets, by WEKA's own shuffles and folds."""

from collections.abc import Iterator
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from . import tables
from .jvm import Java, doubles, java


def parts(
    rows: Java,
    test: Java,
    seed: int,
    *,
    folds: int | None = None,
    percent: float | None = None,
    preserve_order: bool = False,
) -> Iterator[tuple[Java, Java]]:
    """Yield each training set with its test set, as WEKA's Evaluation does. `rows` is reordered."""
    random, instances = java("java.util.Random")(seed), java("weka.core.Instances")
    if folds is not None:
        rows.randomize(random)
        rows.stratify(folds)  # which leaves a numeric class alone
        for fold in range(folds):
            yield rows.trainCV(folds, fold, random), rows.testCV(folds, fold)
    elif percent is not None:
        if not preserve_order:
            rows.randomize(random)
        count = rows.numInstances()
        n_train = int(java("java.lang.Math").round(jpype.JDouble(count * percent / 100)))
        yield instances(rows, 0, n_train), instances(rows, n_train, count - n_train)
    else:
        yield instances(rows), instances(test)


def positions(rows: Java, test: Java, seed: int, **protocol: Any) -> list[list[NDArray[np.int64]]]:
    """Return `parts` as positions in the file.

    WEKA's rows do not know where they came from, so WEKA also divides twins that hold only each
    row's number and class.
    """
    return [
        [doubles(part.attributeToDoubleArray(0)).astype(np.int64) for part in pair]
        for pair in parts(numbered(rows), numbered(test), seed, **protocol)
    ]


def numbered(rows: Java) -> Java:
    """Return a twin of `rows` that holds each one's number, class and weight."""
    count, labels = rows.numInstances(), tables.labels_of(rows.classAttribute())
    classes = doubles(rows.attributeToDoubleArray(rows.classIndex()))
    twin = tables.from_arrays(
        "positions",
        [
            {"name": "row"},
            {"name": "y", "kind": "nominal" if labels else "numeric", "labels": labels},
        ],
        np.column_stack([np.arange(count), classes]),
        tables.weights_of(rows),
        np.zeros(count, bool),
    )
    twin.setClassIndex(1)
    return twin
