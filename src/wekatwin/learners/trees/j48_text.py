"""A J48 tree as WEKA prints it."""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import double_text, number_text
from wekatwin.kernels.numeric import TOLERANCE
from wekatwin.kernels.trees.tree import LABEL, LEAF, ONE_LABEL, Tree
from wekatwin.release import RELEASES


class TextStyle(NamedTuple):
    unpruned: bool
    #: With two-way splits WEKA prints every digit of a cut.
    binary: bool
    release: str


def tree_text(tree: Tree, class_weights: Floats, header: Header, style: TextStyle) -> str:
    def leaf(node: int, parent: int) -> str:
        weights = class_weights[node].tolist()
        total = math.fsum(weights)
        label = _majority(weights if total > TOLERANCE else class_weights[parent].tolist())
        wrong = total - weights[label]
        errors = f"/{_two_decimals(wrong)}" if wrong > TOLERANCE else ""
        return f": {header.class_attribute.labels[label]} ({_two_decimals(total)}{errors})"

    def branches(node: int, depth: int) -> list[tuple[int, int, int]]:
        return [(node, branch, depth) for branch in reversed(range(tree.n_children[node]))]

    lines = [leaf(0, 0) if tree.test[0] == LEAF else ""]
    pending = branches(0, 0)
    while pending:
        node, branch, depth = pending.pop()
        child = tree.first_child[node] + branch
        ending = leaf(child, node) if tree.test[child] == LEAF else ""
        lines.append("|   " * depth + _condition(tree, node, branch, header, style) + ending)
        pending += branches(child, depth + 1)
    return (
        f"J48 {'unpruned' if style.unpruned else 'pruned'} tree\n------------------\n"
        + "\n".join(lines)
        + f"\n\nNumber of Leaves  : \t{np.count_nonzero(tree.test == LEAF)}\n"
        + f"\nSize of the tree : \t{len(tree.test)}\n"
    )


def _condition(tree: Tree, node: int, branch: int, header: Header, style: TextStyle) -> str:
    attribute, cut = header.predictors[tree.column[node]], float(tree.cut[node])
    if tree.test[node] == LABEL:
        return f"{attribute.name} = {attribute.labels[branch]}"
    if tree.test[node] == ONE_LABEL:
        return f"{attribute.name} {('=', '!=')[branch]} {attribute.labels[int(cut)]}"
    number = double_text(cut) if style.binary else number_text(cut, RELEASES[style.release])
    return f"{attribute.name} {('<=', '>')[branch]} {number}"


def _majority(weights: list[float]) -> int:
    winner, best = 0, 0.0
    for label, weight in enumerate(weights):
        if weight - best > TOLERANCE:
            winner, best = label, weight
    return winner


def _two_decimals(weight: float) -> str:
    return double_text(math.floor(weight * 100 + 0.5) / 100)
