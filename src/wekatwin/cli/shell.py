"""Write a command for users to paste, in double quotes, which sh and cmd.exe both understand."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_text(words: Iterable[str]) -> str:
    """Join `words`. One that no spelling carries through both shells is spelled for this system's.

    >>> command_text(["wekatwin", "compare", "--scheme", "IBk -K 3"])
    'wekatwin compare --scheme "IBk -K 3"'
    """
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w+=:,./-]+", word):
        return word
    if sys.platform == "win32":
        # Not `list2cmdline`, which leaves the & of R&D.csv bare. cmd.exe also expands %NAME% in
        # quotes, and takes \" for their end. Backslashes before a quote are doubled.
        parts = [re.sub(r'(\\+)(?="|\Z)', r"\1\1", part) for part in word.split("%")]
        return "^%".join('"' + part.replace('"', '""') + '"' for part in parts)
    is_special = re.search(r'[$`!"\n]|\\\\|\\$', word)  # to sh, even in double quotes
    return shlex.quote(word) if is_special else f'"{word}"'
