"""Decide what a CSV column holds: numbers or labels."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekatwin.data.arff.tokens import made_plain, text_of
from wekatwin.data.csv.cells import DRESSED_NUMBER, MISSING, NUMBER, is_missing_word, label_of
from wekatwin.data.csv.grid import QUOTED
from wekatwin.data.schema import MAX_NUMBERED_CLASSES, Attribute
from wekatwin.errors import DataError

_WHOLE = re.compile(r"[+-]?[0-9]+")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]*+,[0-9]++(?:[eE][+-]?[0-9]++)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_PLAIN_NUMBERS = re.compile(r"[-+.0-9eE?]*+")
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")  # noqa: RUF001
_IN_APOSTROPHES = re.compile(r"'(?:[^'\\\n]|\\.)*+'")


class Style(NamedTuple):
    """How one file is written."""

    #: False where every cell is quoted, so that quotes say nothing.
    quotes_mark_text: bool
    decimal_comma: bool
    #: Spreadsheets separate by semicolons in countries where 1.234 is a whole number.
    semicolons: bool


class Cell(NamedTuple):
    text: str
    #: True if the way it was written says that this is a label, whatever it looks like.
    is_label: bool


def style_of(grid: pd.DataFrame, separator: str) -> Style:
    decimal_comma = separator != "," and _has_decimal_commas(grid.to_numpy().flat)
    return Style(not all_quoted(grid), decimal_comma, separator == ";")


def all_quoted(grid: pd.DataFrame) -> bool:
    return all(cell.startswith(QUOTED) or cell.strip() in MISSING for cell in grid.to_numpy().flat)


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
        return Cell(text_of(made_plain(text).strip()), True)
    return Cell(label_of(text), label_of(text) != text)


def read_column(
    name: str, raw: pd.Series, style: Style, is_class: bool
) -> tuple[Attribute, NDArray[np.float64], str | None]:
    """Return the attribute and values of the cells `raw`, indexed by line; and any doubt."""
    codes, distinct = pd.factorize(raw)
    if not (is_class or style.semicolons) and _PLAIN_NUMBERS.fullmatch(
        "".join(distinct.to_numpy())
    ):
        # The usual numeric column, at a fifth of the cost. Dates such as 2024-03-01 fail here.
        with suppress(ValueError):
            plain = [np.nan if text in MISSING else float(text) for text in distinct.tolist()]
            return Attribute(name), np.array(plain)[codes], None
    cells = [cell_of(text, style) for text in distinct]
    numbers = [_number(cell, style) for cell in cells]
    # These lists hold positions in `cells`, so each is in order of first appearance.
    known = [i for i, cell in enumerate(cells) if cell.is_label or cell.text not in MISSING]
    numeric = [i for i in known if numbers[i]]
    texts = [i for i in known if not numbers[i]]
    words = [i for i in texts if not cells[i].is_label and is_missing_word(cells[i].text)]
    others = sorted(set(texts).difference(words))

    def place(i: int) -> str:
        return f"line {raw.index[(codes == i).argmax()]}: {cells[i].text!r} in column {name!r}"

    doubt = None
    if not others and (numeric or not words):
        numbered = is_class and 0 < len(numeric) <= MAX_NUMBERED_CLASSES
        if not (numbered and all(_WHOLE.fullmatch(cells[i].text) for i in numeric)):
            pointed = [i for i in numeric if "." in cells[i].text]
            grouped = all(_THOUSANDS.fullmatch(cells[i].text) for i in pointed)
            if style.semicolons and grouped and 0 < len(pointed) < len(numeric):
                doubt = f"{place(pointed[0])} is read as a fraction; remove any thousands marks"
            return Attribute(name), np.array([float(n or "nan") for n in numbers])[codes], doubt
        known = numeric
    elif others and all(_is_dressed(cells[i]) for i in others):
        raise DataError(
            f"{place(others[0])} looks like a formatted number. Write numbers as 1234.5, with no "
            "thousands mark, currency or percent sign, or leave the column out (--ignore)"
        )
    elif others and len(numeric) > 2 * len(others):
        doubt = f"{place(others[0])} is no number, so the whole column is read as labels"
    elif spelled := [i for i in words if len(cells[i].text) > 1]:
        doubt = f"{place(spelled[0])} is read as a label; if it means missing, write ?"
    elif (twin := _look_alike(cells, known)) is not None:
        doubt = (
            f"{place(twin)} differs from an earlier label only in case or in its characters' form"
        )
    index: dict[str, int] = {}
    values = np.full(len(cells), np.nan)
    values[known] = [index.setdefault(cells[i].text, len(index)) for i in known]
    return Attribute(name, "nominal", tuple(index)), values[codes], doubt


def _number(cell: Cell, style: Style) -> str | None:
    text = cell.text.replace("−", "-")
    text = text.replace(",", ".") if style.decimal_comma else text
    return text if not cell.is_label and NUMBER.fullmatch(text) else None


def _is_dressed(cell: Cell) -> bool:
    return not cell.is_label and bool(DRESSED_NUMBER.fullmatch(cell.text))


def _look_alike(cells: list[Cell], known: list[int]) -> int | None:
    first: dict[str, str] = {}
    for i in known:
        text = cells[i].text
        # One-letter codes often differ only in case, and mean to.
        folded = normalize("NFKC", text).translate(_STRAIGHT).casefold()
        if len(text) > 1 and first.setdefault(folded, text) != text:
            return i
    return None
