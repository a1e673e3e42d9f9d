"""What the models of all trees have in common."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np

from wekatwin.arrays import Floats, Ints, expect
from wekatwin.data.class_scale import ClassScale
from wekatwin.data.examples import Examples, Header
from wekatwin.kernels.trees.importance import variance_between_branches
from wekatwin.kernels.trees.tree import LABEL, LEAF, ONE_LABEL, Tree, predict
from wekatwin.learners.model import Model, Trace, as_shares
from wekatwin.learners.trees.drawing import Box, boxes_of


@dataclass(frozen=True, eq=False)
class TreeModel(Model):
    scale_at_leaves: ClassVar[bool]
    #: The children of a node that does not have one for each label.
    n_sides: ClassVar[int] = 2
    tree: Tree
    #: As `Trace.breakdown`.
    breakdown: str | None = field(default=None, kw_only=True, metadata={"stored": False})

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return predict(self.tree, data.columns, self.scale_at_leaves)

    def trace(self, data: Examples) -> Trace:
        return Trace(breakdown=self.breakdown)

    def unscaled(self, scale: ClassScale) -> Self:
        """Return the tree for a numeric class's own units. It was grown on the scaled class."""
        return replace(self, tree=self.tree._replace(proba=scale.undone(self.tree.proba)))

    def levels(self) -> list[Ints]:
        """Return the nodes at each depth. The arrays may also hold nodes that were pruned away."""
        tree, levels, nodes = self.tree, [], np.zeros(1, np.int64)
        while len(nodes):
            levels.append(nodes)
            forks = nodes[tree.test[nodes] != LEAF]
            counts = tree.n_children[forks]
            starts = tree.first_child[forks] - (counts.cumsum() - counts)
            nodes = starts.repeat(counts) + np.arange(counts.sum())
        return levels

    @property
    def n_nodes(self) -> int:
        return sum(map(len, self.levels()))

    def sizes(self) -> Counter[str]:
        tests = self.tree.test[np.concatenate(self.levels())]
        return Counter(nodes=len(tests), leaves=int((tests == LEAF).sum()))

    def depth(self) -> int:
        return len(self.levels()) - 1

    def importances(self, header: Header) -> Floats:
        return as_shares(variance_between_branches(self.tree, len(header.predictors)))

    def node_weights(self) -> Floats | None:
        """By node, the weight of each class or (for a numeric class, first) of all rows."""
        return None

    def boxes(self, header: Header, max_depth: int | None) -> list[Box]:
        """Return the tree's picture. A fork at `max_depth` ends in "..."."""
        return boxes_of(self.tree, self.node_weights(), header, max_depth)

    def check(self, header: Header) -> None:
        tree, n = self.tree, len(self.tree.test)
        expect(tree.test, np.int64, max(n, 1), below=ONE_LABEL + 1)
        for indices in (tree.column, tree.first_child, tree.n_children):
            expect(indices, np.int64, n, below=max(n, len(header.n_labels)))
        expect(tree.cut, np.float64, n)
        expect(tree.share, np.float64, n)
        expect(tree.proba, np.float64, n, header.n_outputs)

        forks = np.flatnonzero(tree.test != LEAF)
        expect(tree.column[forks], np.int64, -1, below=len(header.n_labels))
        first, count = tree.first_child[forks], tree.n_children[forks]
        n_labels = header.n_labels[tree.column[forks]]
        wanted = np.where(tree.test[forks] == LABEL, n_labels, self.n_sides)
        if ((count != wanted) | (count < 1) | (first <= forks) | (first + count > n)).any():
            raise ValueError("a tree node has the wrong children")
        tested = tree.test[forks] == ONE_LABEL
        if not ((tree.cut[forks] >= 0) & (tree.cut[forks] < n_labels))[tested].all():
            raise ValueError("a tree node tests a label that its column lacks")
        by_place = first.argsort()
        if (np.diff(first[by_place]) < count[by_place][:-1]).any():
            raise ValueError("two tree nodes share a child")
