"""A table as the built-in types and arrays from which WEKA's Instances are made, and back."""

from dataclasses import fields
from typing import Any

from wekatwin.data.schema import Attribute, Rows, Schema


def as_plain(rows: Rows, schema: Schema, relation: str) -> dict[str, Any]:
    return {
        "relation": relation,
        "attributes": [_plain(attribute) for attribute in schema.attributes],
        **rows._asdict(),
        "target": -1 if schema.target is None else int(schema.target),
    }


def from_plain(table: dict[str, Any]) -> tuple[Rows, Schema, str]:
    target = None if table["target"] < 0 else table["target"]
    rows = Rows(table["values"], table["weights"], table["sparse"])
    return rows, Schema(tuple(map(_attribute, table["attributes"])), target), table["relation"]


def _plain(attribute: Attribute) -> dict[str, Any]:
    return {field.name: getattr(attribute, field.name) for field in fields(attribute)} | {
        "attributes": [_plain(nested) for nested in attribute.attributes],
        "bags": [tuple(bag) for bag in attribute.bags],
    }


def _attribute(plain: dict[str, Any]) -> Attribute:
    nested = tuple(map(_attribute, plain.get("attributes", ())))
    bags = tuple(Rows(*bag) for bag in plain.get("bags", ()))
    given: dict[str, Any] = {**plain, "attributes": nested, "bags": bags}
    return Attribute(**given)
