"""From a line as people paste it to a plain command line, which our parser and WEKA's both take."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from wekatwin.errors import SchemeError
from wekatwin.schemes.words import in_quotes

#: Flags of WEKA's command line that belong to no classifier, and whether each takes a value.
GENERAL_FLAGS = {
    **dict.fromkeys(["-t", "-T", "-c", "-x", "-s", "-split-percentage", "-d", "-l"], True),
    **dict.fromkeys(["-p", "-classifications", "-m", "-threshold-file", "-threshold-label"], True),
    **dict.fromkeys(["-k", "-g", "-no-predictions"], False),
    **dict.fromkeys(["-preserve-order", "-no-cv", "-v", "-o", "-distribution"], False),
    **dict.fromkeys(["-do-not-output-per-class-statistics", "-force-batch-training", "-i"], False),
}

_WORD = re.compile(r"""'[^']*'(?!\S)|(?:"(?:\\.|[^"\\])*"|\S)+""")
_LINE_GOES_ON = re.compile(r"[\\^`]\r?\n")  # in sh, cmd.exe and PowerShell
_SCHEME_LINE = re.compile(r"^\s*Scheme:(.*)", re.MULTILINE)
#: "(2) trees.J48 '-C 0.25 -M 2' -217733168393644444", whose last word is the class's version.
_EXPERIMENTERS_KEY = re.compile(
    r"(?:\(\d+\)\s+)?([\w.]+)\s+(?:'((?:\\.|[^'\\])*)'(?:\s+-?\d+)?"
    r"|(?!-S\s)(-[\w-]+)\s+-?\d{15,})"  # after -S, a long number is a seed
)
#: The same in a result file: "weka.classifiers.trees.J48,'-C 0.25 -M 2',-217733168393644444". A
#: shell may have taken the quotes off.
_KEY_IN_A_FILE = re.compile(r"""([\w.]+),\s*(['"]?)(.*)\2,\s*-?[\d.]+(?!\S)""")
_LAUNCHER = re.compile(r"""[$>]|wekatwin|run|weka\.Run|(.*[\\/])?javaw?(\.exe)?["']?""")
_LAUNCHERS_FLAG = re.compile(
    r"-[XD].*|--[\w-]+=.*|-(server|client|ea|mx\d+\w|no-scan|no-load|match-anywhere)"
)
_LAUNCHERS_FLAG_WITH_VALUE = re.compile("-cp|-classpath|--class-path|--add-opens")
_DOT_BEFORE_CLASS = re.compile(r"""(?<![^\s"'])\.(?=(?:[a-z]\w*\.)*[A-Z]\w*(?![\w./]))""")
_DASHES = {
    "\N{EN DASH}": "an en dash",
    "\N{EM DASH}": "an em dash",
    "\N{MINUS SIGN}": "a minus sign",
    "\N{HYPHEN}": "a typesetter's hyphen",
    "\N{NON-BREAKING HYPHEN}": "a non-breaking hyphen",
}
_CURLY_QUOTES = tuple("\u201c\u201d\u201e\u2018\u2019")


def plain_command(text: str) -> str:
    """Keep a classifier and its options, and drop what surrounds them in a script or a paper.

    >>> plain_command("java -Xmx2g -cp weka.jar weka.Run .RandomSubSpace -W .J48")
    'RandomSubSpace -W J48'
    >>> plain_command("(2) trees.J48 '-C 0.25 -M 2' -217733168393644444")
    'trees.J48 -C 0.25 -M 2'
    """
    text = _LINE_GOES_ON.sub(" ", text).strip()
    if line := _SCHEME_LINE.search(text):
        text = line[1]
    elif key := _EXPERIMENTERS_KEY.fullmatch(text):
        text = f"{key[1]} {_unescaped(key[2] or key[3] or '')}"
    text = with_key_spelt_out(text)
    words = without_launcher(_WORD.findall(text))
    for word in words:
        check_typography(word)
    if "-t" in words or "-l" in words:
        raise general_flags_error(words)
    return _DOT_BEFORE_CLASS.sub("", " ".join(map(_in_double_quotes, words)))


def with_key_spelt_out(text: str) -> str:
    """If `text` starts with a key from the Experimenter's result file, make that a command line.

    >>> with_key_spelt_out("trees.J48,'-C 0.25 -M 2',-217733168393644444 -t vote")
    'trees.J48 -C 0.25 -M 2 -t vote'
    """
    key = _KEY_IN_A_FILE.match(text)
    return f"{key[1]} {_unescaped(key[3])}{text[key.end() :]}" if key else text


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def split_words(text: str) -> list[str]:
    """Split a command line. A backslash outside quotes stays, as in a Windows path."""
    words = map(_in_double_quotes, _WORD.findall(text))
    return [re.sub(r'\\(["\\])', r"\1", w[1:-1]) if re.fullmatch('".*"', w) else w for w in words]


def joined(words: Iterable[str]) -> str:
    """The reverse of `split_words`."""
    return " ".join(w if re.fullmatch(r"[^\s\"'\\]+", w) else in_quotes([w]) for w in words)


def without_launcher(words: Sequence[str]) -> list[str]:
    """Drop `java`, `weka.Run` and their options from the start."""
    if words and (_LAUNCHER.fullmatch(words[0]) or _LAUNCHERS_FLAG.fullmatch(words[0])):
        return without_launcher(words[1:])
    if words and _LAUNCHERS_FLAG_WITH_VALUE.fullmatch(words[0]):
        return without_launcher(words[2:])
    return list(words)


def general_flags_error(words: Iterable[str]) -> SchemeError:
    flags = [word for word in words if word in GENERAL_FLAGS]
    they, them = ("belongs", "it") if len(flags) == 1 else ("belong", "them")
    return SchemeError(
        f"{' '.join(flags)} {they} to WEKA's command line, not to the classifier. Leave {them} "
        f"out, or give the whole line to `wekatwin run`, with {them} before any `--`."
    )


def separator_hint(words: Sequence[str], flag: str) -> str:
    """Say where a member's options go, if `flag` follows `-W MEMBER` with no `--` between."""
    member = None
    for previous, word in pairwise(words):
        if word == flag and member:
            return f"Options of {member} go last, after `--`, as in `-W {member} -- {flag} ...`."
        if word == "--":
            member = None
        elif previous == "-W":
            member = word
    return ""


def check_typography(word: str) -> None:
    if word[0] in _DASHES:
        raise SchemeError(
            f"{word!r} starts with {_DASHES[word[0]]}, as word processors and PDF files write it. "
            "Type a plain hyphen (-) before each option, and two (--) before a member's options."
        )
    if word.startswith(_CURLY_QUOTES):
        raise SchemeError(
            f"{word!r} has curly quotes, as word processors and PDF files write them. "
            'Type straight quotes (") in their place.'
        )


def _in_double_quotes(word: str) -> str:
    """A shell takes single quotes too, but WEKA does not. A Windows path keeps its backslashes."""
    if "\\" in word and not {"'", '"'} & set(word):
        return in_quotes([word])
    is_single_quoted = len(word) > 1 and word[0] == word[-1] == "'"
    return in_quotes([word[1:-1]]) if is_single_quoted else word
