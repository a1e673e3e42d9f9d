"""The two kinds of scheme that select columns: an Evaluator and a Search."""

from abc import abstractmethod
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header, refuse_columns
from wekatwin.data.schema import TEXT_KINDS
from wekatwin.errors import DataError, SchemeError
from wekatwin.release import Release
from wekatwin.schemes.options import SKIP_CAPABILITIES, Spelling, option
from wekatwin.schemes.ranges import Range, positions_in
from wekatwin.schemes.scheme import Scheme


class _Printed(str):
    """A start list as WEKA prints it. It may end in a comma or be empty, and so is no range."""


class _Start(Range):
    def checked(self, value: Any) -> str:
        return value if isinstance(value, _Printed) else super().checked(value)

    def is_default(self, value: Any) -> bool:
        return value == "" and not isinstance(value, _Printed)

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return [*self.flags, *value.split()]


@dataclass(frozen=True)
class Evaluator(Scheme):
    noun = "attribute evaluator"
    package = "wekatwin.filters.selection"
    #: Whether it takes a numeric class.
    regresses: ClassVar[bool] = True

    _: KW_ONLY
    skip_capabilities: bool = option(SKIP_CAPABILITIES)

    @abstractmethod
    def text(self, data: Examples, release: Release) -> str:
        """Return how WEKA describes it, once it has seen `data`."""

    def breakdown(self, data: Examples) -> str | None:
        """Return why it leaves WEKA's answer, if WEKA breaks down on `data`."""
        return None

    @property
    def takes_unlabelled(self) -> bool:
        return True

    def takes_class(self, kind: str) -> bool:
        return kind == "nominal" or self.regresses

    def takes_weights(self, release: Release) -> bool:
        return not release.refuses_unused_weights

    def check_header(self, header: Header) -> None:
        if header.is_regression and not self.regresses:
            raise DataError(
                f"{self.name} needs a nominal class, and {header.class_attribute.name!r} is "
                "numeric. CfsSubsetEval, CorrelationAttributeEval and ReliefFAttributeEval take it."
            )
        refuse_columns(header, TEXT_KINDS, self.name)

    def check_weights(self, data: Examples, release: Release) -> None:
        if data.is_weighted and not self.takes_weights(release):
            raise DataError(
                f"{self.name} takes no row weights, and the rows have some. Leave them out, or if "
                "AdaBoostM1 gives them, let it resample with -Q."
            )

    def check_rows(self, data: Examples, release: Release) -> None:
        """Refuse what it refuses when it is used on its own."""
        self.check_weights(data, release)
        if not data.has_class.any():
            raise DataError(f"{self.name} needs rows with a known class, and there are none.")
        if not (self.takes_unlabelled or data.has_class.all()):
            raise DataError(
                f"{self.name} needs the class of every training row, and "
                f"{(~data.has_class).sum()} lack it. Leave those rows out."
            )


class AttributeEvaluator(Evaluator):
    """It judges each column by itself."""

    @abstractmethod
    def merits(self, data: Examples, release: Release) -> Floats:
        """Return one for each predictor."""


class Found(NamedTuple):
    """What a search finds."""

    #: Among the predictors: a whole ranking, or a subset in file order.
    columns: Ints
    #: For each of `columns` if they are a ranking.
    merits: Floats | None
    #: How many of `columns` are selected.
    n_kept: int
    #: How WEKA describes the search, once it has run.
    text: str

    @property
    def kept(self) -> Ints:
        return self.columns[: self.n_kept]


@dataclass(frozen=True)
class Search(Scheme):
    noun = "search"
    package = "wekatwin.filters.selection"
    #: Whether it takes an AttributeEvaluator, and not an evaluator of subsets.
    ranks_attributes: ClassVar[bool] = False

    #: The columns to start from, or those that Ranker leaves out.
    start: str = option(_Start("-P", "", shown=None, examples=("1", "2,first")))

    @abstractmethod
    def run(self, evaluator: Evaluator, data: Examples, release: Release) -> Found: ...

    def check_evaluator(self, evaluator: Evaluator) -> None:
        if self.ranks_attributes != isinstance(evaluator, AttributeEvaluator):
            wanted = "BestFirst or GreedyStepwise" if self.ranks_attributes else "Ranker"
            raise SchemeError(f"{evaluator.name} needs the search {wanted}, not {self.name}.")

    def start_positions(self, header: Header) -> list[int]:
        return positions_in(self.start, header.width, f"{self.name} -P")

    def start_columns(self, header: Header) -> list[int]:
        return sorted(set(header.predictors_at(self.start_positions(header))))

    def start_text(self, header: Header) -> str | None:
        """Return -P as WEKA prints it after the search; None if it then has none."""
        return listed_start(self.start_positions(header), header) if self.start else None

    def as_run_on(self, header: Header) -> Self:
        """Return the options as WEKA prints them after the search. They are only for printing."""
        start = self.start_text(header)
        return self if start is None else replace(self, start=_Printed(start))


def listed_start(positions: list[int], header: Header) -> str:
    """WEKA means to leave the class out, but leaves out whichever entry stands at its place."""
    words = [f"{position + 1}," for position in positions[:-1]] + [str(positions[-1] + 1)]
    return "".join(word for place, word in enumerate(words) if place != header.target)


def positions_of(columns: Ints, header: Header) -> list[int]:
    """From positions among the predictors to those among all columns."""
    return np.where(columns < header.target, columns, columns + 1).tolist()
