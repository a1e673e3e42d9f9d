"""Dates as Java's SimpleDateFormat reads and prints them: strictly, in UTC and in English.

`strptime` cannot stand in. Java reads `S` as a count of milliseconds, lets a number take any count
of digits, ignores text after the pattern, and uses the Julian calendar before October 1582.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from wekatwin.data.arff.calendar import DAY, MONTHS, WEEKDAYS, fields_of, moment_of
from wekatwin.data.schema import DEFAULT_PATTERN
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
_ZONE = re.compile(
    r"GMT([+-])([0-9]{1,2}):([0-9]{2})|([+-])([0-9]{2})([0-9]{2})|(" + "|".join(_ZONES) + ")",
    re.IGNORECASE | re.ASCII,
)
_ISO_ZONES = [
    re.compile(rf"Z|([+-])([0-9]{{2}}){minutes}") for minutes in ("()", "([0-9]{2})", ":([0-9]{2})")
]
_INTEGER = re.compile(r"-?\d{1,18}+(?!E-?\d)")  # Java would take 2E3 for 2000


class _Field(NamedTuple):
    letter: str
    width: int

    @property
    def numeric(self) -> bool:
        return self.letter in _NUMERIC and not (self.letter == "M" and self.width > 2)


@lru_cache(maxsize=256)
def _pieces(pattern: str) -> tuple[_Field | str, ...]:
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


def format_date(milliseconds: float, pattern: str | None) -> str:
    """Print a moment, given in milliseconds since 1970.

    >>> format_date(86_400_000.0, "EEE, d MMM yy")
    'Fri, 2 Jan 70'
    """
    if not isfinite(milliseconds):
        raise DataError(f"{milliseconds} is not a date")
    fields = fields_of(int(milliseconds))
    pieces = _pieces(DEFAULT_PATTERN if pattern is None else pattern)
    return "".join(p if isinstance(p, str) else _printed(p, fields) for p in pieces)


def date_spellings(milliseconds: float, pattern: str | None) -> Iterator[str]:
    """Yield texts that may read back as this moment, starting with Java's own.

    Java's own can lose something: the century under `yy`, or the hours when the pattern has a
    zone and no time.
    """
    yield format_date(milliseconds, pattern)
    pieces = _pieces(DEFAULT_PATTERN if pattern is None else pattern)
    zoned = any(isinstance(p, _Field) and p.letter in "zZX" for p in pieces)
    for minutes in sorted(range(-1439, 1440), key=abs) if zoned else [0]:
        fields = fields_of(int(milliseconds) + minutes * 60_000)
        sign, (hours, rest) = "-" if minutes < 0 else "+", divmod(abs(minutes), 60)
        zones = [f"{sign}{hours:02}{tail}" for tail in ("", f"{rest:02}", f":{rest:02}")]
        for year_width in (2, 4):
            parts = []
            for piece in pieces:
                if isinstance(piece, str):
                    parts.append(piece)
                elif piece.letter in "zZX":
                    parts.append(zones[piece.width - 1 if piece.letter == "X" else 1])
                else:
                    width = max(piece.width, year_width) if piece.letter in "yY" else piece.width
                    parts.append(_printed(_Field(piece.letter, width), fields))
            yield "".join(parts)


def _printed(field: _Field, fields: dict[str, int]) -> str:
    letter, width = field
    if letter in "zZX":
        zone = "Coordinated Universal Time" if width > 3 else "UTC"
        return {"z": zone, "Z": "+0000", "X": "Z"}[letter]
    value = fields[letter]
    if field.numeric:
        return str(value % 100 if letter in "yY" and width == 2 else value).zfill(
            width + (value < 0)
        )
    word = _WORDS[letter][value - (letter in "ME")]
    return word if width > 3 else word[:3]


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
        now = datetime.now(UTC)
        first = now.year - 80
        fields[short_year] = first + (fields[short_year] - first) % 100
        since_new_year = (now - datetime(now.year, 1, 1, tzinfo=UTC)).total_seconds() * 1000
        if fields[short_year] == first:
            limit = moment_of({"y": first}) + min(since_new_year, 366 * DAY)
            fields[short_year] += 100 * (moment_of(fields) - offset < limit)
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
    match = (_ISO_ZONES[field.width - 1] if field.letter == "X" else _ZONE).match(text, position)
    if match is None or (
        field.letter != "X" and text.startswith(("+", "-"), match.end()) and match[7]
    ):
        raise ValueError(f"expected a time zone, such as +0530, at character {position + 1}")
    parts = [part for part in match.groups() if part is not None]
    if len(parts) < 3:
        hours_of = {name.lower(): hours for name, hours in _ZONES.items()}
        return int(hours_of.get(match[0].lower(), 0) * 3_600_000), match.end()
    hours, minutes = int(parts[1]), int(parts[2] or 0)
    if hours > 23 or minutes > 59:
        raise ValueError(f"{match[0]} is no time zone")
    return int(parts[0] + "1") * (hours * 60 + minutes) * 60_000, match.end()
