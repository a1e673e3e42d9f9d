"""Judge whether the first row of a CSV file names the columns."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wekatwin.data.csv.columns import Style
from wekatwin.errors import DataError

_REMEDY = "If the file has no header, say --no-header (in Python, read_csv with header=False)"


def clearly_has_header(columns: Sequence[Sequence[str]], style: Style) -> bool:
    """Whether the first row is text that never recurs, over numbers or over many rows."""
    if any(style.cell(column[0]).kind != "label" or column[0] in column[1:] for column in columns):
        return False
    return len(columns[0]) > 20 or any(
        style.cell(column[-1]).kind == "number" for column in columns
    )


def check_header(columns: Sequence[Sequence[str]], lines: list[int], style: Style) -> str | None:
    """Refuse a first row that is data or comes again. Return a doubt if it only may be data."""
    first = [style.cell(column[0]) for column in columns]
    numbers = [cell for cell in first if cell.kind == "number"]
    # Names such as 2019 and 2020 are real, but then the other names do not turn up as values.
    recurring = [
        cell
        for cell, column in zip(first, columns, strict=True)
        if cell.kind != "number" and cell.text and column[0] in column[1:]
    ]
    steps = {round(later.value - earlier.value, 6) for earlier, later in pairwise(numbers)}
    is_series = steps == {1} or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)
    if len(numbers) == len(first):
        is_data = numbers[0].value not in (0, 1) or not steps <= {1}  # pandas counts its columns
    elif any("." in cell.text for cell in numbers) and not is_series:
        is_data = bool(recurring)
    else:
        is_data = len(numbers) + len(recurring) == len(first) > 1
    if is_data:
        header, *rows = zip(*columns, strict=True)
        also = f", or line {lines[rows.index(header) + 1]} repeats it" if header in rows else ""
        raise DataError(
            f"line {lines[0]} must name the columns, but it looks like data{also}. {_REMEDY}"
        )
    suspects = recurring if is_series else numbers + recurring
    if suspects:
        name = suspects[0].text
        return f"line {lines[0]} is read as the header, but {name!r} looks like data. {_REMEDY}"
    return None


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
