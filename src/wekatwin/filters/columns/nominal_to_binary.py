"""Both NominalToBinary filters: a nominal column becomes columns of 0 and 1."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints, sum_in_order
from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import Attribute
from wekatwin.filters.base import ColumnFilter
from wekatwin.filters.transforms import IDENTITY, Indicate, Transform
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.sampling import ascending
from wekatwin.release import Release
from wekatwin.schemes.options import Switch, option
from wekatwin.schemes.ranges import Range, positions_in
from wekatwin.schemes.scheme import Context


class Indicator(NamedTuple):
    """A new column. It is 1 if the place of the row's label lies from `first` to `last`."""

    name: str
    first: int
    last: int
    labels: tuple[str, ...] = ()


def indicating(
    header: Header, made: dict[int, list[Indicator]], places: dict[int, Ints] | None = None
) -> Indicate:
    """Return what replaces some predictors. A label's place is its code, unless `places` has it."""
    copy = [Indicator("", -1, -1)]
    new = [(old, each) for old in range(len(header.predictors)) for each in made.get(old, copy)]
    own = [(places or {}).get(old, np.arange(size)) for old, size in enumerate(header.n_labels)]
    return Indicate(
        source=np.array([old for old, _ in new], np.int64),
        first=np.array([each.first for _, each in new], np.int64),
        last=np.array([each.last for _, each in new], np.int64),
        places=np.concatenate([np.empty(0, np.int64), *own]),
        names=tuple(each.name for _, each in new if each.first >= 0),
        labels=tuple(each.labels for _, each in new if each.first >= 0),
    )


@dataclass(frozen=True)
class _NominalToBinary(ColumnFilter):
    shares_name = True

    as_labels: bool = option(Switch("-N"))
    every_label: bool = option(Switch("-A"))

    @property
    def _labels(self) -> tuple[str, ...]:
        return ("f", "t") if self.as_labels else ()

    def _one_for_each_label(self, header: Header, columns: list[int], release: Release) -> Indicate:
        made = {}
        for column in columns:
            old = header.predictors[column]
            if old.kind != "nominal":
                continue
            if len(old.labels) > 2 or self.every_label:
                made[column] = [
                    Indicator(f"{old.name}={label}", code, code, self._labels)
                    for code, label in enumerate(old.labels)
                ]
            elif not self.as_labels:
                names_label = len(old.labels) == 2 and release.binary_names_label
                name = f"{old.name}={old.labels[1]}" if names_label else old.name
                made[column] = [Indicator(name, 1, 1)]
        return indicating(header, made)


@dataclass(frozen=True)
class NominalToBinary(_NominalToBinary):
    weka_class = "weka.filters.unsupervised.attribute.NominalToBinary"

    columns: str = option(Range("-R", "first-last", examples=("1",)))
    invert: bool = option(Switch("-V"))

    def learn(self, data: Examples, context: Context) -> Indicate:
        header = data.header
        chosen = positions_in(self.columns, header.width, "NominalToBinary -R", self.invert)
        return self._one_for_each_label(header, header.predictors_at(chosen), context.release)


@dataclass(frozen=True)
class SupervisedNominalToBinary(_NominalToBinary):
    """For a numeric class, the labels are ordered by their mean class, and cut between each two."""

    weka_class = "weka.filters.supervised.attribute.NominalToBinary"

    def takes_unlabelled(self, release: Release) -> bool:
        return release.is_at_least("3.8.0")

    def learn(self, data: Examples, context: Context) -> Transform:
        header = data.header
        nominal = np.flatnonzero(header.is_nominal).tolist()
        if self.as_labels and not self.every_label and (header.n_labels <= 2).all():
            return IDENTITY
        if not header.is_regression:
            return self._one_for_each_label(header, nominal, context.release)
        orders = {at: ascending(_mean_classes(data, at)).astype(np.int64) for at in nominal}
        return self.between_labels(header, orders)

    def between_labels(self, header: Header, orders: dict[int, Ints]) -> Indicate:
        """Take the order of each nominal predictor's labels."""
        made = {
            at: self._cuts(header.predictors[at], order.tolist()) for at, order in orders.items()
        }
        return indicating(header, made, {at: order.argsort() for at, order in orders.items()})

    def _cuts(self, old: Attribute, order: list[int]) -> list[Indicator]:
        labels = [old.labels[code] for code in order]
        return [
            Indicator(f"{old.name}={','.join(labels[first:])}", first, len(labels), self._labels)
            for first in range(1, len(labels))
        ]


def _mean_classes(data: Examples, column: int) -> Floats:
    """Return each label's mean class. A label without weight gets the mean of all."""
    known = data.has_class & ~np.isnan(data.columns[column])
    codes, weights = data.columns[column][known].astype(np.int64), data.weights[known]
    n_labels = data.header.n_labels[column]
    # `bincount` adds in row order. With no rows it gives whole numbers.
    sums = np.bincount(codes, weights * data.y[known], n_labels).astype(np.float64)
    totals = np.bincount(codes, weights, n_labels).astype(np.float64)
    if sum_in_order(totals) <= TOLERANCE:
        return sums
    overall = np.full(n_labels, sum_in_order(sums) / sum_in_order(totals))
    return np.divide(sums, totals, out=overall, where=totals > TOLERANCE)
