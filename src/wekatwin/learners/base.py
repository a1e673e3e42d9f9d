"""A Learner is a classifier's options; `build` turns data into a Model.

Neither knows scikit-learn, whose import and input checks cost more than most fits.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self

from wekatwin.arrays import Codes, Floats
from wekatwin.data.examples import Examples, Header, refuse_columns
from wekatwin.data.sampling.bags import as_copies, as_counts
from wekatwin.data.schema import TEXT_KINDS
from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError, SchemeError
from wekatwin.learners.model import Model
from wekatwin.release import Release
from wekatwin.schemes.classifier import Classifier
from wekatwin.schemes.options import DEBUG, SKIP_CAPABILITIES, Spelling, Whole, option
from wekatwin.schemes.scheme import Context

MOST_MODELS = 1_000_000


class _DecimalPlaces(Whole):
    def words(self, value: int, spelling: Spelling) -> list[str]:
        """WEKA leaves out 2, also where the learner's own default is another."""
        return [] if value == 2 else super().words(value, spelling)


DECIMAL_PLACES = _DecimalPlaces(
    "-num-decimal-places", 2, low=0, high=300, shown=None, cosmetic=True
)

#: Builds a member from the rows drawn and its seed, which is None if it takes none.
BagBuilder = Callable[[Codes, Any], Model]
#: The same, from every row's weight.
RoundBuilder = Callable[[Floats, Any], Model]


@dataclass(frozen=True)
class Learner(Classifier):
    """A subclass sets `weka_class`, declares its options as fields, and writes `build`."""

    #: What `build` returns, unless it falls back on ZeroR.
    models: ClassVar[tuple[type[Model], ...]] = ()
    #: Whether it takes a nominal class, and a numeric one.
    classifies: ClassVar[bool] = True
    regresses: ClassVar[bool] = False
    #: Whether it passes over string and relational columns, or leaves them to its members.
    takes_text: ClassVar[bool] = False
    #: Whether what such columns hold can bear on its predictions.
    reads_text: ClassVar[bool] = False
    #: Any other kinds of column that it cannot use.
    refused_kinds: ClassVar[tuple[str, ...]] = ()

    _: KW_ONLY
    debug: bool = option(DEBUG)
    skip_capabilities: bool = option(SKIP_CAPABILITIES)
    decimal_places: int = option(DECIMAL_PLACES)
    batch_size: int = option(Whole("-batch-size", 100, shown=None, cosmetic=True))

    @abstractmethod
    def build(self, data: Examples, context: Context) -> Model: ...

    def build_row_by_row(self, data: Examples, context: Context) -> Model:
        """What `java` builds from a file: it gives an updateable classifier one row at a time."""
        return self.build(data, context)

    def bag_builder(self, data: Examples, as_weights: bool, context: Context) -> BagBuilder:
        """Return what builds Bagging's members. A subclass may let them share work on `data`."""
        bag = as_counts if as_weights else as_copies

        def build(rows: Codes, seed: int | None) -> Model:
            return (self if seed is None else self.reseeded(seed)).build(bag(data, rows), context)

        return build

    def round_builder(self, data: Examples, context: Context) -> RoundBuilder:
        """The same for the rounds of boosting. `data` has a column, and every row a class."""

        def build(weights: Floats, seed: int | None) -> Model:
            learner = self if seed is None else self.reseeded(seed)
            return learner.build(data._replace(weights=weights), context)

        return build

    def __post_init__(self) -> None:
        super().__post_init__()
        if self._n_models() > MOST_MODELS:
            raise SchemeError(
                f"{self.name}: ensembles within each other may have {MOST_MODELS:,} members in "
                f"all, and these have {self._n_models():,}. Lower n_estimators (-I)."
            )

    def _n_models(self) -> int:
        each = sum(member._n_models() for member in self.members)
        return getattr(self, "n_estimators", 1) * max(each, 1)

    @property
    def members(self) -> tuple[Learner, ...]:
        """The learners that this one trains to answer for it, each once."""
        return ()

    def takes_class(self, kind: str) -> bool:
        """Whether it and its members take a "nominal" class, or a "numeric" one."""
        own = self.regresses if kind == "numeric" else self.classifies
        return own and all(member.takes_class(kind) for member in self.members)

    def check(self, header: Header | None, release: Release) -> None:
        self.check_release(release)
        if header:
            self._check_columns(header)
        for member in self.members:
            member.check(header, release)

    def _check_columns(self, header: Header) -> None:
        name = header.class_attribute.name
        if header.is_regression and not self.regresses:
            raise DataError(
                f"{self.name} cannot do regression, and the class {name!r} is numeric. If its "
                "numbers are labels, read it with --nominal (in Python, nominal=). Otherwise "
                "choose a learner such as REPTree, or another --target."
            )
        if not header.is_regression and not self.classifies:
            raise DataError(
                f"{self.name} predicts a number, and the class {name!r} is nominal. If its labels "
                "are numbers, read it with --numeric (in Python, numeric=). Otherwise choose a "
                "learner such as J48, or another --target."
            )
        if not self.takes_text:
            refuse_columns(header, TEXT_KINDS, self.name)
        refuse_columns(header, self.refused_kinds, self.name)

    def for_columns(self, n_columns: int) -> Self:
        """Return the learner with a number for any option that depends on how many there are."""
        return self

    def check_weights(self, data: Examples, release: Release) -> None:
        """The `build` of a learner that takes no row weights calls this first."""
        if release.refuses_unused_weights and data.is_weighted:
            raise DataError(
                f"{self.name} takes no row weights, and the rows have some. Remove them, or put it "
                "in Bagging, which draws rows by their weights."
            )

    def check_savable(self) -> None:
        """Raise ModelFileError if its model is more than arrays, which is all that a file holds."""
        for member in self.members:
            member.check_savable()

    def text(self, model: Model, header: Header, release: Release) -> str | None:
        """Return `model` as WEKA prints it. None if it holds what we cannot print."""
        if model.kind == "ZeroR" and not isinstance(model, self.models):
            warning = "Warning: No model could be built, hence ZeroR model is used:"
            return f"{self.name}\n{'=' * len(self.name)}\n\n{warning}\n\n{model.text(header)}"
        return self.own_text(model, header, release)

    def own_text(self, model: Any, header: Header, release: Release) -> str | None:
        """`text` for one of `models`. Override it if the text names options or members' lines."""
        return model.text(header)

    def graph(self, model: Any, header: Header) -> str:
        """Return `model` as WEKA's -g prints it."""
        lacking = f"The graph of {self.name}"
        raise NoTwinError(f"{lacking} (-g) is not implemented. {USE_REAL_WEKA}", lacking)

    def updated(self, model: Any, data: Examples) -> Model:
        """Return `model` with more training rows, if WEKA's class is an `UpdateableClassifier`."""
        raise SchemeError(f"-l does not go with -t: a saved {self.name} takes no more rows.")

    def as_trained(self, model: Any, header: Header) -> Self:
        """Return the options that WEKA shows once it has built `model`. It changes a few."""
        return self

    def could_build(self, model: Model) -> bool:
        """Whether `model`, which comes from a file, is of this learner's kind."""
        return isinstance(model, self.models) or model.kind == "ZeroR"
