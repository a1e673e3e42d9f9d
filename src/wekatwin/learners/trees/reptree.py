"""REPTree: an information-gain tree, pruned on rows that it did not grow on."""

from dataclasses import dataclass

import numpy as np

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.folds import folds_of
from wekatwin.errors import DataError
from wekatwin.kernels import java_random, sampling
from wekatwin.kernels.numeric import xlogx_table
from wekatwin.kernels.trees import reptree
from wekatwin.kernels.trees.tree import Tree, new_tree
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model
from wekatwin.learners.options import SEED, Inert, Switch, Whole, is_number, is_zero, option
from wekatwin.learners.trees.model import TreeModel
from wekatwin.learners.zero_r import ZeroRModel


@dataclass(frozen=True, eq=False)
class REPTreeModel(TreeModel):
    scale_at_leaves = False


@dataclass(frozen=True)
class REPTree(Learner):
    weka_class = "weka.classifiers.trees.REPTree"
    models = (REPTreeModel,)
    inert = (
        Inert("-V", is_number, "a number"),  # for a numeric class only
        Inert("-I", is_zero, "0"),
    )

    min_samples_leaf: int = option(Whole("-M", 2, low=0, examples=(1, 4, 0)))
    n_folds: int = option(Whole("-N", 3, low=2, examples=(2, 5)))
    random_state: int = option(SEED)
    max_depth: int = option(Whole("-L", -1, examples=(1, 3, 0)))
    unpruned: bool = option(Switch("-P"))

    def build(self, data: Examples, context: Context) -> Model:
        data = data.labelled()
        if not data.header.predictors:
            return ZeroRModel.of(data)
        if self.unpruned:
            growing = sampling.deal(java_random.generator(self.random_state), data.y, self.n_folds)
            held_out = growing[:0]
        elif len(data.y) < self.n_folds:
            raise DataError(
                f"REPTree cannot make its {self.n_folds} folds (-N) from "
                f"n_samples={len(data.y)} rows with a known class."
            )
        else:
            growing, held_out = next(folds_of(data.y, self.n_folds, self.random_state))

        n_classes, n_labels, y = (
            data.header.n_classes,
            data.header.n_labels,
            data.y.astype(np.uint32),
        )
        weights = data.weights.take(growing)
        root = (data.weights, float(weights.cumsum()[-1]) if len(weights) else 0.0)
        lists = reptree.list_rows(data.columns, n_labels, growing)
        limits = reptree.Limits(float(self.min_samples_leaf), self.max_depth)
        room, n_nodes = len(growing) // 4 + 8, 0
        while not n_nodes:
            room *= 4
            tree, notes = new_tree(room, n_classes), reptree.new_notes(room, n_classes)
            notes.grown[0] = np.bincount(y.take(growing), weights, n_classes)
            n_nodes = reptree.grow(
                tree, notes, data.columns, n_labels, y, lists, root, held_out, limits,
                xlogx_table(len(y)),
            )  # fmt: skip
        reptree.finish(tree, notes, n_nodes, not self.unpruned)
        return REPTreeModel(Tree._make(array[:n_nodes].copy() for array in tree))
