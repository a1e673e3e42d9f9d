"""Cut CSV text into a grid of cells that still knows its lines and its quotes."""

import io
import re

import numpy as np
import pandas as pd

from wekatwin.errors import DataError

#: Starts a cell that was in quotes. Unicode keeps this code point for a program's own use.
QUOTED = "\ufdd0"

_SEPARATORS = ",;\t|"
_LINE_END = r"\r\n?|\n"


def read_grid(text: str) -> tuple[pd.DataFrame, str]:
    """Return the cells, header included, indexed by line number; and the separator.

    Rows and columns without content are left out.
    """
    if bad := re.search("[\ud800-\udfff\0]", text):
        line = len(re.findall(_LINE_END, text[: bad.start()])) + 1
        raise DataError(
            f"line {line}: the text is not in the encoding that was asked for; name the file's "
            "own with encoding= or --encoding, such as cp1252 or utf-16"
        )
    lead = re.match(r"\ufeff?(?:sep=(.)[\r\n])?(?:[ \t,;]*+[\r\n])*+", text)
    assert lead is not None
    first_line, text = len(re.findall(_LINE_END, lead[0])) + 1, text[lead.end() :]
    if not text.strip():
        raise DataError("the file is empty")
    header = re.split(_LINE_END, re.sub(r'"[^"]*+"', "", text[: 2**20]), maxsplit=1)[0]
    separator = lead[1] or max(_SEPARATORS, key=header.count)
    cells = _parse(text, separator, first_line)

    breaks = cells.apply(_line_breaks).sum(axis=1) if '"' in text else pd.Series(0, cells.index)
    cells.index = first_line + np.arange(len(cells)) + breaks.cumsum() - breaks
    blank = [
        all(cell is None or not cell.strip() for cell in row) for row in cells.to_numpy().tolist()
    ]
    cells = cells[~np.array(blank)]
    counts = cells.notna().sum(axis=1)
    if len(short := counts[counts < cells.shape[1]]):
        raise DataError(_wrong_count(short.index[0], short.iloc[0], cells.shape[1]))
    if cells.empty:
        raise DataError("the file is empty")
    used = [any(cell.removeprefix(QUOTED).strip() for cell in cells[column]) for column in cells]
    return cells.loc[:, used], separator


def _parse(text: str, separator: str, first_line: int) -> pd.DataFrame:
    start = rf"(?:^|(?<=[{re.escape(separator)}\r\n]))"
    marked = re.sub(start + r' *+"((?:[^"]++|"")*+)" *+', rf'"{QUOTED}\1"', text)
    try:
        # The C engine pads a short row with empty cells, which would hide it.
        return pd.read_csv(
            io.StringIO(marked, newline=""),
            sep=separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            engine="python",
        )
    except pd.errors.ParserError as error:
        if found := re.match(r"Expected (\d+) fields in line (\d+), saw (\d+)", str(error)):
            width, line, count = map(int, found.groups())
            raise DataError(_wrong_count(first_line + line - 1, count, width)) from None
        raise DataError(f"a cell is too long, or its quotes do not match: {error}") from None


def _line_breaks(column: pd.Series) -> pd.Series:
    counts = [
        len(re.findall(_LINE_END, cell)) if cell and ("\n" in cell or "\r" in cell) else 0
        for cell in column.tolist()
    ]
    return pd.Series(counts)


def _wrong_count(line: int, count: int, width: int) -> str:
    return (
        f"line {line}: the row has {count} cells, but the first row has {width}. The file must "
        "hold the column names and then only rows, with no title or note"
    )
