"""What a CSV column holds: numbers, labels, or something that only its author can settle.

`RULES`, at the end, is the whole decision.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.csv.cells import MISSING, THOUSANDS, Cell, Style, folded
from wekatwin.data.retyping import FEW_VALUES, usual_kind
from wekatwin.data.schema import Attribute, Kind
from wekatwin.errors import DataError

_WHOLE = re.compile(r"[+-]?[0-9]+")
_PLAIN_NUMBERS = re.compile(r"[-+.0-9eE?\n]*+")
_UP_TO_A_MILLION = re.compile(r"(?:(?:[+-]?[0-9]{1,3}(?:\.[0-9]{3})?|\?)?(?:\n|\Z))*+")
#: Folded labels whose case may be their meaning: a genotype Aa or AaBb, a rating Aaa, a unit mW.
_SHORT_CODE = re.compile(r"(?!(?:no|ok|on|up|ja|si|sí)\Z)\w{1,2}[-+]?|(?:(\w)\1++){1,4}\d?")


@dataclass(frozen=True)
class TextColumn:
    """A column below its name, and what else is known of it."""

    name: str
    fields: Sequence[str]
    lines: Sequence[int]
    style: Style
    is_class: bool
    #: By --nominal or --numeric, or by the model that the rows are for.
    declared: Kind | None
    #: The labels that this model knows, if it is the model that declares the column.
    known_labels: frozenset[str] | None

    @cached_property
    def cells(self) -> list[Cell]:
        by_field = {field: self.style.cell(field) for field in set(self.fields)}
        return [by_field[field] for field in self.fields]

    @cached_property
    def counts(self) -> Counter[Cell]:
        """The different cells, in order of first appearance."""
        return Counter(self.cells)

    @cached_property
    def numbers(self) -> list[Cell]:
        return [cell for cell in self.counts if cell.kind == "number"]

    @cached_property
    def texts(self) -> list[Cell]:
        return [cell for cell in self.counts if cell.kind in ("label", "formatted number")]

    def rows_with(self, cells: Iterable[Cell]) -> int:
        return sum(self.counts[cell] for cell in cells)


class Reading(NamedTuple):
    attribute: Attribute
    values: Floats
    #: The labels are a class's whole numbers, which may yet turn out to be amounts.
    undecided: bool = False


def read_column(column: TextColumn) -> Reading:
    """Apply the first of the `RULES` that finds any cells."""
    if plain := _plain_numbers(column):
        return plain
    for find, outcome in RULES:
        if found := find(column):
            if not isinstance(outcome, str):
                return outcome(column, found)
            line = column.lines[column.cells.index(found[0])]
            raise DataError(f"line {line}: {found[0].text!r} in column {column.name!r} {outcome}")
    return _as_numbers(column, [])  # every cell is missing


def _plain_numbers(column: TextColumn) -> Reading | None:
    """The usual numeric column as the rules would read it, at a fifth of their cost."""
    text = "\n".join(column.fields)
    if column.is_class or column.declared == "nominal" or not _PLAIN_NUMBERS.fullmatch(text):
        return None
    if 0 < text.count(".") < len(column.fields) and _UP_TO_A_MILLION.fullmatch(text):
        return None
    with suppress(ValueError):  # a date such as 2024-03-01
        values = [np.nan if field in MISSING else float(field) for field in column.fields]
        return Reading(Attribute(column.name), np.array(values))
    return None


# What a rule can find.


def _declared_labels(column: TextColumn) -> list[Cell]:
    if column.declared != "nominal":
        return []
    written = [cell for cell in column.counts if cell.literal or cell.kind != "blank"]
    if column.known_labels is not None:
        known = [cell for cell in written if cell.text in column.known_labels]
        if not column.texts and set(known) < set(column.numbers):
            return []  # numbers are matched by value, so that 1.0 finds the label 1
        return list({*known, *column.numbers, *column.texts})
    if column.numbers and not column.texts:
        return [cell for cell in written if cell.literal or cell.kind in ("number", "error")]
    return written


def _quoted_numbers(column: TextColumn) -> list[Cell]:
    is_quoted = column.declared is None and all(cell.literal for cell in column.numbers)
    return column.numbers if is_quoted else []


def _quoted_codes(column: TextColumn) -> list[Cell]:
    """A few numbers that recur, or numbers with leading zeros, all in quotes."""
    numbers = _quoted_numbers(column)
    is_few = 0 < len(numbers) <= min(FEW_VALUES, column.rows_with(numbers) / 2)
    if is_few or any(re.match("0[0-9]", cell.text) for cell in numbers):
        return _labels(column)
    return []


def _quoted_whole_numbers(column: TextColumn) -> list[Cell]:
    """Too many to be surely codes, and too few to be surely amounts."""
    numbers = _quoted_numbers(column)
    if column.is_class or usual_kind(len(numbers), column.rows_with(numbers)):
        return []
    return numbers if all(_WHOLE.fullmatch(cell.text) for cell in numbers) else []


def _formatted_numbers(column: TextColumn) -> list[Cell]:
    return column.texts if all(cell.kind == "formatted number" for cell in column.texts) else []


def _stray_words(column: TextColumn) -> list[Cell]:
    numbers, texts = column.numbers, column.texts
    has_fractions = any(cell.value % 1 > 0 for cell in numbers)
    mostly_numbers = (
        len(numbers) > len(texts) * (1 if has_fractions else 2)
        or column.rows_with(numbers) > 2 * column.rows_with(texts)
        or (column.declared == "numeric" and column.known_labels is None)
    )
    return texts if mostly_numbers else []


def _thousands_marks(column: TextColumn) -> list[Cell]:
    """Numbers such as 2.094 beside ones such as 658, with a sign that they are no fractions."""
    pointed = [cell for cell in column.numbers if THOUSANDS.fullmatch(cell.text)]
    others = [cell for cell in column.numbers if not THOUSANDS.fullmatch(cell.text)]
    if column.texts or not (pointed and others) or column.style.decimal_comma:
        return []
    if not all(_WHOLE.fullmatch(cell.text) and abs(cell.value) < 1000 for cell in others):
        return []
    keeps_zeros = any(cell.text.endswith("0") for cell in pointed)
    is_dwarfed = 10 * max(abs(c.value) for c in pointed) < max(abs(c.value) for c in others)
    return pointed if column.style.semicolons or keeps_zeros or is_dwarfed else []


def _whole_number_class(column: TextColumn) -> list[Cell]:
    is_open = column.is_class and column.declared is None and not column.texts
    is_whole = is_open and all(_WHOLE.fullmatch(cell.text) for cell in column.numbers)
    return column.numbers if is_whole else []


def _only_numbers(column: TextColumn) -> list[Cell]:
    return [] if column.texts else column.numbers


def _na_among_codes(column: TextColumn) -> list[Cell]:
    """NA is also Namibia and North America."""
    codes = {cell.text for cell in column.texts} - {"OK", "NO"}
    if len(codes) < 2 or not all(re.fullmatch("[A-Z]{2}", code) for code in codes):
        return []
    return [cell for cell in column.counts if cell.text == "NA" and not cell.literal]


def _codes_in_two_cases(column: TextColumn) -> list[Cell]:
    first: dict[str, str] = {}
    for cell in column.texts:
        if not cell.literal and _SHORT_CODE.fullmatch(code := folded(cell.text)):
            spelling = cell.text.strip(" .")
            if first.setdefault(code, spelling) != spelling:
                return [cell]
    return []


def _labels(column: TextColumn) -> list[Cell]:
    """The cells that are not missing among labels."""
    if column.declared == "numeric" and not column.texts:
        return []
    missing = ["blank", "missing word", "error"]
    if column.numbers and not column.texts:
        missing.append("placeholder")
    found = [cell for cell in column.counts if cell.literal or cell.kind not in missing]
    has_signs = any("+" in cell.text for cell in column.texts)
    if column.is_class and len(column.texts) > 1 and not has_signs:  # a dash is no third class
        return [cell for cell in found if cell.literal or cell.text.strip("-–—.")]
    return found


# What a rule can make of the cells that it found. Every other cell is missing.


def _as_numbers(column: TextColumn, _found: list[Cell]) -> Reading:
    return Reading(Attribute(column.name), np.array([cell.value for cell in column.cells]))


def _as_written(column: TextColumn, found: list[Cell]) -> Reading:
    return _nominal(column, {cell: cell.text for cell in found})


def _as_undecided(column: TextColumn, found: list[Cell]) -> Reading:
    return _as_written(column, found)._replace(undecided=True)


def _as_one_spelling(column: TextColumn, found: list[Cell]) -> Reading:
    """Labels that differ only in case or punctuation are one, in their commonest spelling."""
    commonest: dict[str, str] = {}
    labels = {}
    for cell in sorted(found, key=lambda cell: -column.counts[cell]):
        plain = None if cell.literal else folded(cell.text)
        labels[cell] = commonest.setdefault(plain, cell.text) if plain else cell.text
    return _nominal(column, labels)


def _nominal(column: TextColumn, labels: dict[Cell, str]) -> Reading:
    """The labels come in order of first appearance, as in WEKA's CSV loader."""
    order: dict[str, int] = {}
    codes = {c: order.setdefault(labels[c], len(order)) for c in column.counts if c in labels}
    values = np.array([codes.get(cell, np.nan) for cell in column.cells], np.float64)
    return Reading(Attribute(column.name, "nominal", tuple(order)), values)


_NOMINAL, _NUMERIC = "--nominal (in Python, nominal=)", "--numeric (in Python, numeric=)"

Outcome = Callable[[TextColumn, list[Cell]], Reading] | str

#: What to look for, and then how to read the column, or the words in which to refuse it.
RULES: list[tuple[Callable[[TextColumn], list[Cell]], Outcome]] = [
    (_declared_labels, _as_written),
    (_quoted_codes, _as_one_spelling),
    (_formatted_numbers, "looks like a formatted number. Write numbers as 1234.5, with no thousands"
                         f" mark, currency or percent sign, or use --ignore or {_NOMINAL}"),
    (_stray_words, f"is no number. Write ? for a missing value, or read labels with {_NOMINAL}"),
    (_thousands_marks, "may be a fraction or have a thousands mark. Remove the marks; or, for "
                       "fractions, write one of the whole numbers with a decimal point"),
    (_quoted_whole_numbers, f"may be a code or an amount. Say which: {_NOMINAL} or {_NUMERIC}"),
    (_whole_number_class, _as_undecided),
    (_only_numbers, _as_numbers),
    (_na_among_codes, f"may be a code or missing. Write ? if missing, or keep it with {_NOMINAL}"),
    (_codes_in_two_cases, "differs from an earlier code only in case. Spell them alike, or keep "
                          f"them apart with {_NOMINAL}"),
    (_labels, _as_one_spelling),
]  # fmt: skip
