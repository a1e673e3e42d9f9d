"""Dates as Java's SimpleDateFormat reads and prints them: strictly, in UTC and in English.

`strptime` cannot stand in. Java reads `S` as a count of milliseconds, lets a number take any count
of digits, and ignores text after the pattern. Weeks and the Julian calendar are refused.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from wekatwin.data.schema import DEFAULT_PATTERN, Attribute
from wekatwin.errors import DataError

_EPOCH, _MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
#: Before this day Java's calendar is the Julian one.
_REFORM = datetime(1582, 10, 15, tzinfo=UTC)
_RANGE = "dates before 15 October 1582, in the Julian calendar, or after 9999 are not supported"

_PIECE = re.compile(r"''|'((?:[^']|'')*+)'|([A-Za-z])\2*+|[^A-Za-z']++")
_NUMERIC = "yMLDduHkKhmsS"
_WORDS = {
    "G": ("BC", "AD"),
    "a": ("AM", "PM"),
    "M": ("January", "February", "March", "April", "May", "June", "July", "August", "September",
          "October", "November", "December"),
    "E": ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
}  # fmt: skip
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
            if letter in "YwWF":
                raise DataError(
                    f"{match[0]!r} in the date pattern {pattern!r} counts by weeks, which is not "
                    "supported. The calendar year is yyyy"
                )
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


def format_date(milliseconds: float, pattern: str | None, whole_year: bool = False) -> str:
    """Print a moment, given in milliseconds since 1970.

    >>> format_date(86_400_000.0, "EEE, d MMM yy")
    'Fri, 2 Jan 70'
    """
    try:
        fields, parts = _fields_of(_EPOCH + int(milliseconds) * _MILLISECOND), []
    except (ValueError, OverflowError):
        raise DataError(f"{milliseconds} ms since 1970 cannot be written: {_RANGE}") from None
    for piece in _pieces(pattern):
        if isinstance(piece, str):
            parts.append(piece)
        elif piece.letter in "zZX":
            name = "Coordinated Universal Time" if piece.width > 3 else "UTC"
            parts.append({"z": name, "Z": "+0000", "X": "Z"}[piece.letter])
        elif piece.numeric:
            value, width = fields[piece.letter], piece.width
            if piece.letter == "y" and whole_year:
                width = max(width, 4)
            elif piece.letter == "y" and width == 2:
                value %= 100
            parts.append(str(value).zfill(width))
        else:
            word = _WORDS[piece.letter][fields[piece.letter] - (piece.letter in "ME")]
            parts.append(word if piece.width > 3 else word[:3])
    return "".join(parts)


def _fields_of(moment: datetime) -> dict[str, int]:
    """Return a moment's fields by their pattern letters."""
    if moment < _REFORM:
        raise ValueError(_RANGE)
    hour, weekday = moment.hour, moment.isoweekday()
    return {
        "G": 1, "y": moment.year, "M": moment.month, "d": moment.day,
        "D": moment.timetuple().tm_yday, "E": weekday, "u": weekday,
        "a": hour // 12, "H": hour, "k": hour or 24, "K": hour % 12, "h": hour % 12 or 12,
        "m": moment.minute, "s": moment.second, "S": moment.microsecond // 1000,
    }  # fmt: skip


def _milliseconds_of(fields: dict[str, int]) -> int:
    """Raise ValueError if no moment has these fields."""
    get = fields.get
    day = (get("y", 1970), get("M", 1), get("d", 1))
    if get("G", 1) == 0 or not _REFORM.timetuple()[:3] <= day < (10_000,):
        raise ValueError(_RANGE)
    clock = next((letter for letter in reversed(fields) if letter in "HkKh"), "h")
    hour = get(clock, 0) % 24 if clock in "Hk" else get(clock, 0) % 12 + 12 * get("a", 0)
    with suppress(ValueError, OverflowError):
        first = datetime(get("y", 1970), 1 if "D" in fields else get("M", 1), 1, tzinfo=UTC)
        first_such_weekday = (get("E", get("u", first.isoweekday())) - first.isoweekday()) % 7 + 1
        days = get("D", get("d", first_such_weekday)) - 1
        moment = first + timedelta(days, get("s", 0), 0, get("S", 0), get("m", 0), hour)
        if fields.items() <= _fields_of(moment).items():
            return (moment - _EPOCH) // _MILLISECOND
    raise ValueError("there is no such day or time")


def date_text(value: float, attribute: Attribute) -> str:
    """Return a text in the attribute's pattern that reads back as `value`.

    Java's own can lose the century under `yy`.
    """
    pattern = attribute.date_format
    for whole_year in (False, True):
        text = format_date(value, pattern, whole_year)
        with suppress(DataError):
            if parse_date(text, pattern) == value:
                return text
    exact = format_date(value, DEFAULT_PATTERN + ".SSS")
    raise DataError(
        f"column {attribute.name!r}: dates are written in UTC, and the pattern {pattern!r} cannot "
        f"hold {exact}"
    )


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
    position, offset, short_year = 0, 0, False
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
            if letter == "y":
                short_year = piece.width <= 2 and len(match[0]) == 2 and value >= 0
        else:
            value, position = _word(text, position, letter)
        fields.pop(letter, None)  # the later of two fields that compete wins, so order matters
        fields[letter] = value
    if short_year:
        # Two digits fall in the hundred years that start 80 years before now.
        earliest = datetime.now(UTC) - timedelta(days=80 * 365.25)
        fields["y"] = earliest.year + (fields["y"] - earliest.year) % 100
        if _milliseconds_of(fields) - offset < earliest.timestamp() * 1000:
            fields["y"] += 100
    return _milliseconds_of(fields) - offset


def _word(text: str, position: int, letter: str) -> tuple[int, int]:
    words = _WORDS[letter]
    for spellings in (words, [word[:3] for word in words]):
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
