"""Cut ARFF text into tokens, as WEKA's stream tokenizer does.

Each line is made plain, so that any split at white space gives its tokens. A quoted token becomes a
quote and its source in hexadecimal, so it holds no separator and never equals a bare `?` or brace.
Other characters beyond ASCII travel as escaped UTF-8 bytes, because to WEKA none of them is a space
or a digit. A bare `?` is spelled so that NumPy reads it as NaN. `text_of` gives a token's text.
"""

import io
import re
from collections.abc import Iterable, Iterator

from wekatwin.errors import ArffError

#: The longest line, in characters.
MAX_LINE = 2**24

#: A line's number, and the line made plain.
Line = tuple[int, str]

#: A bare `?`, made plain.
MISSING = "+nAn"
_LOOK_ALIKE = "+n\1An"  # what the same letters become where the file itself has them

#: The patterns of quoted tokens and comments, by their first character. A line's end closes each.
_SPECIAL = {
    b"'": rb"""'[^'\\\n]*+(?:'|(?:\\.?[^'\\\n]*+)*+'?)""",
    b'"': rb""""[^"\\\n]*+(?:"|(?:\\.?[^"\\\n]*+)*+"?)""",
    b"%": rb"%.*+",
}
_SEPARATORS = bytes.maketrans(bytes(range(32)).replace(b"\n", b"") + b",", b" " * 32)
_ESCAPE = re.compile(r"""\\([0-3][0-7]{2}|[0-7]{1,2}|.?)""", re.DOTALL)
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_NUMBER = re.compile(
    r"([+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?)[df]?"
    r"|([+-]?0x(?:[0-9a-f]++\.?[0-9a-f]*+|\.[0-9a-f]++)p[+-]?[0-9]++)[df]?"
    r"|([+-]?(?:nan|inf|infinity))",
    re.IGNORECASE | re.ASCII,
)
_BLANKS = "".join(map(chr, range(33)))


class Fault(Exception):
    """Something malformed. Whoever knows the line turns it into an ArffError."""


class _Shields(dict[bytes, bytes]):
    def __missing__(self, special: bytes) -> bytes:
        shield = self[special] = b"" if special[:1] == b"%" else b"'" + special.hex().encode()
        return shield


def made_plain(block: str) -> str:
    """Return `block`, whose line ends are line feeds, with only spaces between its tokens."""
    raw = block.encode("utf-8", "surrogatepass")
    # Most blocks need one of the patterns or none, and one alone is found twice as fast.
    needed = [pattern for first, pattern in _SPECIAL.items() if first in raw]
    parts = re.split(b"(%s)" % b"|".join(needed), raw) if needed else [raw]
    parts[1::2] = map(_Shields().__getitem__, parts[1::2])
    plain = b" ".join(parts).translate(_SEPARATORS).replace(b"{", b" { ").replace(b"}", b" } ")
    plain = plain.replace(MISSING.encode(), _LOOK_ALIKE.encode()).replace(b"?", MISSING.encode())
    return plain.decode("ascii", "surrogateescape")


def plain_lines(chunks: Iterable[str]) -> Iterator[Line]:
    """Yield every line that has a token. No chunk may be longer than a line may be."""
    number, rest, newlines = 0, "", io.IncrementalNewlineDecoder(None, translate=True)
    for chunk in chunks:
        text = newlines.decode(chunk)
        block, line_end, tail = text.rpartition("\n")
        if len(rest) + (text.find("\n") if line_end else len(text)) > MAX_LINE:
            raise ArffError(f"the line is over the limit of {MAX_LINE:,} characters", number + 1)
        if line_end:
            for line in made_plain(rest + block).split("\n"):
                number += 1
                if line := line.strip():
                    yield number, line
            rest = ""
        rest += tail
    if line := made_plain(rest).strip():
        yield number + 1, line


def text_of(token: str) -> str:
    """Return what `token` says, without its quotes and escapes."""
    quoted = token[:1] == "'"
    try:
        raw = bytes.fromhex(token[1:]) if quoted else token.encode("ascii", "surrogateescape")
        text = raw.decode()
    except UnicodeDecodeError:
        raise Fault(
            "the text is not in the encoding that was asked for; name the file's own with "
            "encoding= or --encoding, such as latin-1 or utf-16"
        ) from None
    if not quoted:
        return text.replace(MISSING, "?").replace(_LOOK_ALIKE, MISSING)
    quote, body = text[0], text[1:]
    if "\\" not in body:
        return body.removesuffix(quote)
    inner = body.removesuffix(quote)
    # After an odd number of backslashes the last quote is text, and the line's end closes.
    if (len(inner) - len(inner.rstrip("\\"))) % 2:
        inner = body
    return _ESCAPE.sub(_unescape, inner)


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if not code:
        raise Fault("a backslash ends the line inside quotes; write a line break as \\n")
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)


def shown(token: str) -> str:
    """Return `token` as a message quotes it."""
    text = text_of(token)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def number_of(text: str) -> float | None:
    """Read `text` as Java reads a double, and `nan` and `inf` too. None if it is no number."""
    match = _NUMBER.fullmatch(text.strip(_BLANKS))
    if match is None:
        return None
    if match[2] is None:
        return float(match[1] or match[3])
    try:
        return float.fromhex(match[2])
    except OverflowError:
        return float("-inf" if match[2][0] == "-" else "inf")
