"""J48, WEKA's C4.5."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import DataError, SchemeError
from wekatwin.kernels import java_random, sampling
from wekatwin.kernels.arithmetic.numeric import xlogx_table
from wekatwin.kernels.j48 import counts, grow, hold_out, prune
from wekatwin.kernels.j48.labels import clear_winners, unsmoothed
from wekatwin.kernels.j48.mutable_tree import Settings
from wekatwin.kernels.trees.tree import ABOUT_AT_MOST, AT_MOST, predict
from wekatwin.learners.base import Learner
from wekatwin.learners.trees.graph import j48_graph
from wekatwin.learners.trees.j48_text import TextStyle, tree_text, wording
from wekatwin.learners.trees.model import TreeModel
from wekatwin.learners.trees.text import check_release
from wekatwin.release import Release
from wekatwin.schemes.options import Number, Spelling, Switch, Whole, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class J48Model(TreeModel):
    scale_at_leaves = True
    #: Nodes × classes, for the tree's text.
    class_weights: Floats
    style: TextStyle

    def labels(self, data: Examples, in_sequence: bool) -> Ints:
        """WEKA ignores Laplace's smoothing here."""
        tree = self.tree._replace(proba=unsmoothed(self.tree, self.class_weights))
        return clear_winners(predict(tree, data.columns, self.scale_at_leaves))

    def node_weights(self) -> Floats:
        return self.class_weights

    def text(self, header: Header) -> str:
        return tree_text(self.tree, self.class_weights, header, self.style)

    def check(self, header: Header) -> None:
        super().check(header)
        expect(self.class_weights, np.float64, len(self.tree.test), header.n_classes)
        check_release(self.style.release)


def _is_confidence(value: float) -> bool:
    return 0 < float(np.float32(value)) < 1


@dataclass(frozen=True)
class J48(Learner):
    weka_class = "weka.classifiers.trees.J48"
    models = (J48Model,)

    unpruned: bool = option(Switch("-U"))
    subtree_raising: bool = option(Switch("-S", True))
    confidence: float = option(
        Number("-C", 0.25, _is_confidence, "between 0 and 1", examples=(0.05, 0.5, 0.001))
    )
    min_samples_leaf: int = option(Whole("-M", 2, low=0, examples=(1, 5, 0)))
    binary_splits: bool = option(Switch("-B"))
    laplace: bool = option(Switch("-A"))
    mdl_correction: bool = option(Switch("-J", True, since="3.8.0"))
    collapse: bool = option(Switch("-O", True, since="3.8.0"))
    actual_split_points: bool = option(
        Switch("-doNotMakeSplitPointActualValue", True, since="3.8.0")
    )
    reduced_error_pruning: bool = option(Switch("-R"))
    n_folds: int = option(Whole("-N", 3, low=2, shown=None, examples=(2, 5)))
    random_state: int = option(Whole("-Q", 1, shown=None, examples=(7, -3)))
    #: For WEKA's GUI.
    keep_rows: bool = option(Switch("-L", cosmetic=True))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.unpruned and (self.confidence != J48.confidence or not self.subtree_raising):
            raise SchemeError(
                "J48: an unpruned tree (-U) takes no confidence (-C) or subtree_raising (-S)."
            )
        if self.reduced_error_pruning and (self.unpruned or self.confidence != J48.confidence):
            raise SchemeError(
                "J48: reduced_error_pruning (-R) takes neither unpruned (-U) nor confidence (-C)."
            )
        is_changed = (self.n_folds, self.random_state) != (J48.n_folds, J48.random_state)
        if is_changed and not self.reduced_error_pruning:
            raise SchemeError("J48: n_folds (-N) and a seed (-Q) need reduced_error_pruning (-R).")

    def shows(self, name: str, spelling: Spelling) -> bool:
        if name in ("n_folds", "random_state"):
            return self.reduced_error_pruning and spelling.style == "full"
        is_unused = name == "confidence" and (self.unpruned or self.reduced_error_pruning)
        return super().shows(name, spelling) and not is_unused

    def weka_order(self, release: Release) -> list[str]:
        if not release.is_at_least("3.8.4"):
            first = ["-L", "-O", "-U", "-S", "-R", "-N", "-Q", "-C", "-B", "-M", "-A", "-J"]
            return [*first, "-doNotMakeSplitPointActualValue"]
        switches = ["-L", "-O", "-U", "-S", "-R", "-B", "-A", "-J"]
        return [*switches, "-doNotMakeSplitPointActualValue", "-N", "-Q", "-C", "-M"]

    def takes_seed(self, release: Release) -> bool:
        return False  # an ensemble leaves -Q alone

    def runs_in_weka(self, release: Release) -> bool:
        return not (self.reduced_error_pruning and release.reduced_error_pruning_fails)

    def graph(self, model: J48Model, header: Header) -> str:
        return j48_graph(model.tree, header, *wording(model.class_weights, header, model.style))

    def build(self, data: Examples, context: Context) -> J48Model:
        columns, n_labels, n_classes = data.columns, data.header.n_labels, data.header.n_classes
        settings, style = settings_of(self, n_classes, context.release)
        y, weights = data.y.astype(np.uint32), data.weights
        if self.reduced_error_pruning:
            rows, held_out = self._growing_and_held_out(data)
            grown = grow.grow(columns, n_labels, y, weights, rows, settings, xlogx_table(len(y)))
            pruned = hold_out.prune(grown, columns, y, weights, held_out, self.laplace)
            return J48Model(*pruned, style)
        two_way_labels = self.binary_splits and data.header.is_nominal.any()
        if not two_way_labels and counts.applies(columns, y, weights, n_classes):
            return J48Model(*counts.build(columns, n_labels, y, weights, settings), style)
        rows = (data.y >= 0).nonzero()[0].astype(np.uint32)
        grown = grow.grow(columns, n_labels, y, weights, rows, settings, xlogx_table(len(y)))
        return J48Model(*prune.prune(grown, columns, y, settings), style)

    def _growing_and_held_out(self, data: Examples) -> tuple[Codes, Codes]:
        """The last fold is held out. The rows' order chooses it; the seed shuffles the rest."""
        rows = np.flatnonzero(data.has_class).astype(np.uint32)
        if len(rows) < self.n_folds:
            raise DataError(
                f"J48 -R needs a row for each of its {self.n_folds} folds (-N), but the number of "
                f"training rows with a class is {len(rows)}."
            )
        rows, n_held_out = sampling.stratify(rows, data.y, self.n_folds), len(rows) // self.n_folds
        java_random.shuffle(java_random.generator(self.random_state), rows[:-n_held_out])
        return rows[:-n_held_out], rows[-n_held_out:]


@lru_cache
def settings_of(tree: J48, n_classes: int, release: Release) -> tuple[Settings, TextStyle]:
    confidence = np.float32(tree.confidence)  # WEKA holds it, and subtracts it, in 32 bits
    level = min(float(np.float32(1) - confidence), 1 - 2**-53)
    settings = Settings(
        n_classes=n_classes,
        min_weight=float(tree.min_samples_leaf),
        binary=tree.binary_splits,
        penalise_cuts=tree.mdl_correction,
        lower_cuts=tree.actual_split_points,
        numeric_test=AT_MOST if release.exact_cuts else ABOUT_AT_MOST,
        collapse=tree.collapse,
        confidence=0.0 if tree.unpruned else float(confidence),
        z=NormalDist().inv_cdf(level),
        raise_subtrees=tree.subtree_raising,
        laplace=tree.laplace,
    )
    return settings, TextStyle(tree.unpruned, tree.binary_splits, release.name)
