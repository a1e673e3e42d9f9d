"""Decide what a CSV column holds: numbers or labels."""

import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekatwin.data.arff_tokens import split_lines, text_of
from wekatwin.data.csv_cells import DRESSED_NUMBER, MISSING, NUMBER, is_missing_word, label_of
from wekatwin.data.csv_grid import QUOTED
from wekatwin.data.frames import MAX_NUMBERED_CLASSES
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError

_WHOLE = re.compile(r"[+-]?[0-9]+")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]*+,[0-9]++(?:[eE][+-]?[0-9]++)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_IN_APOSTROPHES = re.compile(r"'(?:[^'\\]|\\.)*+'")


class Style(NamedTuple):
    """How one file is written."""

    name: str
    #: False where every cell is quoted, so that quotes say nothing.
    quotes_mark_text: bool
    decimal_comma: bool


class Cell(NamedTuple):
    text: str
    #: True if the way it was written says that this is a label, whatever it looks like.
    is_label: bool


def style_of(name: str, grid: pd.DataFrame, separator: str) -> Style:
    cells = grid.to_numpy().ravel()
    all_quoted = all(cell.startswith(QUOTED) or cell.strip() in MISSING for cell in cells)
    return Style(name, not all_quoted, separator != "," and _has_decimal_commas(cells))


def _has_decimal_commas(cells: Iterable[str]) -> bool:
    """True only on proof: a comma that cannot mark thousands, and no decimal point anywhere."""
    texts = {cell.removeprefix(QUOTED).strip() for cell in cells}
    if any("." in text and NUMBER.fullmatch(text) for text in texts):
        return False
    return any(_DECIMAL_COMMA.fullmatch(t) and not _THOUSANDS.fullmatch(t) for t in texts)


def cell_of(raw: str, style: Style) -> Cell:
    content = raw.removeprefix(QUOTED)
    if content != raw and style.quotes_mark_text:
        # A cell with a comma has to be quoted, so those quotes say nothing either.
        return Cell(label_of(content), "," not in content or not DRESSED_NUMBER.fullmatch(content))
    text = content.strip()
    if text[:1] != "'":
        return Cell(text, False)
    if content == raw and _IN_APOSTROPHES.fullmatch(text):  # as WEKA saves CSV
        return Cell(text_of(next(split_lines(text))[0]), True)
    return Cell(label_of(text), label_of(text) != text)


def read_column(
    name: str, raw: pd.Series, style: Style, is_class: bool
) -> tuple[Attribute, NDArray[np.float64]]:
    """Return the attribute and the values of the cells `raw`, which are indexed by line."""
    codes, distinct = pd.factorize(raw)
    cells = [cell_of(text, style) for text in distinct]
    if style.decimal_comma:
        numbers = [_with_point(cell) for cell in cells]
    else:
        numbers = [None if c.is_label or not NUMBER.fullmatch(c.text) else c.text for c in cells]
    known = [i for i, c in enumerate(cells) if c.is_label or c.text not in MISSING]
    words = [i for i in known if not cells[i].is_label and is_missing_word(cells[i].text)]
    others = sorted({i for i in known if numbers[i] is None}.difference(words))
    numeric = [i for i in known if numbers[i] is not None]

    def place(i: int) -> str:
        return f"line {raw.index[(codes == i).argmax()]}: {cells[i].text!r} in column {name!r}"

    if not others and (numeric or not words):
        numbered = 0 < len(numeric) <= MAX_NUMBERED_CLASSES
        if not (is_class and numbered and all(_WHOLE.fullmatch(cells[i].text) for i in numeric)):
            return Attribute(name), np.array([float(text or "nan") for text in numbers])[codes]
        known = numeric
    elif others and all(
        not cells[i].is_label and DRESSED_NUMBER.fullmatch(cells[i].text) for i in others
    ):
        raise DataError(
            f"{place(others[0])} looks like a formatted number. Write numbers as 1234.5, with no "
            "thousands mark, currency or percent sign, or leave the column out (--ignore)"
        )
    elif (
        others
        and np.isin(codes, numeric).sum() > 2 * np.isin(codes, others).sum()
        and len(numeric) > 5
    ):
        warnings.warn(
            f"{style.name}, {place(others[0])} is no number, so the whole column is read as labels",
            stacklevel=4,
        )
    elif doubtful := [i for i in words if len(cells[i].text) > 1]:
        warnings.warn(
            f"{style.name}, {place(doubtful[0])} is read as a label; if it means missing, write ?",
            stacklevel=4,
        )
    index: dict[str, int] = {}
    values = np.full(len(cells), np.nan)
    values[known] = [index.setdefault(cells[i].text, len(index)) for i in known]
    return Attribute(name, "nominal", tuple(index)), values[codes]


def _with_point(cell: Cell) -> str | None:
    text = cell.text.replace(",", ".")
    return text if not cell.is_label and NUMBER.fullmatch(text) else None
