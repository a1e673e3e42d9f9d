"""What a fitted filter does to rows. A few Transforms serve every filter, and the learners too."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints, expect
from wekatwin.data.examples import NO_CLASS, Examples, Header, no_classes
from wekatwin.data.schema import Attribute
from wekatwin.kernels.filters.cuts import apply_cuts


class Transform(ABC):
    """A frozen record of arrays that treats each row on its own. It is stored as a Model is."""

    def header(self, header: Header) -> Header:
        """Return the columns that it makes of `header`."""
        return header

    @abstractmethod
    def apply(self, data: Examples) -> Examples: ...

    @abstractmethod
    def check(self, header: Header) -> None:
        """Raise ValueError unless every array, and every index in it, fits `header`."""

    def checked_header(self, header: Header) -> Header:
        """Check a model's transform that comes from a file, and return the columns it makes."""
        self.check(header)
        made = self.header(header)
        if made.class_attribute != header.class_attribute:
            raise ValueError("a filter changes the class")
        return made

    def traced_back(self, amounts: Floats, header: Header) -> Floats:
        """Share out an amount for each new predictor among the old ones that it comes from."""
        return amounts

    def unread(self, header: Header) -> Flags:
        """Per predictor: whether nothing that it makes comes from that one."""
        return self.traced_back(np.ones(len(self.header(header).predictors)), header) == 0

    def breakdown(self) -> str | None:
        """Return why it is not WEKA's, if WEKA breaks down on the rows that it was fitted to."""
        return None

    def _with_columns(self, data: Examples, columns: Floats) -> Examples:
        """Return `data` under the new header. `columns` is a new array."""
        if data.sparse.any():  # a sparse row does not store a zero, so it loses the sign
            np.add(columns, 0.0, out=columns, where=data.sparse)
        return data._replace(header=self.header(data.header), columns=columns)


@dataclass(frozen=True, eq=False)
class Chain(Transform):
    """One transform after another."""

    steps: tuple[Transform, ...]

    def header(self, header: Header) -> Header:
        for step in self.steps:
            header = step.header(header)
        return header

    def apply(self, data: Examples) -> Examples:
        for step in self.steps:
            data = step.apply(data)
        return data

    def check(self, header: Header) -> None:
        for step in self.steps:
            step.check(header)
            header = step.header(header)

    def traced_back(self, amounts: Floats, header: Header) -> Floats:
        if not self.steps:
            return amounts
        first, rest = self.steps[0], Chain(self.steps[1:])
        return first.traced_back(rest.traced_back(amounts, first.header(header)), header)

    def breakdown(self) -> str | None:
        return next(filter(None, (step.breakdown() for step in self.steps)), None)


IDENTITY = Chain(())


@dataclass(frozen=True, eq=False)
class OnEveryColumn(Transform):
    """A transform that takes the class for one more column, and keeps each in its place."""

    inner: Transform

    def header(self, header: Header) -> Header:
        return self.inner.header(header.class_as_column()).column_as_class(header.target)

    def apply(self, data: Examples) -> Examples:
        return self.inner.apply(data.class_as_column()).column_as_class(data.header.target)

    def check(self, header: Header) -> None:
        self.inner.check(header.class_as_column())
        if self.inner.header(header.class_as_column()).width != header.width:
            raise ValueError("a filter moves the class")


@dataclass(frozen=True, eq=False)
class Take(Transform):
    """Some of the columns."""

    #: The predictors that stay, in their new order.
    kept: Ints
    #: How many of them come before the class; None if the class goes.
    target: int | None
    #: Why WEKA may select other columns.
    selection_breakdown: str | None = field(default=None, metadata={"stored": False})

    def header(self, header: Header) -> Header:
        taken = header.select(self.kept)
        if self.target is None:
            return taken._replace(class_attribute=NO_CLASS)
        return taken._replace(target=self.target)

    def apply(self, data: Examples) -> Examples:
        data = data._replace(header=self.header(data.header), columns=data.columns[self.kept])
        if self.target is None:
            return data._replace(y=no_classes(data.header, len(data.y)))
        return data

    def check(self, header: Header) -> None:
        expect(self.kept, np.int64, -1, below=len(header.predictors))
        if self.target is not None and not 0 <= self.target <= len(self.kept):
            raise ValueError("a filter has no place for the class")

    def traced_back(self, amounts: Floats, header: Header) -> Floats:
        return _totals(self.kept, amounts, header)

    def breakdown(self) -> str | None:
        return self.selection_breakdown


@dataclass(frozen=True, eq=False)
class Fill(Transform):
    """A value for each missing one."""

    #: Per predictor; NaN where missing values stay.
    values: Floats

    def apply(self, data: Examples) -> Examples:
        filled = np.where(np.isnan(data.columns), self.values[:, None], data.columns)
        return self._with_columns(data, filled)

    def check(self, header: Header) -> None:
        expect(self.values, np.float64, len(header.predictors))
        is_code = header.is_nominal & ~np.isnan(self.values)
        codes = self.values[is_code]
        if ((codes < 0) | (codes >= header.n_labels[is_code]) | (codes % 1 > 0)).any():
            raise ValueError("a filter fills in a label that its column lacks")


@dataclass(frozen=True, eq=False)
class Scale(Transform):
    """Each number x becomes (x − centre) / unit · factor + shift, in that order."""

    #: Per predictor. Only those of numbers and dates count.
    centre: Floats
    #: Infinite for a column whose every value becomes 0.
    unit: Floats
    factor: float = 1.0
    #: Adding −0 changes nothing, not even the sign of a zero.
    shift: float = -0.0

    def apply(self, data: Examples) -> Examples:
        columns, others = self.scaled(data.columns), ~data.header.is_number
        columns[others] = data.columns[others]
        return self._with_columns(data, columns)

    def scaled(self, columns: Floats) -> Floats:
        with np.errstate(all="ignore"):
            scaled = columns - self.centre[:, None]
            scaled /= self.unit[:, None]
            scaled *= self.factor
            scaled += self.shift
        for column in np.flatnonzero(np.isinf(self.unit)):
            scaled[column, ~np.isnan(columns[column])] = 0.0
        return scaled

    def check(self, header: Header) -> None:
        expect(self.centre, np.float64, len(header.predictors))
        expect(self.unit, np.float64, len(header.predictors))


@dataclass(frozen=True, eq=False)
class Bin(Transform):
    """Each number becomes the interval that it lies in. An interval includes its upper end."""

    #: Per predictor: the labels of its intervals, or none if it stays as it is.
    labels: tuple[tuple[str, ...], ...]
    #: The cuts between the intervals, ascending, predictor after predictor.
    cuts: Floats

    def header(self, header: Header) -> Header:
        return header.with_labels(self.labels)

    def apply(self, data: Examples) -> Examples:
        sizes = np.array([len(labels) for labels in self.labels], np.int64)
        starts = np.append(0, (sizes - 1).clip(0).cumsum())
        return self._with_columns(data, apply_cuts(data.columns, sizes > 0, starts, self.cuts))

    def check(self, header: Header) -> None:
        expect(self.cuts, np.float64, sum(len(labels) - 1 for labels in self.labels if labels))
        self.header(header)


@dataclass(frozen=True, eq=False)
class Indicate(Transform):
    """Labels become columns of 0 and 1. Each says whether a label's place lies in some span."""

    #: Per new predictor: the old one that it comes from, ascending.
    source: Ints
    #: Per new predictor: the first and last place that give 1, or −1 if it is its source's copy.
    first: Ints
    last: Ints
    #: The place of each label, old predictor after old predictor.
    places: Ints
    #: Of each new predictor that is no copy: its name, and its two labels if it is nominal.
    names: tuple[str, ...]
    labels: tuple[tuple[str, ...], ...]

    @cached_property
    def _indicators(self) -> list[Attribute]:
        pairs = zip(self.names, self.labels, strict=True)
        return [
            Attribute(name, "nominal" if labels else "numeric", labels) for name, labels in pairs
        ]

    def header(self, header: Header) -> Header:
        indicators, pairs = iter(self._indicators), zip(self.source, self.first, strict=True)
        new = [header.predictors[old] if first < 0 else next(indicators) for old, first in pairs]
        return header.with_predictors(new)._replace(target=int((self.source < header.target).sum()))

    def apply(self, data: Examples) -> Examples:
        columns, n_labels = data.columns[self.source], data.header.n_labels
        made = np.flatnonzero(self.first >= 0)
        codes, starts = columns[made], (n_labels.cumsum() - n_labels)[self.source[made], None]
        missing = np.isnan(codes)
        places = self.places[starts + np.where(missing, 0, codes).astype(np.int64)]
        within = (places >= self.first[made, None]) & (places <= self.last[made, None])
        columns[made] = np.where(missing, np.nan, within)
        return self._with_columns(data, columns)

    def check(self, header: Header) -> None:
        expect(self.source, np.int64, -1, below=len(header.predictors))
        expect(self.first, np.int64, len(self.source))
        expect(self.last, np.int64, len(self.source))
        expect(self.places, np.int64, int(header.n_labels.sum()))
        is_nominal = header.is_nominal[self.source[self.first >= 0]]
        widths = {len(each.labels) for each in self._indicators}
        if not (is_nominal.all() and len(is_nominal) == len(self.names) and widths <= {0, 2}):
            raise ValueError("a filter's columns of 0 and 1 do not fit their labels")

    def traced_back(self, amounts: Floats, header: Header) -> Floats:
        return _totals(self.source, amounts, header)


def _totals(sources: Ints, amounts: Floats, header: Header) -> Floats:
    return np.bincount(sources, amounts, len(header.predictors)).astype(np.float64)
