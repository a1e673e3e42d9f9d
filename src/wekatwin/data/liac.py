"""Rows and their header to and from the dictionaries of liac-arff."""

from collections.abc import Mapping, Sequence
from math import isnan, nan
from numbers import Integral, Real
from typing import Any

import numpy as np

from wekatwin.data.arff.tokens import number_of
from wekatwin.data.schema import Attribute, Rows, Schema
from wekatwin.errors import DataError


def to_liac(data: Rows, attributes: Sequence[Attribute], relation: str) -> dict[str, Any]:
    for a in attributes:
        if a.kind in ("date", "relational"):
            raise DataError(f"liac-arff has no {a.kind} type; drop the column {a.name!r} first")
    rows: list[Any] = []
    for values in data.values.tolist():
        pairs = zip(attributes, values, strict=True)
        rows.append(
            [None if isnan(v) else v if a.kind == "numeric" else a.labels[int(v)] for a, v in pairs]
        )
    if data.sparse.all():  # liac-arff takes one form for all rows
        stored = (data.values != 0) | [a.kind == "string" for a in attributes]
        masks = zip(rows, stored, strict=True)
        rows = [{i: row[i] for i in np.flatnonzero(mask).tolist()} for row, mask in masks]
    declared = [
        (a.name, list(a.labels) if a.kind == "nominal" else a.kind.upper()) for a in attributes
    ]
    return {"description": "", "relation": relation, "attributes": declared, "data": rows}


def from_liac(content: Mapping[str, Any]) -> tuple[Rows, Schema, str]:
    if not isinstance(content, Mapping) or not content.get("attributes"):
        raise DataError("expected liac-arff's dictionary, with relation, attributes and data")
    declared = [_attribute(name, kind) for name, kind in content["attributes"]]
    indexes = [{label: i for i, label in enumerate(a.labels)} for a in declared]
    if isinstance(content.get("data"), tuple):
        raise DataError("the data is in liac-arff's COO form; load it as DENSE or LOD")
    rows, width = list(content.get("data", ())), len(declared)
    values = np.zeros((len(rows), width))
    for number, row in enumerate(rows):
        if isinstance(row, Mapping):
            cells, fits = sorted(row.items()), all(i in range(width) for i in row)
        else:
            cells, fits = list(enumerate(row)), len(row) == width
        if not fits:
            raise DataError(f"row {number} does not fit the {width} attributes")
        for i, cell in cells:
            values[number, i] = _value(cell, declared[i], indexes[i], number)
    attributes = tuple(
        Attribute(a.name, a.kind, tuple(index)) for a, index in zip(declared, indexes, strict=True)
    )
    # A sparse row omits the first label, which these columns do not have.
    values[:, [a.kind != "numeric" and not a.labels for a in attributes]] = nan
    sparse = np.array([isinstance(row, Mapping) for row in rows], bool)
    table = Rows(values, np.ones(len(rows)), sparse)
    return table, Schema(attributes, width - 1), content.get("relation", "data")


def _attribute(name: str, kind: Any) -> Attribute:
    if not isinstance(kind, str):
        return Attribute(name, "nominal", tuple(map(str, kind)))
    if kind.upper() not in ("NUMERIC", "REAL", "INTEGER", "STRING"):
        raise DataError(f"column {name!r} has the type {kind!r}, which liac-arff does not know")
    return Attribute(name, "string" if kind.upper() == "STRING" else "numeric")


def _value(cell: Any, attribute: Attribute, index: dict[str, int], row: int) -> float:
    if cell is None or (isinstance(cell, float) and isnan(cell)):
        return nan
    if attribute.kind == "string":
        return index.setdefault(str(cell), len(index))
    if attribute.kind == "numeric":
        value = float(cell) if isinstance(cell, Real) else number_of(str(cell))
    elif isinstance(cell, Integral):  # an index, as loaded with encode_nominal=True
        value = int(cell) if 0 <= int(cell) < len(index) else None
    else:
        value = index.get(cell)
    if value is None:
        raise DataError(f"row {row}: {cell!r} is no value of the column {attribute.name!r}")
    return value
