"""Options that name columns as WEKA does: from 1, among all columns, the class included."""

import re
from dataclasses import dataclass
from typing import Any

from wekatwin.errors import DataError
from wekatwin.schemes.options import Option

_END = r"(first|last|0*[1-9][0-9]{0,9})"


@dataclass(frozen=True)
class Column(Option):
    """One column: "first", "last" or a position."""

    def checked(self, value: Any) -> str:
        if not re.fullmatch(_END, str(value).lower()):
            raise ValueError('"first", "last" or a position counted from 1')
        return str(value).lower()


@dataclass(frozen=True)
class Range(Option):
    """Columns and spans of them with commas between, such as "first-3,5"; or "" for none."""

    def checked(self, value: Any) -> str:
        text = str(value).removesuffix(",")  # WEKA prints a search's start so
        spans = [span.strip() for span in text.split(",")] if value != "" else []
        if not all(re.fullmatch(f"{_END}(-{_END})?", span.lower()) for span in spans):
            raise ValueError("columns counted from 1, as in first-3,5")
        return ",".join(spans)


def positions_in(columns: str, width: int, who: str, invert: bool = False) -> list[int]:
    """Return the positions of a Column or a Range, from 0 and in the order written.

    >>> positions_in("last,3-first", 5, "Remove"), positions_in("2", 3, "Remove", invert=True)
    ([4, 0, 1, 2], [0, 2])
    """
    spelt = columns.lower().replace("first", "1").replace("last", str(width))
    positions: list[int] = []
    for span in filter(None, spelt.split(",")):
        ends = [int(end) for end in span.split("-")]
        if max(ends) > width:
            raise DataError(f"{who} {columns}: the data has {width} columns.")
        positions += range(min(ends) - 1, max(ends))
    return sorted(set(range(width)) - set(positions)) if invert else positions
