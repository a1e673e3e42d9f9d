"""PrincipalComponents, which holds the filters that prepare its columns."""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.filters.columns.principal_components import Project
from wekatwin.filters.transforms import Chain, Scale, Take
from wekatwin.storage.weka.headers import column_names
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import FilterReader, Reading


def _transform(java: JavaObject, header: Header, reading: Reading) -> Chain:
    fill = reading.transform(java.child("m_ReplaceMissingFilter"), header)
    indicate = reading.transform(java.child("m_NominalToBinaryFilter"), header)
    selected = java.child("m_AttributeFilter").ints("m_SelectedAttributes").tolist()
    varying = np.array(indicate.header(header).predictors_at(selected), np.int64)
    width = len(varying)
    if java.flag("m_center"):
        scale = Scale(java.child("m_centerFilter").floats("m_Means", width), np.ones(width))
    else:
        standard = java.child("m_standardizeFilter")
        means, deviations = (standard.floats(field, width) for field in ("m_Means", "m_StdDevs"))
        scale = Scale(means, np.where(deviations > 0, deviations, 1.0))
    names = tuple(column_names(java.child("m_OutputFormat"), reading)[:-1])
    projection = Project(loadings_of(java, width, reading), names)
    return Chain((fill, indicate, Take(varying, width), scale, projection))


def loadings_of(components: JavaObject, width: int, reading: Reading) -> Floats:
    """Return components × prepared columns, the largest eigenvalue's first."""
    rows, order = components.array("m_Eigenvectors"), components.ints("m_SortedEigens")
    count = components.whole("m_OutputNumAtts") - 1
    if not (0 <= count <= width == len(order)) or (order < 0).any():
        raise ValueError("its principal components do not fit their columns")
    return reading.table(rows, width, width).T[order[::-1][:count]]


READERS = [FilterReader("unsupervised.attribute.PrincipalComponents", _transform)]
