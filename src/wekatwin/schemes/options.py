"""A scheme's options, each declared once:

    n_folds: int = option(Whole("-N", 3, low=2, examples=(2, 5)))

Reading and writing command lines, the checks on values, the manual's table and the generated
cases all follow from that line.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

import numpy as np

from wekatwin.data.sampling.java_text import double_text
from wekatwin.release import Release
from wekatwin.schemes.words import in_quotes

#: The flags of one option that a command line has, in order, each with its value's text.
Given = Sequence[tuple[str, str]]
LARGEST_INT = 2**31 - 1
MOST_MEMBERS = 100_000
MOST_THREADS = 1024


class Spelling(NamedTuple):
    """How a command line is written."""

    release: Release
    #: "short" leaves out packages and defaults. "plain" is our whole line, and "full" is WEKA's.
    style: Literal["short", "plain", "full"]


@dataclass(frozen=True)
class Option:
    """A flag with a value. A subclass says which values there are."""

    #: None for an option that only Python has.
    flag: str | None
    default: Any
    _: KW_ONLY
    #: The first release that has it. 3.6 has those without one.
    since: str | None = None
    #: The least spelling that has it at its default too; None if even WEKA leaves it out then.
    shown: Literal["plain", "full"] | None = "plain"
    #: It changes no prediction, so it is no estimator's parameter, and only a full line has it.
    cosmetic: bool = False
    #: Values for the tests that run generated cases against WEKA.
    examples: Sequence[Any] = ()

    takes_value = True
    repeats = False
    holds_schemes = False
    #: Whether the words after `--` are its own.
    takes_the_rest = False

    @property
    def flags(self) -> Sequence[str]:
        return [self.flag] if self.flag else []

    def exists_in(self, release: Release) -> bool:
        return self.since is None or release.is_at_least(self.since)

    def is_default(self, value: Any) -> bool:
        return value == self.default

    def is_shown(self, spelling: Spelling) -> bool:
        """Whether a line has it at its default."""
        styles = {"plain": ("plain", "full"), "full": ("full",), None: ()}[self.shown]
        return spelling.style in styles and self.exists_in(spelling.release)

    def read(self, given: Given) -> Any:
        """Return the value that a command line gives, or raise ValueError.

        For a value that only WEKA takes, raise NotImplementedError with what we take.
        """
        return given[0][1]

    def checked(self, value: Any) -> Any:
        """Return `value` in its plain Python type, or raise ValueError with what is wanted."""
        return value

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return [self.flag, str(value)] if self.flag else []


@dataclass(frozen=True)
class Whole(Option):
    low: int = -LARGEST_INT - 1
    high: int = LARGEST_INT

    def read(self, given: Given) -> int:
        return int(given[0][1])

    def checked(self, value: Any) -> int:
        if not (isinstance(value, Integral) and self.low <= int(value) <= self.high):
            raise ValueError(f"a whole number from {self.low} to {self.high}")
        return int(value)


@dataclass(frozen=True)
class Truncated(Whole):
    """A whole number that WEKA reads as a real one, and cuts the fraction off."""

    #: Whether WEKA also prints it as a real one.
    as_real: bool = False

    def read(self, given: Given) -> int:
        return int(float(given[0][1]))

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        is_real = self.as_real and spelling.style == "full"
        return super().words(double_text(float(value)) if is_real else value, spelling)


@dataclass(frozen=True)
class Number(Option):
    passes: Callable[[float], bool] = lambda value: value >= 0
    #: `passes` in words.
    wanted: str = "that is not negative"

    def read(self, given: Given) -> float:
        return float(given[0][1])

    def checked(self, value: Any) -> float:
        if not (isinstance(value, Real) and math.isfinite(value) and self.passes(float(value))):
            raise ValueError(f"a number {self.wanted}".strip())
        return float(value)

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return super().words(double_text(value) if spelling.style == "full" else value, spelling)


@dataclass(frozen=True)
class Switch(Option):
    """A flag without a value, which turns the default into its opposite."""

    default: bool = False
    takes_value = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "examples", [not self.default])

    def read(self, given: Given) -> bool:
        return not self.default

    def checked(self, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise ValueError("True or False")
        return bool(value)

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return list(self.flags) if value != self.default else []


@dataclass(frozen=True)
class Choice(Option):
    """Flags without values, each of which selects one. Of several, the last listed wins."""

    selects: Mapping[str, str] = field(default_factory=dict)
    takes_value = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "examples", list(self.selects.values()))

    @property
    def flags(self) -> Sequence[str]:
        return list(self.selects)

    def read(self, given: Given) -> str:
        return self.selects[max((flag for flag, _ in given), key=self.flags.index)]

    def checked(self, value: Any) -> str:
        values = [self.default, *self.selects.values()]
        if value not in values:
            raise ValueError("one of " + ", ".join(map(repr, values)))
        return str(value)

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return [flag for flag, selected in self.selects.items() if selected == value]


@dataclass(frozen=True)
class Name(Option):
    """One of some names."""

    names: Sequence[str] = ()
    any_case: bool = False

    def __post_init__(self) -> None:
        others = [name for name in self.names if name != self.default]
        object.__setattr__(self, "examples", self.examples or others)

    def checked(self, value: Any) -> str:
        for name in self.names:
            if str(value) == name or (self.any_case and str(value).lower() == name.lower()):
                return name
        raise ValueError(f"one of {', '.join(self.names)}")


class Tag(Name):
    """A command line gives the name's place among the others, from 0."""

    def read(self, given: Given) -> str:
        if (place := int(given[0][1])) not in range(len(self.names)):
            raise ValueError
        return self.names[place]

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return super().words(self.names.index(value), spelling)


@dataclass(frozen=True)
class Threads(Option):
    """joblib's `n_jobs`. We leave it out: on threads WEKA's forest does not repeat itself."""

    flag: str = "-num-slots"
    default: None = None
    _: KW_ONLY
    shown: Literal["plain", "full"] | None = "full"

    def read(self, given: Given) -> int:
        return int(given[0][1]) or -1  # WEKA's 0 and joblib's -1 both mean every core

    def checked(self, value: Any) -> int | None:
        if value is None or value == 1:
            return None
        if not (isinstance(value, Integral) and 0 < abs(int(value)) <= MOST_THREADS):
            raise ValueError(f"other than 0, from -{MOST_THREADS} to {MOST_THREADS}")
        return int(value)

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        if spelling.style != "full" or not spelling.release.is_at_least("3.8.0"):
            return []
        return [self.flag, "1" if value is None else str(max(value, 0))]


@dataclass(frozen=True)
class OnlyDefault(Option):
    """An option that WEKA's GUI spells out, and of which we have only the default's meaning."""

    #: Whether a value's text means the same as the default's.
    means_default: Callable[[str], bool] = field(kw_only=True)
    cosmetic: bool = field(default=True, kw_only=True)

    def read(self, given: Given) -> str:
        with suppress(ValueError):
            if self.means_default(given[0][1]):
                return self.default
        raise NotImplementedError(self.default)

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return [*self.flags, in_quotes([value]) if " " in value else value]


DEBUG = Switch("-output-debug-info", cosmetic=True)
SKIP_CAPABILITIES = Switch("-do-not-check-capabilities", cosmetic=True)
SEED = Whole("-S", 1, examples=(2, 0, -7, LARGEST_INT))


def n_members(default: int) -> Whole:
    return Whole("-I", default, low=1, high=MOST_MEMBERS, examples=(1, 2, 3))


def option(declared: Option) -> Any:
    """Make a field of a Scheme. Two schemes that differ only in cosmetic options are equal."""
    plain = not declared.cosmetic
    return field(
        default=declared.default,
        metadata={"option": declared},
        kw_only=not plain,
        compare=plain,
        repr=plain,
    )
