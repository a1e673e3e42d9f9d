"""A model behind a filter that changes test rows. These come only from WEKA's model files."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import Attribute
from wekatwin.learners.model import Model, Trace, expect


@dataclass(frozen=True, eq=False)
class FilterModel(Model):
    member: Model

    def member_header(self, header: Header) -> Header:
        return header

    @abstractmethod
    def filtered(self, columns: Floats, header: Header) -> Floats: ...

    @abstractmethod
    def check_filter(self, header: Header) -> None: ...

    def member_data(self, data: Examples) -> Examples:
        columns = self.filtered(data.columns, data.header)
        return data._replace(header=self.member_header(data.header), columns=columns)

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return self.member.predict(self.member_data(data), in_sequence)

    def after_predicting(self, data: Examples) -> Model:
        return replace(self, member=self.member.after_predicting(self.member_data(data)))

    def trace(self, data: Examples) -> Trace:
        return self.member.trace(self.member_data(data))

    def check(self, header: Header) -> None:
        self.check_filter(header)
        self.member.check(self.member_header(header))


@dataclass(frozen=True, eq=False)
class RemoveModel(FilterModel):
    #: The predictors that stay, in the member's order.
    kept: Ints
    #: How many of them come before the class.
    target: int

    def member_header(self, header: Header) -> Header:
        return header.select(self.kept)._replace(target=self.target)

    def filtered(self, columns: Floats, header: Header) -> Floats:
        return columns.take(self.kept, axis=0)

    def check_filter(self, header: Header) -> None:
        expect(self.kept, np.int64, -1, below=len(header.predictors))
        if not 0 <= self.target <= len(self.kept):
            raise ValueError("a filter has no place for the class")


@dataclass(frozen=True, eq=False)
class DiscretizeModel(FilterModel):
    #: Per predictor: the names of its bins, or none if it stays as it is.
    bins: tuple[tuple[str, ...], ...]
    #: The cuts between the bins, ascending, predictor after predictor.
    cuts: Floats

    def member_header(self, header: Header) -> Header:
        predictors = tuple(
            Attribute(column.name, "nominal", bins) if bins else column
            for column, bins in zip(header.predictors, self.bins, strict=True)
        )
        n_labels = np.array([len(column.labels) for column in predictors], np.int64)
        return header._replace(predictors=predictors, n_labels=n_labels)

    def filtered(self, columns: Floats, header: Header) -> Floats:
        columns, first = columns.copy(), 0
        for values, bins in zip(columns, self.bins, strict=True):
            if bins:
                cuts, known = self.cuts[first : first + len(bins) - 1], ~np.isnan(values)
                values[known] = cuts.searchsorted(values[known])
                first += len(cuts)
        return columns

    def check_filter(self, header: Header) -> None:
        expect(self.cuts, np.float64, sum(len(bins) - 1 for bins in self.bins if bins))


@dataclass(frozen=True, eq=False)
class NormalizeModel(FilterModel):
    #: Per predictor. The width of a constant column is infinite, and all its values become 0.
    low: Floats
    width: Floats
    scale: float
    translation: float

    def filtered(self, columns: Floats, header: Header) -> Floats:
        low, width = self.low[:, None], self.width[:, None]
        with np.errstate(all="ignore"):
            scaled = (columns - low) / width * self.scale + self.translation
        scaled[np.isinf(width) & ~np.isnan(columns)] = 0.0
        return np.where(header.is_nominal[:, None], columns, scaled)

    def check_filter(self, header: Header) -> None:
        expect(self.low, np.float64, len(header.predictors))
        expect(self.width, np.float64, len(header.predictors))


@dataclass(frozen=True, eq=False)
class ReplaceMissingValuesModel(FilterModel):
    #: Per predictor: its mode or its mean.
    fill: Floats

    def filtered(self, columns: Floats, header: Header) -> Floats:
        return np.where(np.isnan(columns), self.fill[:, None], columns)

    def check_filter(self, header: Header) -> None:
        expect(self.fill, np.float64, len(header.predictors))
        modes, n_labels = self.fill[header.is_nominal], header.n_labels[header.is_nominal]
        if ((modes < 0) | (modes >= n_labels) | (modes % 1 > 0)).any():
            raise ValueError("a filter fills in a label that its column lacks")
