"""Train a classifier, and use a trained one.

A model travels as the bytes of a `.model` file: the classifier, and then its header. The parent
holds those, so the worker may close any model, or die.
"""

from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from . import Refusal, open_models, predictions, schemes, tables
from .jvm import Java, class_name, doubles, explain, java
from .open_models import objects_in

#: From here on, a loop within Java saves more than it takes to set up.
_MANY_ROWS = 50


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


def predict(
    key: str, saved: bytes | None, table: dict[str, Any], method: str
) -> NDArray[np.float64]:
    """Call `method`, such as classifyInstance, on each row. No row affects a later one."""
    model = open_models.find(key, saved)
    rows = model.rows(table)
    model.restore_generators()
    is_many = rows.numInstances() >= _MANY_ROWS
    if is_many and method == "distributionForInstance" and not model.has_ranges:
        return doubles(predictions.predict(model.classifier, rows))
    answers = []
    for row in range(rows.numInstances()):
        model.restore_ranges()
        answers.append(doubles(getattr(model.classifier, method)(rows.instance(row))))
    return np.array(answers)


def predict_in_sequence(saved: bytes, table: dict[str, Any], method: str) -> NDArray[np.float64]:
    """Like `predict`, but on a copy of the model, which the rows may change."""
    model, rows = objects_in(saved)[0], tables.from_arrays(**table)
    if method == "distributionForInstance":
        return doubles(predictions.predict(model, rows))
    return doubles(
        [model.classifyInstance(rows.instance(row)) for row in range(rows.numInstances())]
    )


def after_predicting(saved: bytes, table: dict[str, Any]) -> bytes:
    objects = objects_in(saved)
    predictions.predict(objects[0], tables.from_arrays(**table))
    return _saved(objects)


def text(saved: bytes) -> str:
    return str(objects_in(saved)[0].toString())


def examine(saved: bytes, table: dict[str, Any] | None) -> dict[str, Any]:
    """Open a file from elsewhere. `table` stands in for its header, if it has none."""
    try:
        objects = objects_in(saved)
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
