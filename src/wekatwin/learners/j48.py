"""J48, WEKA's C4.5."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.examples import Examples, Header
from wekatwin.errors import SchemeError
from wekatwin.kernels.j48 import counts as j48_counts
from wekatwin.kernels.j48 import grow as j48_grow
from wekatwin.kernels.j48.draft import Settings
from wekatwin.kernels.j48.index import index_columns
from wekatwin.kernels.numeric import xlogx_table
from wekatwin.kernels.trees.tree import ABOUT_AT_MOST, AT_MOST
from wekatwin.learners.base import Context, Learner, expect
from wekatwin.learners.j48_text import TextStyle, tree_text
from wekatwin.learners.options import Checker, Inert, Switch, Value
from wekatwin.learners.trace import Trace
from wekatwin.learners.tree_model import TreeModel
from wekatwin.release import RELEASES, Release


@dataclass(frozen=True, eq=False)
class J48Model(TreeModel):
    scale_at_leaves = True
    #: Nodes × classes, for the tree's text.
    class_weights: NDArray[np.float64]
    style: TextStyle

    def text(self, header: Header) -> str:
        return tree_text(self.tree, self.class_weights, header, self.style)

    def trace(self, header: Header, text: bool) -> Trace:
        return Trace(text=self.text(header) if text else None)

    def check(self, header: Header) -> None:
        super().check(header)
        expect(self.class_weights, np.float64, len(self.tree.test), header.n_classes)
        if self.style.release not in RELEASES:
            raise ValueError("a tree names an unknown release")


@dataclass(frozen=True)
class J48(Learner):
    weka_class = "weka.classifiers.trees.J48"
    weka_options = (
        Switch("-U", "unpruned", True),
        Switch("-S", "subtree_raising", False),
        Value("-C", "confidence", float),
        Value("-M", "min_samples_leaf", int),
        Switch("-B", "binary_splits", True),
        Switch("-A", "laplace", True),
        Switch("-J", "mdl_correction", False, modern=True),
        Switch("-O", "collapse", False, modern=True),
        Switch("-doNotMakeSplitPointActualValue", "actual_split_points", False, modern=True),
        Inert("-L"),  # keeps the training rows for WEKA's GUI
    )

    confidence: float = 0.25
    min_samples_leaf: int = 2
    unpruned: bool = False
    subtree_raising: bool = True
    binary_splits: bool = False
    laplace: bool = False
    mdl_correction: bool = True
    collapse: bool = True
    actual_split_points: bool = True

    def __post_init__(self) -> None:
        check = Checker(self)
        check.number("confidence", lambda c: 0 < float(np.float32(c)) < 1, "between 0 and 1")
        check.whole("min_samples_leaf", 0)
        check.switches(*(o.field for o in self.weka_options if isinstance(o, Switch)))
        if self.unpruned and (self.confidence != J48.confidence or not self.subtree_raising):
            raise SchemeError(
                "J48: an unpruned tree (-U) takes no confidence (-C) or subtree_raising (-S)."
            )

    def writes(self, option: Value, release: Release) -> bool:
        return not (self.unpruned and option.flag == "-C")

    def build(self, data: Examples, context: Context) -> J48Model:
        columns, n_labels, n_classes = data.columns, data.header.n_labels, data.header.n_classes
        settings, style = _settings(self, n_classes, context.release)
        y = data.y.astype(np.uint32)
        problem = columns, n_labels, y, data.weights, settings, xlogx_table(len(y))
        two_way_labels = self.binary_splits and (n_labels > 0).any()
        if not two_way_labels and j48_counts.applies(columns, y, data.weights, n_classes):
            return J48Model(*j48_counts.grow(*problem, *index_columns(columns, n_labels)), style)
        return J48Model(*j48_grow.grow(*problem), style)


@lru_cache
def _settings(tree: J48, n_classes: int, release: Release) -> tuple[Settings, TextStyle]:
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
