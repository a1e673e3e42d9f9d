"""FilteredClassifier."""

from wekatwin.storage.weka.filters import learner, model
from wekatwin.storage.weka.reading import Reader

READERS = [Reader("meta.FilteredClassifier", learner, model, headers=("m_Filter.m_InputFormat",))]
