"""Random Forest (Breiman 2001): Bagging of RandomTrees."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import aligned
from wekatwin.kernels import sampling
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.bagging import (
    BAG_SIZE,
    KEEP_OUT_OF_BAG,
    PRINT_COMPLEXITY,
    PRINT_MEMBERS,
    Bagging,
    BaggingModel,
    error_line,
)
from wekatwin.learners.model import Model
from wekatwin.learners.trees.max_features import MaxFeatures, as_number
from wekatwin.learners.trees.random_tree import RandomTree, RandomTreeModel
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, Switch, Threads, n_members, option
from wekatwin.schemes.scheme import Context


def _of_the_trees(name: str, **changes: Any) -> Any:
    return replace(RandomTree.options()[name], **changes)


@dataclass(frozen=True)
class RandomForest(Learner):
    weka_class = "weka.classifiers.trees.RandomForest"
    models = (BaggingModel,)
    regresses = True

    bag_size_percent: int = option(replace(BAG_SIZE, since="3.8.0"))
    oob_score: bool = option(Switch("-O", since="3.8.0"))
    keep_out_of_bag: bool = option(KEEP_OUT_OF_BAG)
    print_complexity: bool = option(PRINT_COMPLEXITY)
    print_members: bool = option(PRINT_MEMBERS)
    attribute_importance: bool = option(Switch("-attribute-importance", since="3.8.1"))
    n_estimators: int = option(n_members(100))
    n_jobs: int | None = option(Threads())
    max_features: MaxFeatures = option(_of_the_trees("max_features"))
    min_samples_leaf: float = option(_of_the_trees("min_samples_leaf", since="3.8.0"))
    min_variance: float = option(_of_the_trees("min_variance"))
    random_state: int = option(SEED)
    max_depth: int = option(_of_the_trees("max_depth"))
    n_folds: int = option(_of_the_trees("n_folds", since="3.8.0"))
    allow_unclassified: bool = option(_of_the_trees("allow_unclassified", since="3.8.0"))
    break_ties_randomly: bool = option(_of_the_trees("break_ties_randomly"))

    @cached_property
    def members(self) -> tuple[Learner, ...]:
        options = {name: getattr(self, name) for name in RandomTree.all_options()}
        return (RandomTree(**options | {"skip_capabilities": True}),)

    def _bagging(self, release: Release) -> Bagging:
        as_in_3_6 = not release.generator_for_each_bag  # with copies, and always out of bag
        return Bagging(
            bag_size_percent=self.bag_size_percent,
            oob_score=self.oob_score or as_in_3_6,
            copies_as_weights=not as_in_3_6,
            print_members=self.print_members,
            print_complexity=self.print_complexity,
            random_state=self.random_state,
            n_jobs=self.n_jobs,
            n_estimators=self.n_estimators,
            estimator=self.members[0],
        )

    def check_release(self, release: Release) -> None:
        super().check_release(release)
        self._bagging(release).check_release(release)

    def for_columns(self, n_columns: int) -> Self:
        return replace(self, max_features=as_number(self.max_features, n_columns))

    def require_counterpart(self) -> None:
        self.members[0].require_counterpart()

    def could_build(self, model: Model) -> bool:
        return Bagging(estimator=self.members[0]).could_build(model)

    def weka_order(self, release: Release) -> list[str]:
        own = [KEEP_OUT_OF_BAG, PRINT_COMPLEXITY, PRINT_MEMBERS]
        of_the_forest = ["-P", "-O", *(each.flags[0] for each in own), "-attribute-importance"]
        return [*of_the_forest, "-I", "-num-slots", "-do-not-check-capabilities"]

    def own_text(self, model: BaggingModel, header: Header, release: Release) -> str | None:
        forest = self if model.seed is None else self.reseeded(model.seed)
        n_columns = len(header.predictors)
        forest = forest.for_columns(n_columns)
        if not release.generator_for_each_bag:
            n_tried = max(as_number(self.max_features, n_columns), 0) or n_columns.bit_length()
            plural = "" if n_tried == 1 else "s"
            depth = f"Max. depth of trees: {self.max_depth}\n" if self.max_depth else ""
            return (
                f"Random forest of {len(model.members)} trees, each constructed while considering "
                f"{n_tried} random feature{plural}.\n{error_line(model)}{depth}\n"
            )
        bagging = forest._bagging(release).text(model, header, release)
        ranking = self._ranking(model, header) if self.attribute_importance else ""
        return bagging and f"RandomForest\n\n{bagging}{ranking}"

    def _ranking(self, model: Model, header: Header) -> str:
        # WEKA sorts the class in too, which decides where ties end up.
        gains, counts = (
            np.insert(each, header.target, 0) for each in attribute_importance(model, header)
        )
        lines = [
            f"{aligned(gains[at], 10, self.decimal_places)} ({aligned(counts[at], 6, 0)})  "
            f"{header.schema.names[at]}\n"
            for at in sampling.ascending(gains.astype(np.float64))[::-1]
            if at != header.target
        ]
        return (
            "\n\nAttribute importance based on average impurity decrease (and number of nodes "
            "using that attribute)\n\n" + "".join(lines)
        )

    def build(self, data: Examples, context: Context) -> BaggingModel:
        return self._bagging(context.release).build(data, context)


def attribute_importance(forest: Model, header: Header) -> tuple[Floats, Ints]:
    """Return, by column, the mean gain of the nodes that split on it, and their number."""
    gains, counts = np.zeros(len(header.predictors)), np.zeros(len(header.predictors), np.int64)
    for tree in getattr(forest, "members", ()):
        if isinstance(tree, RandomTreeModel):
            gains, counts = gains + tree.split_gains, counts + tree.split_counts
    return gains / counts.clip(1), counts
