"""Options whose value is another scheme, or several."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wekatwin.schemes.classifier import Classifier
from wekatwin.schemes.options import Given, Option, Spelling
from wekatwin.schemes.parser import parse_scheme, with_options
from wekatwin.schemes.registry import class_named
from wekatwin.schemes.scheme import Scheme
from wekatwin.schemes.words import in_quotes


@dataclass(frozen=True)
class Nested(Option):
    """A scheme of some kind, in quotes. The default and the value may be command lines."""

    kind: type[Scheme] = Classifier
    holds_schemes = True

    @cached_property
    def default_scheme(self) -> Any:
        return self.checked(self.default)

    def is_default(self, value: Any) -> bool:
        return value == self.default_scheme

    def read(self, given: Given) -> Any:
        return self._scheme(given[0][1])

    def checked(self, value: Any) -> Any:
        return self._scheme(value)

    def _scheme(self, value: Any) -> Scheme:
        if not isinstance(value, str | self.kind):
            raise ValueError(f"the command line of a {self.kind.noun}")
        return parse_scheme(self.kind, value) if isinstance(value, str) else value

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        if spelling.style != "full":
            return [*self.flags, in_quotes(value.words(spelling))]
        line = value.full_line(spelling.release)
        return [*self.flags, in_quotes([line]) if " " in line else line]


@dataclass(frozen=True)
class Members(Nested):
    """A tuple of schemes. The flag repeats, each time with a whole command line."""

    repeats = True

    def is_shown(self, spelling: Spelling) -> bool:
        return True

    def read(self, given: Given) -> tuple[Scheme, ...]:
        return tuple(self._scheme(text) for _, text in given)

    def checked(self, value: Any) -> tuple[Scheme, ...]:
        if not value:
            raise ValueError("at least one member")
        return tuple(map(self._scheme, value))

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return [word for each in value for word in Nested.words(self, each, spelling)]


@dataclass(frozen=True)
class Member(Nested):
    """A scheme whose class the flag names, and whose own options follow `--`."""

    takes_the_rest = True

    def is_shown(self, spelling: Spelling) -> bool:
        return True

    def read(self, given: Given) -> Scheme:
        names = [text for flag, text in given if flag != "--"]
        member = class_named(self.kind, names[0]) if names else type(self.default_scheme)
        return with_options(member, [text for flag, text in given if flag == "--"])

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        name, *own = value.words(spelling)
        return [*self.flags, name, "--", *own] if own else [*self.flags, name]
