"""Find what a spreadsheet adds to a table and is not data: totals, notes and row numbers."""

import re
from collections.abc import Sequence

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.csv.rules import Reading
from wekatwin.data.retyping import as_numeric
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError

_SUMMARY = re.compile(r"(?:grand |sub)?(?:totals?|sum|mean|average|avg|median):?", re.IGNORECASE)
#: Such as id, customer_id, OrderNo, "Row #" and index.
_ID_NAME = re.compile(
    r"(?:(?<![^\W_])(?i:id|no|nr|key|row|index|idx|serial)|(?<=[a-z])(?:Id|ID|No|Nr)|#)\.?\Z"
    r"|\A(?i:id[\W_]|row[\W_]?(?:id|num|number)\Z)"
)
#: Names of what may rightly rise by one in each row.
_AXIS_NAME = re.compile(r"[xt][0-9]*|(?i:time|year|week|day|hour|age)s?")
#: A row of sums may be followed by rows of means or counts.
_MOST_SUMMARY_ROWS = 4
#: With fewer rows, a column may count them by chance: under a name such as id, and under any name.
_FEWEST_IDS, _FEWEST_COUNTED = 5, 30


def check_rows(readings: Sequence[Reading], lines: Sequence[int]) -> None:
    """Refuse a row of totals, at the top or the bottom, and a note below the table."""
    numbers = [
        as_numeric(attribute, values)[1]
        for attribute, values, undecided in readings
        if undecided or attribute.kind == "numeric"
    ]
    n_rows = len(lines)
    sums = [(row, slice(row)) for row in range(max(n_rows - _MOST_SUMMARY_ROWS, 0), n_rows)]
    for row, others in [*sums, (0, slice(1, None))] if n_rows else []:
        matches = [_is_sum(values[row], values[others]) for values in numbers]
        if matches.count(True) > 0 and matches.count(True) >= matches.count(False):
            raise DataError(
                f"line {lines[row]} holds the sums of the other rows. Remove all totals and "
                "subtotals; or, if this row is data, move it to the middle of the file"
            )
    last = [values[-1] for _, values, _ in readings if n_rows > 2]
    for position, label in enumerate(map(_label_of_last_row_only, readings[: len(last)])):
        is_alone = position == 0 and len(last) > 2 and np.isnan(last[1:]).all()
        if label and (
            (is_alone and re.search(r"\w:? \w", label)) or (numbers and _SUMMARY.fullmatch(label))
        ):
            raise DataError(
                f"line {lines[-1]}: {label!r} looks like a total or a note. Remove the row; or, if "
                "it is data, move it to the middle of the file"
            )


def _is_sum(value: float, others: Floats) -> bool | None:
    """None where the numbers prove nothing, as with a 1 below many zeros and one other 1."""
    parts = others[np.isfinite(others) & (others != 0)]
    if not np.isfinite(value) or value == 0 or len(parts) < 3:
        return None
    with np.errstate(all="ignore"):  # a sheet may show rounded numbers, so not exactly
        return bool(abs(parts.sum() - value) <= abs(value) / 1000 and value not in parts)


def _label_of_last_row_only(reading: Reading) -> str | None:
    labels, values = reading.attribute.labels, reading.values
    if reading.undecided or not labels or np.nanargmax(values) != len(values) - 1:
        return None
    return labels[-1]


def numbers_the_rows(attribute: Attribute, values: Floats) -> bool:
    """Whether a column is whole numbers that all differ, and run on or are named as IDs are."""
    values = values[~np.isnan(values)]
    if attribute.kind != "numeric" or len(values) < _FEWEST_IDS:
        return False
    if (values != np.floor(values)).any() or len(np.unique(values)) < len(values):
        return False
    name = attribute.name
    runs_on = len(values) >= _FEWEST_COUNTED and np.ptp(values) == len(values) - 1
    return bool(_ID_NAME.search(name) or (runs_on and not _AXIS_NAME.fullmatch(name)))
