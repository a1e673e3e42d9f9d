"""A Dataset to and from the built-in types and arrays that the worker takes and gives."""

from dataclasses import asdict, replace
from typing import Any

from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import Attribute, Rows, Schema


def as_arrays(data: Dataset) -> dict[str, Any]:
    return {
        "relation": data.relation,
        "attributes": [_plain(attribute) for attribute in data.schema.attributes],
        "values": data.values,
        "weights": data.weights,
        "sparse": data.sparse,
        "target": -1 if data.schema.target is None else int(data.schema.target),
    }


def from_arrays(table: dict[str, Any]) -> Dataset:
    target = None if table["target"] < 0 else table["target"]
    schema = Schema(tuple(map(_attribute, table["attributes"])), target)
    return Dataset(table["values"], table["weights"], table["sparse"], schema, table["relation"])


def _plain(attribute: Attribute) -> dict[str, Any]:
    return asdict(replace(attribute, attributes=(), bags=())) | {
        "attributes": [_plain(nested) for nested in attribute.attributes],
        "bags": [tuple(bag) for bag in attribute.bags],
    }


def _attribute(plain: dict[str, Any]) -> Attribute:
    nested = tuple(map(_attribute, plain.get("attributes", ())))
    bags = tuple(Rows(*bag) for bag in plain.get("bags", ()))
    fields: dict[str, Any] = {**plain, "attributes": nested, "bags": bags}
    return Attribute(**fields)
