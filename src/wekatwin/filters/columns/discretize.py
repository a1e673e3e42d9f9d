"""The supervised Discretize: cut each numeric column where that tells the classes apart."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import number_text
from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError
from wekatwin.filters.base import ColumnFilter
from wekatwin.filters.transforms import Bin
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.bayes.cuts import find_cuts
from wekatwin.release import Release
from wekatwin.schemes.options import Switch, Whole, option
from wekatwin.schemes.ranges import Range, positions_in
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class SupervisedDiscretize(ColumnFilter):
    weka_class = "weka.filters.supervised.attribute.Discretize"
    shares_name = True
    needs_labels = True

    numbered_bins: bool = option(Switch("-Y", since="3.8.0"))
    better_encoding: bool = option(Switch("-E"))
    kononenko: bool = option(Switch("-K"))
    invert: bool = option(Switch("-V"))
    columns: str = option(Range("-R", "first-last", examples=("1",)))
    precision: int = option(Whole("-precision", 6, low=0, high=300, since="3.8.0", examples=(9,)))

    def learn(self, data: Examples, context: Context) -> Bin:
        if self.better_encoding or self.kononenko:
            raise NoTwinError(f"Discretize's -E and -K are not implemented. {USE_REAL_WEKA}")
        header = data.header
        chosen = positions_in(self.columns, header.width, "Discretize -R", self.invert)
        is_cut = np.zeros(len(header.predictors), np.bool_)
        is_cut[header.predictors_at(chosen)] = True
        is_cut &= header.is_number
        return self.binning(header, is_cut, *self.cuts(data, is_cut), context.release)

    def cuts(self, data: Examples, is_cut: Flags) -> tuple[Ints, Floats]:
        """Return where each predictor's cuts start and the last one's end, and the cuts."""
        y, is_kept = data.y.clip(0).astype(np.uint32), (~is_cut).astype(np.int64)
        starts, points = find_cuts(
            data.columns, is_kept, y, data.weights, data.header.n_classes, xlogx_table(len(y))
        )
        return starts, points.copy()

    def binning(
        self, header: Header, is_cut: Flags, starts: Ints, points: Floats, release: Release
    ) -> Bin:
        """Name the intervals between the cuts."""
        columns = zip(header.predictors, is_cut, pairwise(starts), strict=True)
        labels = tuple(
            self._labels(attribute.name, points[start:stop], release) if cut else ()
            for attribute, cut, (start, stop) in columns
        )
        return Bin(labels, points)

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
