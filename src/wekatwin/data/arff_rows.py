"""Read ARFF rows from their tokens.

Dense rows are converted a column at a time, in batches. Sparse rows are kept as they are written
until the end, so that data too large to hold is refused before memory is spent on it.
"""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import isnan, nan

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.arff_tokens import (
    Fault,
    Line,
    java_reads,
    number_of,
    shown,
    text_of,
    token_lines,
)
from wekatwin.data.dates import parse_date
from wekatwin.data.schema import Attribute, Rows
from wekatwin.errors import ArffError, DataError

#: The most cells that the sparse rows of one file may stand for. A cell takes 8 bytes.
MAX_SPARSE_CELLS = 500_000_000

_BATCH_CELLS = 30_000  # small enough for a batch's tokens to stay in the processor's cache
_MISSING_AS_NAN = {b"?": b"nan"}


@dataclass
class Findings:
    """What has come up so far in one file, nested rows included."""

    #: The lines on which a surplus value was dropped.
    surplus: list[int] = field(default_factory=list)
    weka_can_read: bool = True
    sparse_cells: int = 0


class _Column(dict[bytes, float]):
    """Maps a token to its cell's value. A nominal column works each spelling out only once."""

    def __init__(self, attribute: Attribute, findings: Findings) -> None:
        super().__init__({b"?": nan})
        self.attribute, self.findings = attribute, findings
        self.index = {label: float(i) for i, label in enumerate(attribute.labels)}
        self.bags: list[Rows] = []
        self.nested = RowReader(attribute.attributes, findings) if attribute.attributes else None

    def __missing__(self, token: bytes) -> float:
        name, kind, text = self.attribute.name, self.attribute.kind, text_of(token)
        if token in (b"{", b"}"):
            raise Fault(f"found {text} where a value of {name!r} should be")
        if kind == "numeric":
            number = number_of(text)
            if number is None:
                raise Fault(f"{name!r} is numeric, but {shown(token)} is no number (missing is ?)")
            self.findings.weka_can_read &= java_reads(text)
            return number
        if kind == "nominal":
            if text not in self.index:
                raise Fault(f"{shown(token)} is not a declared label of {name!r}")
            self[token] = self.index[text]
            return self[token]
        if kind == "string":
            return self.index.setdefault(text, float(len(self.index)))
        try:
            if kind == "date":
                return parse_date(text, self.attribute.date_format)
            self.bags.append(self._bag(text))
        except ArffError as error:
            raise Fault(f"in row {error.line} of the cell of {name!r}: {error}") from None
        except DataError as error:
            raise Fault(f"in {name!r}: {error}") from None
        return len(self.bags) - 1.0

    def _bag(self, text: str) -> Rows:
        if self.nested is None:
            raise Fault(f"{self.attribute.name!r} has no nested attributes, so it can only be ?")
        return self.nested.read(token_lines([text]))

    def convert(self, tokens: Sequence[bytes]) -> NDArray[np.float64]:
        if self.attribute.kind == "numeric" and (numbers := _plain_numbers(tokens)) is not None:
            return numbers
        return np.fromiter(map(self.__getitem__, tokens), np.float64, len(tokens))

    def finish(self) -> Attribute:
        """Return the attribute with the strings and bags that its cells refer to."""
        if self.attribute.kind == "string":
            return replace(self.attribute, labels=tuple(self.index))
        if self.nested:
            return replace(self.attribute, attributes=self.nested.finish(), bags=tuple(self.bags))
        return self.attribute

    def zero(self) -> float:
        """Return the value of a cell that a sparse row omits: 0, which must stand for something."""
        kind = self.attribute.kind
        return 0.0 if kind in ("numeric", "date") or self.index or self.bags else nan


def _plain_numbers(tokens: Sequence[bytes]) -> NDArray[np.float64] | None:
    """Convert decimals and `?` at C's speed. None if there is any other spelling."""
    try:
        texts = map(_MISSING_AS_NAN.get, tokens, tokens)
        numbers = np.fromiter(map(float, texts), np.float64, len(tokens))
    except ValueError:
        return None
    # Python takes 1_000, nan and inf, and Java does not.
    unusual = np.flatnonzero(~np.isfinite(numbers)).tolist()
    if b"_" in b"".join(tokens) or any(tokens[i] != b"?" for i in unusual):
        return None
    return numbers


class RowReader:
    """Reads the rows under one header: those of a file, or of a relational column's cells."""

    def __init__(self, attributes: Sequence[Attribute], findings: Findings) -> None:
        self._columns = [_Column(attribute, findings) for attribute in attributes]
        self._findings = findings

    def finish(self) -> tuple[Attribute, ...]:
        return tuple(column.finish() for column in self._columns)

    def read(self, lines: Iterable[Line]) -> Rows:
        width = len(self._columns)
        batch_rows = max(32, _BATCH_CELLS // width)
        dense, weights, sparse = bytearray(), array("d"), bytearray()
        places, cells = array("q"), array("d")
        batch: list[Line] = []
        for line in lines:
            number, tokens = line
            is_sparse, weight = tokens[0] == b"{", 1.0
            try:
                if is_sparse:
                    # Strings are numbered in the order of the file, so earlier rows go first.
                    dense += self._convert(batch)
                    weight = self._sparse_row(line, len(weights) * width, places, cells)
                else:
                    if len(tokens) != width:
                        weight = self._trim(line)
                    batch.append(line)
            except Fault as fault:
                self._convert(batch)  # an earlier line may be at fault too
                raise ArffError(str(fault), number) from None
            weights.append(weight)
            sparse.append(is_sparse)
            if len(batch) == batch_rows:
                dense += self._convert(batch)
        dense += self._convert(batch)

        values, which = np.frombuffer(dense).reshape(-1, width), np.frombuffer(sparse, np.bool_)
        if which.any():
            dense_values, values = values, np.zeros((len(which), width))
            values[:, [isnan(column.zero()) for column in self._columns]] = nan
            values[~which] = dense_values
            values.put(places, cells)
        return Rows(values, np.frombuffer(weights), which)

    def _convert(self, batch: list[Line]) -> bytes:
        """Return the values of the dense rows in `batch`, and empty it."""
        lines = batch.copy()
        batch.clear()
        if len(lines) >= 8:
            surplus = len(self._findings.surplus)
            by_column = zip(*(tokens for _, tokens in lines), strict=True)
            try:
                columns = list(map(_Column.convert, self._columns, by_column))
                if len(self._findings.surplus) == surplus:
                    return np.array(columns).T.tobytes()
            except Fault:
                pass  # the loop below finds the first line at fault
        values = array("d")
        for number, tokens in lines:
            try:
                values.extend(map(_Column.__getitem__, self._columns, tokens))
            except Fault as fault:
                raise ArffError(str(fault), number) from None
        return values.tobytes()

    def _trim(self, line: Line) -> float:
        """Take what follows a dense row's values off its tokens, and return its weight."""
        number, tokens = line
        width = len(self._columns)
        count = tokens.index(b"{") if b"{" in tokens else len(tokens)
        if count < width or (count > width and len(tokens) > width + 1):
            for token in tokens:
                text_of(token)  # a wrong encoding is the likelier cause, if there is one
            hint = "missing is ?, not an empty cell" if count < width else "quote text with spaces"
            raise Fault(f"the row has {count} values for {width} attributes ({hint})")
        weight = self._weight(number, tokens[width:])
        del tokens[width:]
        return weight

    def _sparse_row(
        self, line: Line, start: int, places: "array[int]", cells: "array[float]"
    ) -> float:
        """Add the row's cells and their places, counted from `start`, and return its weight."""
        number, tokens = line
        width = len(self._columns)
        self._findings.sparse_cells += width
        if self._findings.sparse_cells > MAX_SPARSE_CELLS:
            raise Fault(
                f"the sparse rows stand for more than the limit of {MAX_SPARSE_CELLS:,} cells"
            )
        if b"}" not in tokens:
            raise Fault("a sparse row must end with } on the same line")
        end, last = tokens.index(b"}"), -1
        if end % 2 == 0:
            raise Fault("a sparse row needs an index and a value for each cell")
        for key, token in zip(tokens[1:end:2], tokens[2:end:2], strict=True):
            index = int(key) if key.isdigit() and len(key) < 10 else _unusual_index(key)
            if not 0 <= index < width:
                raise Fault(f"the sparse index {index} is not between 0 and {width - 1}")
            if index <= last:
                raise Fault(f"sparse indices must increase, but {index} follows {last}")
            places.append(start + index)
            cells.append(self._columns[index][token])
            last = index
        return self._weight(number, tokens[end + 1 :])

    def _weight(self, number: int, rest: list[bytes]) -> float:
        if len(rest) == 1 and rest[0] != b"{":
            self._findings.surplus.append(number)
        elif rest:
            braced = len(rest) == 3 and rest[0] == b"{" and rest[2] == b"}"
            weight = number_of(text_of(rest[1])) if braced else None
            if weight is None:
                raise Fault("only a weight, one number in braces, may follow a row's values")
            self._findings.weka_can_read &= java_reads(text_of(rest[1]))
            return 1.0 if isnan(weight) else weight
        return 1.0


def _unusual_index(token: bytes) -> int:
    text = text_of(token)
    digits = text[1:] if text[:1] in ("+", "-") else text
    if not digits.isdecimal() or len(digits) > 100:
        raise Fault(f"the sparse index {shown(token)} is not a column's position")
    return int(text)
