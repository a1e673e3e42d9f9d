"""A tree in Graphviz's language, as WEKA's -g prints it."""

from collections.abc import Iterator

from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import escaped
from wekatwin.kernels.trees.tree import LEAF, Tree
from wekatwin.learners.trees.text import LeafText, NumberText, outcome


def j48_graph(tree: Tree, header: Header, number: NumberText, leaf: LeafText) -> str:
    lines = ["digraph J48Tree {"]
    for place, edge, label, is_leaf in _nodes(tree, header, number, leaf):
        if edge:
            lines.append(f'N{edge[0]}->N{place} [label="{edge[1]}"]')
        shape = "shape=box style=filled " if is_leaf else ""
        lines.append(f'N{place} [label="{label.removeprefix(": ") if is_leaf else label}" {shape}]')
    return "\n".join([*lines, "}\n"])


def numbered_graph(
    tree: Tree, header: Header, number: NumberText, leaf: LeafText, title: str, leaf_shape: str
) -> str:
    """For REPTree and RandomTree. WEKA names their nodes by Java's hash codes, and we count."""
    lines = [f"digraph {title} {{", "edge [style=bold]"]
    for place, edge, label, is_leaf in _nodes(tree, header, number, leaf):
        if edge:
            lines.append(f'N{edge[0]}->N{place} [label=" {edge[1]}"]')
        ending = f'{label}"{leaf_shape}' if is_leaf else f': {label}"'
        lines.append(f'N{place} [label="{place + 1}{ending}]')
    return "\n".join([*lines, "", "}\n"])


def _nodes(
    tree: Tree, header: Header, number: NumberText, leaf: LeafText
) -> Iterator[tuple[int, tuple[int, str] | None, str, bool]]:
    """Yield each node's place in the text, its parent's place and outcome, and its label."""
    pending: list[tuple[int, int, tuple[int, str] | None]] = [(0, 0, None)]
    place = 0
    while pending:
        node, parent, edge = pending.pop()
        if tree.test[node] == LEAF:
            yield place, edge, escaped(leaf(node, parent)), True
        else:
            yield place, edge, escaped(header.predictors[tree.column[node]].name), False
            for branch in reversed(range(tree.n_children[node])):
                answer = escaped(outcome(tree, node, branch, header, number))
                pending.append((tree.first_child[node] + branch, node, (place, answer)))
        place += 1
