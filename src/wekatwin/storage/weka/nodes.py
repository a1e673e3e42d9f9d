"""A tree of Java objects, laid out flat."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Ints
from wekatwin.data.examples import Header
from wekatwin.kernels.trees.tree import LABEL, ONE_LABEL, Tree, new_tree
from wekatwin.storage.weka.headers import check_label, predictor
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reading


class Nodes(NamedTuple):
    """In a Tree's order: the root first, and a node's children side by side after it."""

    java: list[JavaObject]
    #: The root is its own parent.
    parent: Ints
    forks: list[int]
    #: With its children in place. The rest is still zero.
    tree: Tree

    def children(self, fork: int) -> slice:
        first = self.tree.first_child[fork]
        return slice(first, first + self.tree.n_children[fork])


def laid_out(
    root: JavaObject,
    children_of: Callable[[JavaObject], list[JavaObject]],
    header: Header,
    reading: Reading,
) -> Nodes:
    java, parent, forks = [root], [0], []
    for number, node in enumerate(java):  # which grows meanwhile
        reading.once(node)
        if children := children_of(node):
            reading.spend(len(children) * 4 * (header.n_outputs + 2))
            java += children
            parent += [number] * len(children)
            forks.append(number)
    tree = new_tree(len(java), header.n_outputs)
    tree.n_children[:] = np.bincount(parent[1:], minlength=len(java))
    tree.first_child[forks] = (tree.n_children.cumsum() - tree.n_children + 1)[forks]
    return Nodes(java, np.array(parent, np.int64), forks, tree)


def set_tests(
    nodes: Nodes,
    positions: list[int],
    cuts: list[float],
    header: Header,
    numeric_test: int,
    nominal_test: int = LABEL,
) -> None:
    """Give each fork its column, by its position among all, and its cut."""
    columns, tree = predictor(np.array(positions, np.int64), header), nodes.tree
    tests = np.where(header.is_nominal[columns], nominal_test, numeric_test)
    for place in np.flatnonzero(tests == ONE_LABEL):
        check_label(cuts[place], header.n_labels[columns[place]])
    tree.test[nodes.forks], tree.column[nodes.forks] = tests, columns
    tree.cut[nodes.forks] = np.where(tests == LABEL, 0.0, cuts)
