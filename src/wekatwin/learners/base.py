"""A Learner is a classifier's options; a Model is what it builds from data.

Neither knows scikit-learn, whose import and input checks cost more than most fits.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.examples import Examples, Header
from wekatwin.errors import SchemeError
from wekatwin.learners.options import Option, Switch, Value
from wekatwin.learners.trace import Trace
from wekatwin.release import RELEASES, Release

Proba = NDArray[np.float64]


class Context(NamedTuple):
    """What a build needs besides the data. An ensemble hands it down to its members."""

    release: Release
    #: WEKA's own fit of this model. A Rotation Forest then uses its eigenpairs in place of ours.
    guide: Trace | None = None

    def for_member(self, number: int) -> Context:
        members = self.guide.members if self.guide else ()
        return Context(self.release, members[number] if number < len(members) else None)


class Model(ABC):
    """A frozen record of arrays and member Models. Using one never changes it."""

    @abstractmethod
    def proba(self, data: Examples, in_sequence: bool) -> Proba:
        """Return rows × classes.

        With `in_sequence`, earlier rows affect later ones as they do in one WEKA model that is
        given them in turn. Only IBk has such effects.
        """

    @abstractmethod
    def check(self, header: Header) -> None:
        """Raise ValueError unless every array, and every index in it, fits `header`."""

    def member_proba(self, data: Examples, in_sequence: bool) -> list[Proba]:
        """Return each member's `proba`; nothing, unless this is an ensemble."""
        return []

    def trace(self, header: Header, text: bool) -> Trace:
        return Trace()


def expect(array: Any, dtype: type, *shape: int, below: int | None = None, low: int = 0) -> None:
    """For `Model.check`. A length of -1 is any length; values lie from `low` to `below` - 1."""
    if not (isinstance(array, np.ndarray) and array.dtype == dtype and array.ndim == len(shape)):
        raise ValueError("an array has the wrong type")
    if any(wanted not in (-1, found) for wanted, found in zip(shape, array.shape, strict=True)):
        raise ValueError(f"an array has the shape {array.shape}, not {shape}")
    if below is not None and ((array < low) | (array >= below)).any():
        raise ValueError("an index is out of range")


@dataclass(frozen=True)
class Learner(ABC):
    """A subclass declares its options as fields, and writes `build`."""

    weka_class: ClassVar[str]
    weka_options: ClassVar[tuple[Option, ...]] = ()

    @abstractmethod
    def build(self, data: Examples, context: Context) -> Model: ...

    def check(self, header: Header | None, release: Release) -> None:
        """Refuse options that `release` lacks, and columns that this learner cannot use."""
        for option in self.weka_options:
            chosen = isinstance(option, Switch) and getattr(self, option.field) == option.value
            if chosen and option.modern and not release.is_at_least("3.8.0"):  # type: ignore[union-attr]
                raise SchemeError(
                    f"{type(self).__name__} has no option {option.flag} in WEKA {release.name}."
                )

    def takes_seed(self, release: Release) -> bool:
        """Whether WEKA's class is `Randomizable`. If so, it costs its ensemble a draw."""
        return hasattr(self, "random_state")

    def reseeded(self, seed: int) -> Self:
        return replace(self, random_state=seed)  # type: ignore[call-arg]

    def to_weka(self, release: Release) -> str:
        """Return the command line, or raise SchemeError if WEKA has nothing like this learner."""
        self.check(None, release)
        self.require_counterpart()
        return self.describe(release)

    def require_counterpart(self) -> None:  # noqa: B027
        """Raise SchemeError if WEKA has nothing like this learner."""

    def describe(self, release: Release) -> str:
        """Return the command line, with flags of our own where WEKA has none."""
        return " ".join(self.words(release, short=False))

    @property
    def label(self) -> str:
        """The command line without package names and defaults."""
        return " ".join(self.words(RELEASES["3.9"], short=True))

    def words(self, release: Release, short: bool) -> list[str]:
        name = type(self).__name__ if short else self.weka_class
        return [name, *self.option_words(release, short)]

    def option_words(self, release: Release, short: bool) -> list[str]:
        words = []
        for option in self.weka_options:
            if isinstance(option, Switch) and getattr(self, option.field) == option.value:
                words.append(option.flag)
            elif isinstance(option, Value) and self.writes(option, release):
                value = getattr(self, option.field)
                if not (short and value == getattr(type(self), option.field)):
                    words += [option.flag, str(value)]
        return words

    def writes(self, option: Value, release: Release) -> bool:
        """Whether `option` belongs in the command line."""
        return True
