"""Cut CSV text into a grid of cells that still knows its lines and its quotes."""

import csv
import io
import re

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
        found = "a NUL character" if bad[0] == "\0" else "bytes that do not decode"
        raise DataError(
            f"line {_line_ends(text[: bad.start()]) + 1}: found {found}. If the file is in another "
            "encoding, name it with encoding= or --encoding, such as cp1252 or utf-16"
        )
    lead = re.match(r"(?:sep=([,;\t|])[\r\n])?(?:[ \t,;]*+[\r\n])*+", text)
    assert lead is not None
    first_line, text = _line_ends(lead[0]) + 1, text[lead.end() :]
    header = re.split("[\r\n]", re.sub(r'"[^"]*+"', "", text[: 2**20]), maxsplit=1)[0]
    separator = lead[1] or max(_SEPARATORS, key=header.count)
    rows = _rows(text, separator, first_line)
    cells = pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)
    used = [any(cell.removeprefix(QUOTED).strip() for cell in cells[column]) for column in cells]
    if not any(used):
        raise DataError("the file is empty")
    return cells.loc[:, used], separator


def _rows(text: str, separator: str, line: int) -> dict[int, list[str]]:
    """Return the rows that are not blank, by the line on which each starts."""
    if '"' in text:
        start = rf"(?:^|(?<=[{re.escape(separator)}\r\n]))"
        text = re.sub(start + r' *+"((?:[^"]++|"")*+)" *+', rf'"{QUOTED}\1"', text)
    # Not pandas.read_csv, which pads a short row without a word, and counts rows instead of lines.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    rows, first_line, width = {}, line, 0
    try:
        for row in reader:
            if any(map(str.strip, row)):
                width = width or len(row)
                if len(row) != width:
                    raise DataError(
                        f"line {line}: the row has {len(row)} cells, but the first row has "
                        f"{width}. The file must hold the column names and then only rows, with "
                        "no title or note"
                    )
                rows[line] = row
            line = first_line + reader.line_num
    except csv.Error as error:
        raise DataError(
            f"line {line}: a quote is out of place or not closed, or a cell is too long ({error})"
        ) from None
    return rows


def _line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")
