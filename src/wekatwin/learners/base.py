"""A Learner is a classifier's options; `build` turns data into a Model.

Neither knows scikit-learn, whose import and input checks cost more than most fits.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from wekatwin.arrays import Codes
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import as_copies, as_counts
from wekatwin.errors import DataError, SchemeError
from wekatwin.learners.model import Model
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.options import Inert, Member, Members, Option
from wekatwin.schemes.words import in_quotes

MOST_LEVELS = 20
MOST_MODELS = 1_000_000
TOO_DEEP = f"Schemes may lie within each other {MOST_LEVELS} deep, and this one goes deeper."

#: Builds a member from the rows drawn and its seed, which is None if it takes none.
BagBuilder = Callable[[Codes, Any], Model]


class Context(NamedTuple):
    """What a build needs besides the data. An ensemble hands it down to its members."""

    release: Release
    #: Keep what `Model.trace` shows and prediction does not need.
    traced: bool = False


@dataclass(frozen=True)
class Learner(ABC):
    """A subclass declares its options as fields, in the order of its command line."""

    weka_class: ClassVar[str]
    #: What `build` returns, unless it falls back on ZeroR.
    models: ClassVar[tuple[type[Model], ...]] = ()
    inert: ClassVar[tuple[Inert, ...]] = ()
    #: Whether it takes a nominal class, and a numeric one.
    classifies: ClassVar[bool] = True
    regresses: ClassVar[bool] = False

    @abstractmethod
    def build(self, data: Examples, context: Context) -> Model: ...

    def bag_builder(self, data: Examples, as_weights: bool, context: Context) -> BagBuilder:
        """Return what builds Bagging's members. A subclass may let them share work on `data`."""
        bag = as_counts if as_weights else as_copies

        def build(rows: Codes, seed: int | None) -> Model:
            return (self if seed is None else self.reseeded(seed)).build(bag(data, rows), context)

        return build

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}

    def __post_init__(self) -> None:
        for name, declared in self.options().items():
            value = getattr(self, name)
            if value is declared.default:
                continue
            try:
                object.__setattr__(self, name, declared.checked(value))
            except ValueError as wanted:
                where = f"{name} ({declared.flag})" if declared.flag else name
                raise SchemeError(
                    f"{self.name}: {where} must be {wanted}, not {value!r}."
                ) from None
        if self._levels() > MOST_LEVELS:
            raise SchemeError(TOO_DEEP)
        if self._n_models() > MOST_MODELS:
            raise SchemeError(
                f"{self.name}: ensembles within each other may have {MOST_MODELS:,} members in "
                f"all, and these have {self._n_models():,}. Lower n_estimators (-I)."
            )

    def _levels(self) -> int:
        return 1 + max((member._levels() for member in self.members), default=0)

    def _n_models(self) -> int:
        each = sum(member._n_models() for member in self.members)
        return getattr(self, "n_estimators", 1) * max(each, 1)

    @property
    def name(self) -> str:
        return type(self).__name__

    @property
    def members(self) -> tuple[Learner, ...]:
        """The learners that this one holds, each once."""
        return ()

    def takes_seed(self, release: Release) -> bool:
        """Whether WEKA's class is `Randomizable`. If so, it costs its ensemble a draw."""
        return "random_state" in self.options()

    def takes_weights(self, release: Release) -> bool:
        """Whether WEKA's class is a `WeightedInstancesHandler`. If not, an ensemble resamples."""
        return True

    def reseeded(self, seed: int) -> Self:
        return replace(self, random_state=seed)  # type: ignore[call-arg]

    def check(self, header: Header | None, release: Release) -> None:
        """Refuse options that `release` lacks, and columns that this learner cannot use."""
        for name, declared in self.options().items():
            if getattr(self, name) != declared.default and not _has(release, declared):
                flag = declared.words(getattr(self, name))[0]
                raise SchemeError(f"{self.name} has no option {flag} in WEKA {release.name}.")
        if header and header.is_regression and not self.regresses:
            raise DataError(
                f"{self.name} cannot do regression, and the class {header.class_attribute.name!r} "
                "is numeric. If its numbers are labels, read it with --nominal (in Python, "
                "nominal=). Otherwise choose a learner such as REPTree, or another --target."
            )
        for member in self.members:
            member.check(header, release)

    def figures(self, model: Model, header: Header) -> list[str]:
        """Return the lines that options such as -O add to the description of a model."""
        return []

    def could_build(self, model: Model) -> bool:
        """Whether `model`, which comes from a file, is of this learner's kind."""
        return isinstance(model, self.models) or model.kind == "ZeroR"

    def require_counterpart(self) -> None:
        """Raise SchemeError if WEKA has nothing like this learner."""
        for member in self.members:
            member.require_counterpart()

    def runs_in_weka(self, release: Release) -> bool:
        """False if `release` takes the options, but then fails on any data, as with J48 -R."""
        return all(member.runs_in_weka(release) for member in self.members)

    def to_weka(self, release: Release) -> str:
        """Return the command line, or raise SchemeError if WEKA has nothing like this learner."""
        self.check(None, release)
        self.require_counterpart()
        return self.describe(release)

    def describe(self, release: Release) -> str:
        """Return the command line, with flags of our own where WEKA has none."""
        return " ".join(self.words(release, short=False))

    @property
    def label(self) -> str:
        """The command line without package names and defaults."""
        return " ".join(self.words(RELEASES["3.9"], short=True))

    def words(self, release: Release, short: bool) -> list[str]:
        words = [self.name if short else self.weka_class]
        for name, declared in self.options().items():
            value = getattr(self, name)
            if isinstance(declared, Member):
                member, *own = value.words(release, short)
                words += [*declared.flags, member, *(["--", *own] if own else [])]
            elif isinstance(declared, Members):
                for member in value:
                    words += [*declared.flags, in_quotes(member.words(release, short))]
            elif value != declared.default or (not short and self.shows(name, release)):
                words += declared.words(value)
        return words

    def shows(self, name: str, release: Release) -> bool:
        """Whether the full command line has this option, although it is at its default."""
        return self.options()[name].shown and _has(release, self.options()[name])

    @classmethod
    def flat_words(cls, words: list[str]) -> list[str]:
        """Spread out any option whose value holds several of this learner's options."""
        return words


def _has(release: Release, declared: Option) -> bool:
    return declared.since is None or release.is_at_least(declared.since)
