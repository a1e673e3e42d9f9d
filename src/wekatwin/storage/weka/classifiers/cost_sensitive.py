"""CostSensitiveClassifier. A trained one holds its matrix, wherever that came from."""

from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.cost_matrix import inline_text
from wekatwin.data.examples import Header
from wekatwin.learners.meta.cost_sensitive_classifier import CostSensitiveModel
from wekatwin.storage.weka.objects import JavaObject, items
from wekatwin.storage.weka.reading import Reader, Reading
from wekatwin.storage.weka.refusal import Refusal


def options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    if java.has("m_CostMatrix"):
        return {"cost_matrix": inline_text(_costs(java, reading))}
    reading.lacking.add("a cost file")  # it is an ensemble's untrained template
    return {}


def _costs(java: JavaObject, reading: Reading) -> Floats:
    rows = [items(row) for row in java.child("m_CostMatrix").array("m_matrix")]
    if any(len(row) != len(rows) for row in rows):
        raise ValueError("its cost matrix is not square")
    reading.spend(20 * len(rows) ** 2)  # each is printed too
    cells = [cell for row in rows for cell in row]
    if not all(isinstance(cell, JavaObject) and cell.name == "Double" for cell in cells):
        raise Refusal("its cost matrix has a formula, which is not implemented")
    return np.array([cell.number("value") for cell in cells]).reshape(len(rows), len(rows))


def model(java: JavaObject, header: Header, reading: Reading) -> CostSensitiveModel:
    member = reading.model(java.child("m_Classifier"), header)
    return CostSensitiveModel(member, _costs(java, reading), java.flag("m_MinimizeExpectedCost"))


READERS = [
    Reader("meta.CostSensitiveClassifier", model, members=("m_Classifier",), options=options)
]
