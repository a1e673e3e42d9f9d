"""ZeroR, which other classifiers also hold for data that has nothing but the class."""

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.storage.weka.headers import check_label
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reader, Reading


def model(java: JavaObject, header: Header, reading: Reading) -> ZeroRModel:
    if header.is_regression:
        return ZeroRModel(np.array([java.number("m_ClassValue")]))
    label = java.number("m_ClassValue")
    check_label(label, header.n_classes)
    return ZeroRModel(java.floats("m_Counts", header.n_classes), int(label))


READERS = [Reader("rules.ZeroR", model)]
