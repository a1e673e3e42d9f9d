"""One line a prediction, as WEKA's `-p` and `-classifications` print them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wekatwin.arrays import Codes, Floats
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import (
    aligned,
    cell_text,
    java_length,
    quoted,
    trimmed,
)
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.release import RELEASES
from wekatwin.schemes.ranges import Range, positions_in

#: A column of a file, and its cells.
Column = tuple[Attribute, Floats]


@dataclass(frozen=True)
class Listing:
    """The options of WEKA's PlainText and CSV."""

    #: Between CSV's cells. None is plain text.
    separator: str | None = None
    #: Which columns to show, counted from 1, such as "first-3,5".
    columns: str | None = None
    distribution: bool = False
    decimals: int = 3
    #: Where to write the lines besides, and whether to write them there alone.
    file: Path | None = None
    suppress: bool = False

    def text(
        self,
        header: Header,
        columns: list[Column],
        parts: Iterable[tuple[Codes | slice, Any, Floats]],
    ) -> str:
        """A part is some rows' positions in `columns`, their classes and their predictions.

        The numbers start again at 1 in each part.
        """
        names = [attribute.name for attribute, _ in columns]
        shown = [columns[place] for place in self._shown(names, header.class_attribute.name)]
        lines = [self._heading(header, [attribute.name for attribute, _ in shown])]
        cells_of = self._number_cells if header.is_regression else self._label_cells
        for rows, classes, proba in parts:
            extras = [
                [cell_text(value, attribute, RELEASES["3.9"]) for value in cells[rows].tolist()]
                for attribute, cells in shown
            ]
            answers = zip(classes.tolist(), proba.tolist(), *extras, strict=True)
            for number, (actual, answer, *extra) in enumerate(answers, 1):
                lines.append(self._line(number, cells_of(header, actual, answer), extra))
        return "".join(f"{line}\n" for line in lines)

    def _shown(self, names: list[str], class_name: str) -> list[int]:
        """Return positions among `names`. The class is never shown twice."""
        spans = ",".join(filter(str.strip, (self.columns or "").split(",")))
        try:
            chosen = positions_in(Range("-p", "").checked(spans), len(names), "-p")
        except ValueError:
            raise DataError(
                f"-p {self.columns}: name columns from 1 to {len(names)}, as in first-3,5. "
                "Outside -classifications, -p 0 names none."
            ) from None
        return [column for column in sorted(set(chosen)) if names[column] != class_name]

    def _heading(self, header: Header, names: list[str]) -> str:
        last = "distribution" if self.distribution else "prediction"
        if self.separator is None:
            rest = "     error" if header.is_regression else f"error {last}"
            extra = "" if self.columns is None else f" ({','.join(names)})"
            return f"    inst#     actual  predicted {rest}{extra}"
        cells = ["inst#", "actual", "predicted", "error"]
        if not header.is_regression:
            cells.append(last)
            if self.distribution:
                cells += [""] * (header.n_classes - 1)
        return self._joined(cells, names)

    def _line(self, number: int, cells: list[str], extra: list[str]) -> str:
        if self.separator is None:
            return " ".join([f"{number:9}", *cells, f"({','.join(extra)})" if extra else ""])
        return self._joined([str(number), *cells], extra)

    def _joined(self, cells: list[str], extra: list[str]) -> str:
        separator = self.separator or ","
        return separator.join(cells if self.columns is None else [*cells, separator.join(extra)])

    def _number_cells(self, header: Header, actual: float, answer: list[float]) -> list[str]:
        predicted = answer[0]  # WEKA shows exactly 0 as "?", which stands for no prediction

        def cell(value: float) -> str:
            if math.isnan(value):
                return self._padded("?")
            if self.separator is None:
                return aligned(value, 7 + self.decimals, self.decimals)
            return trimmed(value, self.decimals)

        return [cell(actual), cell(predicted), cell(predicted - actual)]

    def _label_cells(self, header: Header, actual: int, answer: list[float]) -> list[str]:
        labels = header.class_attribute.labels
        # WEKA numbers a missing class 1, and quotes only the actual label.
        known = "1:?" if actual < 0 else f"{actual + 1}:{quoted(labels[actual])}"
        predicted, mark, shares = "?", "", ["?"]
        if any(answer):
            best = answer.index(max(answer))
            predicted, mark = f"{best + 1}:{labels[best]}", "" if actual in (best, -1) else "+"
            shares = [trimmed(answer[best], self.decimals)]
            if self.distribution:
                shares = [trimmed(share, self.decimals) for share in answer]
                shares[best] = "*" + shares[best]
        if self.separator is None:
            return [self._padded(known), self._padded(predicted), mark.center(5), ",".join(shares)]
        return [known, predicted, mark, *shares]

    def _padded(self, text: str) -> str:
        room = 7 + self.decimals - java_length(text)
        return " " * room + text if self.separator is None else text
