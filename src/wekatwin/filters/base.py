"""A Filter is a filter's options; `fit` turns training rows into a Transform for later rows."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import Attribute
from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError
from wekatwin.filters.transforms import IDENTITY, Chain, OnEveryColumn, Transform
from wekatwin.release import Release
from wekatwin.schemes.options import DEBUG, SKIP_CAPABILITIES, Switch, option
from wekatwin.schemes.pasted import split_words
from wekatwin.schemes.scheme import Context, Scheme

#: Of the rows that a filter makes, which then take 4 GB.
MOST_CELLS = 500_000_000
#: For a `ColumnFilter`'s field `unset_class`: the class is filtered as any other column.
UNSET_CLASS = Switch("-unset-class-temporarily")


@dataclass(frozen=True)
class Filter(Scheme):
    """A subclass sets `weka_class`, declares its options as fields, and writes `fit`."""

    noun = "filter"
    package = "wekatwin.filters"
    #: WEKA has a supervised and an unsupervised filter of this name.
    shares_name: ClassVar[bool] = False
    #: Whether it refuses a numeric class.
    needs_labels: ClassVar[bool] = False

    _: KW_ONLY
    debug: bool = option(DEBUG)
    skip_capabilities: bool = option(SKIP_CAPABILITIES)

    @abstractmethod
    def fit(self, data: Examples, context: Context) -> tuple[Transform, Examples]:
        """Return what treats later rows, and the filtered training rows."""

    def run(self, data: Examples, context: Context) -> tuple[Transform, Examples]:
        """`fit` as WEKA does it for a user: with its checks, and with the relation renamed."""
        self.check_header(data.header)
        printed = self.as_run_on(data.header)
        transform, data = self.fit(data, context)
        data.header.check_names(self.name)
        relation = data.header.relation + printed.relation_ending(context.release)
        return transform, data._replace(header=data.header._replace(relation=relation))

    def relation_ending(self, release: Release) -> str:
        """Return what WEKA appends to the name of any relation that has been filtered."""
        return "-" + "".join(map(str.strip, split_words(self.as_run(release).full_line(release))))

    def as_run(self, release: Release) -> Filter:
        """Return the options as WEKA prints them once the filter has run."""
        return self

    def as_run_on(self, header: Header) -> Filter:
        """Return it with any option that WEKA prints anew once it has seen these columns."""
        return self

    def weka_order(self, release: Release) -> list[str]:
        return [] if release.is_at_least("3.8.0") else [*UNSET_CLASS.flags]

    @classmethod
    def short_name(cls) -> str:
        if cls.shares_name:
            return cls.weka_class.removeprefix("weka.filters.")
        return super().short_name()

    @property
    def name(self) -> str:
        return self.short_name()

    @property
    def is_supervised(self) -> bool:
        return ".supervised." in self.weka_class

    @property
    def leaves(self) -> list[Filter]:
        """The filters that do its work: itself, unless it only holds others."""
        return [self]

    def takes_unlabelled(self, release: Release) -> bool:
        """Whether training rows may lack their class."""
        return not self.needs_labels

    def check_header(self, header: Header) -> None:
        """Refuse columns that this filter cannot take."""
        if self.is_supervised and not header.has_class:
            raise self.no_class_error()
        if self.needs_labels and header.is_regression:
            name = header.class_attribute.name
            raise DataError(f"{self.name} needs a nominal class, and {name!r} is numeric.")

    def check_rows(self, data: Examples, release: Release) -> None:
        """`check_header`, and refuse the rows that WEKA refuses within another scheme."""
        self.check_header(data.header)
        if not (self.takes_unlabelled(release) or data.has_class.all()):
            raise DataError(
                f"{self.name} needs the class of every training row, and "
                f"{(~data.has_class).sum()} lack it. Leave those rows out."
            )
        if release.seeded_wrappers and not self.takes_weights(release) and data.is_weighted:
            raise DataError(
                f"{self.name} takes no row weights, and the rows have some. Put it before the "
                "filter that gives them, or leave them out."
            )

    def no_class_error(self) -> DataError:
        return DataError(
            f"{self.name} needs a class, and the data has none. Name it with -c or --target "
            "(in Python, target=)."
        )

    def refuse_kinds(self, columns: Iterable[Attribute], *kinds: str) -> None:
        for each in columns:
            if each.kind in kinds:
                raise NoTwinError(
                    f"{self.name} is not implemented for the {each.kind} column {each.name!r}. "
                    f"Leave that out with Remove. {USE_REAL_WEKA}",
                    f"{self.name} on a {each.kind} column",
                )


def check_size(filter: Filter, n_rows: float, header: Header) -> None:
    """Call this before making so many rows."""
    if n_rows * header.width > MOST_CELLS:
        raise DataError(
            f"{filter.label} would make {n_rows:,.0f} rows of {header.width} columns, and the "
            f"limit is {MOST_CELLS:,} cells."
        )


class ColumnFilter(Filter):
    """A filter that treats the training rows as it does later ones. It writes `learn`."""

    @abstractmethod
    def learn(self, data: Examples, context: Context) -> Transform: ...

    def filters_class(self, header: Header) -> bool:
        """Whether `learn` is to see the class as one more column, which it leaves in its place."""
        return getattr(self, "unset_class", False)

    def fit(self, data: Examples, context: Context) -> tuple[Transform, Examples]:
        if data.header.has_class and self.filters_class(data.header):
            transform: Transform = OnEveryColumn(self.learn(data.class_as_column(), context))
        else:
            transform = self.learn(data, context)
        return transform, transform.apply(data)


class RowFilter(Filter):
    """A filter that changes only the training rows. It writes `filtered`."""

    @abstractmethod
    def filtered(self, data: Examples, context: Context) -> Examples: ...

    def fit(self, data: Examples, context: Context) -> tuple[Transform, Examples]:
        return IDENTITY, self.filtered(data, context)


def fit_in_turn(
    filters: Iterable[Filter], data: Examples, context: Context
) -> tuple[Chain, Examples]:
    """`Filter.fit` for several filters, each on what the last gave."""
    steps = []
    for each in filters:
        step, data = each.fit(data, context)
        steps.append(step)
    return Chain(tuple(steps)), data
