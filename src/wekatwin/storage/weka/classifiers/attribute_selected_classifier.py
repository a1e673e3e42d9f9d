"""AttributeSelectedClassifier."""

from wekatwin.data.examples import Header
from wekatwin.learners.meta.attribute_selected_classifier import (
    AttributeSelectedClassifier,
    AttributeSelectedClassifierModel,
)
from wekatwin.storage.weka.filters.attribute_selection import evaluator_and_search
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reader, Reading


def learner(java: JavaObject, reading: Reading) -> AttributeSelectedClassifier:
    evaluator, search = evaluator_and_search(java.child("m_Evaluator"), java.child("m_Search"))
    member = reading.learner(java.child("m_Classifier"))
    return AttributeSelectedClassifier(evaluator, search, member)


def model(java: JavaObject, header: Header, reading: Reading) -> AttributeSelectedClassifierModel:
    selection = java.child("m_AttributeSelection")
    remove, report = selection.child("m_attributeFilter"), selection.child("m_selectionResults")
    take, text = (
        reading.transform(remove, header),
        report.characters("value", report.whole("count")),
    )
    reading.spend(len(text))
    return AttributeSelectedClassifierModel(
        take,
        reading.model(java.child("m_Classifier"), take.header(header)),
        relation_ending=reading.filter(remove).relation_ending(reading.release),
        report=text,
    )


_HEADERS = ("m_AttributeSelection.m_attributeFilter.m_InputFormat",)
READERS = [Reader("meta.AttributeSelectedClassifier", learner, model, headers=_HEADERS)]
