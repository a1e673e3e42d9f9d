"""Training and test sets, by WEKA's own shuffles and folds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import tables
from .jvm import Java, doubles, java


def parts(rows: Java, seed: int, *, folds: int) -> Iterator[tuple[Java, Java]]:
    """Yield each training set with its test set. `rows` is reordered."""
    random = java("java.util.Random")(seed)
    rows.randomize(random)
    rows.stratify(folds)
    for fold in range(folds):
        yield rows.trainCV(folds, fold, random), rows.testCV(folds, fold)


def positions(rows: Java, seed: int, **protocol: Any) -> list[list[NDArray[np.int64]]]:
    """Return `parts` as positions in the file.

    WEKA's rows do not know where they came from, so WEKA also divides a twin that holds only each
    row's number and class.
    """
    count, labels = rows.numInstances(), tables.labels_of(rows.classAttribute())
    twin = tables.from_arrays(
        "positions",
        [{"name": "row"}, {"name": "class", "kind": "nominal", "labels": labels}],
        np.column_stack(
            [np.arange(count), doubles(rows.attributeToDoubleArray(rows.classIndex()))]
        ),
        np.ones(count),
        np.zeros(count, bool),
    )
    twin.setClassIndex(1)
    return [
        [doubles(part.attributeToDoubleArray(0)).astype(np.int64) for part in pair]
        for pair in parts(twin, seed, **protocol)
    ]
