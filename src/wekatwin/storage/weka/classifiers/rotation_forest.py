"""RotationForest. The file holds its eigenvectors, so no solver runs."""

from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Header
from wekatwin.kernels.rotation.group_sample import Coding
from wekatwin.learners.meta.rotation import Rotation, Scaling
from wekatwin.learners.meta.rotation_forest import RotationForestModel
from wekatwin.storage.weka.filters.columns import ranges, useful_columns
from wekatwin.storage.weka.filters.principal_components import loadings_of
from wekatwin.storage.weka.headers import predictor
from wekatwin.storage.weka.objects import JavaObject, bounds_of, ints, items, joined, objects
from wekatwin.storage.weka.reading import Reader, Reading
from wekatwin.storage.weka.refusal import Refusal

_PRINCIPAL_COMPONENTS = "weka.filters.unsupervised.attribute.PrincipalComponents"


def options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    projection = java.child("m_ProjectionFilter")
    if projection.java_class != _PRINCIPAL_COMPONENTS:
        raise Refusal(f"its RotationForest's filter {projection.java_class!r} is not implemented")
    if projection.flag("m_center"):
        raise Refusal("its RotationForest's filter PrincipalComponents -C is not implemented")
    variance, most = projection.number("m_CoverVariance"), projection.whole("m_MaxAttributes")
    if variance != 1 or most > 0:
        reading.lacking.add(f'RotationForest -F "PrincipalComponents -R {variance} -M {most}"')
    return {}


def model(java: JavaObject, header: Header, reading: Reading) -> RotationForestModel:
    useful = useful_columns(java.child("m_RemoveUseless"), header, reading)
    scaled = useful.header(header)
    scale = ranges(java.child("m_Normalize"), scaled, reading)
    scaling = Scaling(useful.kept, scale.centre, scale.unit)
    members, rotations = [], []
    fields = java.children("m_Classifiers"), *map(java.array, ("m_Groups", "m_ProjectionFilters"))
    for member, groups, filters in zip(*fields, strict=True):
        rotation = _rotation(items(groups), objects(items(filters)), scaled, reading)
        if member.has("m_wrappedClassifier"):
            member = member.child("m_wrappedClassifier")
        members.append(reading.model(member, rotation.header(header.class_attribute)))
        rotations.append(rotation)
    return RotationForestModel(tuple(members), scaling, tuple(rotations))


def _rotation(
    groups: list[object], filters: list[JavaObject], scaled: Header, reading: Reading
) -> Rotation:
    columns, codings, loadings = [], [], []
    for group, components in zip(groups, filters, strict=True):
        reading.once(components)
        columns.append(predictor(ints(group), scaled))
        codings.append(_coding(components, columns[-1], scaled.n_labels, reading))
        loadings.append(loadings_of(components, len(codings[-1][0]), reading))
    source, label, fill, mean, deviation, places = ([each[n] for each in codings] for n in range(6))
    coding = Coding(
        joined(source, np.int64),
        joined(label, np.int64),
        joined(fill, np.float64),
        joined(mean, np.float64),
        joined(deviation, np.float64),
        bounds_of(source),
    )
    kept = np.array([len(block) for block in loadings], np.int64)
    flat = joined([block.ravel() for block in loadings], np.float64)
    return Rotation(
        joined(columns, np.int64), bounds_of(columns), coding, kept, flat, joined(places, np.int64)
    )


def _coding(
    components: JavaObject, group: Ints, n_labels: Ints, reading: Reading
) -> tuple[Ints, Ints, Floats, Floats, Floats, Ints]:
    """Return one group's part of a Coding, and its places. Its filters have the class last."""
    sizes = n_labels[group]
    reading.spend(10 * int(sizes.sum() + len(sizes)))
    labels = [np.arange(size) if size > 2 else np.array([-1]) for size in sizes]
    place = np.repeat(np.arange(len(group)), [len(own) for own in labels])
    label = joined(labels, np.int64)
    if components.has("m_AttributeFilter"):  # it drops the class, and the constant columns
        varying = components.child("m_AttributeFilter").ints("m_SelectedAttributes")
        if len(varying) > len(place) or (varying < 0).any():
            raise ValueError("a rotation does not fit its groups")
        place, label = place[varying], label[varying]
    fill = components.child("m_ReplaceMissingFilter").floats("m_ModesAndMeans", len(group) + 1)
    standard = components.child("m_standardizeFilter")
    mean, deviation = (standard.floats(field, len(place)) for field in ("m_Means", "m_StdDevs"))
    return group[place], label, fill[place], mean, deviation, place


READERS = [
    Reader("meta.RotationForest", model, ("m_RemoveUseless.m_InputFormat",), options=options)
]
