"""Both Discretize filters: a numeric column is cut into intervals, which become its labels."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import number_text
from wekatwin.errors import DataError, SchemeError
from wekatwin.filters.base import UNSET_CLASS, ColumnFilter
from wekatwin.filters.columns.nominal_to_binary import Indicator, indicating
from wekatwin.filters.transforms import Bin, Chain, Transform
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.filters.bins import equal_weight_cuts, likeliest_bin_count
from wekatwin.kernels.filters.cuts import Criterion, find_cuts
from wekatwin.release import Release
from wekatwin.schemes.options import Number, Switch, Whole, option
from wekatwin.schemes.ranges import Range, positions_in
from wekatwin.schemes.scheme import Context

MOST_BINS = 100_000
_PRECISION = Whole("-precision", 6, low=0, high=300, since="3.8.0", examples=(9,))


@dataclass(frozen=True)
class _Discretize(ColumnFilter):
    shares_name = True
    #: The flags that WEKA prints first.
    _first_flags: ClassVar[list[str]]

    #: Make a column of two labels for each cut.
    binary: bool = option(Switch("-D"))
    numbered_bins: bool = option(Switch("-Y", since="3.8.0"))
    invert: bool = option(Switch("-V"))
    columns: str = option(Range("-R", "first-last", examples=("1",)))
    precision: int = option(_PRECISION)

    @abstractmethod
    def cuts(self, data: Examples, is_cut: Flags) -> tuple[Ints, Floats]:
        """Return where each predictor's cuts start and the last one's end, and the cuts."""

    def weka_order(self, release: Release) -> list[str]:
        return [*super().weka_order(release), *self._first_flags]

    def learn(self, data: Examples, context: Context) -> Transform:
        is_cut = self.chosen(data.header)
        return self.binning(data.header, *self.cuts(data, is_cut), context.release)

    def chosen(self, header: Header) -> Flags:
        positions = positions_in(self.columns, header.width, "Discretize -R", self.invert)
        is_named = np.zeros(len(header.predictors), np.bool_)
        is_named[header.predictors_at(positions)] = True
        return is_named & header.is_number

    def binning(self, header: Header, starts: Ints, points: Floats, release: Release) -> Transform:
        """Return what applies these cuts to the chosen columns."""
        cuts = [points[start:stop] for start, stop in pairwise(starts)]
        names = [each.name for each in header.predictors]
        naming = replace(self, numbered_bins=True) if self.binary else self
        labels = tuple(
            naming._labels(name, own, release) if is_cut else ()
            for name, own, is_cut in zip(names, cuts, self.chosen(header), strict=True)
        )
        bins = Bin(labels, points)
        if not self.binary:
            return bins
        made = {
            column: [
                Indicator(f"{name}_{n}", n, len(own), self._labels(name, own[n - 1 : n], release))
                for n in range(1, len(own) + 1)
            ]
            for column, (name, own) in enumerate(zip(names, cuts, strict=True))
            if len(own)
        }
        return Chain((bins, indicating(bins.header(header), made)))

    def _labels(self, name: str, cuts: Floats, release: Release) -> tuple[str, ...]:
        if len(cuts) == 0:
            return ("'All'",)
        if self.numbered_bins:
            return tuple(f"'B{n + 1}of{len(cuts) + 1}'" for n in range(len(cuts) + 1))
        ends = ["-inf", *(number_text(cut, release, self.precision) for cut in cuts.tolist())]
        labels = (*(f"'({low}-{high}]'" for low, high in pairwise(ends)), f"'({ends[-1]}-inf)'")
        if len(set(labels)) < len(labels):
            raise DataError(
                f"The column {name!r} cannot be discretised: its cuts lie so close that two "
                f"intervals have one name at {self.precision} decimals, and WEKA fails there too. "
                "Scale it up."
            )
        return labels


@dataclass(frozen=True)
class SupervisedDiscretize(_Discretize):
    """It cuts where that tells the classes apart."""

    weka_class = "weka.filters.supervised.attribute.Discretize"
    needs_labels = True
    _first_flags = ["-D", "-Y", "-E", "-K"]  # noqa: RUF012

    better_encoding: bool = option(Switch("-E"))
    kononenko: bool = option(Switch("-K"))

    def cuts(self, data: Examples, is_cut: Flags) -> tuple[Ints, Floats]:
        y = data.y.clip(0).astype(np.uint32)
        criterion = Criterion(self.better_encoding, self.kononenko, xlogx_table(len(y)))
        starts, points = find_cuts(
            data.columns, is_cut, y, data.weights, data.header.n_classes, criterion
        )
        return starts, points.copy()


@dataclass(frozen=True)
class Discretize(_Discretize):
    """It cuts into equal widths, or into equal weights."""

    weka_class = "weka.filters.unsupervised.attribute.Discretize"
    _first_flags = ["-D", "-Y", "-F", "-O", "-V", "-B", "-M"]  # noqa: RUF012

    precision: int = option(replace(_PRECISION, since="3.8.2"))
    equal_weights: bool = option(Switch("-F"))
    find_bin_count: bool = option(Switch("-O"))
    n_bins: int = option(Whole("-B", 10, low=1, high=MOST_BINS, examples=(3,)))
    #: Above 0, with equal weights: the weight of a bin, in place of their number.
    bin_weight: float = option(Number("-M", -1.0, lambda value: True, "", examples=(7.5,)))
    unset_class: bool = option(UNSET_CLASS)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.equal_weights and self.find_bin_count:
            raise SchemeError("Discretize: choose either -F or -O, not both.")
        if self.binary and self.unset_class:
            raise SchemeError("Discretize: -D does not go with -unset-class-temporarily.")

    def cuts(self, data: Examples, is_cut: Flags) -> tuple[Ints, Floats]:
        cuts = [
            self._column_cuts(values, data.weights) if cut else np.empty(0)
            for values, cut in zip(data.columns, is_cut, strict=True)
        ]
        return np.cumsum([0, *map(len, cuts)]), np.concatenate([np.empty(0), *cuts])

    def _column_cuts(self, values: Floats, weights: Floats) -> Floats:
        if self.equal_weights:
            return equal_weight_cuts(values, weights, self.n_bins, self.bin_weight)
        low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
        count, width = self.n_bins, (high - low) / self.n_bins
        if not width > 0:
            return np.empty(0)
        if self.find_bin_count:  # WEKA keeps the width of the last count that it tried
            count = likeliest_bin_count(values, weights, low, high, self.n_bins)
        return low + width * np.arange(1, count)
