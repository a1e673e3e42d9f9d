"""IBk."""

from dataclasses import replace
from typing import Any

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.learners.lazy.ibk import IBk, IBkModel
from wekatwin.learners.model import Model
from wekatwin.schemes.scheme import Context
from wekatwin.storage.weka.headers import rows_of
from wekatwin.storage.weka.objects import JavaObject, floats
from wekatwin.storage.weka.reading import Reader, Reading
from wekatwin.storage.weka.refusal import Refusal

_WEIGHTS = {1: "uniform", 2: "inverse", 4: "similarity"}
_METRICS = {"weka.core.EuclideanDistance": "euclidean", "weka.core.ManhattanDistance": "manhattan"}


def options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    return {
        "n_neighbors": java.whole("m_kNNUpper" if java.flag("m_CrossValidate") else "m_kNN"),
        "weights": _WEIGHTS.get(java.whole("m_DistanceWeighting"), "unknown"),
        "metric": _METRICS[_distance(java).java_class],
    }


def _distance(java: JavaObject) -> JavaObject:
    search = java.child("m_NNSearch")
    if search.java_class != "weka.core.neighboursearch.LinearNNSearch":
        raise Refusal(f"its IBk's search {search.java_class!r} is not implemented")
    if search.flag("m_SkipIdentical"):
        raise Refusal("its IBk's search LinearNNSearch -S is not implemented")
    distance = search.child("m_DistanceFunction")
    if distance.java_class not in _METRICS:
        raise Refusal(f"its IBk's distance {distance.java_class!r} is not implemented")
    columns = distance.child("m_AttributeIndices")
    takes_all = columns.listed("m_RangeStrings") == ["first-last"] and not columns.flag("m_Invert")
    if distance.flag("m_DontNormalize") or not takes_all:
        raise Refusal(f"its IBk's {distance.name} is implemented only without -D, -R and -V")
    return distance


def model(java: JavaObject, header: Header, reading: Reading) -> Model:
    """An IBk is its rows, so we build ours on them. WEKA leaves -X to the first prediction."""
    learner = reading.scheme(java, IBk, **options(java, reading))
    rows = rows_of(java.child("m_Train"), header, reading)
    if java.flag("m_kNNValid"):
        learner = replace(learner, n_neighbors=java.whole("m_kNN"), cross_validate=False)
    # The rows to predict may be sparse, if these are not.
    reading.follows("ranges_from_stored_cells")
    built, distance = learner.build(rows, Context(reading.release)), _distance(java)
    if not (isinstance(built, IBkModel) and distance.flag("m_Validated")):
        return built
    # Rows that it predicted before it was saved have widened its ranges.
    stored = distance.array("m_Ranges")
    ranges = np.delete([floats(own, 3)[:2] for own in stored], header.target, axis=0)
    if np.isnan(ranges).any():
        raise ValueError("an IBk has a range that is not a number")
    return replace(built, ranges=ranges)


READERS = [Reader("lazy.IBk", model, headers=("m_Train",), options=options)]
