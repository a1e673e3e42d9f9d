"""Write ARFF that reads back as the same data, here and in WEKA."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import isinf, isnan

import numpy as np

from wekatwin.data.arff.dates import date_text
from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import DEFAULT_PATTERN, TEXT_KINDS, Attribute, Rows
from wekatwin.data.text_files import File, writing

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


def _exact(value: float) -> str:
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
        weight = "" if attribute.weight == 1 else f" {{{_exact(attribute.weight)}}}"
        yield f"{indent}@attribute {name} {kind}{weight}"
        if attribute.kind == "relational":
            yield from _declarations(attribute.attributes, indent + "  ")
            yield f"{indent}@end {name}"


def _row_writer(attributes: Sequence[Attribute]) -> Callable[[Rows], Iterator[str]]:
    writers = [cell_writer(attribute, _quoted) for attribute in attributes]
    # Left out, these would read back as whichever string or bag the file happens to give first.
    always = [attribute.kind in TEXT_KINDS for attribute in attributes]

    def lines(rows: Rows) -> Iterator[str]:
        for row, weight, sparse in zip(*rows, strict=True):
            if sparse:
                stored = ((row != 0) | np.signbit(row) | always).nonzero()[0].tolist()
                cells = [f"{i} {'?' if isnan(row[i]) else writers[i](row[i])}" for i in stored]
                line = "{" + ",".join(cells) + "}"
            else:
                pairs = zip(writers, row.tolist(), strict=True)
                line = ",".join(["?" if isnan(value) else write(value) for write, value in pairs])
            yield line if weight == 1 else f"{line},{{{_exact(weight)}}}"

    return lines


def cell_writer(attribute: Attribute, quoted: Callable[[str], str]) -> Callable[[float], str]:
    if attribute.kind == "numeric":
        return _exact
    if attribute.kind == "date":
        return lambda value: quoted(date_text(value, attribute))
    if attribute.kind == "relational":
        lines = _row_writer(attribute.attributes)
        return lambda value: quoted("\n".join(lines(attribute.bags[int(value)])))
    labels = [quoted(label) for label in attribute.labels]
    return lambda value: labels[int(value)]
