"""The two steps between a Rotation Forest's data and one of its members: scaling and rotation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import Attribute
from wekatwin.kernels.rotation import components as rotation
from wekatwin.kernels.rotation.group_sample import Coding
from wekatwin.learners.base import expect
from wekatwin.learners.trace import Components
from wekatwin.release import Release

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class Scaling(NamedTuple):
    """WEKA's RemoveUseless and Normalize."""

    useful: Ints
    #: Per useful column; 0 and 1 for a nominal one.
    low: Floats
    width: Floats

    @staticmethod
    def fit(data: Examples, release: Release) -> Scaling:
        low = np.fmin.reduce(data.columns, axis=1, initial=np.inf)
        high = np.fmax.reduce(data.columns, axis=1, initial=-np.inf)
        useful, n_labels = low < high, data.header.n_labels
        if release.signed_zeros:
            for column in np.flatnonzero((low == 0) & (high == 0) & (n_labels <= 0)):
                signs = np.signbit(data.columns[column][data.columns[column] == 0])
                useful[column] = signs.any() and not signs.all()
        # A nominal column goes if nearly every row has its own label; few have enough labels.
        n_known = len(data.y) - np.count_nonzero(np.isnan(data.columns), axis=1)
        for column in np.flatnonzero(useful & (n_labels > 0.98 * n_known)):
            values = data.columns[column]
            useful[column] = len(np.unique(values[values == values])) / n_known[column] * 100 <= 99
        low = np.where(n_labels > 0, 0.0, low)[useful]
        width = np.where(n_labels[useful] > 0, 1.0, high[useful] - low)
        return Scaling(np.flatnonzero(useful), low, np.where(width == 0, np.inf, width))

    def apply(self, columns: Floats) -> Floats:
        scaled = columns.take(self.useful, axis=0)
        scaled -= self.low[:, None]
        scaled /= self.width[:, None]
        return scaled

    def check(self, header: Header) -> None:
        expect(self.useful, np.int64, -1, below=len(header.n_labels))
        expect(self.low, np.float64, len(self.useful))
        expect(self.width, np.float64, len(self.useful))


class Rotation(NamedTuple):
    """One member's view of the scaled data. `kernels.rotation` describes the flat arrays."""

    groups: Ints
    group_bounds: Ints
    coding: Coding
    correlations: Floats
    #: From our solver, even where a comparison has made `loadings` from WEKA's.
    eigenvalues: Floats
    eigenvectors: Floats
    kept: Ints
    loadings: Floats

    def header(self, class_attribute: Attribute) -> Header:
        predictors, n_labels = _component_columns(int(self.kept.sum()))
        return Header(predictors, n_labels, class_attribute, len(n_labels))

    def apply(self, data: Examples, scaled: Floats) -> Examples:
        columns = rotation.rotate(scaled, self.coding, self.kept, self.loadings)
        dense = np.zeros(len(data.y), np.bool_)
        return Examples(
            self.header(data.header.class_attribute), columns, data.y, data.weights, dense
        )

    def group_columns(self) -> tuple[tuple[int, ...], ...]:
        columns = self.groups.tolist()
        return tuple(tuple(columns[a:b]) for a, b in pairwise(self.group_bounds.tolist()))

    def components(self) -> Iterator[Components]:
        offset = 0
        for first, end in pairwise(self.coding.bounds.tolist()):
            width = end - first
            cells = slice(offset, offset := offset + width * width)
            yield Components(
                self.correlations[cells].reshape(width, width),
                self.eigenvalues[first:end],
                self.eigenvectors[cells].reshape(width, width).T,
            )

    def matrix(self) -> Floats:
        """Return coded columns × components: a block for each group, and 0 elsewhere."""
        matrix = np.zeros((len(self.coding.source), int(self.kept.sum())))
        component = offset = 0
        for (first, end), count in zip(pairwise(self.coding.bounds), self.kept, strict=True):
            block = self.loadings[offset : (offset := offset + count * (end - first))]
            matrix[first:end, component : (component := component + count)] = block.reshape(
                count, end - first
            ).T
        return matrix

    def check(self, n_labels: Ints) -> None:
        coding, n_groups, n_coded = self.coding, len(self.kept), len(self.coding.source)
        expect(self.groups, np.int64, -1, below=len(n_labels))
        expect(self.group_bounds, np.int64, n_groups + 1, below=len(self.groups) + 1)
        expect(coding.source, np.int64, n_coded, below=len(n_labels))
        expect(coding.label, np.int64, n_coded)
        for values in (coding.fill, coding.mean, coding.deviation, self.eigenvalues):
            expect(values, np.float64, n_coded)
        expect(coding.bounds, np.int64, n_groups + 1, below=n_coded + 1)
        widths = np.diff(coding.bounds)
        expect(self.kept, np.int64, n_groups, below=n_coded + 1)
        if (self.kept > widths).any() or (coding.label >= n_labels[coding.source]).any():
            raise ValueError("a rotation does not fit its groups")
        expect(self.loadings, np.float64, int(self.kept @ widths))
        expect(self.correlations, np.float64, int(widths @ widths))
        expect(self.eigenvectors, np.float64, int(widths @ widths))


def flat_eigenpairs(components: Sequence[Components], bounds: Ints) -> tuple[Floats, Floats] | None:
    """Lay out another solver's eigenpairs as ours are; None if they belong to other groups."""
    if not components or [len(c.eigenvalues) for c in components] != np.diff(bounds).tolist():
        return None
    return (
        np.concatenate([c.eigenvalues for c in components]),
        np.concatenate([c.eigenvectors.T.ravel() for c in components]),
    )


@cache
def _component_columns(count: int) -> tuple[tuple[Attribute, ...], Ints]:
    return tuple(Attribute(f"pc{number}") for number in range(count)), np.zeros(count, np.int64)
