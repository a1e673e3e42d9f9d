"""The two steps between a Rotation Forest's data and one of its members: scaling and rotation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import Attribute
from wekatwin.filters.columns.normalize import Normalize
from wekatwin.filters.columns.principal_components import PrincipalComponents
from wekatwin.filters.columns.remove_useless import RemoveUseless
from wekatwin.filters.transforms import Scale
from wekatwin.kernels.rotation import components as rotation
from wekatwin.kernels.rotation.group_sample import Coding
from wekatwin.release import Release
from wekatwin.schemes.scheme import Context


class Scaling(NamedTuple):
    """WEKA's RemoveUseless and Normalize."""

    useful: Ints
    #: Per useful column; 0 and 1 for a nominal one.
    low: Floats
    width: Floats

    @staticmethod
    def fit(data: Examples, context: Context) -> Scaling:
        useful = RemoveUseless().learn(data, context)
        scale = Normalize().learn(useful.apply(data), context)
        return Scaling(useful.kept, scale.centre, scale.unit)

    def apply(self, columns: Floats) -> Floats:
        """A nominal column's 0 and 1 leave it as it is."""
        return Scale(self.low, self.width, shift=0.0).scaled(columns[self.useful])

    def check(self, header: Header) -> None:
        expect(self.useful, np.int64, -1, below=len(header.n_labels))
        expect(self.low, np.float64, len(self.useful))
        expect(self.width, np.float64, len(self.useful))


class Rotation(NamedTuple):
    """One member's view of the scaled data. `kernels.rotation` describes the flat arrays."""

    groups: Ints
    group_bounds: Ints
    coding: Coding
    kept: Ints
    loadings: Floats
    #: For the text: each coded column's place in its group, which may hold a column twice.
    places: Ints | None = None

    def header(self, class_attribute: Attribute) -> Header:
        return _header(int(self.kept.sum()), class_attribute)

    def names(
        self, columns: Sequence[Attribute], projection: PrincipalComponents, release: Release
    ) -> list[str]:
        """Return WEKA's names for the components. `columns` are the useful ones."""
        names: list[str] = []
        matrix = self.matrix()
        for group, (first, end) in enumerate(pairwise(self.coding.bounds.tolist())):
            terms = [self._coded_name(group, at, columns, release) for at in range(first, end)]
            for loadings in matrix[first:end, len(names) :][:, : self.kept[group]].T:
                names.append(f"{projection.component_name(loadings, terms, release)}_{group}")
        return names

    def _coded_name(
        self, group: int, coded: int, columns: Sequence[Attribute], release: Release
    ) -> str:
        source = self.coding.source[coded]
        place = (
            self.group_columns()[group].index(source) if self.places is None else self.places[coded]
        )
        name, labels = f"{columns[source].name}_{place}", columns[source].labels
        if len(labels) > 2 or (len(labels) == 2 and release.binary_names_label):
            return f"{name}={labels[self.coding.label[coded]]}"
        return name

    def apply(self, data: Examples, scaled: Floats) -> Examples:
        columns = rotation.rotate(scaled, self.coding, self.kept, self.loadings)
        dense = np.zeros(len(data.y), np.bool_)
        header = _header(len(columns), data.header.class_attribute)
        return Examples(header, columns, data.y, data.weights, dense)

    def group_columns(self) -> tuple[tuple[int, ...], ...]:
        columns = self.groups.tolist()
        return tuple(tuple(columns[a:b]) for a, b in pairwise(self.group_bounds.tolist()))

    def matrix(self) -> Floats:
        """Return coded columns × components: a block for each group, and 0 elsewhere."""
        matrix = np.zeros((len(self.coding.source), int(self.kept.sum())))
        component = offset = 0
        for (first, end), count in zip(pairwise(self.coding.bounds), self.kept, strict=True):
            block = self.loadings[offset : offset + count * (end - first)]
            matrix[first:end, component : component + count] = block.reshape(count, end - first).T
            component, offset = component + count, offset + len(block)
        return matrix

    def check(self, n_labels: Ints) -> None:
        coding, n_groups, n_coded = self.coding, len(self.kept), len(self.coding.source)
        expect(self.groups, np.int64, -1, below=len(n_labels))
        expect(self.group_bounds, np.int64, n_groups + 1, below=len(self.groups) + 1)
        expect(coding.source, np.int64, n_coded, below=len(n_labels))
        expect(coding.label, np.int64, n_coded)
        for values in (coding.fill, coding.mean, coding.deviation):
            expect(values, np.float64, n_coded)
        expect(coding.bounds, np.int64, n_groups + 1, below=n_coded + 1)
        if self.places is not None:
            expect(self.places, np.int64, n_coded, below=len(self.groups))
        widths = np.diff(coding.bounds)
        expect(self.kept, np.int64, n_groups, below=n_coded + 1)
        if (self.kept > widths).any() or (coding.label >= n_labels[coding.source]).any():
            raise ValueError("a rotation does not fit its groups")
        expect(self.loadings, np.float64, int(self.kept @ widths))


class Eigenproblems(NamedTuple):
    """What a Rotation's loadings were chosen from, in the same flat layout."""

    correlations: Floats
    values: Floats
    vectors: Floats

    def by_group(self, bounds: Ints) -> Iterator[dict[str, Floats]]:
        start = 0
        for first, end in pairwise(bounds.tolist()):
            width = end - first
            cells = slice(start, start + width * width)
            yield {
                "correlation matrix": self.correlations[cells].reshape(width, width),
                "eigenvalues": self.values[first:end],
                "eigenvectors": self.vectors[cells].reshape(width, width),
            }
            start = cells.stop


def _header(n_components: int, class_attribute: Attribute) -> Header:
    return Header(*_component_columns(n_components), class_attribute, n_components)


@cache
def _component_columns(count: int) -> tuple[tuple[Attribute, ...], Ints]:
    return tuple(Attribute(f"pc{number}") for number in range(count)), np.zeros(count, np.int64)
