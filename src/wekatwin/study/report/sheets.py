"""A table as it is read: the page, the LaTeX files, the terminal and a notebook show the same."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wekatwin.text_table import table

#: What pandas' escaping leaves, and LaTeX's usual fonts would print as other signs or refuse.
_SIGNS = str.maketrans({"<": "$<$", ">": "$>$", "|": "$|$", "−": "$-$", "\n": " "})
_MARKS = {"better": r"\,v", "worse": r"\,*"}
#: In LaTeX, a column with longer entries is set as a paragraph.
_WIDEST = 80
#: In a justified paragraph, long class names would run into the margin.
_RAGGED = r"\rightskip=0pt plus 1fil"
#: The characters that fit across the page beside a column of names.
_ROOM_FOR_FIGURES = 126


@dataclass(frozen=True)
class Number:
    """A cell that holds a figure. Any other cell is a string, and may hold a user's text."""

    text: str
    #: Set smaller, after the text: a deviation, an interval or the paper's value.
    aside: str = ""
    best: bool = False
    #: "better" or "worse", if a test says so.
    mark: str = ""

    def __str__(self) -> str:
        return self.text


class Sheet(NamedTuple):
    caption: str
    cells: pd.DataFrame
    #: The level, for a table that has one sheet a level.
    noise: int | None = None

    @property
    def align(self) -> str:
        """For each column, "r" if it holds figures and otherwise "l"."""
        return "".join("r" if isinstance(cell, Number) else "l" for cell in self.cells.iloc[0])

    def in_parts(self) -> list["Sheet"]:
        """Cut a grid of figures that is too wide for the page. Each part repeats the names."""
        if "l" in self.align[1:]:
            return [self]
        figures = self.cells.iloc[:, 1:]
        width = (figures.map(_width).max() + 2).sum()
        parts = np.array_split(range(1, len(self.align)), math.ceil(width / _ROOM_FOR_FIGURES))
        captions = [self.caption] + [f"{self.caption} (Continued.)"] * (len(parts) - 1)
        return [
            Sheet(caption, self.cells.iloc[:, [0, *columns]], self.noise)
            for caption, columns in zip(captions, parts, strict=True)
        ]

    def to_text(self) -> str:
        rows = [self.cells.columns.tolist(), *self.cells.map(str).to_numpy().tolist()]
        return self.caption + "\n" + table(rows, self.align.replace("l", "<").replace("r", ">"))


def _width(cell: Any) -> int:
    return len(cell.text) + len(cell.aside) + 2 * bool(cell.mark)


def latex_tables(sheets: Iterable[Sheet]) -> str:
    return "\n".join(["% Needs \\usepackage{booktabs,graphicx}", *map(_latex_table, sheets)])


def _latex_table(sheet: Sheet) -> str:
    widths = sheet.cells.map(lambda cell: len(str(cell))).max()
    columns = [
        r"p{\linewidth}" if width > _WIDEST else align
        for align, width in zip(sheet.align, widths, strict=True)
    ]
    style = sheet.cells.style.hide().format(_latex_cell, escape="latex")
    style = style.format_index(_latex_text, axis="columns", escape="latex")
    tabular = style.to_latex(column_format="".join(columns), hrules=True)
    # A caption may name a scheme, and pandas escapes only cells.
    caption = pd.DataFrame([sheet.caption]).style.format(_latex_text, escape="latex")
    caption = caption.hide().hide(axis="columns").to_string().strip()
    return (
        f"\\begin{{table}}[htbp]\n\\centering\n\\caption{caption}\n\\smallskip\n"
        "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n"
        f"{tabular.rstrip()}}}\n\\end{{table}}\n"
    )


def _latex_text(text: Any) -> str:
    """In braces, or the line before would take a [ or * for its own."""
    return "{" + text.translate(_SIGNS).replace("--", "-{}-") + "}"


def _latex_cell(cell: Number | str) -> str:
    if isinstance(cell, str):
        return _RAGGED + _latex_text(cell) if len(cell) > _WIDEST else _latex_text(cell)
    text = rf"\textbf{{{cell.text}}}" if cell.best else cell.text
    aside = rf" {{\scriptsize {cell.aside}}}" if cell.aside else ""
    return (text + aside).translate(_SIGNS).replace("%", r"\%") + _MARKS.get(cell.mark, "")
