"""What a CSV cell can look like, and how text is marked so that it stays text."""

import re

#: Missing in any column.
MISSING = ("", "?")
_MISSING_WORDS = frozenset(
    {"na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "\\n", "-", "--", ".", "–", "—"}
)

NUMBER = re.compile(
    r"[+-]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?|inf|infinity)",
    re.IGNORECASE | re.ASCII,
)
#: A number as a spreadsheet may show it: 1,5 or 1 234.50 or $5 or 12% or (3).
FORMATTED_NUMBER = re.compile(
    r"[-+−(]?[$€£¥]?\s?[-+−]?\d++(?:[,'’\s]\d++|\.\d{3}(?=[.,]))*+(?:[.,]\d++)?(?:[eE][-+]?\d++)?"  # noqa: RUF001
    r"\s?[%$€£¥]?\)?-?"
)
_FORMULA = re.compile(r"[\s]*+[=+@-].|[\t\r]", re.DOTALL)


def is_missing_word(text: str) -> bool:
    """Whether `text` means missing among numbers. Among labels it is one: NA is also Namibia."""
    return text == "None" or text.lower() in _MISSING_WORDS


def _needs_apostrophe(text: str) -> bool:
    """Whether `text` would run as a formula, or is a number that any writer quotes: 1,234."""
    bare = text.lstrip("'")  # so that `label_of` can take off exactly one
    is_formula = _FORMULA.match(bare) and not NUMBER.fullmatch(bare)
    return bool(is_formula or ("," in bare and FORMATTED_NUMBER.fullmatch(bare)))


def label_field(text: str) -> str:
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
    return '"' + marked.replace('"', '""') + '"' if misread else marked


def label_of(content: str) -> str:
    """Undo `label_field` on what was between the quotes."""
    return content.removeprefix("'") if _needs_apostrophe(content) else content
