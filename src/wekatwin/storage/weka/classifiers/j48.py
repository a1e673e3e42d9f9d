"""J48."""

from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.trees.tree import ABOUT_AT_MOST, AT_MOST, LABEL, ONE_LABEL
from wekatwin.learners.trees.j48 import J48, J48Model
from wekatwin.learners.trees.j48_text import TextStyle
from wekatwin.storage.weka.nodes import laid_out, set_tests
from wekatwin.storage.weka.objects import JavaObject, floats
from wekatwin.storage.weka.reading import Reader, Reading

#: Beyond this, printing a weight overflows.
_HEAVIEST = 1e300


def tree_options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    """Return the options that PART has too, in the same fields."""
    # The GUI lets an option be set that another makes idle. No command line has both.
    unpruned = java.flag("m_unpruned")
    holds_out = java.flag("m_reducedErrorPruning") and not unpruned
    confidence = float(str(np.float32(java.number("m_CF"))))
    return {
        "unpruned": unpruned,
        "confidence": J48.confidence if unpruned or holds_out else confidence,
        "reduced_error_pruning": holds_out,
        "n_folds": java.whole("m_numFolds") if holds_out else J48.n_folds,
        "random_state": java.whole("m_Seed") if holds_out else J48.random_state,
        "min_samples_leaf": java.whole("m_minNumObj"),
        "binary_splits": java.flag("m_binarySplits"),
        "mdl_correction": java.flag("m_useMDLcorrection", True),
        "actual_split_points": not java.flag("m_doNotMakeSplitPointActualValue"),
    }


def model(java: JavaObject, header: Header, reading: Reading) -> J48Model:
    nodes = laid_out(java.child("m_root"), _sons, header, reading)
    binary = java.flag("m_binarySplits")
    tree, splits = nodes.tree, [node.child("m_localModel") for node in nodes.java]
    positions = [splits[fork].whole("m_attIndex") for fork in nodes.forks]
    cuts = [splits[fork].number("m_splitPoint") for fork in nodes.forks]
    set_tests(nodes, positions, cuts, header, AT_MOST, ONE_LABEL if binary else LABEL)
    if (tree.test == AT_MOST).any() and not reading.follows("exact_cuts"):
        tree.test[tree.test == AT_MOST] = ABOUT_AT_MOST

    # Each node has its own weights, and its parent has a row for it. The two differ by rounding.
    counts = [split.child("m_distribution") for split in splits]
    own = np.array([each.floats("m_perClass", header.n_classes) for each in counts])
    totals = np.array([each.number("totaL") for each in counts])
    rows, row_totals = own.copy(), totals.copy()
    for fork in nodes.forks:
        children, bags = nodes.children(fork), counts[fork].array("m_perClassPerBag")
        if len(bags) != tree.n_children[fork]:
            raise ValueError("a tree node has the wrong children")
        rows[children] = [floats(bag, header.n_classes) for bag in bags]
        row_totals[children] = counts[fork].floats("m_perBag", len(bags))
    if not (np.abs(rows) < _HEAVIEST).all():
        raise ValueError("a tree node has no valid weight")

    laplace = java.flag("m_useLaplace")
    is_empty = np.array([node.flag("m_isEmpty") for node in nodes.java])
    is_empty[0] = False
    shares = _shares(own, totals, laplace)
    has_row = (row_totals > TOLERANCE)[:, None]
    stand_ins = np.where(has_row, _shares(rows, row_totals, laplace), shares[nodes.parent])
    tree.proba[:] = np.where(is_empty[:, None], stand_ins, shares)
    tree.share[1:] = np.where(is_empty, 0.0, row_totals / totals[nodes.parent])[1:]
    return J48Model(tree, rows, TextStyle(java.flag("m_unpruned"), binary, reading.release.name))


def _sons(node: JavaObject) -> list[JavaObject]:
    return [] if node.flag("m_isLeaf") else node.children("m_sons")


def _shares(weights: Floats, totals: Floats, laplace: bool) -> Floats:
    totals = totals[:, None]
    if laplace:
        return (weights + 1) / (totals + weights.shape[1])
    return np.where(np.abs(totals) < TOLERANCE, 0.0, weights / totals)


READERS = [Reader("trees.J48", model, headers=("m_root.m_train",), options=tree_options)]
