"""What the trees' texts have in common: a line for each branch, indented by its depth."""

from collections.abc import Callable

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import number_text
from wekatwin.kernels.trees.tree import BELOW, LABEL, LEAF, ONE_LABEL, Tree
from wekatwin.release import RELEASES

NumberText = Callable[[float], str]
#: From a leaf and its parent to the end of its line.
LeafText = Callable[[int, int], str]


def check_release(name: str) -> None:
    if name not in RELEASES:
        raise ValueError("a tree names an unknown release")


def rounding(release: str, decimals: int = 2) -> NumberText:
    return lambda value: number_text(float(value), RELEASES[release], decimals)


def outcome(tree: Tree, node: int, branch: int, header: Header, number: NumberText) -> str:
    """Return what a branch asks of its node's column, such as "<= 2.5" or "= red"."""
    labels, test = header.predictors[tree.column[node]].labels, tree.test[node]
    if test == LABEL:
        return f"= {labels[branch]}"
    if branch == 2:  # only a stump has a third side
        return "is missing"
    if test == ONE_LABEL:
        return f"{('=', '!=')[branch]} {labels[int(tree.cut[node])]}"
    signs = ("<", ">=") if test == BELOW else ("<=", ">")
    return f"{signs[branch]} {number(float(tree.cut[node]))}"


def condition(tree: Tree, node: int, branch: int, header: Header, number: NumberText) -> str:
    name = header.predictors[tree.column[node]].name
    return f"{name} {outcome(tree, node, branch, header, number)}"


def outline(tree: Tree, header: Header, number: NumberText, leaf: LeafText) -> str:
    def branches(node: int, depth: int) -> list[tuple[int, int, int]]:
        count = 0 if tree.test[node] == LEAF else tree.n_children[node]
        return [(node, branch, depth) for branch in reversed(range(count))]

    lines = [leaf(0, 0) if tree.test[0] == LEAF else ""]
    pending = branches(0, 0)
    while pending:
        node, branch, depth = pending.pop()
        child = tree.first_child[node] + branch
        ending = leaf(child, node) if tree.test[child] == LEAF else ""
        lines.append("|   " * depth + condition(tree, node, branch, header, number) + ending)
        pending += branches(child, depth + 1)
    return "\n".join(lines)


def weight_and_errors(class_weights: Floats, label: int, number: NumberText) -> str:
    total = class_weights.cumsum()[-1]  # `cumsum` adds from left to right
    return f"{number(total)}/{number(total - class_weights[label])}"


def weight_and_variance(weight: float, squared_error: float, number: NumberText) -> str:
    return f"{number(weight)}/{number(squared_error / weight if weight > 0 else 0.0)}"
