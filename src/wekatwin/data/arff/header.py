"""Read an ARFF header from its tokens."""

from collections.abc import Iterator
from math import isnan

from wekatwin.data.arff.dates import check_pattern
from wekatwin.data.arff.tokens import Fault, Line, number_of, shown, text_of
from wekatwin.data.schema import DEFAULT_PATTERN, Attribute
from wekatwin.errors import ArffError, DataError

#: How many relational attributes may lie one inside another.
MAX_NESTING = 16

_BRACES = ("{", "}")
_KEEL = (
    "this is KEEL's format, not ARFF. To make it ARFF, remove the @inputs and @outputs lines and "
    "the ranges in square brackets, and write ? for <null>"
)


class HeaderReader:
    """Takes the header's lines from `lines`, and leaves the rows there."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines = lines
        self._number = 1
        self._tokens: list[str] = []

    def read(self) -> tuple[str, tuple[Attribute, ...], Line]:
        """Return the relation's name, the attributes, and what follows `@data` on its line."""
        try:
            if self._advance("@relation") != "@relation":
                raise Fault(f"an ARFF file starts with @relation, not {shown(self._tokens[0])}")
            if len(self._tokens) != 2 or self._tokens[1] in _BRACES:
                raise Fault("@relation takes one name; put a name with spaces in quotes")
            relation = text_of(self._tokens[1])
            attributes = self._attributes("@data", depth=0)
            if not attributes:
                raise Fault("there is no @attribute before @data")
        except Fault as fault:
            raise ArffError(str(fault), self._number) from None
        return relation, attributes, (self._number, " ".join(self._tokens[1:]))

    def _advance(self, wanted: str) -> str:
        self._number, line = next(self._lines, (self._number, ""))
        self._tokens = line.split()
        if not self._tokens:
            raise Fault(f"the file ends without {wanted}")
        return text_of(self._tokens[0]).lower()

    def _attributes(self, closing: str, depth: int) -> tuple[Attribute, ...]:
        found: dict[str, Attribute] = {}
        while (keyword := self._advance(closing)) != closing:
            if keyword in ("@input", "@inputs", "@output", "@outputs"):
                raise Fault(_KEEL)
            if keyword != "@attribute":
                raise Fault(f"expected @attribute or {closing}, found {shown(self._tokens[0])}")
            if len(self._tokens) < 3 or self._tokens[1] in _BRACES:
                raise Fault("@attribute takes a name and a type")
            name = text_of(self._tokens[1])
            if name in found:
                raise Fault(f"the attribute {name!r} is declared twice")
            try:
                found[name] = self._attribute(name, self._tokens[2:], depth)
            except ArffError:
                raise
            except DataError as error:
                raise Fault(str(error)) from None
        return tuple(found.values())

    def _attribute(self, name: str, tokens: list[str], depth: int) -> Attribute:
        kind, rest = text_of(tokens[0]).lower(), tokens[1:]
        if tokens[0] == "{":
            if "}" not in rest:
                raise Fault(f"the labels of {name!r} must end with }} on the same line")
            end = rest.index("}")
            if "{" in rest[:end]:
                raise Fault(f"a label of {name!r} holds a brace, so it needs quotes")
            labels = tuple(map(text_of, rest[:end]))
            return Attribute(name, "nominal", labels, weight=_weight(rest[end + 1 :]))
        if kind in ("numeric", "real", "integer"):
            return Attribute(name, weight=_weight(rest))
        if kind == "string":
            return Attribute(name, "string", weight=_weight(rest))
        if kind == "date":
            pattern = text_of(rest.pop(0)) if rest and rest[0] != "{" else DEFAULT_PATTERN
            check_pattern(pattern)
            return Attribute(name, "date", date_format=pattern, weight=_weight(rest))
        if kind == "relational":
            weight = _weight(rest)
            return Attribute(
                name, "relational", weight=weight, attributes=self._nested(name, depth + 1)
            )
        if kind.startswith(("real[", "integer[")):
            raise Fault(_KEEL)
        raise Fault(
            f"{name!r} has the unknown type {shown(tokens[0])}. Use numeric, {{labels}}, string, "
            "date or relational, and put a name with spaces in quotes"
        )

    def _nested(self, name: str, depth: int) -> tuple[Attribute, ...]:
        if depth > MAX_NESTING:
            raise Fault(f"relational attributes are nested past the limit of {MAX_NESTING} levels")
        attributes = self._attributes("@end", depth)
        if [text_of(token).lower() for token in self._tokens[1:]] != [name.lower()]:
            raise Fault(f"expected @end {name}, alone on its line")
        return attributes


def _weight(rest: list[str]) -> float:
    """Read `{w}` after a type. WEKA passes over anything else there, such as a range."""
    if rest[:1] != ["{"]:
        return 1.0
    weight = number_of(text_of(rest[1])) if rest[2:3] == ["}"] else None
    if weight is None or isnan(weight):
        raise Fault("braces after a type hold the attribute's weight, which is one number")
    return weight
