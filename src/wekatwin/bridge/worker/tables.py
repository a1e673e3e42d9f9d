"""WEKA's Instances: from a file or from arrays, and back to arrays."""

import gzip
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from . import Refusal
from .jvm import Java, doubles, explain, is_modern, java


def from_file(path: str, encoding: str) -> Java:
    """Let WEKA's own ARFF reader read a file.

    Python decodes it, since Java gives names such as cp932 to other character sets.
    """
    opened = gzip.open if path.lower().endswith(".gz") else open
    try:
        with opened(path, "rt", encoding=encoding, errors="replace", newline="") as file:
            text = java("java.io.StringReader")(file.read())
        return java("weka.core.Instances")(java("java.io.BufferedReader")(text))
    except OSError as error:
        raise Refusal("unreadable", str(error)) from error
    except java("java.lang.Exception") as error:
        raise Refusal("unreadable", explain(error)) from error


def from_arrays(
    relation: str,
    attributes: Sequence[dict[str, Any]],
    values: NDArray[np.float64],
    weights: NDArray[np.float64],
    sparse: NDArray[np.bool_],
    target: int = -1,
) -> Java:
    """Build Instances with the very bits of `values`."""
    columns = _vector([_attribute(**attribute) for attribute in attributes])
    data = java("weka.core.Instances")(relation, columns, len(values))
    if not is_modern():  # 3.6 puts a placeholder before the texts of a string column
        values = values.copy()
        values[:, [each.get("kind") == "string" for each in attributes]] += 1
    data.setClassIndex(target)
    return with_rows(data, values, weights, sparse)


def with_rows(
    data: Java, values: NDArray[np.float64], weights: NDArray[np.float64], sparse: NDArray[np.bool_]
) -> Java:
    dense_row = java("weka.core.DenseInstance" if is_modern() else "weka.core.Instance")
    sparse_row = java("weka.core.SparseInstance")
    rows = jpype.JArray.of(np.ascontiguousarray(values)) if len(values) else []
    for row, weight, is_sparse in zip(rows, weights.tolist(), sparse.tolist(), strict=True):
        data.add((sparse_row if is_sparse else dense_row)(weight, row))
    return data


def to_arrays(data: Java) -> dict[str, Any]:
    """Undo `from_arrays`."""
    attributes, [(values, weights, sparse)] = _columns_and_rows(data, [data])
    return {
        "relation": str(data.relationName()),
        "attributes": attributes,
        "values": values,
        "weights": weights,
        "sparse": sparse,
        "target": int(data.classIndex()),
    }


def _columns_and_rows(header: Java, parts: list[Java]) -> tuple[list[dict[str, Any]], list[Any]]:
    """Describe the columns that `parts` share, and return each part's values, weights and marks.

    A string or relational column lists only what its cells point to.
    """
    rows = [part.instance(row) for part in parts for row in range(part.numInstances())]
    values = np.empty((len(rows), header.numAttributes()))
    for number, row in enumerate(rows):
        values[number] = row.toDoubleArray()
    attributes = []
    for column, cells in enumerate(values.T):
        attribute = header.attribute(column)
        plain = {"name": str(attribute.name()), "weight": float(attribute.weight())}
        known = np.flatnonzero(cells == cells)
        if attribute.isString():
            codes: dict[str, int] = {}
            texts = [str(rows[row].stringValue(column)) for row in known]
            cells[known] = [codes.setdefault(text, len(codes)) for text in texts]
            plain |= {"kind": "string", "labels": tuple(codes)}
        elif attribute.isRelationValued():
            bags = [rows[row].relationalValue(column) for row in known]
            nested, bags = _columns_and_rows(attribute.relation(), bags)
            cells[known] = np.arange(len(known))
            plain |= {"kind": "relational", "attributes": nested, "bags": bags}
        elif attribute.isDate():
            plain |= {"kind": "date", "date_format": str(attribute.getDateFormat())}
        elif attribute.isNominal():
            plain |= {"kind": "nominal", "labels": labels_of(attribute)}
        attributes.append(plain)
    weights = np.array([row.weight() for row in rows], float)
    sparse = np.array([isinstance(row, java("weka.core.SparseInstance")) for row in rows], bool)
    ends = np.cumsum([0, *(part.numInstances() for part in parts)])
    return attributes, [(values[a:b], weights[a:b], sparse[a:b]) for a, b in pairwise(ends)]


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
            add_bag(attribute, from_arrays(name, attributes, *bag))
    attribute.setWeight(weight)
    return attribute


def add_bag(attribute: Java, bag: Java) -> None:
    """Give `bag` the next index. After 3.6, empty bags would be equal, and share an index."""
    bag.add(java("weka.core.SparseInstance")(bag.numAttributes()))
    attribute.addRelation(bag)
    bag.delete(bag.numInstances() - 1)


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


def read(path: str, encoding: str) -> dict[str, Any]:
    """What WEKA reads in a file, with the last column as the class."""
    data = from_file(path, encoding)
    data.setClassIndex(data.numAttributes() - 1)
    return to_arrays(data)
