"""Read ARFF rows from their tokens.

NumPy converts ordinary dense rows in batches, and any other batch is read cell by cell. Sparse rows
are kept as they are written until the end, so that data too large to hold is refused before memory
is spent on it.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import isnan, nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import blank_table
from wekatwin.data.arff.dates import parse_date
from wekatwin.data.arff.tokens import MISSING, Fault, Line, number_of, plain_lines, shown, text_of
from wekatwin.data.schema import Attribute, Rows
from wekatwin.errors import ArffError, DataError

#: The most cells that the sparse rows of one file may stand for. A cell takes 8 bytes.
MAX_SPARSE_CELLS = 500_000_000
#: The same inside relational cells. It is lower because those are laid out as they are read.
MAX_NESTED_SPARSE_CELLS = 20_000_000

_BATCH_CHARACTERS = 2**18


class _Column(dict[str, float]):
    """Maps a token to its cell's value. A nominal column works each spelling out only once."""

    def __init__(self, attribute: Attribute, sparse_cells: Counter[int]) -> None:
        super().__init__({MISSING: nan})
        self.attribute = attribute
        self.index = {label: float(i) for i, label in enumerate(attribute.labels)}
        self.bags: list[Rows] = []
        self.nested: RowReader | None = None
        if attribute.attributes:
            self.nested = RowReader(attribute.attributes, sparse_cells, MAX_NESTED_SPARSE_CELLS)

    def __missing__(self, token: str) -> float:
        name, kind = self.attribute.name, self.attribute.kind
        if kind == "numeric" and token.replace(".", "", 1).isdigit():
            return float(token)  # most cells of sparse files
        text = text_of(token)
        if token in ("{", "}"):
            raise Fault(f"found {text} where a value of {name!r} should be")
        if kind == "numeric":
            number = number_of(text)
            if number is None:
                raise Fault(f"{name!r} is numeric, but {shown(token)} is no number (missing is ?)")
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
        return self.nested.read(plain_lines([text]))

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


class RowReader:
    """Reads the rows under one header: those of a file, or of a relational column's cells.

    `sparse_cells` counts the cells that the file's sparse rows stand for, under each limit.
    """

    def __init__(
        self,
        attributes: Sequence[Attribute],
        sparse_cells: Counter[int],
        limit: int = MAX_SPARSE_CELLS,
    ) -> None:
        self._columns = [_Column(attribute, sparse_cells) for attribute in attributes]
        self._sparse_cells, self._limit = sparse_cells, limit
        # Reading a bag has effects, so it must not be tried in one way and then in the other.
        self._nests = any(attribute.kind == "relational" for attribute in attributes)
        self._converters: Any = {
            position: column.__getitem__
            for position, column in enumerate(self._columns)
            if column.attribute.kind != "numeric"
        }

    def finish(self) -> tuple[Attribute, ...]:
        return tuple(column.finish() for column in self._columns)

    def read(self, lines: Iterable[Line]) -> Rows:
        width = len(self._columns)
        dense, weights, sparse = bytearray(), array("d"), bytearray()
        places, cells = array("q"), array("d")
        batch: list[Line] = []
        size = 0
        for number, line in lines:
            is_sparse, weight = line[0] == "{", 1.0
            if batch and (is_sparse or size > _BATCH_CHARACTERS):
                # Strings are numbered in the order of the file, so dense rows do not wait longer.
                dense += self._dense_rows(batch)
                batch, size = [], 0
            try:
                if is_sparse:
                    weight = self._sparse_row(line, len(weights) * width, places, cells)
                elif "{" in line:
                    line, weight = self._weighted_row(line)
            except Fault as fault:
                self._dense_rows(batch)  # an earlier line may be at fault too
                raise ArffError(str(fault), number) from None
            if not is_sparse:
                batch.append((number, line))
                size += len(line)
            weights.append(weight)
            sparse.append(is_sparse)
        dense += self._dense_rows(batch)

        values, which = np.frombuffer(dense).reshape(-1, width), np.frombuffer(sparse, np.bool_)
        if which.any():
            dense_values, values = values, blank_table(len(which), width)
            values[:, [isnan(column.zero()) for column in self._columns]] = nan
            values[~which] = dense_values
            values.put(places, cells)
        return Rows(values, np.frombuffer(weights), which)

    def _dense_rows(self, batch: list[Line]) -> bytes:
        """Return the values of the rows in `batch`, which carry no weights."""
        if len(batch) > 4 and (plain := self._at_once(batch)) is not None:
            return plain.tobytes()
        values = array("d")
        for number, line in batch:
            tokens = line.split()
            try:
                self._check_count(tokens)
                values.extend(map(_Column.__getitem__, self._columns, tokens))
            except Fault as fault:
                raise ArffError(str(fault), number) from None
        return values.tobytes()

    def _at_once(self, batch: list[Line]) -> NDArray[np.float64] | None:
        """Convert ordinary rows in C. None if a row is unusual or malformed in any way."""
        if self._nests:
            return None
        try:
            lines = [line for _, line in batch]
            values = np.loadtxt(lines, converters=self._converters, comments=None, ndmin=2)
        except ValueError as error:
            if isinstance(error.__cause__, KeyboardInterrupt):  # NumPy wraps even that
                raise error.__cause__ from None
            return None
        return values if values.shape == (len(batch), len(self._columns)) else None

    def _check_count(self, tokens: list[str]) -> None:
        count, width = len(tokens), len(self._columns)
        if count != width:
            for token in dict.fromkeys(tokens):
                text_of(token)  # raises for a wrong encoding, which is then the likelier cause
            hint = "missing is ?, not an empty cell"
            if count > width:
                hint = "write decimals with a point, and quote text with commas or spaces"
            raise Fault(f"the row has {count} values for {width} attributes ({hint})")

    def _weighted_row(self, line: str) -> tuple[str, float]:
        values, brace, rest = line.partition("{")
        self._check_count(values.split())
        return values, _weight([brace, *rest.split()])

    def _sparse_row(
        self, line: str, start: int, places: "array[int]", cells: "array[float]"
    ) -> float:
        """Add the row's cells and their places, counted from `start`, and return its weight."""
        tokens, width = line.split(), len(self._columns)
        self._sparse_cells[self._limit] += width
        if self._sparse_cells[self._limit] > self._limit:
            raise Fault(f"the sparse rows stand for more than the limit of {self._limit:,} cells")
        if "}" not in tokens:
            raise Fault("a sparse row must end with } on the same line")
        end, last = tokens.index("}"), -1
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
        return _weight(tokens[end + 1 :])


def _weight(rest: list[str]) -> float:
    """Read what follows a row's values."""
    if not rest:
        return 1.0
    braced = len(rest) == 3 and rest[0] == "{" and rest[2] == "}"
    weight = number_of(text_of(rest[1])) if braced else None
    if weight is None:
        raise Fault("only a weight, one number in braces, may follow a row's values")
    return 1.0 if isnan(weight) else weight


def _unusual_index(token: str) -> int:
    text = text_of(token)
    digits = text[1:] if text[:1] in ("+", "-") else text
    if not digits.isdecimal() or len(digits) > 100:
        raise Fault(f"the sparse index {shown(token)} is not a column's position")
    return int(text)
