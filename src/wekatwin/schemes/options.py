"""A learner's options, each declared once:

    n_folds: int = option(Whole("-N", 3, low=2, examples=(2, 5)))

Reading and writing command lines, the checks on values, the manual's table and the generated
cases all follow from that line.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

#: The flags of one option that a command line has, in order, each with its value's text.
Given = Sequence[tuple[str, str]]
LARGEST_INT = 2**31 - 1
MOST_MEMBERS = 100_000
MOST_THREADS = 1024


@dataclass(frozen=True)
class Option:
    """A flag with a value. A subclass says which values there are."""

    #: None for an option that only Python has.
    flag: str | None
    default: Any
    _: KW_ONLY
    #: The first release that has it. 3.6 has those without one.
    since: str | None = None
    #: Whether a full command line shows it at its default too.
    shown: bool = True
    #: Values for the tests that run generated cases against WEKA.
    examples: Sequence[Any] = ()

    takes_value = True
    repeats = False

    @property
    def flags(self) -> Sequence[str]:
        return [self.flag] if self.flag else []

    def read(self, given: Given) -> Any:
        """Return the value that a command line gives, or raise ValueError."""
        return given[0][1]

    def checked(self, value: Any) -> Any:
        """Return `value` in its plain Python type, or raise ValueError with what is wanted."""
        return value

    def words(self, value: Any) -> list[str]:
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
class Number(Option):
    passes: Callable[[float], bool] = lambda value: value >= 0
    #: `passes` in words.
    wanted: str = "that is not negative"

    def read(self, given: Given) -> float:
        return float(given[0][1])

    def checked(self, value: Any) -> float:
        if not (isinstance(value, Real) and math.isfinite(value) and self.passes(float(value))):
            raise ValueError(f"a number {self.wanted}")
        return float(value)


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

    def words(self, value: Any) -> list[str]:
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

    def words(self, value: Any) -> list[str]:
        return [flag for flag, selected in self.selects.items() if selected == value]


@dataclass(frozen=True)
class Threads(Option):
    """joblib's `n_jobs`. It is never written: on threads WEKA's forest does not repeat itself."""

    flag: str = "-num-slots"
    default: None = None

    def read(self, given: Given) -> int:
        return int(given[0][1]) or -1  # WEKA's 0 and joblib's -1 both mean every core

    def checked(self, value: Any) -> int | None:
        if value is None or value == 1:
            return None
        if not (isinstance(value, Integral) and 0 < abs(int(value)) <= MOST_THREADS):
            raise ValueError(f"other than 0, from -{MOST_THREADS} to {MOST_THREADS}")
        return int(value)

    def words(self, value: Any) -> list[str]:
        return []


@dataclass(frozen=True)
class Member(Option):
    """Another learner. `-W` names its class, and its own options follow `--`."""


@dataclass(frozen=True)
class Members(Option):
    """A tuple of other learners. The flag repeats, each time with a whole command line."""

    repeats = True

    def checked(self, value: Any) -> tuple[Any, ...]:
        if not value:
            raise ValueError("at least one member")
        return tuple(value)


SEED = Whole("-S", 1, examples=(2, 0, -7, LARGEST_INT))


def n_members(default: int) -> Whole:
    return Whole("-I", default, low=1, high=MOST_MEMBERS, examples=(1, 2, 3))


def option(declared: Option) -> Any:
    """Make a field of a Learner."""
    return field(default=declared.default, metadata={"option": declared})


class Inert(NamedTuple):
    """An option that changes no prediction, at least with the values that `accepts` passes.

    WEKA's GUI spells these out. We never write them.
    """

    flag: str
    #: None for an option without a value.
    accepts: Callable[[str], bool] | None = None
    #: What `accepts` passes, for the error message.
    implemented: str = ""


def is_number(text: str) -> bool:
    return math.isfinite(float(text))


def is_zero(text: str) -> bool:
    return float(text) == 0
