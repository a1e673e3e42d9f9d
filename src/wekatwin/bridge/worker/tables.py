"""WEKA's Instances: from a file or from arrays, and back to arrays."""

import codecs
from collections.abc import Sequence
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from . import Refusal
from .jvm import Java, doubles, explain, is_modern, java


def from_file(path: str, encoding: str) -> Java:
    """Let WEKA's own ARFF reader read a file."""
    try:
        with java("java.io.FileInputStream")(path) as stream:
            if path.lower().endswith(".gz"):
                stream = java("java.util.zip.GZIPInputStream")(stream)
            text = java("java.io.InputStreamReader")(stream, codecs.lookup(encoding).name)
            return java("weka.core.Instances")(java("java.io.BufferedReader")(text))
    except java("java.lang.Exception") as error:
        raise Refusal("unreadable", explain(error)) from error


def from_arrays(
    relation: str,
    attributes: Sequence[dict[str, Any]],
    values: NDArray[np.float64],
    weights: NDArray[np.float64],
    sparse: NDArray[np.bool_],
) -> Java:
    """Build Instances with the very bits of `values`."""
    columns = _vector([_attribute(**attribute) for attribute in attributes])
    data = java("weka.core.Instances")(relation, columns, len(values))
    if shifted := [c for c in range(len(attributes)) if _is_shifted(data.attribute(c))]:
        values = values.copy()
        values[:, shifted] += 1
    dense_row = java("weka.core.DenseInstance" if is_modern() else "weka.core.Instance")
    sparse_row = java("weka.core.SparseInstance")
    rows = jpype.JArray.of(np.ascontiguousarray(values)) if len(values) else []
    for row, weight, is_sparse in zip(rows, weights.tolist(), sparse.tolist(), strict=True):
        data.add((sparse_row if is_sparse else dense_row)(weight, row))
    return data


def _attribute(
    name: str,
    kind: str = "numeric",
    labels: tuple[str, ...] = (),
    date_format: str | None = None,
    weight: float = 1.0,
    attributes: Sequence[dict[str, Any]] = (),
    bags: Sequence[tuple[Any, Any, Any]] = (),
) -> Java:
    make = java("weka.core.Attribute")
    if kind == "numeric":
        attribute = make(name)
    elif kind == "nominal":
        attribute = make(name, _vector(list(labels)))
    elif kind == "date":
        attribute = make(name, jpype.JObject(date_format, java("java.lang.String")))
    elif kind == "string":
        attribute = make(name, jpype.JObject(None, java("weka.core.FastVector")))
        for text in labels:
            attribute.addStringValue(text)
    else:
        no_rows = np.empty((0, len(attributes))), np.empty(0), np.empty(0, bool)
        attribute = make(name, from_arrays(name, attributes, *no_rows))
        for bag in bags:
            attribute.addRelation(from_arrays(name, attributes, *bag))
    attribute.setWeight(weight)
    return attribute


def _vector(items: list[Any]) -> Java:
    vector = java("weka.core.FastVector")()  # the one list type that every release takes
    for item in items:
        vector.addElement(item)
    return vector


def labels_of(attribute: Java) -> tuple[str, ...]:
    count = attribute.numValues() if attribute.isNominal() else 0
    return tuple(str(attribute.value(index)) for index in range(count))


def weights_of(data: Java) -> NDArray[np.float64]:
    return np.array([data.instance(row).weight() for row in range(data.numInstances())], float)


def classes_of(data: Java) -> NDArray[Any]:
    """Each row's class: its label's code, or -1 if it is missing; or its number, or NaN."""
    column = doubles(data.attributeToDoubleArray(data.classIndex()))
    if data.classAttribute().isNumeric():
        return column
    return np.nan_to_num(column, nan=-1).astype(np.int64)


def contents(data: Java) -> dict[str, Any]:
    """What WEKA holds."""
    columns = range(data.numAttributes())
    return {
        "labels": tuple(labels_of(data.attribute(column)) for column in columns),
        "target": int(data.classIndex()),
        "values": np.column_stack([_cells(data, column) for column in columns]),
        "weights": weights_of(data),
    }


def _cells(data: Java, column: int) -> NDArray[np.float64]:
    cells = doubles(data.attributeToDoubleArray(column))
    return cells - 1 if _is_shifted(data.attribute(column)) else cells


def _is_shifted(attribute: Java) -> bool:
    """3.6 puts a placeholder before the texts of a string column, which moves them up by one."""
    return bool(attribute.isString()) and not is_modern()


def read(path: str, encoding: str) -> dict[str, Any]:
    """What WEKA reads in a file, with the last column as the class."""
    data = from_file(path, encoding)
    data.setClassIndex(data.numAttributes() - 1)
    return contents(data)
