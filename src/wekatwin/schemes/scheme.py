"""A Scheme is anything that has a WEKA command line: a learner, a filter, a kernel, a search."""

from __future__ import annotations

from abc import ABC
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import ClassVar, NamedTuple, Self

from wekatwin.errors import SchemeError
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.options import Option, Spelling

MOST_LEVELS = 20
TOO_DEEP = f"Schemes may lie within each other {MOST_LEVELS} deep, and this one goes deeper."
#: What WEKA's base classes give to every classifier or filter, in the order printed.
COMMON_FLAGS = (
    "-output-debug-info",
    "-do-not-check-capabilities",
    "-num-decimal-places",
    "-batch-size",
)


class Context(NamedTuple):
    """What a fit needs besides the data. A scheme hands it down to those that it holds."""

    release: Release
    #: Keep what the comparator looks at and prediction does not need.
    traced: bool = False
    #: False if the model will only predict, so that work for its text alone may be left out.
    shown: bool = True


@dataclass(frozen=True)
class Scheme(ABC):
    """A frozen record of options. A subclass declares them as fields, in the order printed."""

    #: A kind of scheme, such as Filter, says what it is called and where its classes are.
    noun: ClassVar[str]
    package: ClassVar[str]
    weka_class: ClassVar[str]
    #: The first release that has it. 3.6 has those without one.
    since: ClassVar[str | None] = None

    @classmethod
    @cache
    def all_options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        """The options that are not cosmetic. An estimator has a parameter for each."""
        return {name: each for name, each in cls.all_options().items() if not each.cosmetic}

    @classmethod
    def regrouped(cls, words: list[str]) -> list[str]:
        """Return the words of its options in the usual form, if WEKA's class has its own."""
        return words

    def __post_init__(self) -> None:
        for name, declared in self.all_options().items():
            value = getattr(self, name)
            if value is declared.default and not declared.holds_schemes:
                continue
            try:
                object.__setattr__(self, name, declared.checked(value))
            except SchemeError:
                raise
            except ValueError as wanted:
                where = f"{name} ({declared.flag})" if declared.flag else name
                raise SchemeError(
                    f"{self.name}: {where} must be {wanted}, not {value!r}."
                ) from None
        if self._levels() > MOST_LEVELS:
            raise SchemeError(TOO_DEEP)

    def _levels(self) -> int:
        return 1 + max((part._levels() for part in self.parts), default=0)

    @property
    def name(self) -> str:
        return type(self).__name__

    @classmethod
    def short_name(cls) -> str:
        """As much of `weka_class` as it takes to tell it from any other."""
        return cls.weka_class.rpartition(".")[2]

    @property
    def parts(self) -> list[Scheme]:
        """The schemes that its options hold."""
        held = (getattr(self, name) for name, each in self.options().items() if each.holds_schemes)
        return [part for each in held for part in (each if isinstance(each, tuple) else [each])]

    def takes_seed(self, release: Release) -> bool:
        """Whether WEKA's class is `Randomizable`. If so, it costs its holder a draw."""
        return "random_state" in self.options()

    def takes_weights(self, release: Release) -> bool:
        """Whether WEKA's class is a `WeightedInstancesHandler`. If not, its holder resamples."""
        return True

    def reseeded(self, seed: int) -> Self:
        return replace(self, random_state=seed)  # type: ignore[call-arg]

    def check_release(self, release: Release) -> None:
        """Refuse what `release` lacks, here and in the schemes within."""
        if self.since and not release.is_at_least(self.since):
            raise SchemeError(f"WEKA {release.name} has no {self.name}: it came in {self.since}.")
        for name, declared in self.options().items():
            value = getattr(self, name)
            if not declared.exists_in(release) and not declared.is_default(value):
                flag = declared.words(value, Spelling(release, "plain"))[0]
                raise SchemeError(f"{self.name} has no option {flag} in WEKA {release.name}.")
        for part in self.parts:
            part.check_release(release)

    def require_counterpart(self) -> None:
        """Raise SchemeError if WEKA has nothing like this scheme."""
        for part in self.parts:
            part.require_counterpart()

    def runs_in_weka(self, release: Release) -> bool:
        """False if `release` takes the options, but then fails on any data, as with J48 -R."""
        return all(part.runs_in_weka(release) for part in self.parts)

    @property
    def label(self) -> str:
        """The command line without package names and defaults."""
        return " ".join(self.words(Spelling(RELEASES["3.9"], "short")))

    def describe(self, release: Release) -> str:
        """Return the command line, with flags of our own where WEKA has none.

        A study's results are stored under this text, so it must not change.
        """
        return " ".join(self.words(Spelling(release, "plain")))

    def to_weka(self, release: Release) -> str:
        """Return the command line, or raise SchemeError if WEKA has nothing like this scheme."""
        self.check_release(release)
        self.require_counterpart()
        return self.describe(release)

    def full_line(self, release: Release) -> str:
        """Return the line as WEKA prints it in a model's text: the class, a space, the options."""
        name, *options = self.words(Spelling(release, "full"))
        return f"{name} {' '.join(options)}"

    def words(self, spelling: Spelling) -> list[str]:
        """Return the name and the options. A word that holds a scheme is in quotes already."""
        own: list[str] = []
        of_member: list[str] = []
        for name, declared in self._printed_options(spelling):
            value = getattr(self, name)
            if not declared.is_default(value) or self.shows(name, spelling):
                words = declared.words(value, spelling)
                end = words.index("--") if declared.takes_the_rest and "--" in words else len(words)
                own, of_member = own + words[:end], of_member + words[end:]
        name = self.short_name() if spelling.style == "short" else self.weka_class
        return [name, *own, *of_member]

    def _printed_options(self, spelling: Spelling) -> list[tuple[str, Option]]:
        if spelling.style != "full":
            return list(self.options().items())
        options = [item for item in self.all_options().items() if item[1].flags]
        own = [each.flags[0] for _, each in options if each.flags[0] not in COMMON_FLAGS]
        order = [*self.weka_order(spelling.release), *own, *COMMON_FLAGS]
        return sorted(options, key=lambda item: order.index(item[1].flags[0]))

    def weka_order(self, release: Release) -> list[str]:
        """The flags that WEKA prints first, if its order is not that of the fields."""
        return []

    def shows(self, name: str, spelling: Spelling) -> bool:
        """Whether the line has this option, although it is at its default."""
        return self.all_options()[name].is_shown(spelling)
