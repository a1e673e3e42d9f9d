"""WEKA's `Instances`: columns, and rows. WEKA counts the class among the columns; we do not."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from javaobj.v2.beans import JavaString

from wekatwin.arrays import Floats, Ints
from wekatwin.data.arff.dates import check_pattern
from wekatwin.data.arff.header import MAX_NESTING
from wekatwin.data.examples import Examples, Header, as_classes
from wekatwin.data.mapping import InputMapping
from wekatwin.data.schema import Attribute, Schema
from wekatwin.storage.weka import stream
from wekatwin.storage.weka.objects import JavaObject, items, objects
from wekatwin.storage.weka.reading import Reading, reader_of
from wekatwin.storage.weka.refusal import Refusal

Index = TypeVar("Index", int, Ints)

INSTANCES = "weka.core.Instances"
_NUMERIC, _NOMINAL, _STRING, _DATE, _RELATIONAL = range(5)
#: A label of over 200 characters is packed on its own. Unpacked, all may take so many bytes.
_MAX_LONG_LABELS = 2**26


def training_header(classifier: JavaObject, beside: list[JavaObject], reading: Reading) -> Header:
    """Return the classifier's own header, or else one that was saved `beside` it.

    A ZeroR that was saved alone knows only its class, and gets a header without predictors. A OneR
    knows one column more, and gets a header that finds it by name.
    """
    parts = list(_parts(classifier))
    own = (_at(part, path) for part in parts for path in reader_of(part.java_class).headers)
    for instances in (*own, *beside):
        if instances and instances.whole("m_ClassIndex") >= 0:
            return header_of(instances, reading)
    if rules := [part.child("m_rule") for part in parts if part.has("m_rule")]:
        return _header_of_rules(rules, reading)
    for part in parts:
        if (filter := _at(part, "m_Filter")) and filter.has("m_IgnoreClass"):
            # With -unset-class-temporarily, the filter and not its header has the class's place.
            return header_of(filter.child("m_InputFormat"), reading, filter.whole("m_ClassIndex"))
        if part.has("m_Class"):
            return Header.of(Schema((_attribute(part.child("m_Class"), _Labels()),), 0))
    raise Refusal(f"its {classifier.name} has not been trained")


def _header_of_rules(rules: list[JavaObject], reading: Reading) -> Header:
    labels = _Labels()
    used = {rule.child("m_attr").whole("m_Index"): rule.child("m_attr") for rule in rules}
    columns = [used[position] for position in sorted(used)] + [rules[0].child("m_class")]
    schema = Schema(tuple(_attribute(each, labels) for each in columns), len(used))
    reading.spend(labels.size)
    return Header.of(schema)._replace(mapping=InputMapping(False, False, needs_all=True))


def _parts(classifier: JavaObject) -> Iterator[JavaObject]:
    """Yield a classifier, and then those that it holds and that see the same columns."""
    pending, seen = [classifier], set()
    while pending:
        part = pending.pop()
        if id(part) in seen:
            continue
        seen.add(id(part))
        yield part
        reader = reader_of(part.java_class)
        inner: list[object] = [reader.fallback(part)]
        for field in filter(part.has, reader.members):
            held = part.fields[field]
            if isinstance(held, JavaObject):
                inner.append(held)
            elif id(held) not in seen:
                seen.add(id(held))
                inner += reversed(items(held))
        pending += [each for each in inner if isinstance(each, JavaObject)]


def _at(java: Any, path: str) -> JavaObject | None:
    """Follow the fields of `path`. One that ends in [] is a list, and stands for its first item."""
    for step in path.split("."):
        field = step.removesuffix("[]")
        if not (java and java.has(field)):
            return None
        java = java.child(field) if step == field else next(iter(objects(java.listed(field))), None)
    return java


def header_of(instances: JavaObject, reading: Reading, target: int | None = None) -> Header:
    labels = _Labels()
    attributes = [_attribute(each, labels) for each in _columns(instances, reading)]
    reading.spend(labels.size)
    schema = Schema(
        tuple(attributes), instances.whole("m_ClassIndex") if target is None else target
    )
    return Header.of(schema, instances.text("m_RelationName"))


def column_names(instances: JavaObject, reading: Reading) -> list[str]:
    return [column.text("m_Name") for column in _columns(instances, reading)]


def _columns(instances: JavaObject, reading: Reading) -> list[JavaObject]:
    columns = instances.listed("m_Attributes")
    reading.spend(10 * len(columns))
    return objects(columns)


class _Labels:
    """Reads one header's labels, which may all be references to a few long ones."""

    size = 0

    def text(self, label: Any) -> str:
        self.size += 10 + (len(label.value) if isinstance(label, JavaString) else 0)
        if isinstance(label, JavaObject):
            packed = stream.unpacked(io.BytesIO(label.raw("m_storedObjectArray")))
            self.size += len(packed) + 1000
            label = stream.lone_text(packed)
        if self.size > _MAX_LONG_LABELS:
            raise Refusal(f"its labels take more than the limit of {_MAX_LONG_LABELS:,} bytes")
        if not isinstance(label, JavaString):
            raise ValueError("a label is not text")
        return label.value


def _attribute(java: JavaObject, labels: _Labels, depth: int = 0) -> Attribute:
    column, kind = Attribute(java.text("m_Name")), java.whole("m_Type")
    if java.number("m_Weight", 1.0) != 1:
        raise Refusal(f"its column {column.name!r} has a weight, and those are not implemented")
    info = java.child("m_AttributeInfo") if java.has("m_AttributeInfo") else java
    if kind == _NOMINAL:
        texts = tuple(map(labels.text, info.listed("m_Values")))
        return replace(column, kind="nominal", labels=texts)
    if kind == _DATE:
        pattern = info.child("m_DateFormat").text("pattern")
        check_pattern(pattern)
        return replace(column, kind="date", date_format=pattern)
    if kind == _STRING:
        return replace(column, kind="string")
    if kind == _RELATIONAL:
        within = objects(info.child("m_Header").listed("m_Attributes"))
        labels.size += 1000 * len(within)  # one header may stand in many places
        if depth == MAX_NESTING or labels.size > _MAX_LONG_LABELS:
            raise Refusal(f"its relational column {column.name!r} is too deep or too wide")
        nested = tuple(_attribute(each, labels, depth + 1) for each in within)
        return replace(column, kind="relational", attributes=nested)
    if kind != _NUMERIC:
        raise ValueError(f"the column {column.name!r} has no known type")
    return column


def predictor(position: Index, header: Header) -> Index:
    """Turn positions among all columns into positions among the predictors."""
    if np.any((position < 0) | (position > len(header.predictors)) | (position == header.target)):
        raise ValueError("an index is not that of a predictor")
    return position - (position > header.target)


def check_label(code: float, n_labels: int) -> None:
    if not (code.is_integer() and 0 <= code < n_labels):
        raise ValueError("it names a label that the column lacks")


def per_predictor(java: JavaObject, field: str, header: Header) -> Floats:
    """Return an array that has a number for each column, without the class's."""
    return np.delete(java.floats(field, len(header.predictors) + 1), header.target)


def rows_of(instances: JavaObject, header: Header, reading: Reading) -> Examples:
    rows, width = objects(instances.listed("m_Instances")), len(header.predictors) + 1
    reading.spend(len(rows) * width)
    values = np.zeros((width, len(rows)))
    sparse = np.array([row.has("m_Indices") for row in rows], np.bool_)
    for number, row in enumerate(rows):
        if sparse[number]:
            stored = row.ints("m_Indices")
            if (stored < 0).any() or len(stored) > width:
                raise ValueError("a sparse row has an index out of range")
            values[stored, number] = row.floats("m_AttValues", len(stored))
        else:
            values[:, number] = row.floats("m_AttValues", width)
    for cells, attribute in zip(values, header.schema.attributes, strict=True):
        known = cells[~np.isnan(cells)]
        if attribute.kind == "nominal" and not np.isin(known, range(len(attribute.labels))).all():
            raise ValueError(f"a row has no valid label in the column {attribute.name!r}")
        if np.isinf(known).any():
            raise Refusal(f"its training rows hold infinity in the column {attribute.name!r}")
    y = as_classes(values[header.target], header.class_attribute)
    weights = np.array([row.number("m_Weight") for row in rows], np.float64)
    return Examples(header, np.delete(values, header.target, axis=0), y, weights, sparse)
