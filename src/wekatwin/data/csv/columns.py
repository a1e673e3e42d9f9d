"""Decide what a CSV column holds: numbers or labels."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple
from unicodedata import normalize

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.arff.tokens import made_plain, text_of
from wekatwin.data.csv.cells import FORMATTED_NUMBER, MISSING, NUMBER, is_missing_word, label_of
from wekatwin.data.schema import MAX_NUMBERED_CLASSES, Attribute
from wekatwin.errors import DataError

#: Starts a field that was in quotes. Unicode keeps this code point for a program's own use.
QUOTED = "\ufdd0"
#: A field as WEKA quotes it.
IN_APOSTROPHES = r"'(?:[^'\\\r\n]|\\.)*+'"

_WHOLE = re.compile(r"[+-]?[0-9]+")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]*+,[0-9]++(?:[eE][+-]?[0-9]++)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_PLAIN_NUMBERS = re.compile(r"[-+.0-9eE?]*+")
_AS_LABELS = "The whole column is read as labels: write ? for a gap, or confirm with --nominal"
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")  # noqa: RUF001
_SPREADSHEET_ERROR = re.compile(r"#[^\W\d][\w/¡¿.]*[!?]|#{3,}|Err:[0-9]+")


#: A "nominal" column is one that the user has declared so.
Role = Literal["predictor", "class", "nominal"]


class Cell(NamedTuple):
    text: str
    #: A "missing word", such as NA, is missing among numbers and a label among labels.
    kind: Literal["missing", "missing word", "number", "formatted number", "label"]
    value: float = np.nan


class Style:
    """How one file is written, and so what its fields mean."""

    def __init__(self, columns: Sequence[Sequence[str]], separator: str) -> None:
        fields = set[str]().union(*columns)
        self.quotes_mark_labels = not all_quoted(fields)
        self.quoted_header = all(column[0].startswith(QUOTED) for column in columns)
        self.decimal_comma = separator != "," and _has_decimal_commas(fields)
        #: Spreadsheets separate by semicolons in countries where 1.234 is a whole number.
        self.semicolons = separator == ";"

    def cell(self, field: str) -> Cell:
        text = field.removeprefix(QUOTED)
        if text != field and self.quotes_mark_labels:
            # A number with a comma has to be quoted, so its quotes say nothing.
            if "," not in text or not FORMATTED_NUMBER.fullmatch(text):
                return Cell(label_of(text), "label")
        elif text == field and re.fullmatch(IN_APOSTROPHES, text.strip()):  # as WEKA saves CSV
            return Cell(text_of(made_plain(text).strip()), "label")
        text = text.strip()
        if text in MISSING or is_missing_word(text):
            return Cell(text, "missing" if text in MISSING else "missing word")
        number = (text.replace(",", ".") if self.decimal_comma else text).replace("−", "-")
        if NUMBER.fullmatch(number):
            return Cell(text, "number", float(number))
        formatted = FORMATTED_NUMBER.fullmatch(text)
        return Cell(label_of(text), "formatted number" if formatted else "label")


def all_quoted(fields: set[str]) -> bool:
    return all(field.startswith(QUOTED) or field.strip() in MISSING for field in fields)


def _has_decimal_commas(fields: set[str]) -> bool:
    """True only on proof: a comma that cannot mark thousands, and no decimal point anywhere."""
    texts = [field.removeprefix(QUOTED).strip() for field in fields]
    if any("." in text and NUMBER.fullmatch(text) for text in texts):
        return False
    return any(_DECIMAL_COMMA.fullmatch(t) and not _THOUSANDS.fullmatch(t) for t in texts)


def read_column(
    name: str, fields: Sequence[str], lines: Sequence[int], style: Style, role: Role
) -> tuple[Attribute, Floats, str | None]:
    """Return the attribute and values of `fields`, which are on `lines`; and any doubt."""
    if role == "predictor" and not style.semicolons and _PLAIN_NUMBERS.fullmatch("".join(fields)):
        # The usual numeric column, at a fifth of the cost. Dates such as 2024-03-01 fail here.
        with suppress(ValueError):
            plain = [np.nan if field in MISSING else float(field) for field in fields]
            return Attribute(name), np.array(plain), None
    by_field = {field: style.cell(field) for field in dict.fromkeys(fields)}
    cells = [by_field[field] for field in fields]
    known = [cell for cell in dict.fromkeys(by_field.values()) if cell.kind != "missing"]
    numbers = [cell for cell in known if cell.kind == "number"]
    words = [cell for cell in known if cell.kind == "missing word"]
    texts = [cell for cell in known if cell.kind in ("label", "formatted number")]

    def place(cell: Cell) -> str:
        return f"line {lines[cells.index(cell)]}: {cell.text!r} in column {name!r}"

    if numbers and not texts:
        known, words = numbers, []
    elif texts and style.quoted_header and _only_na_is_bare(by_field):
        known, words = texts, []

    if role == "nominal":
        return *_labelled(name, cells, known), None
    doubt = None
    if not texts and not words:
        few = role == "class" and 0 < len(numbers) <= MAX_NUMBERED_CLASSES
        if not (few and all(_WHOLE.fullmatch(cell.text) for cell in numbers)):
            pointed = [cell for cell in numbers if "." in cell.text]
            grouped = all(_THOUSANDS.fullmatch(cell.text) for cell in pointed)
            if style.semicolons and grouped and 0 < len(pointed) < len(numbers):
                doubt = f"{place(pointed[0])} is read as a fraction; remove any thousands marks"
            return Attribute(name), np.array([cell.value for cell in cells]), doubt
    elif texts and all(cell.kind == "formatted number" for cell in texts):
        raise DataError(
            f"{place(texts[0])} looks like a formatted number. Write numbers as 1234.5, with no "
            "thousands mark, currency or percent sign, or use --nominal or --ignore on the column"
        )
    elif errors := [cell for cell in texts if _SPREADSHEET_ERROR.fullmatch(cell.text)]:
        doubt = f"{place(errors[0])} is no number but a spreadsheet's error. {_AS_LABELS}"
    elif texts and numbers and (_mostly_numbers(known) or _mostly_numbers(cells)):
        doubt = f"{place(texts[0])} is no number. {_AS_LABELS}"
    elif spelled := [cell for cell in words if len(cell.text) > 1]:
        doubt = f"{place(spelled[0])} is read as a label; if it means missing, write ?"
    elif twin := _look_alike(known):
        doubt = f"{place(twin)} differs from an earlier label only in case or punctuation"
    return *_labelled(name, cells, known), doubt


def _labelled(name: str, cells: list[Cell], known: list[Cell]) -> tuple[Attribute, Floats]:
    """Make a nominal column of `cells`. Those that are not `known` are missing."""
    labels: dict[str, int] = {}
    codes = {cell: labels.setdefault(cell.text, len(labels)) for cell in known}
    values = np.array([codes.get(cell, np.nan) for cell in cells], np.float64)
    return Attribute(name, "nominal", tuple(labels)), values


def _only_na_is_bare(fields: Iterable[str]) -> bool:
    """R quotes every label, so a bare NA among them is missing."""
    return all(field.startswith(QUOTED) or field == "NA" for field in fields)


def _mostly_numbers(cells: list[Cell]) -> bool:
    kinds = Counter(cell.kind for cell in cells)
    return kinds["number"] > 2 * (kinds["label"] + kinds["formatted number"])


def _look_alike(cells: list[Cell]) -> Cell | None:
    first: dict[str, str] = {}
    for cell in cells:
        folded = normalize("NFKC", cell.text).translate(_STRAIGHT).casefold()
        folded = " ".join(folded.split()).rstrip(".")
        # One-letter codes often differ only in case, and mean to.
        if len(cell.text) > 1 and first.setdefault(folded, cell.text) != cell.text:
            return cell
    return None
