"""NumericToNominal: each number that the training rows have becomes a label."""

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Floats, Ints, expect
from wekatwin.data.arff.dates import format_date
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import number_text
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.filters.base import ColumnFilter
from wekatwin.filters.transforms import Transform
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.options import Switch, option
from wekatwin.schemes.ranges import Range, positions_in
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class LookUp(Transform):
    """Each number becomes the label that spells it, or else a missing value."""

    #: The predictors that change, and the labels of each.
    columns: Ints
    labels: tuple[tuple[str, ...], ...]
    #: Whose way of printing numbers.
    release: str

    def header(self, header: Header) -> Header:
        predictors = list(header.predictors)
        for column, labels in zip(self.columns.tolist(), self.labels, strict=True):
            predictors[column] = Attribute(predictors[column].name, "nominal", labels)
        return header.with_predictors(predictors)

    def apply(self, data: Examples) -> Examples:
        columns = data.columns.copy()
        for column, labels in zip(self.columns, self.labels, strict=True):
            values, known = columns[column], ~np.isnan(columns[column])
            attribute = data.header.predictors[column]
            codes = {text: code for code, text in enumerate(labels)}
            bits, places = np.unique(values[known].view(np.int64), return_inverse=True)
            texts = _texts(bits.view(np.float64), attribute, RELEASES[self.release])
            values[known] = np.array([codes.get(text, np.nan) for text in texts])[places]
        return self._with_columns(data, columns)

    def check(self, header: Header) -> None:
        expect(self.columns, np.int64, len(self.labels), below=len(header.predictors))
        if self.release not in RELEASES:
            raise ValueError("a filter names an unknown release")
        self.header(header)


@dataclass(frozen=True)
class NumericToNominal(ColumnFilter):
    weka_class = "weka.filters.unsupervised.attribute.NumericToNominal"

    columns: str = option(Range("-R", "first-last", examples=("1",)))
    invert: bool = option(Switch("-V"))

    def _chosen(self, header: Header) -> list[int]:
        return positions_in(self.columns, header.width, "NumericToNominal -R", self.invert)

    def filters_class(self, header: Header) -> bool:
        return header.is_regression and header.target in self._chosen(header)

    def learn(self, data: Examples, context: Context) -> LookUp:
        header = data.header
        chosen = header.predictors_at(self._chosen(header))
        is_number = header.is_number
        numeric = [at for at in sorted(set(chosen)) if is_number[at]]
        labels = tuple(
            _labels(header.predictors[at], data.columns[at], context.release) for at in numeric
        )
        return LookUp(np.array(numeric, np.int64), labels, context.release.name)


def _labels(attribute: Attribute, values: Floats, release: Release) -> tuple[str, ...]:
    distinct = np.unique(values[~np.isnan(values)].view(np.int64)).view(np.float64)
    texts = _texts(np.sort(distinct, kind="stable"), attribute, release)  # −0 stays before 0
    if len(set(texts)) < len(texts) and not release.is_at_least("3.8.2"):
        raise DataError(
            f"NumericToNominal: two values of {attribute.name!r} are printed alike, and WEKA "
            f"{release.name} fails there too."
        )
    return tuple(dict.fromkeys(texts))


def _texts(numbers: Floats, attribute: Attribute, release: Release) -> list[str]:
    if attribute.kind == "date":
        return [format_date(number, attribute.date_format) for number in numbers.tolist()]
    return [number_text(number, release) for number in numbers.tolist()]
