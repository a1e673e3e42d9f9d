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
DRESSED_NUMBER = re.compile(
    r"[-+−(]?[$€£¥]?\s?[-+−]?\d++(?:[,'’\s]\d++|\.\d{3}(?=[.,]))*+(?:[.,]\d++)?(?:[eE][-+]?\d++)?"  # noqa: RUF001
    r"\s?[%$€£¥]?\)?-?"
)
_FORMULA = re.compile(r"[\s]*+[=+@-].|[\t\r]", re.DOTALL)


def is_missing_word(text: str) -> bool:
    """Whether `text` means missing among numbers. Among labels it is one: NA is also Namibia."""
    return text == "None" or text.lower() in _MISSING_WORDS


def _needs_guard(text: str) -> bool:
    # Apostrophes that are there already count for nothing, so that `unguarded` undoes exactly one.
    bare = text.lstrip("'")
    return bool(_FORMULA.match(bare)) and not NUMBER.fullmatch(bare)


def guarded(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> [guarded(text) for text in ["=1+1", "-1", "+", "@home"]]
    ["'=1+1", '-1', '+', "'@home"]
    """
    return "'" + text if _needs_guard(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def _is_grouped(text: str) -> bool:
    """Whether `text` is a number with a comma, which is quoted whether or not it is a label."""
    return "," in text and bool(DRESSED_NUMBER.fullmatch(text.lstrip("'")))


def label_field(text: str) -> str:
    """Return the field that reads back as the label `text`."""
    marked = "'" + text if _is_grouped(text) and not _needs_guard(text) else guarded(text)
    misread = (
        text in MISSING
        or (is_missing_word(text) and len(text) > 1)
        or text != text.strip()
        or NUMBER.fullmatch(text.replace("−", "-"))
        or DRESSED_NUMBER.fullmatch(text)
        or re.search(r"""[,;|"\x00-\x1f]|^['#\ufeff]|^sep=""", marked)
    )
    return '"' + marked.replace('"', '""') + '"' if misread else marked


def label_of(content: str) -> str:
    """Undo `label_field` on what was between the quotes."""
    if content.startswith("'") and _is_grouped(content):
        return content[1:]
    return unguarded(content)
