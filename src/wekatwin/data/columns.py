"""Find the columns that a user means by a name or a position."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral

from wekatwin.data.schema import Kind
from wekatwin.errors import DataError

Column = str | int
#: Names and positions, or a function that picks positions once the names are known.
Columns = Column | Iterable[Column] | Callable[[Sequence[str]], set[int]]


def position_of(column: Column, names: Sequence[str]) -> int:
    """Return the position of `column`. Digits that are no column's name count as a position."""
    if isinstance(column, str):
        if column in names:
            return names.index(column)
        if not re.fullmatch(r"-?[0-9]{1,18}", column):
            shown = get_close_matches(column, names) if len(names) > 12 else []
            hint = "the nearest are" if shown else "the columns are"
            listed = ", ".join(map(repr, shown or names[:12]))
            more = ", ..." if len(names) > 12 and not shown else ""
            raise DataError(f"there is no column {column!r}; {hint} {listed}{more}")
    elif isinstance(column, bool) or not isinstance(column, Integral):
        raise DataError(f"give a column by its name or position, not as {column!r}")
    if not -len(names) <= int(column) < len(names):
        raise DataError(f"there is no column {column}: positions run from 0 to {len(names) - 1}")
    return int(column) % len(names)


def positions_of(columns: Columns, names: Sequence[str]) -> set[int]:
    """Return the positions of `columns`. An item that is no name may be a list with commas."""
    if callable(columns):
        return columns(names)
    items = columns if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    found = set()
    for item in items:
        if isinstance(item, str) and item not in names:
            parts = [part if part in names else part.strip() for part in item.split(",")]
            found |= {position_of(part, names) for part in parts}
        else:
            found.add(position_of(item, names))
    return found


def declared_kinds(names: Sequence[str], nominal: Columns, numeric: Columns) -> dict[int, Kind]:
    """Return the kinds that the user has asked for, by position."""
    labels, numbers = positions_of(nominal, names), positions_of(numeric, names)
    if both := labels & numbers:
        raise DataError(f"column {names[min(both)]!r} cannot be both nominal and numeric")
    return {i: "nominal" if i in labels else "numeric" for i in labels | numbers}


def choose(
    names: Sequence[str], target: Column | None, ignore: Columns
) -> tuple[list[int], int | None]:
    """Return the positions that are kept and that of the class, both counted in `names`.

    The class is the last column kept if `target` is None. If it is False, there is no class.
    """
    ignored = positions_of(ignore, names)
    kept = [position for position in range(len(names)) if position not in ignored]
    if not kept:
        raise DataError("no column is left")
    if target is False:
        return kept, None
    position = kept[-1] if target is None else position_of(target, names)
    if position in ignored:
        raise DataError(f"the class column {names[position]!r} cannot be left out")
    return kept, position
