"""The inside of a trained ensemble, read from its fields: its kind, its facts and its members."""

from collections.abc import Iterator
from typing import Any

import jpype
import numpy as np

from .jvm import (
    Java,
    class_name,
    deep_copy,
    doubles,
    field,
    has_field,
    is_modern,
    java,
    method,
    set_field,
)
from .predictions import FILTERING, kind_of, members_of, passed_on, rotations, unwrapped
from .protocols import numbered
from .tables import to_arrays, weights_of

Facts = Iterator[tuple[tuple[str, str], Any]]


def trace(model: Java, rows: Java = None, train: Java = None) -> tuple[Any, ...]:
    """Return the fields of a Trace. Only the outermost model is given test `rows` and `train`."""
    filtered = [] if train is None else list(_filtered(deep_copy(model), train, rows))
    inner, rows = unwrapped(model, rows)
    kind, members = kind_of(inner), members_of(inner)
    if not members:
        return "", {}, [], filtered
    facts: Facts = iter(())
    if kind == "RandomSubSpace":
        facts = _subspaces(inner)
    elif kind == "RotationForest":
        facts = _rotations(inner, rows)
    elif kind == "AdaBoostM1":
        weights = doubles(field(inner, "m_Betas"))[: len(members)].tolist()
        facts = ((("round", f"the weight of member {n}"), each) for n, each in enumerate(weights))
    elif inner is model and train is not None and has_field(inner, "m_data"):
        facts = _bags(inner, train)
    return kind, dict(facts), [trace(member) for member in members], filtered


def _filtered(model: Java, train: Java, test: Java) -> Iterator[list[dict[str, Any]]]:
    """Yield the training rows and the test rows after each filter around a classifier."""
    while kind_of(model) in FILTERING:
        test = passed_on(model, test)
        train = _filtered_again(model, java("weka.core.Instances")(train))
        yield [to_arrays(train), to_arrays(test)]
        model = model.getClassifier()


def _filtered_again(wrapper: Java, train: Java) -> Java:
    """A wrapper keeps no rows, so it is made to filter them once more, with the same draws."""
    if not is_modern():
        train.deleteWithMissingClass()
    if kind_of(wrapper) != "FilteredClassifier":
        return passed_on(wrapper, train)
    if not hasattr(wrapper, "getSeed"):  # before 3.8.2 it draws nothing
        wrapper.getFilter().setInputFormat(train)
        return java("weka.filters.Filter").useFilter(train, wrapper.getFilter())
    types = java("weka.core.Instances"), java("java.util.Random")
    draws = train.getRandomNumberGenerator(wrapper.getSeed())
    return method(class_name(wrapper), "setUp", *types).invokeWithArguments([wrapper, train, draws])


def _bags(bagging: Java, train: Java) -> Facts:
    """Bagging keeps no bags, so it is asked for them again, from rows that hold their numbers."""
    set_field(bagging, "m_data", numbered(train))
    bagging.setCalcOutOfBag(False)  # or it would note each bag in an array that it has dropped
    draw = method("weka.classifiers.meta.Bagging", "getTrainingSet", jpype.JInt)
    for member in range(len(members_of(bagging))):
        bag = draw.invokeWithArguments([bagging, java("java.lang.Integer")(member)])
        rows = doubles(bag.attributeToDoubleArray(0)).astype(np.int64)
        yield ("bag", f"member {member}"), rows.repeat(weights_of(bag).astype(np.int64))


def _subspaces(ensemble: Java) -> Facts:
    for number, member in enumerate(members_of(ensemble)):
        # From the header that the member got, not from the filter's options: when every column is
        # kept, 3.9 ignores their order.
        remove = member.getFilter()
        given, kept = field(remove, "m_InputFormat"), remove.getOutputFormat()
        names = [kept.attribute(column).name() for column in range(kept.numAttributes())]
        columns = [given.attribute(name).index() for name in names]
        yield ("subspace", f"member {number}"), _among_predictors(columns, given.classIndex())


def _rotations(forest: Java, rows: Java) -> Facts:
    target = field(forest, "m_RemoveUseless").getOutputFormat().classIndex()
    for member, groups in enumerate(field(forest, "m_Groups")):
        columns = (_among_predictors(np.asarray(group).tolist(), target) for group in groups)
        yield ("groups", f"member {member}"), tuple(columns)
    if kind_of(forest.getProjectionFilter()) == "PrincipalComponents":
        for member, filters in enumerate(field(forest, "m_ProjectionFilters")):
            for group, pca in enumerate(filters):
                for name, part in _eigenproblem(pca).items():
                    yield ("rotation", f"member {member}, group {group}, {name}"), part
    if rows is not None:
        rows, turns = rotations(forest, rows)
        for member, turn in enumerate(turns):
            row = turn.invokeWithArguments([rows.instance(0)])
            values = np.delete(doubles(row.toDoubleArray()), row.classIndex())
            yield ("rotation", f"member {member}, first test row after rotation"), values


def _among_predictors(columns: list[int], target: int) -> tuple[int, ...]:
    return tuple(int(column) - (column > target) for column in columns if column != target)


def _eigenproblem(pca: Java) -> dict[str, Any]:
    correlation = field(pca, "m_Correlation")
    if is_modern():
        correlation = java("no.uib.cipr.matrix.Matrices").getArray(correlation)
    return {
        "correlation matrix": doubles(correlation),
        "eigenvalues": doubles(field(pca, "m_Eigenvalues")),
        "eigenvectors": doubles(field(pca, "m_Eigenvectors")).T,
    }
