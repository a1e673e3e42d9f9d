"""A Dataset in a notebook. Only the class and the cells that are shown are read."""

from collections.abc import Sequence
from contextlib import suppress
from math import isnan

import numpy as np

from wekatwin.data.arff.write import cell_writer
from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.pages import Table, counted, notebook_html

_MOST_ROWS, _MOST_COLUMNS, _MOST_CLASSES = 5, 12, 8


def dataset_html(data: Dataset) -> str:
    attributes = data.schema.attributes
    kinds = [attribute.kind for attribute in attributes]
    facts = {
        "Columns": ", ".join(f"{kinds.count(kind):,} {kind}" for kind in dict.fromkeys(kinds)),
        "Class": _class_text(data),
    }
    if (data.weights != 1).any():
        facts["Row weights"] = f"{data.weights.sum():g} in all"
    size = f"{counted(len(data), 'row')} × {counted(len(attributes), 'column')}"
    return notebook_html(data.name[:100], size, facts, [_first_rows(data)])


def _class_text(data: Dataset) -> str:
    target, column = data.schema.class_attribute, data.values[:, data.schema.target]
    known = column[~np.isnan(column)]
    parts: list[str] = [target.kind]
    if target.kind == "numeric" and len(known):
        parts = [f"from {known.min():g} to {known.max():g}"]
    elif target.kind == "nominal" and target.labels:
        counts = np.bincount(known.astype(int), minlength=len(target.labels))
        shown = zip(target.labels[:_MOST_CLASSES], counts, strict=False)
        parts = [f"{label} ({count:,})" for label, count in shown]
        if len(counts) > _MOST_CLASSES:
            parts.append(f"{len(counts) - _MOST_CLASSES:,} more")
    if len(known) < len(column):
        parts.append(f"missing in {counted(len(column) - len(known), 'row')}")
    return f"{target.name}: {', '.join(parts)}"


def _first_rows(data: Dataset) -> Table:
    values, width = data.values[:_MOST_ROWS], len(data.schema.attributes)
    shown = sorted({*range(min(width, _MOST_COLUMNS - 1)), data.schema.target})
    headings, columns, align = [], [], ""
    for position, following in zip(shown, [*shown[1:], width], strict=True):
        attribute = data.schema.attributes[position]
        headings.append(attribute.name)
        columns.append(_cells(attribute, values[:, position].tolist()))
        align += ">" if attribute.kind == "numeric" else "<"
        if following > position + 1:
            headings.append("…")
            columns.append(["…"] * len(values))
            align += "<"
    caption = f"The first {_MOST_ROWS} rows" if len(data) > _MOST_ROWS else ""
    return Table(caption, headings, list(zip(*columns, strict=True)), align)


def _cells(attribute: Attribute, values: Sequence[float]) -> list[str]:
    return ["?" if isnan(value) else _cell(attribute, value) for value in values]


def _cell(attribute: Attribute, value: float) -> str:
    if attribute.kind == "relational":
        return f"({counted(len(attribute.bags[int(value)].values), 'row')})"
    if attribute.kind in ("nominal", "string"):
        return attribute.labels[int(value)]
    if attribute.kind == "date":
        with suppress(DataError):  # a moment that the column's pattern cannot write
            return cell_writer(attribute, str)(value)
    return f"{value:.7g}"
