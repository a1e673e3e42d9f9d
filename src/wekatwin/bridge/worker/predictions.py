"""What a trained classifier, or each of its members, predicts for some rows."""

import jpype
import numpy as np
from numpy.typing import NDArray

from .jvm import Java, class_name, doubles, field, has_field, java, method

Floats = NDArray[np.float64]
#: The wrappers that filter the rows for one classifier.
FILTERING = ("FilteredClassifier", "AttributeSelectedClassifier")


def predict(model: Java, rows: Java, prepare: Java = None) -> Java:
    """Call distributionForInstance on each row in turn, and return a Java double[][].

    The loop is put together from method handles, so that it runs inside Java and the bridge adds
    nothing to WEKA's time. distributionsForInstances is no substitute: 3.6 lacks it, and later
    ensembles answer it on other threads. `prepare` is a handle that first converts the row.
    """
    handles = java("java.lang.invoke.MethodHandles")
    row = method("weka.core.Instances", "instance", jpype.JInt).bindTo(rows)
    if prepare is not None:
        row = handles.filterReturnValue(row, prepare)
    distribution = method(
        "weka.classifiers.Classifier", "distributionForInstance", java("weka.core.Instance")
    )
    step = java("java.lang.invoke.MethodHandleProxies").asInterfaceInstance(
        java("java.util.function.IntFunction"),
        handles.filterReturnValue(row, distribution.bindTo(model)),
    )
    answers = java("java.lang.reflect.Array").newInstance(jpype.JDouble[:], rows.numInstances())
    java("java.util.Arrays").setAll(answers, step)
    return answers


def ask_members(model: Java, rows: Java) -> Floats | None:
    """Return members × rows × classes, if `model` is an ensemble."""
    count = rows.numInstances()
    model, rows = unwrapped(model, rows)
    members = members_of(model)
    if not members or rows.numInstances() != count:  # a filter may keep rows from the members
        return None
    turns = [None] * len(members)
    if kind_of(model) == "RotationForest":
        rows, turns = rotations(model, rows)
    pairs = zip(members, turns, strict=True)
    return np.array([doubles(predict(member, rows, turn)) for member, turn in pairs])


def kind_of(thing: Java) -> str:
    return class_name(thing).rpartition(".")[2]


def members_of(model: Java) -> list[Java]:
    """The members of the ensembles that we have twins of; none for any other model."""
    kind = kind_of(model)
    if kind == "RandomForest" and has_field(model, "m_bagger"):  # 3.6's holds a Bagging
        return members_of(field(model, "m_bagger"))
    if kind == "AdaBoostM1":
        return list(field(model, "m_Classifiers") or [])[
            : int(field(model, "m_NumIterationsPerformed"))
        ]
    if kind == "RandomSubSpace" and field(model, "m_ZeroR") is not None:
        return []
    if kind in ("RandomSubSpace", "RotationForest", "Bagging", "RandomForest", "Vote"):
        return list(field(model, "m_Classifiers"))
    return []


def unwrapped(model: Java, rows: Java) -> tuple[Java, Java]:
    """Return the classifier inside any wrappers, and `rows`, unless None, as it is given them."""
    if kind_of(model) == "RotationForest$ClassifierWrapper":
        return unwrapped(field(model, "m_wrappedClassifier"), rows)
    if kind_of(model) not in FILTERING:
        return model, rows
    return unwrapped(model.getClassifier(), None if rows is None else passed_on(model, rows))


def passed_on(wrapper: Java, rows: Java) -> Java:
    """Return new rows as a trained one of FILTERING gives them to its classifier."""
    if kind_of(wrapper) == "AttributeSelectedClassifier":
        return field(wrapper, "m_AttributeSelection").reduceDimensionality(rows)
    # From 3.8.3 on, weighted columns are resampled before and after the filter.
    for name in ("m_ReorderOriginal", "m_Filter", "m_ReorderFiltered"):
        if has_field(wrapper, name) and field(wrapper, name) is not None:
            rows = java("weka.filters.Filter").useFilter(rows, field(wrapper, name))
    return rows


def rotations(forest: Java, rows: Java) -> tuple[Java, list[Java]]:
    """Return `rows` scaled, and for each member a handle that turns one into what it sees."""
    for name in ("m_RemoveUseless", "m_Normalize"):
        rows = java("weka.filters.Filter").useFilter(rows, field(forest, name))
    convert = method(class_name(forest), "convertInstance", java("weka.core.Instance"), jpype.JInt)
    return rows, [
        java("java.lang.invoke.MethodHandles").insertArguments(
            convert.bindTo(forest), 1, java("java.lang.Integer")(member)
        )
        for member in range(len(members_of(forest)))
    ]
