"""REPTree, RandomTree and DecisionStump."""

from typing import Any

import numpy as np

from wekatwin.arrays import Flags, Floats
from wekatwin.data.examples import Header
from wekatwin.kernels.trees.tree import BELOW
from wekatwin.learners.trees.decision_stump import DecisionStumpModel
from wekatwin.learners.trees.random_tree import RandomTreeModel
from wekatwin.learners.trees.reptree import REPTreeModel
from wekatwin.storage.weka.headers import check_label, predictor
from wekatwin.storage.weka.nodes import Nodes, laid_out, set_tests
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reader, Reading


def reptree_options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    if initial_count := java.number("m_InitialCount", 0.0):
        reading.lacking.add(f"REPTree -I {initial_count}")
    if not (min_weight := java.number("m_MinNum")).is_integer():  # only the GUI can set that
        reading.lacking.add(f"REPTree -M {min_weight}")
    return {"min_samples_leaf": int(min_weight)}


def reptree_model(java: JavaObject, header: Header, reading: Reading) -> REPTreeModel:
    nodes = _nodes(java, header, reading)
    _set_answers(nodes, *_stacked(nodes, "m_ClassProbs", header.n_outputs))
    width = 2 if header.is_regression else header.n_classes
    grown, held = (_stacked(nodes, name, width)[0] for name in ("m_Distribution", "m_HoldOutDist"))
    if not header.is_regression:
        return REPTreeModel(nodes.tree, grown, held, reading.release.name)
    (scatter, weight), (held_weight, held_sum) = grown.T, held.T
    # The answer is the mean of the growing and the held-out rows together.
    sums = nodes.tree.proba[:, 0] * (weight + held_weight) - held_sum
    summaries = np.column_stack([weight, np.where(weight > 0, sums / weight, 0.0), scatter])
    errors = [node.number("m_HoldOutError") for node in nodes.java]
    return REPTreeModel(
        nodes.tree, summaries, np.column_stack([held, errors]), reading.release.name
    )


def random_tree_model(java: JavaObject, header: Header, reading: Reading) -> RandomTreeModel:
    nodes = _nodes(java, header, reading)
    stored, is_there = _stacked(nodes, "m_ClassDistribution", header.n_outputs)
    if header.is_regression:
        scatter, weight = _stacked(nodes, "m_Distribution", 2)[0].T
        answers, summaries = stored, np.column_stack([weight, stored[:, 0], scatter])
    else:
        totals = stored.cumsum(axis=1)[:, -1:]  # `cumsum` adds from left to right
        answers, summaries = stored / np.where(totals == 0, 1.0, totals), stored
    if java.flag("m_AllowUnclassifiedInstances"):
        no_answer = np.nan if header.is_regression else 0.0
        nodes.tree.proba[:] = np.where(is_there[:, None], answers, no_answer)
    else:
        _set_answers(nodes, answers, is_there)
    gains = _fill_forks(nodes, summaries, header)
    columns, n_columns = nodes.tree.column[nodes.forks], len(header.predictors)
    return RandomTreeModel(
        nodes.tree,
        summaries,
        np.bincount(columns, minlength=n_columns).astype(np.int64),
        np.bincount(columns, gains[nodes.forks], n_columns).astype(np.float64),
        max(java.whole("m_MaxDepth"), 0),
        reading.release.name,
    )


def _fill_forks(nodes: Nodes, summaries: Floats, header: Header) -> Floats:
    """The file has summaries for the leaves. Pool them upwards, and return each node's gain."""
    for fork in reversed(nodes.forks):
        below = summaries[nodes.children(fork)]
        if header.is_regression:
            weights, means, scatters = below.T
            mean = weights @ means / weights.sum() if weights.any() else 0.0
            summaries[fork] = weights.sum(), mean, scatters.sum() + weights @ (means - mean) ** 2
        else:
            summaries[fork] = below.sum(axis=0)
    if header.is_regression:
        impurity, unit = summaries[:, 2], np.ones(len(summaries))
    else:
        unit = summaries.sum(axis=1)
        impurity = -np.nansum(summaries * np.log2(summaries / unit[:, None]), axis=1)
    left = np.bincount(nodes.parent[1:], impurity[1:], len(impurity))
    return np.where(unit > 0, (impurity - left) / unit, 0.0)


def _nodes(java: JavaObject, header: Header, reading: Reading) -> Nodes:
    nodes = laid_out(java.child("m_Tree"), _successors, header, reading)
    forks = [nodes.java[fork] for fork in nodes.forks]
    positions = [fork.whole("m_Attribute") for fork in forks]
    set_tests(nodes, positions, [fork.number("m_SplitPoint") for fork in forks], header, BELOW)
    sizes = nodes.tree.n_children[nodes.forks].tolist()
    shares = [fork.floats("m_Prop", size) for fork, size in zip(forks, sizes, strict=True)]
    nodes.tree.share[:] = np.concatenate([[0.0], *shares])
    return nodes


def _successors(node: JavaObject) -> list[JavaObject]:
    return [] if node.whole("m_Attribute") == -1 else node.children("m_Successors")


def _stacked(nodes: Nodes, field: str, width: int) -> tuple[Floats, Flags]:
    """Return each node's array, with zeros for a null, and which nodes have one."""
    is_there = np.array([node.has(field) for node in nodes.java])
    values = np.zeros((len(is_there), width))
    for number in np.flatnonzero(is_there).tolist():
        values[number] = nodes.java[number].floats(field, width)
    return values, is_there


def _set_answers(nodes: Nodes, answers: Floats, is_there: Flags) -> None:
    """A leaf without an answer gives its parent's, and takes no share of a missing value."""
    tree = nodes.tree
    tree.proba[:] = answers
    for number in np.flatnonzero(~is_there).tolist():
        tree.proba[number] = tree.proba[nodes.parent[number]]
    tree.share[~is_there & (tree.n_children == 0)] = 0.0


def stump_model(java: JavaObject, header: Header, reading: Reading) -> DecisionStumpModel:
    column, cut = predictor(java.whole("m_AttIndex"), header), java.number("m_SplitPoint")
    if header.is_nominal[column]:
        check_label(cut, header.n_labels[column])
    branches = reading.table(java.array("m_Distribution")[:3], 3, header.n_outputs)
    return DecisionStumpModel.of(header, column, cut, branches)


READERS = [
    Reader(
        "trees.REPTree", reptree_model, ("m_Tree.m_Info",), falls_back=True, options=reptree_options
    ),
    Reader("trees.RandomTree", random_tree_model, ("m_Info",), falls_back=True),
    Reader("trees.DecisionStump", stump_model, ("m_Instances",), falls_back=True),
]
