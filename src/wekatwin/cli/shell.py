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
    quote = _for_cmd if sys.platform == "win32" else _for_sh
    return " ".join(word if re.fullmatch(r"[\w+=:,./-]+", word) else quote(word) for word in words)


def _for_sh(word: str) -> str:
    if re.search(r"[$`!\n]|\\\\", word):  # sh acts on these even in double quotes
        return shlex.quote(word)
    return _in_double_quotes(word, inner_quote='\\"')


def _for_cmd(word: str) -> str:
    # cmd.exe expands %NAME% even in quotes, and takes \" for the end of them.
    parts = [_in_double_quotes(part, inner_quote='""') for part in word.split("%")]
    return "^%".join(parts)


def _in_double_quotes(text: str, inner_quote: str) -> str:
    # On both systems, the backslashes before a quote are doubled.
    text = re.sub(r'(\\+)(?="|\Z)', r"\1\1", text)
    return '"' + text.replace('"', inner_quote) + '"'
