"""Write ARFF that reads back as the same data, here and in WEKA."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import isinf, isnan

import numpy as np

from wekatwin.data.arff.dates import date_spellings, format_date, parse_date
from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import DEFAULT_PATTERN, Attribute, Rows
from wekatwin.data.text_files import File, writing
from wekatwin.errors import DataError

# Wider than WEKA needs: liac-arff separates at any Unicode space.
_NEEDS_QUOTES = re.compile(r"""[\x00-\x20\s,'"%{}\\]|^\??$|^@""")
_ESCAPES = {code: f"\\{code:03o}" for code in range(32)} | {
    ord(plain): "\\" + letter for plain, letter in zip("\\'\n\r\t", "\\'nrt", strict=True)
}


def write_arff_text(data: Dataset, path_or_file: File) -> None:
    with writing(path_or_file) as file:
        file.write(f"@relation {_quoted(data.relation)}\n\n")
        for line in _declarations(data.schema.attributes):
            file.write(line + "\n")
        file.write("\n@data\n")
        for line in _row_writer(data.schema.attributes)(data.rows):
            file.write(line + "\n")


def exact_text(value: float) -> str:
    """Return the shortest text that Python and Java both read back as `value`."""
    if isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return repr(float(value)).removesuffix(".0")


def _quoted(text: str) -> str:
    return f"'{text.translate(_ESCAPES)}'" if _NEEDS_QUOTES.search(text) else text


def _declarations(attributes: Sequence[Attribute], indent: str = "") -> Iterator[str]:
    for attribute in attributes:
        name = _quoted(attribute.name)
        kind: str = attribute.kind
        if kind == "nominal":
            kind = "{" + ",".join(map(_quoted, attribute.labels)) + "}"
        elif kind == "date":
            pattern = attribute.date_format
            kind = f"date {_quoted(DEFAULT_PATTERN if pattern is None else pattern)}"
        weight = "" if attribute.weight == 1 else f" {{{exact_text(attribute.weight)}}}"
        yield f"{indent}@attribute {name} {kind}{weight}"
        if attribute.kind == "relational":
            yield from _declarations(attribute.attributes, indent + "  ")
            yield f"{indent}@end {name}"


def _row_writer(attributes: Sequence[Attribute]) -> Callable[[Rows], Iterator[str]]:
    writers = [_cell_writer(attribute) for attribute in attributes]
    # Left out, these would read back as whichever string or bag the file happens to give first.
    always = [attribute.kind in ("string", "relational") for attribute in attributes]

    def lines(rows: Rows) -> Iterator[str]:
        for row, weight, sparse in zip(*rows, strict=True):
            if sparse:
                stored = ((row != 0) | np.signbit(row) | always).nonzero()[0].tolist()
                cells = [f"{i} {'?' if isnan(row[i]) else writers[i](row[i])}" for i in stored]
                line = "{" + ",".join(cells) + "}"
            else:
                pairs = zip(writers, row.tolist(), strict=True)
                line = ",".join(["?" if isnan(value) else write(value) for write, value in pairs])
            yield line if weight == 1 else f"{line},{{{exact_text(weight)}}}"

    return lines


def _cell_writer(attribute: Attribute) -> Callable[[float], str]:
    if attribute.kind == "numeric":
        return exact_text
    if attribute.kind == "date":
        return lambda value: _quoted(date_text(value, attribute))
    if attribute.kind == "relational":
        lines = _row_writer(attribute.attributes)
        return lambda value: _quoted("\n".join(lines(attribute.bags[int(value)])))
    labels = [_quoted(label) for label in attribute.labels]
    return lambda value: labels[int(value)]


def date_text(value: float, attribute: Attribute) -> str:
    """Return a text in the attribute's pattern that reads back as `value`."""
    for text in date_spellings(value, attribute.date_format):
        with suppress(DataError):
            if parse_date(text, attribute.date_format) == value:
                return text
    exact = format_date(value, DEFAULT_PATTERN + ".SSS")
    raise DataError(
        f"column {attribute.name!r}: the pattern {attribute.date_format!r} cannot hold {exact}"
    )
