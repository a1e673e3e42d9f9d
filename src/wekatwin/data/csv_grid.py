"""Cut CSV text into a grid of cells that still knows its lines and its quotes."""

import csv
import io
import re

import numpy as np
import pandas as pd

from wekatwin.errors import DataError

#: Starts a cell that was in quotes. Unicode keeps this code point for a program's own use.
QUOTED = "\ufdd0"

_SEPARATORS = ",;\t|"


def read_grid(text: str) -> tuple[pd.DataFrame, str]:
    """Return the cells, header included, indexed by line number; and the separator.

    Rows and columns without content are left out.
    """
    if bad := re.search("[\ud800-\udfff\0]", text):
        line = _line_ends(text[: bad.start()]) + 1
        raise DataError(
            f"line {line}: the text is not in the encoding that was asked for; name the file's "
            "own with encoding= or --encoding, such as cp1252 or utf-16"
        )
    lead = re.match(r"\ufeff?(?:sep=([,;\t|])[\r\n])?(?:[ \t,;]*+[\r\n])*+", text)
    assert lead is not None
    first_line, text = _line_ends(lead[0]) + 1, text[lead.end() :]
    if not text.strip():
        raise DataError("the file is empty")
    header = re.split("[\r\n]", re.sub(r'"[^"]*+"', "", text[: 2**20]), maxsplit=1)[0]
    separator = lead[1] or max(_SEPARATORS, key=header.count)
    cells = _parse(text, separator, first_line)

    rows = cells.to_numpy().tolist()
    spans = np.array([1 + _line_ends(",".join(filter(None, row))) for row in rows])
    cells.index = pd.Index(first_line + spans.cumsum() - spans)
    cells = cells[np.array([any(cell and cell.strip() for cell in row) for row in rows])]
    counts = cells.notna().sum(axis=1)
    if len(short := counts[counts < cells.shape[1]]):
        raise DataError(_wrong_count(short.index[0], short.iloc[0], cells.shape[1]))
    used = [any(cell.removeprefix(QUOTED).strip() for cell in cells[column]) for column in cells]
    if not any(used):
        raise DataError("the file is empty")
    return cells.loc[:, used], separator


def _parse(text: str, separator: str, first_line: int) -> pd.DataFrame:
    start = rf"(?:^|(?<=[{re.escape(separator)}\r\n]))"
    if '"' in text:
        text = re.sub(start + r' *+"((?:[^"]++|"")*+)" *+', rf'"{QUOTED}\1"', text)
    try:
        # The C engine pads a short row with empty cells, which would hide it.
        return pd.read_csv(
            io.StringIO(text, newline=""),
            sep=separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            engine="python",
        )
    except (ValueError, csv.Error) as error:
        raise DataError(_first_fault(text, separator, first_line) or str(error)) from None


def _first_fault(text: str, separator: str, first_line: int) -> str | None:
    """Find what pandas stopped at. It counts rows, not lines, or gives no place at all."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    line, width = first_line, 0
    try:
        for row in reader:
            width = width or len(row)
            if len(row) > width:
                return _wrong_count(line, len(row), width)
            line = first_line + reader.line_num
    except csv.Error as error:
        return (
            f"line {line}: a quote is out of place or not closed, or a cell is too long ({error})"
        )
    return None


def _line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def _wrong_count(line: int, count: int, width: int) -> str:
    return (
        f"line {line}: the row has {count} cells, but the first row has {width}. The file must "
        "hold the column names and then only rows, with no title or note"
    )
