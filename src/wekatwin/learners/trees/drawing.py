"""A tree as a picture: the boxes that it has, and those as Graphviz's DOT text."""

from numbers import Integral
from typing import NamedTuple

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.kernels.trees.tree import LEAF, Tree
from wekatwin.learners.trees import text

#: Pale versions of Okabe and Ito's colours, for the classes in turn. A leaf also names its class.
_CLASS_COLOURS = ("#b9dcf3", "#f7d9a0", "#a8dfcd", "#ecc9dd", "#f9f3b0", "#f0bf9e", "#a6c4dd")
_FORK_COLOUR, _NO_ROWS_COLOUR = "#ffffff", "#ececec"
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


class Box(NamedTuple):
    #: Its parent's place in the list, which is earlier; -1 for the root.
    parent: int
    #: What leads here from the parent, such as "<= 2.5".
    branch: str
    text: str
    colour: str
    is_fork: bool


def boxes_of(
    tree: Tree, summaries: Floats | None, header: Header, max_depth: int | None
) -> list[Box]:
    """Return the nodes in the order of the tree's text. A fork at `max_depth` ends in "..."."""
    if max_depth is not None and not (isinstance(max_depth, Integral) and max_depth >= 0):
        raise ValueError(f"max_depth must be None or a whole number from 0 up, not {max_depth!r}.")
    boxes: list[Box] = []
    pending = [(0, -1, "", 0)]
    while pending:
        node, parent, branch, depth = pending.pop()
        is_fork = bool(tree.test[node] != LEAF)
        if is_fork:
            words, colour = header.predictors[tree.column[node]].name, _FORK_COLOUR
        else:
            summary = None if summaries is None else summaries[node]
            words, colour = _leaf(tree.proba[node], summary, header)
        if is_fork and depth == max_depth:
            words += " ..."
        elif is_fork:
            for side in reversed(range(tree.n_children[node])):
                outcome = text.outcome(tree, node, side, header, "{:.7g}".format)
                pending.append((tree.first_child[node] + side, len(boxes), outcome, depth + 1))
        boxes.append(Box(parent, _one_line(branch), _one_line(words), colour, is_fork))
    return boxes


def _leaf(proba: Floats, summary: Floats | None, header: Header) -> tuple[str, str]:
    number, label = text.rounding("3.9"), int(proba.argmax())
    if header.is_regression:
        answer = f"{proba[0]:.5g}" if proba[0] == proba[0] else "?"
    else:
        answer = header.class_attribute.labels[label] if proba.any() else "?"
    colour = _CLASS_COLOURS[label % len(_CLASS_COLOURS)]
    if summary is None:
        return answer if header.is_regression else f"{answer} ({proba[label]:.0%})", colour
    weight = summary[0] if header.is_regression else summary.sum()
    wrong = "0" if header.is_regression else number(abs(weight - summary[label]))
    counts = number(weight) if wrong == "0" else f"{number(weight)}/{wrong}"
    return f"{answer} ({counts})", colour if weight > 0 else _NO_ROWS_COLOUR


def _one_line(words: str) -> str:
    return "".join(character if character.isprintable() else " " for character in words)


def dot_text(boxes: list[Box]) -> str:
    lines = [
        "digraph tree {",
        "  graph [rankdir=LR, ordering=out, nodesep=0.3, ranksep=0.25];",
        '  node [shape=box, fontname="Helvetica", fontsize=10, height=0.25, margin="0.08,0.03"];',
        '  edge [fontname="Helvetica", fontsize=10, color="#888888", arrowsize=0.6];',
    ]
    for place, box in enumerate(boxes):
        label, branch = (words.translate(_DOT_ESCAPES) for words in (box.text, box.branch))
        style = "rounded,filled" if box.is_fork else "filled"
        lines.append(f'  n{place} [label="{label}", style="{style}", fillcolor="{box.colour}"];')
        if place:
            lines.append(f'  n{box.parent} -> n{place} [label="{branch}"];')
    return "\n".join([*lines, "}"]) + "\n"
