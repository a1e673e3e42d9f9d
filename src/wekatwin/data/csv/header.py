"""Judge the top of a CSV file: whether its first row names the columns, and what the names say."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wekatwin.data.csv.cells import Style
from wekatwin.errors import DataError

_REMEDY = "If the file has no header, say --no-header (in Python, read_csv with header=False)"
_CONFIRM = "if this is its header, say --header (header=True)"
#: A column is judged by this many of its first cells.
_SAMPLE = 100
#: How far down a header is looked for, below a title.
_MOST_TITLE_ROWS = 5

Fields = Sequence[str]


def clearly_has_header(columns: Sequence[Fields], style: Style) -> bool:
    """Whether the first row is text that never recurs, over numbers or over many rows."""
    if not all(_is_unique_text(column, 0, style) for column in columns):
        return False
    return len(columns[0]) > 20 or any(_is_over_numbers(column, 0, style) for column in columns)


def check_header(columns: Sequence[Fields], lines: list[int], style: Style) -> None:
    """Refuse a first row that may be data, that comes again, or that is a title."""
    header, *rows = zip(*columns, strict=True)
    if header in rows:
        raise DataError(
            f"line {lines[0]} must name the columns, but it looks like data, or line "
            f"{lines[rows.index(header) + 1]} repeats it. {_REMEDY}"
        )
    suspects = _names_like_data(columns, style)
    unique = [column for column in columns if _is_unique_text(column, 0, style)]
    is_proven = any(_is_over_numbers(column, 0, style) for column in unique)
    if suspects and not is_proven and len(suspects) >= sum(map(_has_few_values, unique)):
        raise DataError(
            f"line {lines[0]} must name the columns, but {suspects[0]!r} looks like data. "
            f"{_REMEDY}; {_CONFIRM}"
        )
    for row in range(1, min(_MOST_TITLE_ROWS + 1, len(lines) - 3)):
        if _could_be_names(columns, row, style):
            raise DataError(
                f"line {lines[row]} looks like the names or units of the columns, and line "
                f"{lines[0]} like a title. Leave one row of names at the top, and only data below"
            )


def _names_like_data(columns: Sequence[Fields], style: Style) -> list[str]:
    """Return the first row's numbers, and its texts that come again in their columns."""
    first = [style.cell(column[0]) for column in columns]
    recurring = [
        cell.text
        for cell, column in zip(first, columns, strict=True)
        if cell.kind != "number" and cell.text and column[0] in column[1:]
    ]
    numbers = [cell for cell in first if cell.kind == "number"]
    steps = {round(later.value - earlier.value, 6) for earlier, later in pairwise(numbers)}
    if len(numbers) == len(first):
        is_series = numbers[0].value in (0, 1) and steps <= {1}  # pandas counts its columns
    else:  # years or wavelengths
        is_series = steps == {1} or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)
    return recurring if is_series else [cell.text for cell in numbers] + recurring


def _could_be_names(columns: Sequence[Fields], row: int, style: Style) -> bool:
    """Whether the row is all text that never recurs, in columns where that is out of place."""
    if {style.cell(column[row]).kind for column in columns} - {"blank"} == {"placeholder"}:
        return any(_is_over_numbers(column, row, style) for column in columns)  # dashes for units
    if len(columns) == 1 or not all(_is_unique_text(column, row, style) for column in columns):
        return False
    over_numbers = any(_is_over_numbers(column, row, style) for column in columns)
    return over_numbers or sum(map(_has_few_values, columns)) > len(columns) / 2


def _is_unique_text(column: Fields, row: int, style: Style) -> bool:
    return style.cell(column[row]).kind == "label" and column.count(column[row]) == 1


def _is_over_numbers(column: Fields, row: int, style: Style) -> bool:
    kinds = Counter(style.cell(field).kind for field in column[row + 1 : _SAMPLE])
    return kinds["number"] + kinds["formatted number"] > kinds["label"]


def _has_few_values(column: Fields) -> bool:
    return len(set(column[:_SAMPLE])) <= len(column[:_SAMPLE]) / 3


def index_columns(names: Sequence[str], columns: Sequence[Fields]) -> set[int]:
    """Return the positions of the index that pandas or R saved before the columns proper.

    It has no name, or the name that pandas or readr gave it on reading such a file.
    """
    found = set()
    for position, (name, column) in enumerate(zip(names[:-1], columns, strict=False)):
        is_nameless = re.fullmatch(r"|Unnamed: 0(\.[0-9]+)*|\.\.\.1", name)
        if not (is_nameless and (len(set(column)) == len(column) or "".join(column).isdecimal())):
            break
        found.add(position)
    return found


def check_names(names: list[str], kept: list[int], line: int) -> None:
    if nameless := [i for i in kept if not names[i]]:
        raise DataError(
            f"line {line}: the column at position {nameless[0]} has no name. The first row must "
            f"name the columns, with no title above it; --ignore {nameless[0]} leaves this one "
            f"out. {_REMEDY}"
        )
    name, count = Counter(names[i] for i in kept).most_common(1)[0]
    if count > 1:
        raise DataError(f"line {line} has the name {name!r} more than once. {_REMEDY}")
