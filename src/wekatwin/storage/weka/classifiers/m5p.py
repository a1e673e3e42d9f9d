"""M5P."""

from typing import Any

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.kernels.trees.tree import AT_MOST
from wekatwin.learners.trees.m5p import M5P, M5PModel
from wekatwin.storage.weka.classifiers.regressions import chain_of
from wekatwin.storage.weka.headers import per_predictor
from wekatwin.storage.weka.nodes import laid_out, set_tests
from wekatwin.storage.weka.objects import JavaObject, objects
from wekatwin.storage.weka.reading import Reader, Reading

_FILTERS = ("m_replaceMissing", "m_nominalToBinary", "m_removeUseless")


def options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    if java.flag("m_useKuenzelEtAlSplitSelection"):
        reading.lacking.add("M5P -kuenzel-et-al-split-selection")
    return {}


def model(java: JavaObject, header: Header, reading: Reading) -> M5PModel:
    transform, header = chain_of(java, _FILTERS, header, reading)
    (rule,) = objects(java.listed("m_ruleSet"))
    nodes = laid_out(rule.child("m_topOfTree"), _sides, header, reading)
    positions = [nodes.java[fork].whole("m_splitAtt") for fork in nodes.forks]
    cuts = [nodes.java[fork].number("m_splitValue") for fork in nodes.forks]
    set_tests(nodes, positions, cuts, header, AT_MOST)

    reading.spend(len(nodes.java) * len(header.predictors))
    coefficients = np.zeros((len(nodes.java), len(header.predictors)))
    for number, node in enumerate(nodes.java):
        if node.flag("m_isLeaf"):  # its model is smoothed already
            line = node.child("m_nodeModel")
            coefficients[number] = per_predictor(line, "m_coefficients", header)
            nodes.tree.proba[number] = line.number("m_intercept")
    n_rows = np.array([node.whole("m_numInstances") for node in nodes.java], np.int64)
    errors = np.array([node.number("m_rootMeanSquaredError") for node in nodes.java])
    deviation = nodes.java[0].number("m_globalDeviation")
    style = reading.scheme(java, M5P).style(reading.release)
    style = style._replace(decimals=rule.whole("m_numDecimalPlaces", M5P.decimal_places))
    return M5PModel(transform, nodes.tree, coefficients, n_rows, errors, deviation, style)


def _sides(node: JavaObject) -> list[JavaObject]:
    return [] if node.flag("m_isLeaf") else [node.child("m_left"), node.child("m_right")]


READERS = [Reader("trees.M5P", model, ("m_replaceMissing.m_InputFormat",), options=options)]
