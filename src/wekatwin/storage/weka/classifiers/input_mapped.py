"""InputMappedClassifier, which trains as its member does. `read` gives the header its mapping."""

from wekatwin.data.examples import Header
from wekatwin.learners.model import Model
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reader, Reading


def model(java: JavaObject, header: Header, reading: Reading) -> Model:
    return reading.model(java.child("m_Classifier"), header)


READERS = [Reader("misc.InputMappedClassifier", model, headers=("m_modelHeader",))]
