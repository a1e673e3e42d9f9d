"""Dates as Java's SimpleDateFormat reads and prints them: strictly, in UTC and in English.

`strptime` cannot stand in. Java reads `S` as a count of milliseconds, lets a number take any count
of digits, ignores text after the pattern, and uses the Julian calendar before October 1582.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import product
from math import isfinite
from typing import NamedTuple

from wekatwin.data.arff.calendar import MONTHS, WEEKDAYS, fields_of, moment_of
from wekatwin.data.schema import DEFAULT_PATTERN, Attribute
from wekatwin.errors import DataError

_PIECE = re.compile(r"''|'((?:[^']|'')*+)'|([A-Za-z])\2*+|[^A-Za-z']++")
_NUMERIC = "yYMLwWDdFuHkKhmsS"
_WORDS = {"G": ("BC", "AD"), "a": ("AM", "PM"), "M": MONTHS, "E": WEEKDAYS}
_LONG_ERAS = ("Before Christ", "Anno Domini")
#: Hours east of UTC, for zone names that Java 17 and 25 both read, the same way all year.
_ZONES = {
    "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6,
    "PST": -8, "PDT": -7, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "WET": 0, "WEST": 1,
    "AKST": -9, "AKDT": -8, "HST": -10, "BST": 1, "MSK": 3, "SAST": 2, "HKT": 8,
    "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
    "AST": -4, "ADT": -3, "NST": -3.5, "NDT": -2.5,
    "WAT": 1, "CAT": 2, "EAT": 3, "PKT": 5, "WIB": 7, "AWST": 8, "ACST": 9.5,
    "Coordinated Universal Time": 0, "Greenwich Mean Time": 0, "British Summer Time": 1,
    "Eastern Standard Time": -5, "Eastern Daylight Time": -4,
    "Central Standard Time": -6, "Central Daylight Time": -5,
    "Mountain Standard Time": -7, "Mountain Daylight Time": -6,
    "Pacific Standard Time": -8, "Pacific Daylight Time": -7,
    "Central European Standard Time": 1, "Central European Summer Time": 2,
}  # fmt: skip
_ZONE_NAME = re.compile("(?>" + "|".join(_ZONES) + ")(?![+-])", re.IGNORECASE | re.ASCII)
_OFFSET = re.compile(r"(?i:GMT)([+-][0-9]{1,2}):([0-9]{2})|([+-][0-9]{2})([0-9]{2})")
#: For X, XX and XXX.
_ISO_OFFSETS = [re.compile("([+-][0-9]{2})" + rest) for rest in ("()", "([0-9]{2})", ":([0-9]{2})")]
_EVERY_ZONE = sorted(range(-1439, 1440), key=abs)  # in minutes east, nearest first
_INTEGER = re.compile(r"-?\d{1,18}+(?!E-?\d)")  # Java would take 2E3 for 2000


class _Field(NamedTuple):
    letter: str
    width: int

    @property
    def numeric(self) -> bool:
        return self.letter in _NUMERIC and not (self.letter == "M" and self.width > 2)


@lru_cache(maxsize=256)
def _pieces(pattern: str | None) -> tuple[_Field | str, ...]:
    pattern = DEFAULT_PATTERN if pattern is None else pattern
    pieces: list[_Field | str] = []
    position = 0
    while position < len(pattern):
        match = _PIECE.match(pattern, position)
        if match is None:
            raise DataError(f"the date pattern {pattern!r} has a quote that is not closed")
        if letter := match[2]:
            if letter not in _NUMERIC + "GEazZX" or (letter == "X" and len(match[0]) > 3):
                raise DataError(f"{match[0]!r} means nothing in the date pattern {pattern!r}")
            pieces.append(_Field("M" if letter == "L" else letter, len(match[0])))
        else:
            pieces.append((match[1] or match[0]).replace("''", "'"))
        position = match.end()
    return tuple(pieces)


def check_pattern(pattern: str) -> None:
    """Raise a DataError unless `pattern` is a SimpleDateFormat pattern."""
    _pieces(pattern)


def format_date(
    milliseconds: float, pattern: str | None, minutes_east: int = 0, whole_year: bool = False
) -> str:
    """Print a moment, given in milliseconds since 1970.

    >>> format_date(86_400_000.0, "EEE, d MMM yy")
    'Fri, 2 Jan 70'
    """
    if not isfinite(milliseconds):
        raise DataError(f"{milliseconds} is not a date")
    fields, parts = fields_of(int(milliseconds) + minutes_east * 60_000), []
    for piece in _pieces(pattern):
        if isinstance(piece, str):
            parts.append(piece)
        elif piece.letter in "zZX":
            parts.append(_zone_text(piece, minutes_east))
        elif piece.numeric:
            value, width = fields[piece.letter], piece.width
            if piece.letter in "yY" and whole_year:
                width = max(width, 4)
            elif piece.letter in "yY" and width == 2:
                value %= 100
            parts.append(str(value).zfill(width + (value < 0)))
        else:
            word = _WORDS[piece.letter][fields[piece.letter] - (piece.letter in "ME")]
            parts.append(word if piece.width > 3 else word[:3])
    return "".join(parts)


def _zone_text(field: _Field, minutes_east: int) -> str:
    if minutes_east == 0:
        name = "Coordinated Universal Time" if field.width > 3 else "UTC"
        return {"z": name, "Z": "+0000", "X": "Z"}[field.letter]
    hours, minutes = divmod(abs(minutes_east), 60)
    rest = {("X", 1): "", ("X", 3): f":{minutes:02}"}.get(field, f"{minutes:02}")
    return f"{'-' if minutes_east < 0 else '+'}{hours:02}{rest}"


def date_text(value: float, attribute: Attribute) -> str:
    """Return a text in the attribute's pattern that reads back as `value`.

    Java's own can lose the century under `yy`, or the hours if there is a zone but no time.
    """
    pattern = attribute.date_format
    zoned = any(isinstance(p, _Field) and p.letter in "zZX" for p in _pieces(pattern))
    for minutes_east, whole_year in product(_EVERY_ZONE if zoned else [0], (False, True)):
        text = format_date(value, pattern, minutes_east, whole_year)
        with suppress(DataError):
            if parse_date(text, pattern) == value:
                return text
    exact = format_date(value, DEFAULT_PATTERN + ".SSS")
    raise DataError(f"column {attribute.name!r}: the pattern {pattern!r} cannot hold {exact}")


def parse_date(text: str, pattern: str | None) -> float:
    """Read a moment, in milliseconds since 1970. Text after the pattern's end is ignored.

    >>> parse_date("2/1/1970", "d/M/yyyy")
    86400000.0
    """
    pattern = DEFAULT_PATTERN if pattern is None else pattern
    pieces = _pieces(pattern)
    try:
        return float(_parse(text, pieces))
    except ValueError as error:
        raise DataError(f"{text[:60]!r} is not a date of the form {pattern!r}: {error}") from None


def _parse(text: str, pieces: tuple[_Field | str, ...]) -> int:
    if not pieces:
        raise ValueError("the pattern is empty")
    fields: dict[str, int] = {}
    position, offset, short_year = 0, 0, ""
    for piece, following in zip(pieces, (*pieces[1:], ""), strict=False):
        if isinstance(piece, str):
            if not text.startswith(piece, position):
                raise ValueError(f"expected {piece!r} at character {position + 1}")
            position += len(piece)
            continue
        start, letter = position, piece.letter
        while text[position : position + 1] in (" ", "\t") and (piece.numeric or letter in "zZX"):
            position += 1
        if letter in "zZX":
            offset, position = _zone(text, position, piece)
            continue
        if piece.numeric:
            # Only a number that runs straight into another is held to its width.
            abuts = isinstance(following, _Field) and following.numeric
            match = _INTEGER.match(text, position, start + piece.width if abuts else len(text))
            if match is None:
                raise ValueError(f"expected a number at character {position + 1}")
            value, position = int(match[0]), match.end()
            if letter in "yY":
                short = piece.width <= 2 and len(match[0]) == 2 and value >= 0
                short_year = letter if short else ""
        else:
            value, position = _word(text, position, letter)
        fields.pop(letter, None)  # the later of two fields that compete wins, so order matters
        fields[letter] = value
    if short_year:
        # Two digits fall in the hundred years that start 80 years before now.
        earliest = datetime.now(UTC) - timedelta(days=80 * 365.25)
        fields[short_year] = earliest.year + (fields[short_year] - earliest.year) % 100
        too_early = moment_of(fields) - offset < earliest.timestamp() * 1000
        if too_early and fields[short_year] == earliest.year:
            fields[short_year] += 100
    return moment_of(fields) - offset


def _word(text: str, position: int, letter: str) -> tuple[int, int]:
    words = _WORDS[letter]
    for spellings in (_LONG_ERAS if letter == "G" else words, [word[:3] for word in words]):
        for index, word in enumerate(spellings):
            if text[position : position + len(word)].lower() == word.lower():
                return index + (letter in "ME"), position + len(word)
    raise ValueError(f"expected a word such as {words[0]!r} at character {position + 1}")


def _zone(text: str, position: int, field: _Field) -> tuple[int, int]:
    """Return the zone's milliseconds east of UTC, and where its text ends."""
    is_iso = field.letter == "X"
    if is_iso and text.startswith("Z", position):
        return 0, position + 1
    if not is_iso and (name := _ZONE_NAME.match(text, position)):
        east = next(_ZONES[zone] for zone in _ZONES if zone.lower() == name[0].lower())
        return int(east * 3_600_000), name.end()
    if offset := (_ISO_OFFSETS[field.width - 1] if is_iso else _OFFSET).match(text, position):
        hours, minutes = (part or "0" for part in offset.groups() if part is not None)
        if abs(int(hours)) < 24 and int(minutes) < 60:
            return (60 * int(hours) + int(hours[0] + minutes)) * 60_000, offset.end()
    raise ValueError(f"expected a time zone, such as +0530, at character {position + 1}")
