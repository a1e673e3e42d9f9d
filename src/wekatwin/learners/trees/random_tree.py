"""RandomTree: an unpruned tree whose nodes each try a few columns, drawn at random."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints, expect
from wekatwin.data.class_scale import ClassScale
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.errors import DataError, SchemeError
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.trees import counted, random_tree
from wekatwin.kernels.trees.counted import Ranks
from wekatwin.learners.base import BagBuilder, Learner
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trees import growing, text
from wekatwin.learners.trees.graph import numbered_graph
from wekatwin.learners.trees.max_features import MaxFeatures, MaxFeaturesOption, as_number
from wekatwin.learners.trees.model import TreeModel
from wekatwin.learners.trees.seeds import ForestSeeds
from wekatwin.learners.trees.text import LeafText, NumberText
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, Number, Switch, Whole, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class RandomTreeModel(TreeModel):
    scale_at_leaves = False
    #: By node, the weight of each class; or for a numeric class the weight, mean and squared error.
    #: Zeros where no row arrives.
    summaries: Floats
    #: By column: how many nodes split on it, and the sum of their gains in growing order.
    split_counts: Ints
    split_gains: Floats
    #: The limit that it grew under, which the text names; 0 for none.
    max_depth: int = 0
    #: Whose rounding the text follows.
    release: str = "3.9"

    def node_weights(self) -> Floats | None:
        return self.summaries

    def text(self, header: Header, decimals: int = 2) -> str:
        lines = text.outline(self.tree, header, *self.wording(header, decimals))
        limit = f"\nMax depth of tree: {self.max_depth}" if self.max_depth else ""
        return f"\nRandomTree\n==========\n{lines}\n\nSize of the tree : {self.n_nodes}{limit}"

    def wording(self, header: Header, decimals: int) -> tuple[NumberText, LeafText]:
        number = text.rounding(self.release, decimals)

        def leaf(node: int, parent: int) -> str:
            summary = self.summaries[node]
            if header.is_regression:
                weight, mean, squared_error = summary
                return (
                    f" : {number(mean)} ({text.weight_and_variance(weight, squared_error, number)})"
                )
            label = int(summary.argmax())
            counts = text.weight_and_errors(summary, label, number)
            return f" : {header.class_attribute.labels[label]} ({counts})"

        return number, leaf

    def unscaled(self, scale: ClassScale) -> Self:
        return replace(
            super().unscaled(scale),
            summaries=growing.unscaled_summaries(self.summaries, scale),
            split_gains=scale.undone_squares(self.split_gains),
        )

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

    max_features: MaxFeatures = option(MaxFeaturesOption("-K", 0, examples=(1, 3, 100)))
    min_samples_leaf: float = option(Number("-M", 1.0, examples=(2.5, 0.0, 5.0)))
    min_variance: float = option(replace(growing.MIN_VARIANCE, since="3.8.0"))
    random_state: int = option(SEED)
    max_depth: int = option(Whole("-depth", 0, low=0, shown=None, examples=(1, 3)))
    n_folds: int = option(Whole("-N", 0, low=0, shown=None, examples=(2, 3)))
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

    def for_columns(self, n_columns: int) -> Self:
        return replace(self, max_features=as_number(self.max_features, n_columns))

    def require_counterpart(self) -> None:
        if not isinstance(self.max_features, int):
            raise SchemeError(
                f"WEKA takes a number of columns, and what max_features={self.max_features!r} "
                "comes to depends on the data. Give a whole number, or ask a fitted RandomTree or "
                "RandomForest for its command line."
            )

    def n_tried(self, header: Header) -> int:
        """Return how many columns a node tries, at the least."""
        n_columns = len(header.predictors)
        wanted = as_number(self.max_features, n_columns)
        return min(wanted, n_columns) if wanted > 0 else n_columns.bit_length()

    def as_trained(self, model: Model, header: Header) -> Self:
        return replace(self, max_features=self.n_tried(header))

    def own_text(self, model: RandomTreeModel, header: Header, release: Release) -> str | None:
        return model.text(header, self.decimal_places)

    def graph(self, model: Model, header: Header) -> str:
        if not isinstance(model, RandomTreeModel):
            return super().graph(model, header)
        wording = model.wording(header, self.decimal_places)
        return numbered_graph(model.tree, header, *wording, "RandomTree", " shape=box")

    def build(self, data: Examples, context: Context) -> Model:
        data = growing.labelled(data)
        if not data.header.predictors:
            return ZeroRModel.of(data)
        rows = np.arange(len(data.y), dtype=np.uint32)
        state = data_generator(data, self.random_state, context.release)
        return _Grower(self, data, context.release).grow(rows, data.weights, state)

    def bag_builder(self, data: Examples, as_weights: bool, context: Context) -> BagBuilder:
        """The trees pick their rows from one table, and share the ranks of its values."""
        header, has_class = data.header, data.has_class
        if not header.predictors or not has_class.any():
            return super().bag_builder(data, as_weights, context)
        ranks = None if header.is_regression else counted.ranks_of(data.columns, header.n_labels)
        if ranks and ranks.most * header.n_classes > counted.MOST_COUNTERS:
            ranks = None
        grower = _Grower(self, data, context.release, ranks)
        seeds = ForestSeeds(data, context.release)

        def build(drawn: Codes, seed: int) -> Model:
            rows, weights = random_tree.unpack_bag(drawn, has_class, as_weights)
            return grower.grow(rows, weights, seeds.generator(seed, rows))

        return build


class _Grower:
    """Grows trees on rows of one table. With `ranks`, their weights must be whole."""

    def __init__(
        self, options: RandomTree, data: Examples, release: Release, ranks: Ranks | None = None
    ) -> None:
        self.options, self.data, self.release, self.ranks = options, data, release, ranks
        (self.y, self.scale), self.logs = growing.kernel_classes(data), xlogx_table(len(data.y))
        self.settings = random_tree.Settings(
            n_tried=options.n_tried(data.header),
            min_weight=options.min_samples_leaf,
            min_variance=options.min_variance,
            max_depth=options.max_depth,
            first_wins_ties=options.break_ties_randomly,
            abstain=options.allow_unclassified,
            summary_size=growing.summary_size(data.header),
        )

    def grow(self, rows: Codes, weights: Floats, state: Ints) -> RandomTreeModel:
        """`rows` all have a class, and may repeat. `weights` is by row of the table."""
        options, data, y = self.options, self.data, self.y
        if options.n_folds:
            parts = growing.hold_out(data.y[rows], options.n_folds, 1, state, options.name)
            rows, held_rows = (rows[part] for part in parts)
        tree, notes = random_tree.grow(
            data.columns, data.header.n_labels, y, weights, rows, self.ranks, state, self.settings,
            self.logs,
        )  # fmt: skip
        if options.n_folds:
            abstain = options.allow_unclassified
            random_tree.backfit(tree, notes, data.columns, y, weights, held_rows, abstain)
        summaries, _, split_counts, split_gains = notes
        model = RandomTreeModel(
            tree, summaries, split_counts, split_gains, options.max_depth, self.release.name
        )
        return growing.unscaled(model, self.scale)
