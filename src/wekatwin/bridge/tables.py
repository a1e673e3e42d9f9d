"""A Dataset to and from the built-in types and arrays that the worker takes and gives."""

from typing import Any

from wekatwin.data.dataset import Dataset
from wekatwin.data.plain import as_plain, from_plain


def as_arrays(data: Dataset) -> dict[str, Any]:
    return as_plain(data.rows, data.schema, data.relation)


def from_arrays(table: dict[str, Any]) -> Dataset:
    rows, schema, relation = from_plain(table)
    return Dataset(*rows, schema, relation)
