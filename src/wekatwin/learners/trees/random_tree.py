"""RandomTree: an unpruned tree whose nodes each try a few columns, drawn at random."""

from dataclasses import dataclass, replace

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import data_generator
from wekatwin.errors import DataError, SchemeError
from wekatwin.kernels.numeric import xlogx_table
from wekatwin.kernels.trees import random_tree
from wekatwin.kernels.trees.tree import Tree, new_tree
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model, expect
from wekatwin.learners.options import SEED, Number, Switch, Whole, option
from wekatwin.learners.trees import growing, text
from wekatwin.learners.trees.model import TreeModel
from wekatwin.learners.zero_r import ZeroRModel
from wekatwin.release import Release


@dataclass(frozen=True, eq=False)
class RandomTreeModel(TreeModel):
    scale_at_leaves = False
    #: By node, the weight of each class; or for a numeric class the weight, mean and scatter.
    #: Zeros where no row arrives.
    summaries: Floats
    #: By column: how many nodes split on it, and the sum of their gains in growing order.
    split_counts: Ints
    split_gains: Floats
    #: The limit that it grew under, which the text names; 0 for none.
    max_depth: int = 0
    #: Whose rounding the text follows.
    release: str = "3.9"

    def text(self, header: Header) -> str:
        number = text.two_decimals(self.release)

        def leaf(node: int, parent: int) -> str:
            summary = self.summaries[node]
            if header.is_regression:
                weight, mean, scatter = summary
                return f" : {number(mean)} ({text.weight_and_variance(weight, scatter, number)})"
            label = int(summary.argmax())
            counts = text.weight_and_errors(summary, label, number)
            return f" : {header.class_attribute.labels[label]} ({counts})"

        lines = text.outline(self.tree, header, number, leaf)
        limit = f"\nMax depth of tree: {self.max_depth}" if self.max_depth else ""
        return f"\nRandomTree\n==========\n{lines}\n\nSize of the tree : {self.n_nodes}{limit}"

    def check(self, header: Header) -> None:
        super().check(header)
        text.check_release(self.release)
        expect(self.summaries, np.float64, len(self.tree.test), growing.summary_size(header))
        expect(self.split_counts, np.int64, len(header.predictors))
        expect(self.split_gains, np.float64, len(header.predictors))


@dataclass(frozen=True)
class RandomTree(Learner):
    weka_class = "weka.classifiers.trees.RandomTree"
    models = (RandomTreeModel,)
    regresses = True

    max_features: int = option(Whole("-K", 0, examples=(1, 3, 100)))
    min_samples_leaf: float = option(Number("-M", 1.0, examples=(2.5, 0.0, 5.0)))
    min_variance: float = option(replace(growing.MIN_VARIANCE, since="3.8.0"))
    random_state: int = option(SEED)
    max_depth: int = option(Whole("-depth", 0, low=0, shown=False, examples=(1, 3)))
    n_folds: int = option(Whole("-N", 0, low=0, shown=False, examples=(2, 3)))
    allow_unclassified: bool = option(Switch("-U"))
    break_ties_randomly: bool = option(Switch("-B", since="3.8.0"))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n_folds == 1:
            raise SchemeError(
                f"{self.name}: n_folds (-N) must be 0, for no backfitting, or at least 2, not 1."
            )

    def check(self, header: Header | None, release: Release) -> None:
        super().check(header, release)
        if header and header.is_regression and not release.is_at_least("3.8.0"):
            raise DataError(
                f"RandomTree cannot do regression in WEKA {release.name}, and the class "
                f"{header.class_attribute.name!r} is numeric. Use a later release, or REPTree. If "
                "its numbers are labels, read it with --nominal (in Python, nominal=)."
            )

    def build(self, data: Examples, context: Context) -> Model:
        data, header = growing.labelled(data), data.header
        n_columns = len(header.predictors)
        if not n_columns:
            return ZeroRModel.of(data)
        state = data_generator(data, self.random_state, context.release)
        if self.n_folds:
            rows, held_rows = growing.hold_out(data, self.n_folds, 1, state, self.name)
        else:
            rows = np.arange(len(data.y), dtype=np.uint32)

        y = growing.kernel_classes(data)
        settings = random_tree.Settings(
            n_tried=self.max_features if self.max_features > 0 else n_columns.bit_length(),
            min_weight=self.min_samples_leaf,
            min_variance=self.min_variance,
            max_depth=self.max_depth,
            first_wins_ties=self.break_ties_randomly,
        )
        room, n_nodes = len(rows) + 8, 0
        while not n_nodes:
            room *= 4
            tree = new_tree(room, header.n_outputs)
            notes = random_tree.Notes(
                np.zeros((room, growing.summary_size(header))),
                np.zeros(room, np.bool_),
                np.zeros(n_columns, np.int64),
                np.zeros(n_columns),
            )
            n_nodes = random_tree.grow(
                tree, notes, data.columns, header.n_labels, y, data.weights, rows, state.copy(),
                settings, xlogx_table(len(y)),
            )  # fmt: skip
        if self.n_folds:
            random_tree.backfit(tree, notes, data.columns, y, data.weights, held_rows)
        random_tree.finish(tree, notes, y, n_nodes, self.allow_unclassified)
        return RandomTreeModel(
            Tree._make(array[:n_nodes].copy() for array in tree),
            notes.summaries[:n_nodes].copy(),
            notes.split_counts,
            notes.split_gains,
            self.max_depth,
            context.release.name,
        )
