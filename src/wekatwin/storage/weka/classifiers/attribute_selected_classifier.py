"""AttributeSelectedClassifier."""

from wekatwin.data.examples import Header
from wekatwin.filters.columns.remove import Remove
from wekatwin.learners.meta.attribute_selected_classifier import AttributeSelectedClassifierModel
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reader, Reading


def model(java: JavaObject, header: Header, reading: Reading) -> AttributeSelectedClassifierModel:
    selection = java.child("m_AttributeSelection")
    remove, report = selection.child("m_attributeFilter"), selection.child("m_selectionResults")
    take = reading.transform(remove, header)
    text = report.characters("value", report.whole("count"))
    reading.spend(len(text))
    return AttributeSelectedClassifierModel(
        take,
        reading.model(java.child("m_Classifier"), take.header(header)),
        relation_ending=reading.scheme(remove, Remove).relation_ending(reading.release),
        report=text,
    )


_HEADERS = ("m_AttributeSelection.m_attributeFilter.m_InputFormat",)
READERS = [Reader("meta.AttributeSelectedClassifier", model, headers=_HEADERS)]
