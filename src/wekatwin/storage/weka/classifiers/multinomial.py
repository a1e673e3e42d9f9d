"""NaiveBayesMultinomial, and its Updateable form, which has counts in the same fields."""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.learners.bayes.naive_bayes_multinomial import (
    CountingMultinomialModel,
    MultinomialModel,
    WordCounts,
)
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reader, Reading


def _tables(java: JavaObject, header: Header, reading: Reading) -> tuple[Floats, Floats]:
    words = reading.table(java.array("m_probOfWordGivenClass"), header.n_classes, header.width)
    return java.floats("m_probOfClass"), np.delete(words, header.target, axis=1)


def _model(java: JavaObject, header: Header, reading: Reading) -> MultinomialModel:
    return MultinomialModel(*_tables(java, header, reading))


def _counting_model(java: JavaObject, header: Header, reading: Reading) -> CountingMultinomialModel:
    counts = WordCounts(*_tables(java, header, reading), java.floats("m_wordsPerClass"))
    return CountingMultinomialModel(counts, not reading.follows("reworked_multinomial"))


READERS = [
    Reader("bayes.NaiveBayesMultinomial", _model, headers=("m_headerInfo",)),
    Reader("bayes.NaiveBayesMultinomialUpdateable", _counting_model, headers=("m_headerInfo",)),
]
