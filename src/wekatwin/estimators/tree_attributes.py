"""What fitted trees and ensembles of trees show: importances, sizes and pictures."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, cast

from wekatwin.arrays import Floats
from wekatwin.estimators.base import Twin
from wekatwin.estimators.tree_plot import plot_boxes
from wekatwin.learners.trees.drawing import Box, dot_text
from wekatwin.learners.trees.model import TreeModel

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class HoldsTrees(Twin):
    """An ensemble has these attributes only if all its members are wekatwin's trees."""

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of what the splits achieve. They sum to 1, or are all 0.

        A split counts by the variance of the predictions between its branches, times the part of
        the training weight that reaches it. That is scikit-learn's fall in Gini impurity, or in
        squared error, whatever chose the split. A stump gives everything to its one column.

        An ensemble averages its members' shares; AdaBoostM1 by their weights in its vote.
        RotationForest divides a component's share among its columns by their squared loadings.

        Like any such measure it favours columns with many values, and is no test of a cause.

        Examples
        --------
        >>> import wekatwin as wt
        >>> tree = wt.J48().fit("labor")
        >>> tree.feature_names_in_[tree.feature_importances_.argmax()]
        'wage-increase-first-year'
        """
        return self._fitted.model.importances(self._fitted.header)[self._fitted.read_columns]

    @property
    def n_nodes_(self) -> int:
        """The number of nodes, leaves included; in an ensemble, of all its trees."""
        return self._tree_sizes()["nodes"]

    @property
    def n_leaves_(self) -> int:
        """The number of leaves; in an ensemble, of all its trees."""
        return self._tree_sizes()["leaves"]

    @property
    def depth_(self) -> int:
        """The most tests on the way to a leaf; in an ensemble, in any of its trees."""
        return self._fitted.model.depth()

    def _tree_sizes(self) -> Counter[str]:
        self._fitted.model.depth()  # which refuses a model that holds anything but trees
        return self._fitted.model.sizes()


class OneTree(HoldsTrees):
    def to_dot(self, max_depth: int | None = None) -> str:
        """Return the tree as text for Graphviz, with the boxes of `plot`.

        Examples
        --------
        >>> import wekatwin as wt
        >>> wt.J48().fit("labor").to_dot().startswith("digraph")
        True
        """
        return dot_text(self._boxes(max_depth))

    def plot(self, ax: Axes | None = None, max_depth: int | None = None) -> Axes:
        """Draw the tree from left to right, and return the axes.

        A leaf shows its prediction, then the weight of its training rows and, after a slash, of
        those that it gets wrong. It is grey if it has none. A stump shows a probability there.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            The type is scaled to fit it. By default a new figure is made as large as the tree.
        max_depth : int, optional
            Stop after this many tests. A box whose branches are left out ends in "...".
        """
        return plot_boxes(self._boxes(max_depth), ax)

    def _boxes(self, max_depth: int | None) -> list[Box]:
        self._tree_sizes()  # without columns to learn from, there is no tree
        return cast(TreeModel, self._fitted.model).boxes(self._fitted.header, max_depth)
