"""Read a CSV file."""

from collections.abc import Sequence

import numpy as np

from wekatwin.data.columns import Column, Columns, choose, declared_kinds, position_of, positions_of
from wekatwin.data.csv.cells import Style
from wekatwin.data.csv.fields import split
from wekatwin.data.csv.header import check_header, check_names, clearly_has_header, index_columns
from wekatwin.data.csv.rows import check_rows, numbers_the_rows
from wekatwin.data.csv.rules import TextColumn, read_column
from wekatwin.data.dataset import Dataset, Source, with_class_kind
from wekatwin.data.schema import Attribute, Schema
from wekatwin.data.text_files import File, format_of, name_of, path_of, read_chunks, stem_of
from wekatwin.errors import DataError

#: Suffixes of text tables that may be separated by spaces.
PLAIN_TABLES = (".data", ".dat", ".txt", ".tab")


def read_csv(
    source: File,
    *,
    target: Column | None = None,
    encoding: str = "utf-8",
    ignore: Columns = (),
    nominal: Columns = (),
    numeric: Columns = (),
    header: bool | None = None,
) -> Dataset:
    r"""Read a CSV file, or a table that is separated by semicolons, tabs, bars or spaces.

    A column of numbers is numeric. Any other is nominal, with its labels in order of first
    appearance, as in WEKA's CSV loader. So is a class column of up to 10 different whole numbers.
    An empty cell, ``?``, ``NA`` and a spreadsheet's error are missing.

    Parameters
    ----------
    source, target, encoding, ignore
        As for `read_arff`.
    nominal
        Columns to read as labels whatever they hold, by name or position.
    numeric
        Columns that are numbers and are meant to be used, even if they look like codes or IDs.
    header
        Whether the first row names the columns. If not, they are att1, att2 and so on, as in
        WEKA. By default it must, except in a ``.data`` file, and a row like data is refused.

    Raises
    ------
    DataError
        If the file could be read in more than one way. The message gives the line and the remedy.

    Examples
    --------
    >>> import io
    >>> read_csv(io.StringIO("heat,cracked\n980,1\n?,0")).schema.class_attribute.labels
    ('1', '0')
    """
    return with_class_kind(read_table(source, target, encoding, ignore, nominal, numeric, header))


def read_table(
    source: File,
    target: Column | None,
    encoding: str,
    ignore: Columns,
    nominal: Columns,
    numeric: Columns,
    header: bool | None,
    trained_on: Sequence[Attribute] = (),
) -> Dataset:
    """`read_csv`, with a class of whole numbers left undecided.

    `trained_on` are the columns of the model that the rows are for, which settle what they hold.
    """
    path = path_of(source)
    try:
        names, columns, lines, style, header_line = _parsed(source, encoding, header)
        trained = {attribute.name: attribute for attribute in trained_on}
        kinds = declared_kinds(names, nominal, numeric)
        wanted = {*kinds, *(i for i, name in enumerate(names) if name in trained)}
        if target is not None and target is not False:
            wanted.add(position_of(target, names))
        index = index_columns(names, columns) - wanted
        kept, position = choose(names, target, positions_of(ignore, names) | index)
        check_names(names, kept, header_line)
        readings = {}
        for i in kept:
            kind, known = kinds.get(i), None
            if kind is None and (attribute := trained.get(names[i])):
                kind = "numeric" if attribute.kind == "numeric" else "nominal"
                known = frozenset(attribute.labels)
            column = TextColumn(names[i], columns[i], lines, style, i == position, kind, known)
            readings[i] = read_column(column)
        check_rows(list(readings.values()), lines)
        attributes, values, undecided = zip(*readings.values(), strict=True)
        return Dataset(
            np.column_stack(values),
            weights=np.ones(len(lines)),
            sparse=np.zeros(len(lines), bool),
            schema=Schema(attributes, None if position is None else kept.index(position)),
            relation=stem_of(path) if path else "data",
            source=Source(path.absolute(), encoding) if path else None,
            undecided_class=any(undecided),
            id_columns=tuple(
                names[i]
                for i in kept
                if i not in wanted and numbers_the_rows(readings[i].attribute, readings[i].values)
            ),
        )
    except DataError as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise DataError(f"{name_of(source)}{joint}{error}") from None
    except MemoryError:
        raise DataError(f"{name_of(source)}: the data does not fit in memory") from None


def text_columns(path: File, encoding: str, header: bool | None) -> list[tuple[str, list[str]]]:
    """Return each column's name and its cells as they were typed, whatever they hold."""
    names, columns, _, style, _ = _parsed(path, encoding, header)
    texts = ([style.cell(field).text for field in column] for column in columns)
    return list(zip(names, texts, strict=True))


def _parsed(
    source: File, encoding: str, header: bool | None
) -> tuple[list[str], list[tuple[str, ...]], list[int], Style, int]:
    """Return the names, the columns below them, their lines, their style and the first line."""
    path = path_of(source)
    suffix = format_of(path) if path else ""
    text = "".join(read_chunks(source, encoding))
    columns, lines, separator = split(text, spaces=suffix in PLAIN_TABLES)
    style = Style(columns, separator)
    if header is None and suffix == ".data":
        header = clearly_has_header(columns, style)
    if header is None:
        check_header(columns, lines, style)
    elif not header:
        return [f"att{i + 1}" for i in range(len(columns))], columns, lines, style, lines[0]
    names = [style.cell(column[0]).text for column in columns]
    return names, [column[1:] for column in columns], lines[1:], style, lines[0]
