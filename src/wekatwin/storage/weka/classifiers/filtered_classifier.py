"""FilteredClassifier."""

from wekatwin.data.examples import Header
from wekatwin.learners.meta.filtered_classifier import FilteredModel
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reader, Reading, seed_of


def model(java: JavaObject, header: Header, reading: Reading) -> FilteredModel:
    transform = reading.transform(java.child("m_Filter"), header)
    member = reading.model(java.child("m_Classifier"), transform.header(header))
    seeds = seed_of(java.child("m_Filter")), seed_of(java.child("m_Classifier"))
    return FilteredModel(transform, member, *seeds, _relation_ending(java.child("m_Filter")))


def _relation_ending(filter: JavaObject) -> str:
    formats = (filter.child(field) for field in ("m_InputFormat", "m_OutputFormat"))
    before, after = (each.text("m_RelationName") for each in formats)
    return after.removeprefix(before)


READERS = [Reader("meta.FilteredClassifier", model, headers=("m_Filter.m_InputFormat",))]
