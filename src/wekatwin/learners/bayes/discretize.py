"""WEKA's supervised Discretize, with its defaults: find cuts, and apply them."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import number_text
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.bayes.cuts import apply_cuts, find_cuts
from wekatwin.learners.model import expect
from wekatwin.release import Release


class Cuts(NamedTuple):
    """Where numeric columns are cut into intervals. One without cuts becomes a single interval."""

    #: Where each predictor's cuts start in `points`, and where the last one's end.
    starts: Ints
    #: Ascending within a column. An interval includes its upper end.
    points: Floats

    @staticmethod
    def find(data: Examples, release: Release) -> Cuts:
        """`data` has a nominal class, which no row lacks."""
        header, y = data.header, data.y.astype(np.uint32)
        starts, points = find_cuts(
            data.columns, header.n_labels, y, data.weights, header.n_classes, xlogx_table(len(y))
        )
        cuts = Cuts(starts, points.copy())
        if (abs(np.diff(points)) < 2e-6).any():
            cuts.header(header, release)  # which refuses intervals that WEKA cannot tell apart
        return cuts

    def n_labels(self, header: Header) -> Ints:
        """Return `header.n_labels` as it is once the columns are cut."""
        return np.where(header.is_nominal, header.n_labels, np.diff(self.starts) + 1)

    def columns(self, data: Examples) -> Floats:
        """Return `data.columns` with each number's interval in its place."""
        return apply_cuts(data.columns, ~data.header.is_nominal, self.starts, self.points)

    def header(self, header: Header, release: Release) -> Header:
        """Return `header` with every predictor nominal, and the intervals under WEKA's names."""
        predictors = tuple(
            each if each.labels else _intervals(each, self.points[start:stop], release)
            for each, (start, stop) in zip(header.predictors, pairwise(self.starts), strict=True)
        )
        return header._replace(predictors=predictors, n_labels=self.n_labels(header))

    def check(self, header: Header) -> None:
        """For `Model.check`."""
        expect(self.points, np.float64, -1)
        expect(self.starts, np.int64, len(header.n_labels) + 1, below=len(self.points) + 1)
        if (np.diff(self.starts) < 0).any():
            raise ValueError("a column's cuts end before they start")


def _intervals(attribute: Attribute, points: Floats, release: Release) -> Attribute:
    ends = ["-inf", *(number_text(point, release) for point in points.tolist())]
    labels = [f"'({low}-{high}]'" for low, high in pairwise(ends)]
    labels.append(f"'({ends[-1]}-inf)'" if labels else "'All'")
    if len(set(labels)) < len(labels):
        raise DataError(
            f"The column {attribute.name!r} cannot be discretised: its cuts lie so close that two "
            "intervals have one name at 6 decimals, and WEKA fails there too. Scale it up."
        )
    return Attribute(attribute.name, "nominal", tuple(labels))
