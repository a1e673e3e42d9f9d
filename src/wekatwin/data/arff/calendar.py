"""Java's calendar: a moment to and from its fields, which are keyed by their pattern letters.

It is Julian before 15 October 1582. Weeks start on Sunday, and week 1 holds the first day.
"""

DAY = 86_400_000
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_REFORM = -141_427  # 15 October 1582, in days since 1970


def _day_number(year: int, month: int, day: int) -> int:
    """Return the days since 1970. The year before 1 is 0."""
    year, month = (year - 1, month + 9) if month < 3 else (year, month - 3)  # from March
    julian = 365 * year + year // 4 + (153 * month + 2) // 5 + day - 719_471
    gregorian = julian - year // 100 + year // 400 + 2
    return gregorian if gregorian >= _REFORM else julian


def _date(days: int) -> tuple[int, int, int]:
    count, year = days + 719_470, 0
    if days >= _REFORM:
        centuries, quarters = divmod(4 * (count - 2) + 3, 146_097)
        count, year = quarters // 4, 100 * centuries
    years, quarters = divmod(4 * count + 3, 1461)
    month, fifths = divmod(5 * (quarters // 4) + 2, 153)
    return year + years + (month >= 10), (month + 2) % 12 + 1, fifths // 5 + 1


def _sunday(days: int) -> int:
    """Return the day on which the week of `days` starts."""
    return days - (days + 4) % 7


def fields_of(milliseconds: int) -> dict[str, int]:
    days, time = divmod(milliseconds, DAY)
    year, month, day = _date(days)
    hour, weekday, sunday = time // 3_600_000, (days + 3) % 7 + 1, _sunday(days)
    week_year = year + (sunday + 6 >= _day_number(year + 1, 1, 1))
    return {
        "G": int(year > 0),
        "y": year if year > 0 else 1 - year,
        "Y": week_year,
        "M": month,
        "d": day,
        "D": days - _day_number(year, 1, 1) + 1,
        "w": (sunday - _sunday(_day_number(week_year, 1, 1))) // 7 + 1,
        "W": (sunday - _sunday(_day_number(year, month, 1))) // 7 + 1,
        "F": (day - 1) // 7 + 1,
        "E": weekday,
        "u": weekday,
        "a": hour // 12,
        "H": hour,
        "k": hour or 24,
        "K": hour % 12,
        "h": hour % 12 or 12,
        "m": time // 60_000 % 60,
        "s": time // 1000 % 60,
        "S": time % 1000,
    }


def moment_of(fields: dict[str, int]) -> int:
    """Return the milliseconds since 1970, or raise ValueError if no moment has these fields."""
    get = fields.get
    clock = next((letter for letter in reversed(fields) if letter in "HkKh"), "h")
    hour = get(clock, 0) % 24 if clock in "Hk" else get(clock, 0) % 12 + 12 * get("a", 0)
    time = ((hour * 60 + get("m", 0)) * 60 + get("s", 0)) * 1000 + get("S", 0)
    moment = _day_of(fields) * DAY + time
    found = fields_of(moment)
    unchecked = "YyMd" if "Y" in fields else ""
    if abs(moment) >= 2**63 or any(found[k] != v for k, v in fields.items() if k not in unchecked):
        raise ValueError("there is no such day or time")
    return moment


def _day_of(fields: dict[str, int]) -> int:
    get = fields.get
    year, month = get("y", 1970) if get("G", 1) else 1 - get("y", 1970), get("M", 1)
    after_sunday = get("E", get("u", 7)) % 7
    if "Y" in fields:  # Java then goes by the week alone, whatever month and day are given
        return _sunday(_day_number(fields["Y"], 1, 1)) + 7 * (get("w", 1) - 1) + after_sunday
    if "d" in fields:
        return _day_number(year, month, fields["d"])
    if "D" in fields:
        return _day_number(year, 1, 1) + fields["D"] - 1
    if "w" in fields:
        return _sunday(_day_number(year, 1, 1)) + 7 * (fields["w"] - 1) + after_sunday
    first = _day_number(year, month, 1)
    if "W" in fields:
        return _sunday(first) + 7 * (fields["W"] - 1) + after_sunday
    if fields.keys() & set("FEu"):
        return first + (_sunday(first) + after_sunday - first) % 7 + 7 * (get("F", 1) - 1)
    return first
