"""Train a classifier, and use a trained one.

The worker keeps no model. One travels as the bytes of a `.model` file, the classifier and then its
header, and each request opens a copy of its own.
"""

from collections.abc import Iterator
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from . import Refusal, predictions, schemes, tables
from .jvm import Java, class_name, deep_copy, doubles, explain, java, set_field

_DISTANCE = "weka.core.NormalizableDistance"


def traits(command: str) -> dict[str, Any]:
    """What an ensemble or scikit-learn asks of a classifier before it is trained."""
    model, full_command = schemes.make(command)
    handles, kinds = model.getCapabilities().handles, java("weka.core.Capabilities$Capability")
    return {
        "command": full_command,
        "classifies": bool(handles(kinds.NOMINAL_CLASS) or handles(kinds.BINARY_CLASS)),
        "regresses": bool(handles(kinds.NUMERIC_CLASS)),
        "takes_seed": isinstance(model, java("weka.core.Randomizable")),
        "takes_weights": isinstance(model, java("weka.core.WeightedInstancesHandler")),
    }


def train(command: str, seed: int | None, table: dict[str, Any]) -> bytes:
    model, data = schemes.make(command)[0], tables.from_arrays(**table)
    header = java("weka.core.Instances")(data.stringFreeStructure(), 0)
    if seed is not None:
        model.setSeed(seed)
    model.buildClassifier(data)
    return _saved([model, header])


def predict(saved: bytes, table: dict[str, Any], in_sequence: bool) -> NDArray[np.float64]:
    """Return distributionForInstance for each row."""
    model, rows = _opened(saved)[0], tables.from_arrays(**table)
    if not (distances := _distances_to_hold(model, saved, in_sequence)):
        return doubles(predictions.predict(model, rows))
    return np.array([doubles(model.distributionForInstance(row)) for row in _each(rows, distances)])


def classify(saved: bytes, table: dict[str, Any], in_sequence: bool) -> NDArray[np.float64]:
    """Return classifyInstance for each row."""
    model, rows = _opened(saved)[0], tables.from_arrays(**table)
    distances = _distances_to_hold(model, saved, in_sequence)
    return np.array([model.classifyInstance(row) for row in _each(rows, distances)], float)


def after_predicting(saved: bytes, table: dict[str, Any]) -> bytes:
    objects = _opened(saved)
    predictions.predict(objects[0], tables.from_arrays(**table))
    return _saved(objects)


def text(saved: bytes) -> str:
    return str(_opened(saved)[0].toString())


def examine(saved: bytes, table: dict[str, Any] | None) -> dict[str, Any]:
    """Open a file from elsewhere. `table` stands in for its header, if it has none."""
    try:
        objects = _opened(saved)
    except java("java.lang.Exception") as error:
        raise Refusal("model", explain(error)) from error
    if not objects:
        raise Refusal("model", "it is cut short, or another release of WEKA wrote it")
    model = objects[0]
    if not isinstance(model, java("weka.classifiers.Classifier")):
        raise Refusal("model", f"it holds a {class_name(model)}, which is no classifier")
    headers = [each for each in objects if isinstance(each, java("weka.core.Instances"))]
    if not (headers or table):
        raise Refusal("model", "it does not list its columns. Give its training data as data=")
    header = headers[0] if headers else tables.from_arrays(**table or {})
    header = java("weka.core.Instances")(header, 0)
    if header.classIndex() < 0:
        header.setClassIndex(header.numAttributes() - 1)
    return {
        "command": schemes.command_of(model),
        "table": tables.to_arrays(header),
        "saved": saved if headers else _saved([model, header]),
    }


def _saved(objects: list[Java]) -> bytes:
    stream = java("java.io.ByteArrayOutputStream")()
    java("weka.core.SerializationHelper").writeAll(stream, jpype.JObject[:](objects))
    return bytes(stream.toByteArray())


def _opened(saved: bytes) -> list[Java]:
    stream = java("java.io.ByteArrayInputStream")(saved)
    return list(java("weka.core.SerializationHelper").readAll(stream))


def _distances_to_hold(model: Java, saved: bytes, in_sequence: bool) -> list[Java]:
    """IBk and LWL widen a distance's ranges by each row that they predict."""
    return [] if in_sequence or _DISTANCE.encode() not in saved else list(_distances(model))


def _each(rows: Java, distances: list[Java]) -> Iterator[Java]:
    """Yield each row, having given `distances` back the ranges that they had at the start."""
    at_start = [distance.getRanges() for distance in distances]
    for row in range(rows.numInstances()):
        for distance, ranges in zip(distances, at_start, strict=True):
            set_field(distance, "m_Ranges", deep_copy(ranges))
        yield rows.instance(row)


def _distances(model: Java) -> Iterator[Java]:
    """The trained distance functions in a model, however deep within other classifiers."""
    holders = ("classifiers.Classifier", "core.neighboursearch.NearestNeighbourSearch")
    searched = tuple(java(f"weka.{name}") for name in holders)
    seen, pending = java("java.util.IdentityHashMap")(), [model]
    while pending:
        thing = pending.pop()
        if isinstance(thing, java(_DISTANCE)):
            if thing.getInstances() is not None:
                yield thing
        elif isinstance(thing, searched) and seen.put(thing, thing) is None:
            pending += _field_values(thing)
        elif isinstance(thing, jpype.JObject[:]):
            pending += thing
        elif isinstance(thing, java("java.util.ArrayList")):
            pending += thing.toArray()


def _field_values(thing: Java) -> Iterator[Java]:
    owner = thing.getClass()
    while not str(owner.getName()).startswith("java."):
        for declared in owner.getDeclaredFields():
            declared.setAccessible(True)
            yield declared.get(thing)
        owner = owner.getSuperclass()
