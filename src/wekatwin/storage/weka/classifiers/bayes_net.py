"""BayesNet. Whichever search made its structure, its tables predict in the same way."""

from typing import Any

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.kernels.bayes.network import Tables
from wekatwin.learners.bayes.bayes_net import BayesNetModel, structure_of
from wekatwin.learners.bayes.cuts import Cuts
from wekatwin.learners.bayes.search import K2, TAN, NetworkSearch
from wekatwin.storage.weka.filters.discretize import cuts_of
from wekatwin.storage.weka.headers import check_label, per_predictor
from wekatwin.storage.weka.objects import JavaObject, items, joined, objects
from wekatwin.storage.weka.reading import Reader, Reading
from wekatwin.storage.weka.refusal import Refusal


def options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    estimator, search = java.child("m_BayesNetEstimator"), java.child("m_SearchAlgorithm")
    if estimator.name != "SimpleEstimator":
        raise Refusal(f"its BayesNet's estimator {estimator.name!r} is not implemented")
    if java.has("m_otherBayesNet"):
        reading.lacking.add("BayesNet -B")
    if search.java_class not in (K2.weka_class, TAN.weka_class):
        reading.lacking.add(f"BayesNet -Q {search.java_class.rpartition('.search.')[2]}")
        return {"search": K2()}
    if search.flag("m_bRandomOrder"):
        reading.lacking.add("K2 -R")
    return {"search": reading.scheme(search, NetworkSearch)}


def model(java: JavaObject, header: Header, reading: Reading) -> BayesNetModel:
    cuts = Cuts(np.zeros(header.width, np.int64), np.empty(0))
    if java.has("m_DiscretizeFilter"):
        cuts = Cuts(*cuts_of(java.child("m_DiscretizeFilter"), header, reading))
    n_labels = cuts.n_labels(header)
    modes = np.zeros(len(n_labels))
    if java.has("m_MissingValuesFilter"):
        modes = per_predictor(java.child("m_MissingValuesFilter"), "m_ModesAndMeans", header)
    for mode, size in zip(modes.tolist(), n_labels.tolist(), strict=True):
        check_label(mode, size)

    parents = []
    for each in java.children("m_ParentSets"):
        reading.spend(max(each.whole("m_nNrOfParents"), 0))
        parents.append(each.ints("m_nParents")[: each.whole("m_nNrOfParents")].tolist())
    sizes = np.insert(n_labels, header.target, header.n_classes)
    structure = structure_of(sizes, parents)
    tables = _tables(java, sizes.tolist(), reading)
    n_rows = java.whole("m_NumInstances", len(java.child("m_Instances").listed("m_Instances")))
    return BayesNetModel(cuts, modes.astype(np.int64), structure, tables, n_rows)


def _tables(java: JavaObject, sizes: list[int], reading: Reading) -> Tables:
    cells, totals = [], []
    for size, table in zip(sizes, java.array("m_Distributions"), strict=True):
        reading.spend(len(items(table)) * (size + 1))
        # Each table has room for as many lines as the longest.
        for line in objects([each for each in items(table) if each is not None]):
            cells.append(line.floats("m_Counts", size))
            totals.append(line.number("m_SumOfCounts"))
    alpha = java.child("m_BayesNetEstimator").number("m_fAlpha")
    return Tables(joined(cells, np.float64), np.array(totals, np.float64), alpha)


_HEADERS = (
    "m_DiscretizeFilter.m_InputFormat",
    "m_MissingValuesFilter.m_InputFormat",
    "m_Instances",
)
READERS = [Reader("bayes.BayesNet", model, _HEADERS, options=options)]
