"""Read a CSV file."""

import re
import warnings
from collections.abc import Iterator

import numpy as np

from wekatwin.data.columns import Column, Columns, choose, positions_of
from wekatwin.data.csv.cells import NUMBER
from wekatwin.data.csv.columns import Role, Style, all_quoted, read_column
from wekatwin.data.csv.fields import split
from wekatwin.data.csv.header import check_header, check_names, clearly_has_header
from wekatwin.data.dataset import Dataset, Source
from wekatwin.data.schema import Schema
from wekatwin.data.text_files import File, format_of, name_of, path_of, read_chunks, stem_of
from wekatwin.errors import DataError

#: Suffixes of text tables that may be separated by spaces.
PLAIN_TABLES = (".data", ".dat", ".txt", ".tab")

_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|mean|average):?", re.IGNORECASE)


def read_csv(
    source: File,
    *,
    target: Column | None = None,
    encoding: str = "utf-8",
    ignore: Columns = (),
    nominal: Columns = (),
    header: bool | None = None,
) -> Dataset:
    r"""Read a CSV file, or a table that is separated by semicolons, tabs, bars or spaces.

    A column of numbers is numeric. Any other is nominal, with its labels in order of first
    appearance, as in WEKA's CSV loader. So is a class column of up to 32 different whole numbers.
    An empty cell and ``?`` are missing.

    Parameters
    ----------
    source, target, encoding, ignore
        As for `read_arff`.
    nominal
        Columns to read as labels whatever they hold, by name or position.
    header
        Whether the first row names the columns. If not, they are att1, att2 and so on, as in
        WEKA. By default it must, except in a ``.data`` file, and a row like data is questioned.

    Examples
    --------
    >>> import io
    >>> read_csv(io.StringIO("heat,cracked\n980,1\n?,0")).schema.class_attribute.labels
    ('1', '0')
    """
    name, path = name_of(source), path_of(source)
    suffix = format_of(path) if path else ""
    try:
        text = "".join(read_chunks(source, encoding))
        columns, lines, separator = split(text, spaces=suffix in PLAIN_TABLES)
        style = Style(columns, separator)
        if header is None and suffix == ".data":
            header = clearly_has_header(columns, style)
        has_header = header is None or header
        names = [
            style.cell(column[0]).text if has_header else f"att{number}"
            for number, column in enumerate(columns, 1)
        ]
        kept, position = choose(names, target, ignore)
        header_doubt = check_header(columns, lines, style) if header is None else None
        if has_header:
            check_names(names, kept, lines[0])
            columns, lines = [column[1:] for column in columns], lines[1:]
        roles: dict[int | None, Role] = {position: "class"}
        roles |= dict.fromkeys(positions_of(nominal, names), "nominal")
        read = (
            read_column(names[i], columns[i], lines, style, roles.get(i, "predictor")) for i in kept
        )
        attributes, cells, doubts = zip(*read, strict=True)
        schema = Schema(attributes, None if position is None else kept.index(position))
    except DataError as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise DataError(f"{name}{joint}{error}") from None
    except MemoryError:
        raise DataError(f"{name}: the data does not fit in memory") from None
    values, origin = np.column_stack(cells), Source(path.absolute(), encoding) if path else None
    weights, sparse = np.ones(len(values)), np.zeros(len(values), bool)
    data = Dataset(values, weights, sparse, schema, stem_of(path) if path else "data", origin)
    quoted = style.quotes_mark_labels and all(all_quoted(set(column)) for column in columns)
    for doubt in filter(None, [header_doubt, *doubts, *_row_doubts(data, lines, quoted)]):
        warnings.warn(f"{name}, {doubt}", stacklevel=2)
    return data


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
