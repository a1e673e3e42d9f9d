"""The inside of a trained classifier, read from its fields."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .jvm import Java, class_name, doubles, field, is_modern, java

FILTERED = "weka.classifiers.meta.FilteredClassifier"
SUBSPACE = "weka.classifiers.meta.RandomSubSpace"
FOREST = "weka.classifiers.meta.RotationForest"
_J48 = "weka.classifiers.trees.J48"
_PCA = "weka.filters.unsupervised.attribute.PrincipalComponents"


def trace(model: Java, with_text: bool) -> dict[str, Any]:
    """The fields of a Trace that apply to `model`."""
    name = class_name(model)
    if name == FILTERED:
        return trace(model.getClassifier(), with_text)
    if name == f"{FOREST}$ClassifierWrapper":
        return trace(field(model, "m_wrappedClassifier"), with_text)
    if name == _J48 and with_text:
        return {"text": str(model.toString())}
    if name == FOREST:
        found = {"groups": _groups(model), "components": _components(model)}
    elif name == SUBSPACE and field(model, "m_ZeroR") is None:
        found = {"subspaces": tuple(map(_subspace, field(model, "m_Classifiers")))}
    else:
        return {}
    return found | {"members": [trace(m, with_text) for m in field(model, "m_Classifiers")]}


def _subspace(member: Java) -> tuple[int, ...]:
    # From the header that the member got, not from the filter's options: when every column is
    # kept, 3.9 ignores their order.
    given, kept = field(member.getFilter(), "m_InputFormat"), member.getFilter().getOutputFormat()
    names = [kept.attribute(column).name() for column in range(kept.numAttributes())]
    return _among_predictors([given.attribute(name).index() for name in names], given.classIndex())


def _groups(forest: Java) -> tuple[Any, ...]:
    target = field(forest, "m_RemoveUseless").getOutputFormat().classIndex()
    return tuple(
        tuple(_among_predictors(np.asarray(group).tolist(), target) for group in member)
        for member in field(forest, "m_Groups")
    )


def _among_predictors(columns: list[int], target: int) -> tuple[int, ...]:
    return tuple(int(column) - (column > target) for column in columns if column != target)


def _components(forest: Java) -> tuple[Any, ...] | None:
    if class_name(forest.getProjectionFilter()) != _PCA:
        return None
    modern = is_modern()
    return tuple(
        tuple(_eigenproblem(pca, modern) for pca in member)
        for member in field(forest, "m_ProjectionFilters")
    )


def _eigenproblem(pca: Java, modern: bool) -> tuple[NDArray[np.float64], ...]:
    correlation = field(pca, "m_Correlation")
    if modern:
        correlation = java("no.uib.cipr.matrix.Matrices").getArray(correlation)
    parts = correlation, field(pca, "m_Eigenvalues"), field(pca, "m_Eigenvectors")
    return tuple(map(doubles, parts))
