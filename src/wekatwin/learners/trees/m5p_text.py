"""An M5P tree as WEKA prints it."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Header
from wekatwin.kernels.trees.tree import LEAF, Tree
from wekatwin.learners.base import DECIMAL_PLACES
from wekatwin.learners.trees.text import check_release, rounding


class M5PStyle(NamedTuple):
    unpruned: bool
    smoothed: bool
    linear: bool
    #: Of a coefficient. Cuts and errors have one less.
    decimals: int
    release: str

    def check(self) -> None:
        check_release(self.release)
        DECIMAL_PLACES.checked(self.decimals)


def tree_text(
    tree: Tree,
    coefficients: Floats,
    n_rows: Ints,
    percents: Floats | None,
    header: Header,
    style: M5PStyle,
) -> str:
    """`percents` is each node's error as a part of the class's deviation, if that is not 0."""
    number, leaves = rounding(style.release, max(style.decimals - 1, 0)), []
    text = f"M5 {'unpruned' if style.unpruned else 'pruned'} "
    text += f"{'model' if style.linear else 'regression'} tree:\n"
    if style.smoothed:
        text += "(using smoothed linear models)\n"
    pending = [("", 0, 0)]
    while pending:
        start, node, depth = pending.pop()
        text += start
        if tree.test[node] == LEAF:
            leaves.append(node)
            error = "" if percents is None else f"/{number(percents[node])}%"
            text += f"LM{len(leaves)} ({n_rows[node]}{error})\n"
            continue
        text += "\n"
        name, cut = header.predictors[tree.column[node]].name, number(tree.cut[node])
        sides = ("false", "true") if name.startswith("[") else (f"<= {cut}", f">  {cut}")
        for side in (1, 0):
            start = f"{'|   ' * depth}{name} {sides[side]} : "
            pending.append((start, tree.first_child[node] + side, depth + 1))
    for count, leaf in enumerate(leaves, 1):
        equation = _equation(coefficients[leaf], tree.proba[leaf, 0], header, style)
        text += f"\nLM num: {count}\n{equation}\n"
    return text + f"\nNumber of Rules : {len(leaves)}"


def _equation(coefficients: Floats, intercept: float, header: Header, style: M5PStyle) -> str:
    number = rounding(style.release, style.decimals)

    def signed(value: float) -> str:
        return f"{'-' if value < 0 else '+'} {number(abs(value))}"

    lines = [f"{header.class_attribute.name} = "]
    for place, column in enumerate(np.flatnonzero(coefficients)):
        factor = signed(coefficients[column]) if place else number(coefficients[column])
        lines.append(f"{factor} * {header.predictors[column].name} ")
    return "\n\t".join([*lines, signed(intercept)])
