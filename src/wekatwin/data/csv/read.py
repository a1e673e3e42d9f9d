"""Read a CSV file."""

import re
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekatwin.data.columns import Column, Columns, choose
from wekatwin.data.csv.cells import NUMBER
from wekatwin.data.csv.columns import Cell, Style, all_quoted, cell_of, read_column, style_of
from wekatwin.data.csv.grid import read_grid
from wekatwin.data.dataset import Dataset, Source
from wekatwin.data.schema import Attribute, Schema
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
        grid, separator = read_grid("".join(read_chunks(source, encoding)))
        style = style_of(grid, separator)
        header = [cell_of(raw, style) for raw in grid.iloc[0]]
        kept, position = choose([cell.text for cell in header], target, ignore)
        _check_header(grid, header, kept)
        body = grid.iloc[1:]
        attributes, columns, doubts = zip(
            *(read_column(header[i].text, body.iloc[:, i], style, i == position) for i in kept),
            strict=True,
        )
        schema = Schema(attributes, kept.index(position))
    except DataError as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise DataError(f"{name}{joint}{error}") from None
    except MemoryError:
        raise DataError(f"{name}: the data does not fit in memory") from None
    values = np.column_stack(columns)
    for doubt in filter(None, [*doubts, *_row_doubts(body, style, attributes, values)]):
        warnings.warn(f"{name}, {doubt}", stacklevel=2)
    origin = Source(path.absolute(), encoding) if path else None
    weights, sparse = np.ones(len(values)), np.zeros(len(values), bool)
    return Dataset(values, weights, sparse, schema, stem_of(path) if path else "data", origin)


def _row_doubts(
    body: pd.DataFrame, style: Style, attributes: Sequence[Attribute], values: NDArray[np.float64]
) -> Iterator[str]:
    """Yield a warning for each sign that rows were not meant as they are read."""
    labels = (label for attribute in attributes for label in attribute.labels)
    if style.quotes_mark_text and any(map(NUMBER.fullmatch, labels)) and all_quoted(body):
        yield f"line {body.index[0]}: numbers in quotes are read as labels"
    for row in np.flatnonzero(np.isnan(values).all(axis=1))[:1]:
        yield f"line {body.index[row]}: every value is missing; if it is no row, remove it"
    for attribute, column in zip(attributes, values.T, strict=True):
        newest = attribute.labels[-1] if attribute.labels else ""
        if _TOTAL.fullmatch(newest) and np.nanargmax(column) == len(column) - 1:
            yield f"line {body.index[-1]}: {newest!r} is read as data; remove a row of totals"


def _check_header(grid: pd.DataFrame, header: list[Cell], kept: list[int]) -> None:
    """Refuse a first row that is a title or data, and a header that comes again further down."""
    line = grid.index[0]
    for i in kept:
        if not header[i].text:
            raise DataError(
                f"line {line}: the column at position {i} has no name. The first row must name "
                f"the columns, with no title above it; --ignore {i} leaves this one out"
            )
    cells = grid.to_numpy()
    like_header = cells[1:] == cells[0]
    is_number = np.array([not c.is_label and bool(NUMBER.fullmatch(c.text)) for c in header])
    numbers = [cell.text for cell, number in zip(header, is_number, strict=True) if number]
    counting = numbers in ([str(first + i) for i in range(len(numbers))] for first in (0, 1))
    # Names such as 2019 and 2020 are real, but then the other names do not turn up as values.
    recurring = like_header[:, ~is_number].any(axis=0).all()
    if recurring and not (counting and is_number.all()) and (numbers or len(header) > 1):
        again = grid.index[1:][like_header.all(axis=1)]
        also = f", or line {again[0]} repeats it" if len(again) else ""
        raise DataError(f"line {line} must name the columns, but it looks like data{also}")
