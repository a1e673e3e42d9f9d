"""Read a CSV file."""

import csv
import io
import re
import warnings
from collections.abc import Iterator

import numpy as np

from wekatwin.data.columns import Column, Columns, choose
from wekatwin.data.csv.cells import NUMBER
from wekatwin.data.csv.columns import QUOTED, Cell, Style, all_quoted, read_column
from wekatwin.data.dataset import Dataset, Source
from wekatwin.data.schema import Schema
from wekatwin.data.text_files import File, name_of, path_of, read_chunks, stem_of
from wekatwin.errors import DataError

_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|mean|average):?", re.IGNORECASE)


def read_csv(
    source: File, *, target: Column | None = None, encoding: str = "utf-8", ignore: Columns = ()
) -> Dataset:
    r"""Read a CSV file whose first row names the columns.

    A column of numbers is numeric. Any other is nominal, with its labels in order of first
    appearance, as in WEKA's CSV loader. So is a class column of up to 32 different whole numbers.
    An empty cell and ``?`` are missing.

    Parameters
    ----------
    source, target, encoding, ignore
        As for `read_arff`.

    Examples
    --------
    >>> import io
    >>> read_csv(io.StringIO("heat,cracked\n980,1\n?,0")).schema.class_attribute.labels
    ('1', '0')
    """
    name, path = name_of(source), path_of(source)
    try:
        rows, separator = _rows("".join(read_chunks(source, encoding)))
        columns = [column for column in zip(*rows.values(), strict=True) if _has_content(column)]
        if not columns:
            raise DataError("the file is empty")
        lines, style = list(rows), Style(set().union(*columns), separator)
        header = [style.cell(column[0]) for column in columns]
        kept, position = choose([cell.text for cell in header], target, ignore)
        _check_header(header, columns, lines, kept)
        read = (
            read_column(header[i].text, columns[i][1:], lines[1:], style, i == position)
            for i in kept
        )
        attributes, cells, doubts = zip(*read, strict=True)
        schema = Schema(attributes, kept.index(position))
    except DataError as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise DataError(f"{name}{joint}{error}") from None
    except MemoryError:
        raise DataError(f"{name}: the data does not fit in memory") from None
    values, origin = np.column_stack(cells), Source(path.absolute(), encoding) if path else None
    weights, sparse = np.ones(len(values)), np.zeros(len(values), bool)
    data = Dataset(values, weights, sparse, schema, stem_of(path) if path else "data", origin)
    quoted = style.quotes_mark_labels and all(all_quoted(set(column[1:])) for column in columns)
    for doubt in filter(None, [*doubts, *_row_doubts(data, lines[1:], quoted)]):
        warnings.warn(f"{name}, {doubt}", stacklevel=2)
    return data


def _rows(text: str) -> tuple[dict[int, list[str]], str]:
    """Return the rows that are not blank, by the line on which each starts; and the separator."""
    if bad := re.search("[\ud800-\udfff\0]", text):
        found = "a NUL character" if bad[0] == "\0" else "bytes that do not decode"
        raise DataError(
            f"line {len(text[: bad.end()].splitlines())}: found {found}. If the file is in another "
            "encoding, name it with encoding= or --encoding, such as cp1252 or utf-16"
        )
    if declared := re.match(r"sep=([,;\t|])(?=[\r\n])", text):  # Excel's own first line
        separator, text = declared[1], text[declared.end() :]
    else:
        start = re.sub(r'"[^"]*+"', "x", text[: 2**20])
        first = next((line for line in start.splitlines() if line.strip(" \t,;")), "")
        separator = max(",;\t|", key=first.count)
    if '"' in text:
        field_start = rf"(?:^|(?<=[{re.escape(separator)}\r\n]))"
        text = re.sub(field_start + r' *+"((?:[^"]++|"")*+)" *+', rf'"{QUOTED}\1"', text)
    # Not pandas.read_csv, which pads a short row without a word, and counts rows instead of lines.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    rows, line, width = {}, 1, 0
    try:
        for row in reader:
            if any(map(str.strip, row)):
                rows[line], width = row, width or len(row)
                if len(row) != width:
                    raise DataError(
                        f"line {line}: the row has {len(row)} cells, but the first row has "
                        f"{width}. The file must hold only names and rows, with no title or note"
                    )
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"line {line}: a quote is out of place or not closed, or a cell is too long ({error})"
        ) from None
    return rows, separator


def _has_content(fields: tuple[str, ...]) -> bool:
    return any(field.removeprefix(QUOTED).strip() for field in fields)


def _check_header(
    header: list[Cell], columns: list[tuple[str, ...]], lines: list[int], kept: list[int]
) -> None:
    """Refuse a first row that is a title or data, and a header that comes again further down."""
    if nameless := [i for i in kept if not header[i].text]:
        raise DataError(
            f"line {lines[0]}: the column at position {nameless[0]} has no name. The first row "
            f"must name the columns, with no title above it; --ignore {nameless[0]} leaves it out"
        )
    numbers = [cell.value for cell in header if cell.kind == "number"]
    counting = numbers in (list(range(len(header))), list(range(1, len(header) + 1)))
    # Names such as 2019 and 2020 are real, but then the other names do not turn up as values.
    named = [column for cell, column in zip(header, columns, strict=True) if cell.kind != "number"]
    if all(c[0] in c[1:] for c in named) and not counting and (numbers or len(header) > 1):
        first, *rows = zip(*columns, strict=True)
        also = f", or line {lines[rows.index(first) + 1]} repeats it" if first in rows else ""
        raise DataError(f"line {lines[0]} must name the columns, but it looks like data{also}")


def _row_doubts(data: Dataset, lines: list[int], quoted: bool) -> Iterator[str]:
    """Yield a warning for each sign that rows were not meant as they are read."""
    attributes = data.schema.attributes
    if quoted and any(NUMBER.fullmatch(label) for a in attributes for label in a.labels):
        yield f"line {lines[0]}: numbers in quotes are read as labels"
    if (blank := np.isnan(data.values).all(axis=1)).any():
        yield f"line {lines[blank.argmax()]}: every value is missing; if it is no row, remove it"
    for attribute, column in zip(attributes, data.values.T, strict=True):
        newest = attribute.labels[-1] if attribute.labels else ""
        if _TOTAL.fullmatch(newest) and np.nanargmax(column) == len(column) - 1:
            yield f"line {lines[-1]}: {newest!r} is read as data; remove a row of totals"
