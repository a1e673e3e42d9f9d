"""REPTree: a tree by information gain or variance, pruned on rows that it did not grow on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wekatwin.arrays import Floats, expect
from wekatwin.data.class_scale import ClassScale
from wekatwin.data.examples import Examples, Header
from wekatwin.kernels import java_random
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.trees import reptree
from wekatwin.kernels.trees.tree import Tree, new_tree
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trees import growing, text
from wekatwin.learners.trees.graph import numbered_graph
from wekatwin.learners.trees.model import TreeModel
from wekatwin.learners.trees.text import LeafText, NumberText
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, OnlyDefault, Switch, Whole, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class REPTreeModel(TreeModel):
    scale_at_leaves = False
    #: For the text; older files lack both. By node, the growing rows' weight for each class, or for
    #: a numeric class their weight, mean and squared error.
    summaries: Floats | None = None
    #: The held-out rows' weight for each class; or their weight, Σ weight × class, and Σ weight ×
    #: squared error.
    held_out: Floats | None = None
    #: Whose rounding the text follows.
    release: str = "3.9"

    def node_weights(self) -> Floats | None:
        if self.summaries is None or self.held_out is None:
            return None
        return self.summaries + self.held_out

    def text(self, header: Header, decimals: int = 2) -> str | None:
        if self.node_weights() is None:
            return None
        lines = text.outline(self.tree, header, *self.wording(header, decimals))
        return f"\nREPTree\n============\n{lines}\n\nSize of the tree : {self.n_nodes}"

    def wording(self, header: Header, decimals: int) -> tuple[NumberText, LeafText]:
        summaries, held_out = self.summaries, self.held_out
        assert summaries is not None and held_out is not None
        number = text.rounding(self.release, decimals)

        def leaf(node: int, parent: int) -> str:
            both, proba = (summaries[node], held_out[node]), self.tree.proba[node]
            if header.is_regression:
                answer = number(proba[0])
                grown, held = (text.weight_and_variance(each[0], each[2], number) for each in both)
            else:
                label = int(proba.argmax())
                answer = header.class_attribute.labels[label]
                grown, held = (text.weight_and_errors(each, label, number) for each in both)
            return f" : {answer} ({grown}) [{held}]"

        return number, leaf

    def unscaled(self, scale: ClassScale) -> Self:
        assert self.summaries is not None and self.held_out is not None, "it has just been grown"
        weights, sums, errors = self.held_out.T
        sums, errors = sums * scale.unit + weights * scale.centre, scale.undone_squares(errors)
        return replace(
            super().unscaled(scale),
            summaries=growing.unscaled_summaries(self.summaries, scale),
            held_out=np.column_stack([weights, sums, errors]),
        )

    def check(self, header: Header) -> None:
        super().check(header)
        text.check_release(self.release)
        if self.summaries is not None or self.held_out is not None:
            for counts in (self.summaries, self.held_out):
                expect(counts, np.float64, len(self.tree.test), growing.summary_size(header))


@dataclass(frozen=True)
class REPTree(Learner):
    weka_class = "weka.classifiers.trees.REPTree"
    models = (REPTreeModel,)
    regresses = True

    min_samples_leaf: int = option(Whole("-M", 2, low=0, examples=(1, 4, 0)))
    min_variance: float = option(replace(growing.MIN_VARIANCE, shown="full"))
    n_folds: int = option(Whole("-N", 3, low=2, examples=(2, 5)))
    random_state: int = option(SEED)
    max_depth: int = option(Whole("-L", -1, examples=(1, 3, 0)))
    unpruned: bool = option(Switch("-P"))
    initial_count: str = option(
        OnlyDefault("-I", "0.0", since="3.8.0", means_default=lambda text: float(text) == 0)
    )

    def text(self, model: Model, header: Header, release: Release) -> str | None:
        if not isinstance(model, REPTreeModel):
            return f"No attributes other than class. Using ZeroR.\n\n{model.text(header)}"
        return model.text(header, self.decimal_places)

    def graph(self, model: Model, header: Header) -> str:
        if not isinstance(model, REPTreeModel) or model.node_weights() is None:
            return super().graph(model, header)
        wording = model.wording(header, self.decimal_places)
        return numbered_graph(model.tree, header, *wording, "Tree", "shape=box")

    def build(self, data: Examples, context: Context) -> Model:
        data, header = growing.labelled(data), data.header
        if not header.predictors:
            return ZeroRModel.of(data)
        state = java_random.generator(self.random_state)
        if self.unpruned:
            rows = growing.dealt(data.y, self.n_folds, state)
            held_rows = rows[:0]
        else:
            rows, held_rows = growing.hold_out(data.y, self.n_folds, 0, state, self.name)

        (y, scale), size = growing.kernel_classes(data), growing.summary_size(header)
        lists = reptree.list_rows(data.columns, header.n_labels, rows)
        limits = reptree.Limits(float(self.min_samples_leaf), self.min_variance, self.max_depth)
        room, n_nodes = len(rows) // 4 + 8, 0
        while not n_nodes:
            room *= 4
            tree, notes = new_tree(room, header.n_outputs), reptree.new_notes(room, size)
            n_nodes = reptree.grow(
                tree, notes, data.columns, header.n_labels, y, data.weights, rows, lists, held_rows,
                limits, xlogx_table(len(y)),
            )  # fmt: skip
        if not self.unpruned:
            reptree.prune(tree, notes, y, n_nodes, np.empty(size))
        if header.is_regression:
            notes.held_out[:, -1] = notes.errors
        model = REPTreeModel(
            Tree._make(array[:n_nodes].copy() for array in tree),
            notes.grown[:n_nodes].copy(),
            notes.held_out[:n_nodes].copy(),
            context.release.name,
        )
        return growing.unscaled(model, scale)
