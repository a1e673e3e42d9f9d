"""Numbers and rows as WEKA prints them.

Where Javas differ, this is Java 17. Its digits for large numbers are not always the shortest.
Later ones have mended that in `Double.toString`, which WEKA 3.6 uses, but not in `DecimalFormat`.
"""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import repeat

from wekatwin.data.arff.dates import format_date
from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import DEFAULT_PATTERN, Attribute, Rows
from wekatwin.release import RELEASES, Release

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "\\'\"%"}
    | {"\t": "\\t", "\n": "\\n", "\r": "\\r", "\x1e": "\\u001E"}
)
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
#: From about here on, Java takes a decimal that lies exactly halfway to the next double up.
_UPPER_END_COUNTS = 9.8774e25
#: Between 2**84 and 2**85, Java fails to round the 17th digit up if more than this follows it.
_NOT_ROUNDED_UP = 947_366_450


def double_text(value: float) -> str:
    """Java's `Double.toString`.

    >>> double_text(2.0), double_text(1e7), double_text(-0.00012)
    ('2.0', '1.0E7', '-1.2E-4')
    """
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(value)
    if not math.isfinite(value):
        return repr(value).replace("inf", "Infinity").replace("nan", "NaN")
    digits, exponent = f"{_java_decimal(value).normalize(_EXACT):E}".split("E")
    return f"{digits}{'' if '.' in digits else '.0'}E{int(exponent)}"


def _java_decimal(value: float) -> Decimal:
    """The digits that Java gives a finite number. Python's are the same for ordinary numbers."""
    if value < 0:
        return _java_decimal(-value).copy_negate()
    if 2**53 <= value < 2**63:  # the whole number, less one digit from 2**58 and two from 2**61
        dropped = 0 if value < 2**58 else 1 if value < 2**61 else 2
        return Decimal(value).quantize(Decimal(f"1E{dropped}"), context=_EXACT)
    is_power_of_two = math.frexp(value)[0] == 0.5
    if value >= 2**63 or is_power_of_two or 0 < value < sys.float_info.min:
        # Below a power of two the doubles lie twice as close, and Java assumes that of both sides.
        return _shortest_within(value, Fraction(math.ulp(value)) / (4 if is_power_of_two else 2))
    return Decimal(repr(value))


def _shortest_within(value: float, margin: Fraction) -> Decimal:
    """The shortest decimal of two digits or more within `margin` of `value`, and the nearest such.

    The margin's ends, and the one wrong rounding, are as Java was seen to have them.
    """
    exact, place = Fraction(value), Decimal(value).adjusted()
    while True:
        place -= 1
        unit = Fraction(10) ** place
        digits, rest = divmod(exact, unit)
        down = rest < margin
        up = unit - rest < margin or (unit - rest == margin and value >= _UPPER_END_COUNTS)
        if down and up:
            cut_short = 2**84 < value < 2**85 and place == 9 and rest > _NOT_ROUNDED_UP
            up = round(exact / unit) > digits and not cut_short
        if down or up:
            return Decimal(f"{digits + up}E{place}")


def number_text(value: float, release: Release, decimals: int = 6) -> str:
    """WEKA's `Utils.doubleToString(value, decimals)`."""
    text = repr(value)
    # Nothing is rounded, unless 3.6 scales the number past the digits of a double.
    if 1e-3 <= abs(value) < 1e6 and decimals < 10 and "." in text[-decimals - 1 :]:
        return text.removesuffix(".0")
    if not math.isfinite(value):
        return double_text(value)
    if not release.decimal_format:
        scaled = abs(value * 10.0**decimals)
        if scaled >= 2**63:
            return double_text(value)
        units = int(scaled + 0.5)
        rounded = Decimal(-units if value < 0 else units).scaleb(-decimals, _EXACT)
    else:
        rounded = Decimal(text) if abs(value) < 2**53 else _java_decimal(value)
        if int(rounded.as_tuple().exponent) < -decimals:
            # Java's DecimalFormat rounds the exact value, except that it takes 5.0E-7 and the like
            # for a half.
            is_half = decimals >= 3 and abs(rounded) == Decimal(5).scaleb(-decimals - 1)
            exact = rounded if is_half else Decimal(value)
            rounded = exact.quantize(Decimal(1).scaleb(-decimals), context=_EXACT)
    return f"{rounded.normalize(_EXACT):f}"


def trimmed(value: float, decimals: int) -> str:
    """Round as WEKA 3.9 does, and leave out the zeros at the end."""
    return number_text(float(value), RELEASES["3.9"], decimals)


def aligned(value: float, width: int, decimals: int, release: Release = RELEASES["3.9"]) -> str:
    """Pad `trimmed` so that the points line up. A number that does not fit is not padded at all.

    >>> aligned(1.5, 7, 3), aligned(20, 7, 3), aligned(4000, 7, 3)
    ('  1.5  ', ' 20    ', '4000')
    """
    text = number_text(float(value), release, decimals)
    room = width - (decimals + 1 if decimals else 0) - len(text.partition(".")[0])
    return text if room < 0 else (" " * room + text).ljust(width)


def rounded_text(value: float, decimals: int) -> str:
    """WEKA's `Utils.roundDouble`, as Java prints the result: "2.0", where `trimmed` gives "2"."""
    return double_text(math.floor(value * 10**decimals + 0.5) / 10**decimals)


def java_length(text: str) -> int:
    """The length as Java counts it, in UTF-16 code units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def escaped(text: str) -> str:
    """WEKA's `Utils.backQuoteChars`."""
    return text.translate(_ESCAPES)


@lru_cache(maxsize=4096)
def quoted(label: str) -> str:
    """WEKA's `Utils.quote`."""
    inside = escaped(label)
    plain = inside == label and label not in ("", "?") and not any(c in label for c in " ,{}")
    return label if plain else f"'{inside}'"


def header_text(header: Header) -> str:
    """WEKA's `Instances.toString` for a table without rows."""
    declarations = "".join(f"{line}\n" for line in _declarations(header.schema.attributes))
    return f"@relation {quoted(header.relation)}\n\n{declarations}\n@data\n"


def _declarations(attributes: Iterable[Attribute]) -> Iterator[str]:
    for attribute in attributes:
        name, kind = quoted(attribute.name), str(attribute.kind)
        if kind == "nominal":
            kind = "{" + ",".join(map(quoted, attribute.labels)) + "}"
        elif kind == "date":
            kind = f"date {quoted(attribute.date_format or DEFAULT_PATTERN)}"
        yield f"@attribute {name} {kind}"
        if kind == "relational":
            yield from _declarations(attribute.attributes)
            yield f"@end {name}"


def cell_text(value: float, attribute: Attribute, release: Release) -> str:
    """One cell, as it stands in a printed row."""
    if math.isnan(value):
        return "?"
    if attribute.kind in ("nominal", "string"):
        return quoted(attribute.labels[int(value)])
    if attribute.kind == "date":
        return quoted(format_date(value, attribute.date_format))
    if attribute.kind == "relational":
        return quoted(_bag_text(attribute.bags[int(value)], attribute.attributes, release))
    return number_text(value, release)


def row_text(data: Examples, row: int, release: Release) -> str:
    """One row with its class and without its weight."""
    header = data.header
    values, attributes = data.columns[:, row].tolist(), list(header.predictors)
    values.insert(header.target, float(data.y[row]) if data.has_class[row] else math.nan)
    attributes.insert(header.target, header.class_attribute)
    if data.sparse[row] and not release.sparse_row_text:
        # 3.6 takes the number of stored cells for the width.
        width = len(_stored(values, attributes, release))
        return _line(values[:width], attributes, False, release)
    return _line(values, attributes, data.sparse[row], release)


def _bag_text(bag: Rows, attributes: Sequence[Attribute], release: Release) -> str:
    lines = []
    for values, weight, is_sparse in zip(*(part.tolist() for part in bag), strict=True):
        line = _line(values, attributes, is_sparse, release)
        lines.append(line if weight == 1 else f"{line},{{{number_text(weight, release)}}}")
    return "\n".join(lines)


def _line(
    values: list[float], attributes: Sequence[Attribute], is_sparse: bool, release: Release
) -> str:
    cells = list(map(cell_text, values, attributes, repeat(release)))
    if not is_sparse:
        return ",".join(cells)
    stored = _stored(values, attributes, release)
    return "{" + ",".join(f"{column} {cells[column]}" for column in stored) + "}"


def _stored(values: list[float], attributes: Sequence[Attribute], release: Release) -> list[int]:
    """The columns that a sparse row lists. A text is never a zero, nor from 3.8 is a bag."""
    always = ("string", "relational") if release.sparse_row_text else ("string",)
    return [at for at, value in enumerate(values) if value != 0 or attributes[at].kind in always]
