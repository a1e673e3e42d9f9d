"""A J48 tree as WEKA prints it."""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import double_text, number_text, rounded_text
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.trees.tree import LEAF, Tree
from wekatwin.learners.trees.text import LeafText, NumberText, outline
from wekatwin.release import RELEASES


class TextStyle(NamedTuple):
    unpruned: bool
    #: With two-way splits WEKA prints every digit of a cut.
    binary: bool
    release: str


def tree_text(tree: Tree, class_weights: Floats, header: Header, style: TextStyle) -> str:
    return (
        f"J48 {'unpruned' if style.unpruned else 'pruned'} tree\n------------------\n"
        + outline(tree, header, *wording(class_weights, header, style))
        + f"\n\nNumber of Leaves  : \t{np.count_nonzero(tree.test == LEAF)}\n"
        + f"\nSize of the tree : \t{len(tree.test)}\n"
    )


def wording(class_weights: Floats, header: Header, style: TextStyle) -> tuple[NumberText, LeafText]:
    """How a cut is written, and how a leaf."""

    def number(cut: float) -> str:
        return double_text(cut) if style.binary else number_text(cut, RELEASES[style.release])

    def leaf(node: int, parent: int) -> str:
        return leaf_text(class_weights[node], class_weights[parent], header)

    return number, leaf


def leaf_text(class_weights: Floats, parents_weights: Floats, header: Header) -> str:
    """Return the end of a leaf's line, such as ": good (19.4/1.58)"."""
    total = math.fsum(class_weights)
    label = _majority((class_weights if total > TOLERANCE else parents_weights).tolist())
    wrong = total - float(class_weights[label])
    return f": {header.class_attribute.labels[label]} {weights_text(total, wrong)}"


def weights_text(total: float, wrong: float) -> str:
    errors = f"/{rounded_text(wrong, 2)}" if wrong > TOLERANCE else ""
    return f"({rounded_text(total, 2)}{errors})"


def _majority(weights: list[float]) -> int:
    winner, best = 0, 0.0
    for label, weight in enumerate(weights):
        if weight - best > TOLERANCE:
            winner, best = label, weight
    return winner
