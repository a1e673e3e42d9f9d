"""A table as it is read: the page, the LaTeX files, the terminal and a notebook show the same."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from wekatwin.text_table import table

#: What pandas' escaping leaves, and LaTeX's usual fonts would print as other signs or refuse.
_SIGNS = str.maketrans({"<": "$<$", ">": "$>$", "|": "$|$", "−": "$-$", "\n": " "})
_MARKS = {"better": r"\,v", "worse": r"\,*"}
#: In LaTeX, a column with longer entries is set as a paragraph.
_WIDEST = 80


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

    def to_text(self) -> str:
        rows = [self.cells.columns.tolist(), *self.cells.map(str).to_numpy().tolist()]
        return self.caption + "\n" + table(rows, self.align.replace("l", "<").replace("r", ">"))


def latex_tables(sheets: Iterable[Sheet]) -> str:
    return "\n".join(["% Needs \\usepackage{booktabs,graphicx}", *map(_latex_table, sheets)])


def _latex_table(sheet: Sheet) -> str:
    widths = sheet.cells.map(lambda cell: len(str(cell))).max()
    columns = [
        r"p{0.7\linewidth}" if width > _WIDEST else align
        for align, width in zip(sheet.align, widths, strict=True)
    ]
    style = sheet.cells.style.hide().format(_latex_cell, escape="latex")
    style = style.format_index(_latex_cell, axis="columns", escape="latex")
    tabular = style.to_latex(column_format="".join(columns), hrules=True)
    # A caption may name a scheme, and pandas escapes only cells.
    caption = pd.DataFrame([sheet.caption]).style.format(_latex_cell, escape="latex")
    caption = caption.hide().hide(axis="columns").to_string().strip()
    return (
        f"\\begin{{table}}[htbp]\n\\centering\n\\caption{caption}\n\\smallskip\n"
        "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n"
        f"{tabular.rstrip()}}}\n\\end{{table}}\n"
    )


def _latex_cell(cell: Number | str) -> str:
    if isinstance(cell, str):  # in braces, or the line before would take a [ or * for its own
        return "{" + cell.translate(_SIGNS).replace("--", "-{}-") + "}"
    text = rf"\textbf{{{cell.text}}}" if cell.best else cell.text
    aside = rf" {{\scriptsize {cell.aside}}}" if cell.aside else ""
    return (text + aside).translate(_SIGNS).replace("%", r"\%") + _MARKS.get(cell.mark, "")
