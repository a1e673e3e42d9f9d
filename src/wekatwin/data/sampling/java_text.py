"""Numbers and rows as WEKA prints them. It seeds its ensembles from the hash of a printed row."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.arff.dates import format_date
from wekatwin.data.examples import Examples
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.kernels import java_random
from wekatwin.release import Release

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "\\'\"%"}
    | {"\t": "\\t", "\n": "\\n", "\r": "\\r", "\x1e": "\\u001E"}
)
_SIX_DECIMALS = Decimal("0.000001")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def double_text(value: float) -> str:
    """Java's `Double.toString`.

    >>> double_text(2.0), double_text(1e7), double_text(-0.00012)
    ('2.0', '1.0E7', '-1.2E-4')
    """
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(value)
    digits, exponent = np.format_float_scientific(value, trim="0").split("e")
    return f"{digits}E{int(exponent)}"


def number_text(value: float, release: Release) -> str:
    """WEKA's `Utils.doubleToString(value, 6)`."""
    text = repr(value)
    if 1e-3 <= abs(value) < 1e6 and "." in text[-7:]:  # most numbers: nothing is rounded
        return text.removesuffix(".0")
    if not release.decimal_format:
        if abs(value * 1e6) >= 2**63:
            return double_text(value)
        millionths = int(abs(value * 1e6) + 0.5)
        rounded = Decimal(-millionths if value < 0 else millionths).scaleb(-6, _EXACT)
    else:
        rounded = Decimal(text)
        if int(rounded.as_tuple().exponent) < -6:
            # Java's DecimalFormat rounds the exact value, except that it takes 5e-7 for a half.
            exact = rounded if abs(value) == 5e-7 else Decimal(value)
            rounded = exact.quantize(_SIX_DECIMALS, context=_EXACT)
    return f"{rounded.normalize(_EXACT):f}"


@lru_cache(maxsize=4096)
def quoted(label: str) -> str:
    """WEKA's `Utils.quote`."""
    escaped = label.translate(_ESCAPES)
    plain = escaped == label and label not in ("", "?") and not any(c in label for c in " ,{}")
    return label if plain else f"'{escaped}'"


def _cell_text(value: float, attribute: Attribute, release: Release) -> str:
    if math.isnan(value):
        return "?"
    if attribute.kind == "nominal":
        return quoted(attribute.labels[int(value)])
    if attribute.kind == "date":
        return quoted(format_date(value, attribute.date_format))
    return number_text(value, release)


def row_text(data: Examples, row: int, release: Release) -> str:
    """One row with its class and without its weight."""
    header = data.header
    values, attributes = data.columns[:, row].tolist(), list(header.predictors)
    values.insert(header.target, float(data.y[row]) if data.y[row] >= 0 else math.nan)
    attributes.insert(header.target, header.class_attribute)
    cells = list(map(_cell_text, values, attributes, repeat(release)))
    if not data.sparse[row]:
        return ",".join(cells)
    stored = [column for column, value in enumerate(values) if value != 0]
    if release.sparse_row_text:
        return "{" + ",".join(f"{column} {cells[column]}" for column in stored) + "}"
    return ",".join(cells[: len(stored)])  # 3.6 takes the number of stored cells for the width


def text_hash(text: str) -> int:
    """Java's `String.hashCode`, over UTF-16 code units."""
    return java_random.string_hash(np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2"))


def data_generator(data: Examples, seed: int, release: Release) -> NDArray[np.int64]:
    """WEKA's `Instances.getRandomNumberGenerator`: `seed` plus the hash of a row that it picks."""
    if len(data.y) == 0:
        raise DataError("There are no training rows with a known class.")
    row = java_random.below(java_random.generator(seed), len(data.y))
    return java_random.generator(text_hash(row_text(data, row, release)) + seed)
