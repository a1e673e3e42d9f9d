"""What a CSV cell looks like, and how text is marked so that it stays text."""

import re
from collections.abc import Iterable, Sequence
from math import nan
from typing import Literal, NamedTuple
from unicodedata import normalize

from wekatwin.data.arff.tokens import made_plain, text_of

#: Starts a field that was in quotes. Unicode keeps this code point for a program's own use.
QUOTED = "\ufdd0"
#: A field as WEKA quotes it.
IN_APOSTROPHES = r"'(?:[^'\\\r\n]|\\.)*+'"

MISSING = ("", "?")
_MISSING_WORD = re.compile(r"NA|na|NaN|nan|NAN|(?i:n/a|n\.a\.|null|<na>|#n/a|#nv|\\n)")
#: What a spreadsheet shows for a formula that failed, in any language.
_ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/.]*[!?]|#{3,}|Err:[0-9]+")
#: These mean missing only among numbers. Among labels, - may be the opposite of +, and Na sodium.
_PLACEHOLDERS = frozenset({"-", "--", ".", "–", "—", "None", "Na", "Nan"})

NUMBER = re.compile(
    r"[+-]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?|inf|infinity)",
    re.IGNORECASE | re.ASCII,
)
#: A number as a spreadsheet may show it: 1,5 or 1 234.50 or $5 or 12% or (3).
FORMATTED_NUMBER = re.compile(
    r"[-+−(]?[$€£¥]?\s?[-+−]?\d++(?:[,'’\s]\d++|\.\d{3}(?=[.,]))*+(?:[.,]\d++)?(?:[eE][-+]?\d++)?"  # noqa: RUF001
    r"\s?[%$€£¥]?\)?-?"
)
#: A fraction, or a whole number with a thousands mark.
THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]*+,[0-9]++(?:[eE][+-]?[0-9]++)?")
_FORMULA = re.compile(r"[\s]*+[=+@-].|[\t\r]", re.DOTALL)
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")  # noqa: RUF001


class Cell(NamedTuple):
    text: str
    kind: Literal[
        "blank", "missing word", "error", "placeholder", "number", "formatted number", "label"
    ]
    #: In quotes that it does not need, in a file that does not quote all text. Such a cell is
    #: meant as it is written, as those of `label_field` are.
    literal: bool = False
    value: float = nan


class Style:
    """How one file is written, and so what its fields mean."""

    def __init__(self, columns: Sequence[Sequence[str]], separator: str) -> None:
        fields = set[str]().union(*columns)
        self.quotes_everything = _all_quoted(fields)
        self.quotes_all_text = _all_quoted(column[0] for column in columns)
        self.decimal_comma = separator != "," and _has_decimal_commas(fields)
        #: Spreadsheets separate by semicolons in countries where 1.234 is a whole number.
        self.semicolons = separator == ";"

    def cell(self, field: str) -> Cell:
        quoted, text = field.startswith(QUOTED), field.removeprefix(QUOTED)
        bare = text.strip()
        if not quoted and re.fullmatch(IN_APOSTROPHES, bare):
            return Cell(text_of(made_plain(text).strip()), "label", literal=True)
        if self.quotes_everything or not quoted:
            text = bare
        literal = quoted and not self.quotes_all_text and "," not in text
        if bare in MISSING:
            return Cell(text, "blank", literal)
        if _ERROR.fullmatch(bare):
            return Cell(text, "error", literal)
        if is_missing_word(bare):
            return Cell(text, "placeholder" if bare in _PLACEHOLDERS else "missing word", literal)
        number = (bare.replace(",", ".") if self.decimal_comma else bare).replace("−", "-")
        if NUMBER.fullmatch(number):
            return Cell(text, "number", literal, float(number))
        if FORMATTED_NUMBER.fullmatch(bare) and not literal:
            return Cell(text, "formatted number")
        return Cell(label_of(text), "label", literal)


def _all_quoted(fields: Iterable[str]) -> bool:
    return all(field.startswith(QUOTED) or field.strip() in MISSING for field in fields)


def _has_decimal_commas(fields: set[str]) -> bool:
    """True only on proof: a comma that cannot mark thousands, and no decimal point anywhere."""
    texts = [field.removeprefix(QUOTED).strip() for field in fields]
    if any("." in text and NUMBER.fullmatch(text) for text in texts):
        return False
    return any(_DECIMAL_COMMA.fullmatch(t) and not THOUSANDS.fullmatch(t) for t in texts)


def is_missing_word(text: str) -> bool:
    """Whether `text` means missing among numbers, as NA, #DIV/0! and - do."""
    return text in _PLACEHOLDERS or bool(_MISSING_WORD.fullmatch(text) or _ERROR.fullmatch(text))


def folded(label: str) -> str:
    """Return what spellings of one label share: not case, spacing, curly quotes or a full stop.

    >>> folded("New  York.")
    'new york'
    """
    return " ".join(normalize("NFKC", label).translate(_STRAIGHT).casefold().split()).rstrip(".")


def _needs_apostrophe(text: str) -> bool:
    """Whether `text` would run as a formula, or is a number that any writer quotes: 1,234."""
    bare = text.lstrip("'")  # so that `label_of` can take off exactly one
    is_formula = _FORMULA.match(bare) and not NUMBER.fullmatch(bare)
    return bool(is_formula or ("," in bare and FORMATTED_NUMBER.fullmatch(bare.strip())))


def label_field(text: str, in_quotes: bool = False) -> str:
    """Return the field that reads back as the label `text`, and never runs as a formula."""
    marked = "'" + text if _needs_apostrophe(text) else text
    misread = (
        text in MISSING
        or (is_missing_word(text) and len(text) > 1)
        or text != text.strip()
        or NUMBER.fullmatch(text.replace("−", "-"))
        or FORMATTED_NUMBER.fullmatch(text)
        or re.search(r"""[,;|"\x00-\x1f]|^['#\ufeff]|^sep=""", marked)
    )
    return '"' + marked.replace('"', '""') + '"' if misread or in_quotes else marked


def label_of(content: str) -> str:
    """Undo `label_field` on what was between the quotes."""
    return content.removeprefix("'") if _needs_apostrophe(content) else content
