"""What a trained classifier, or each of its members, predicts for some rows."""

import jpype
import numpy as np
from numpy.typing import NDArray

from .jvm import Java, class_name, deep_copy, doubles, field, is_modern, java, method
from .traces import FILTERED, FOREST, SUBSPACE

Floats = NDArray[np.float64]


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


def ask_members(model: Java, rows: Java) -> tuple[Floats | None, list[Floats]]:
    """Return members × rows × classes, and the first row after each member's rotation.

    Only a RandomSubSpace or a RotationForest has the first, and only the latter has the second.
    """
    inner = model
    while class_name(inner) == FILTERED:
        inner = inner.getClassifier()
    if (
        class_name(inner) not in (SUBSPACE, FOREST)
        or (class_name(inner) == SUBSPACE and field(inner, "m_ZeroR") is not None)
        or len(field(inner, "m_Classifiers")) == 0
    ):
        return None, []

    # IBk learns its ranges from the rows that it predicts, so the real model must not see these.
    model, count = deep_copy(model), rows.numInstances()
    apply = java("weka.filters.Filter").useFilter
    while class_name(model) == FILTERED:
        # 3.9 resamples weighted columns before and after the filter.
        names = (
            ["m_ReorderOriginal", "m_Filter", "m_ReorderFiltered"] if is_modern() else ["m_Filter"]
        )
        for step in (field(model, name) for name in names):
            rows = rows if step is None else apply(rows, step)
        model = model.getClassifier()
    if rows.numInstances() != count:  # a filter kept some rows from the members
        return None, []
    members = field(model, "m_Classifiers")
    if class_name(model) == SUBSPACE:
        return np.array([doubles(predict(member, rows)) for member in members]), []
    rows = apply(apply(rows, field(model, "m_RemoveUseless")), field(model, "m_Normalize"))
    rotations = [_rotation(model, number) for number in range(len(members))]
    proba = [doubles(predict(m, rows, turn)) for m, turn in zip(members, rotations, strict=True)]
    turned = [turn.invokeWithArguments([rows.instance(0)]) for turn in rotations]
    return np.array(proba), [np.delete(doubles(r.toDoubleArray()), r.classIndex()) for r in turned]


def _rotation(forest: Java, member: int) -> Java:
    """A handle that turns a row into the one that this member sees."""
    convert = method(FOREST, "convertInstance", java("weka.core.Instance"), jpype.JInt)
    return java("java.lang.invoke.MethodHandles").insertArguments(
        convert.bindTo(forest), 1, java("java.lang.Integer")(member)
    )
