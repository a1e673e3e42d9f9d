"""Cut CSV text into columns of fields that still know their lines and their quotes."""

import csv
import io
import re

from wekatwin.data.csv.cells import IN_APOSTROPHES, QUOTED
from wekatwin.errors import DataError

_IN_QUOTES = r'"(?:[^"]++|"")*+"'


def split(text: str, spaces: bool) -> tuple[list[tuple[str, ...]], list[int], str]:
    """Return the columns that have content, the line of each row, and the separator.

    `spaces` says that spaces separate the fields, unless the first row has another separator.
    """
    if bad := re.search("[\ud800-\udfff\0]", text):
        found = "a NUL character" if bad[0] == "\0" else "bytes that do not decode"
        raise DataError(
            f"line {len(text[: bad.end()].splitlines())}: found {found}. If the file is in another "
            "encoding, name it with encoding= or --encoding, such as cp1252 or utf-16"
        )
    if declared := re.match(r"sep=([,;\t|])(?=[\r\n])", text):  # Excel's own first line
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text[: 2**20], spaces)
    if separator == " ":
        text = re.sub(r"(?m)^ ++|(?<! ) ++(?=[\r\n]|\Z)", "", text)
    rows = _rows(_with_quotes_marked(text, separator), separator)
    if not rows:
        raise DataError("the file is empty")
    lines, (first, *body) = list(rows), rows.values()
    if _has_row_names(first, body):
        body = [row[1:] for row in body]
    for line, row in zip(lines[1:], body, strict=True):
        if len(row) != len(first):
            raise DataError(
                f"line {line}: the row has {len(row)} cells, but the first row has {len(first)}. "
                "The file must hold the column names and then only rows, with no title or note"
            )
    columns = [
        column
        for column in zip(first, *body, strict=True)
        if any(field != QUOTED and field.strip() for field in column)
    ]
    if not columns:
        raise DataError("the file is empty")
    return columns, lines, separator


def _separator(start: str, spaces: bool) -> str:
    """Return the commonest separator in the first row, outside quotes."""
    quoted = rf"{_IN_QUOTES}|(?<![^,;|\s]){IN_APOSTROPHES}(?![^,;|\s])"
    lines = re.sub(quoted, QUOTED, start).splitlines()
    first = next((line for line in lines if line.strip(" \t,;")), "")
    separator = max(",;\t|", key=first.count)
    by_spaces = spaces or f"{QUOTED} {QUOTED}" in first  # as R's write.table does by default
    return " " if separator not in first and by_spaces and " " in first.strip() else separator


def _with_quotes_marked(text: str, separator: str) -> str:
    """Start each field in quotes with QUOTED, and put quotes round those in WEKA's apostrophes."""
    if '"' not in text and "'" not in text:
        return text
    inside = rf"[^{re.escape(separator)}\r\n]"
    padding = "" if separator == " " else " *+"
    in_quotes = rf"{padding}({_IN_QUOTES}){padding}"
    in_apostrophes = rf"{padding}({IN_APOSTROPHES}){padding}(?!{inside})"

    def marked(match: re.Match[str]) -> str:
        return f'"{QUOTED}{match[1][1:]}' if match[1] else '"' + match[2].replace('"', '""') + '"'

    return re.sub(rf"(?<!{inside})(?:{in_quotes}|{in_apostrophes})", marked, text)


def _rows(text: str, separator: str) -> dict[int, list[str]]:
    """Return the rows that are not blank, by the line on which each starts."""
    # Not pandas.read_csv, which pads a short row without a word, and counts rows instead of lines.
    file = io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=separator, skipinitialspace=separator == " ", strict=True)
    rows, line = {}, 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                rows[line] = row
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"line {line}: a quote is out of place or not closed, or a cell is too long ({error})"
        ) from None
    return rows


def _has_row_names(header: list[str], body: list[list[str]]) -> bool:
    """Whether each row starts with its own name, which has no header cell, as R writes tables."""
    if any(len(row) != len(header) + 1 for row in body) or not any(row[-1] for row in body):
        return False
    names = {row[0] for row in body}
    in_quotes = all(field.startswith(QUOTED) for field in (*header, *names))
    numbered = len(header) > 1 and all(name.isdecimal() for name in names)
    return len(names) == len(body) and (in_quotes or numbered)
