"""M5P: a tree with a linear model at each leaf (Quinlan, 1992; Wang and Witten, 1997)."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from wekatwin.arrays import Floats, Ints, expect
from wekatwin.data.class_scale import BREAKDOWN, ClassScale, scale_for
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.folds import shuffled
from wekatwin.filters.columns.nominal_to_binary import SupervisedNominalToBinary
from wekatwin.filters.columns.remove_useless import RemoveUseless
from wekatwin.filters.columns.replace_missing_values import ReplaceMissingValues
from wekatwin.filters.transforms import Transform
from wekatwin.kernels import java_random
from wekatwin.kernels.trees import model_tree
from wekatwin.kernels.trees.model_tree import Nodes
from wekatwin.kernels.trees.tree import AT_MOST, LEAF, Tree, new_tree
from wekatwin.learners.base import Learner
from wekatwin.learners.functions.least_squares import settings_for
from wekatwin.learners.functions.preparation import FOUR_DECIMALS, prepared
from wekatwin.learners.model import Model, Trace
from wekatwin.learners.trees.m5p_text import M5PStyle, tree_text
from wekatwin.learners.trees.model import TreeModel
from wekatwin.progress import progress
from wekatwin.release import Release
from wekatwin.schemes.options import Number, Switch, option
from wekatwin.schemes.scheme import COMMON_FLAGS, Context

#: In smoothing, a parent's model counts for so many rows.
_PARENTS_WEIGHT = 15.0
#: A gain is a fifth root of a variance, so it stays above the tolerance for longer than in others.
_LEAST_SAFE_DEVIATION = 1e-9
_SHIFTED = (
    "WEKA's M5P breaks down, from 3.8.3 on, if a node's line may use every column and the class is "
    "not the last: it gives each later column its neighbour's coefficient. wekatwin does not."
)
_DECIMALS = replace(FOUR_DECIMALS, since="3.8.4")


@dataclass(frozen=True, eq=False)
class M5PModel(Model):
    #: Makes the complete numeric columns that the tree sees.
    transform: Transform
    #: Its `proba` holds the leaves' intercepts.
    tree: Tree
    #: Nodes × columns. Only the leaves' count.
    coefficients: Floats
    #: For the text: each node's training rows, the root mean squared error of its own model on
    #: them, and the class's standard deviation.
    n_rows: Ints
    errors: Floats
    deviation: float
    style: M5PStyle
    #: As `Trace.breakdown`.
    breakdown: str | None = field(default=None, kw_only=True, metadata={"stored": False})

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return model_tree.predict(self.tree, self.coefficients, self.transform.apply(data).columns)

    def text(self, header: Header) -> str:
        percents = 100 * self.errors / self.deviation if self.deviation > 0 else None
        own = self.transform.header(header)
        return tree_text(self.tree, self.coefficients, self.n_rows, percents, own, self.style)

    def trace(self, data: Examples) -> Trace:
        return Trace(breakdown=self.breakdown)

    def unscaled(self, scale: ClassScale) -> M5PModel:
        """Undo `scale` in a model of the scaled class. The text's errors are only ratios."""
        tree = self.tree._replace(proba=scale.undone(self.tree.proba))
        coefficients = self.coefficients * scale.unit
        return replace(self, tree=tree, coefficients=coefficients, breakdown=BREAKDOWN)

    def sizes(self) -> Counter[str]:
        return TreeModel(self.tree).sizes()

    def depth(self) -> int:
        return TreeModel(self.tree).depth()

    def check(self, header: Header) -> None:
        header, n_nodes = self.transform.checked_header(header), len(self.tree.test)
        TreeModel(self.tree).check(header)
        expect(self.tree.test, np.int64, n_nodes, below=AT_MOST + 1)
        expect(self.coefficients, np.float64, n_nodes, len(header.predictors))
        expect(self.n_rows, np.int64, n_nodes)
        expect(self.errors, np.float64, n_nodes)
        self.style.check()


@dataclass(frozen=True)
class M5P(Learner):
    weka_class = "weka.classifiers.trees.M5P"
    models = (M5PModel,)
    classifies = False
    regresses = True

    unpruned: bool = option(Switch("-N"))
    smoothing: bool = option(Switch("-U", True))
    linear_models: bool = option(Switch("-R", True))
    min_samples_split: float = option(Number("-M", 4.0, examples=(10.0, 6.5, 1.0)))
    decimal_places: int = option(_DECIMALS)
    #: For WEKA's GUI.
    keep_rows: bool = option(Switch("-L", cosmetic=True))

    def weka_order(self, release: Release) -> list[str]:
        return ["-N", "-U", "-R", "-M", *COMMON_FLAGS, "-L"]

    def takes_weights(self, release: Release) -> bool:
        return False

    def build(self, data: Examples, context: Context) -> M5PModel:
        self.check_weights(data, context.release)
        data = data.labelled()
        if scale := scale_for(data.y, data.weights, _LEAST_SAFE_DEVIATION):
            data = data._replace(y=scale.applied(data.y))
        filters = [ReplaceMissingValues(), SupervisedNominalToBinary(), RemoveUseless()]
        transform, data = prepared(data, filters, context)
        tree, nodes, deviation = self._grown(data, context.release)
        target = data.header.target
        is_shifted = nodes.lines[nodes.tested.all(axis=1), target:-1].any()
        breakdown = _SHIFTED if is_shifted and context.release.full_subspace_keeps_order else None
        arrays, style = _finished(tree, nodes, self.smoothing), self.style(context.release)
        model = M5PModel(transform, *arrays, deviation, style, breakdown=breakdown)
        return model.unscaled(scale) if scale else model

    def _grown(self, data: Examples, release: Release) -> tuple[Tree, Nodes, float]:
        """Split level by level, and then fit and prune from the deepest level up."""
        regression = settings_for(release)
        columns, y, weights = data.columns, data.y, data.weights
        rows = shuffled(len(y), java_random.generator(1))
        deviation, least_rows = model_tree.deviation(y, rows), max(self.min_samples_split, 4.0)
        tree, nodes = new_tree(len(y), 1), _root_of(len(y), len(columns))
        levels, level = [], (0, 1)
        with progress("M5P, splitting", "node") as reach:
            while level[0] < level[1]:
                levels.append((level, rows))
                n_nodes, rows = model_tree.split_level(
                    tree,
                    nodes,
                    level,
                    rows,
                    columns,
                    y,
                    least_rows,
                    release.m5_least_gap,
                    deviation,
                )
                reach(level[1])
                level = level[1], n_nodes
        fitted, options = np.empty(len(y)), (self.linear_models, not self.unpruned, deviation)
        with progress("M5P, fitting", "node", n_nodes) as reach:
            for level, rows in reversed(levels):
                model_tree.fit_level(
                    tree, nodes, level, rows, columns, y, weights, fitted, regression, *options
                )
                reach(n_nodes - level[0])
        return tree, nodes, deviation

    def style(self, release: Release) -> M5PStyle:
        decimals = self.decimal_places if _DECIMALS.exists_in(release) else M5P.decimal_places
        return M5PStyle(self.unpruned, self.smoothing, self.linear_models, decimals, release.name)


def _root_of(n_rows: int, n_columns: int) -> Nodes:
    """A leaf has two rows or more, so there is room for every node if there is one for each row."""
    start, stop, n_parameters = np.zeros((3, n_rows), np.int64)
    stop[0] = n_rows
    tested, lines = np.zeros((n_rows, n_columns), np.bool_), np.zeros((n_rows, n_columns + 1))
    return Nodes(start, stop, tested, lines, np.zeros(n_rows), n_parameters)


def _finished(grown: Tree, nodes: Nodes, smoothing: bool) -> tuple[Tree, Floats, Ints, Floats]:
    """Return the tree that pruning has left, and its nodes' coefficients, rows and errors."""
    kept = np.concatenate(TreeModel(grown).levels())
    tree, n_rows = Tree._make(each[kept] for each in grown), (nodes.stop - nodes.start)[kept]
    tree.first_child[:] = np.where(tree.test == LEAF, 0, kept.searchsorted(tree.first_child))
    lines = _smoothed(tree, nodes.lines[kept], n_rows) if smoothing else nodes.lines[kept]
    lines[tree.test != LEAF] = 0.0
    tree.proba[:, 0] = lines[:, -1]
    return tree, lines[:, :-1].copy(), n_rows, nodes.errors[kept]


def _smoothed(tree: Tree, lines: Floats, n_rows: Ints) -> Floats:
    """Blend each leaf's line with those on its way to the root."""
    parents = np.concatenate([[0], np.flatnonzero(tree.test != LEAF).repeat(2)])
    blended = lines.copy()
    leaves = reached = np.flatnonzero(tree.test == LEAF)
    while reached.any():
        leaves, reached = leaves[reached > 0], reached[reached > 0]
        n, reached = n_rows[reached, None], parents[reached]
        whole = n + _PARENTS_WEIGHT
        blended[leaves] = blended[leaves] * n / whole + _PARENTS_WEIGHT * lines[reached] / whole
    return blended
