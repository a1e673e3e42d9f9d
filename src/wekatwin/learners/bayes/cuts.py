"""Where NaiveBayes -D cuts its numeric columns, in the form in which its model stores that."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.filters.columns.discretize import SupervisedDiscretize
from wekatwin.kernels.filters.cuts import apply_cuts
from wekatwin.release import Release


class Cuts(NamedTuple):
    #: Where each predictor's cuts start in `points`, and where the last one's end.
    starts: Ints
    points: Floats

    @staticmethod
    def find(data: Examples, release: Release) -> Cuts:
        cuts = Cuts(*SupervisedDiscretize().cuts(data, ~data.header.is_nominal))
        if (abs(np.diff(cuts.points)) < 2e-6).any():
            cuts.header(data.header, release)  # which refuses intervals that WEKA cannot tell apart
        return cuts

    def n_labels(self, header: Header) -> Ints:
        """Return `header.n_labels` as it is once the columns are cut."""
        return np.where(header.is_nominal, header.n_labels, np.diff(self.starts) + 1)

    def columns(self, data: Examples) -> Floats:
        return apply_cuts(data.columns, ~data.header.is_nominal, *self)

    def header(self, header: Header, release: Release) -> Header:
        return SupervisedDiscretize().binning(header, *self, release).header(header)

    def check(self, header: Header) -> None:
        expect(self.points, np.float64, -1)
        expect(self.starts, np.int64, len(header.n_labels) + 1, below=len(self.points) + 1)
        if (np.diff(self.starts) < 0).any():
            raise ValueError("a column's cuts end before they start")
