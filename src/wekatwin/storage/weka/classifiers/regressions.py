"""LinearRegression and Logistic."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.filters.transforms import Chain
from wekatwin.learners.functions.least_squares import Line
from wekatwin.learners.functions.linear_regression import LinearRegressionModel
from wekatwin.learners.functions.logistic import LogisticModel
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reader, Reading
from wekatwin.storage.weka.refusal import Refusal

_LACKING = {
    "m_Minimal": "-minimal",
    "m_outputAdditionalStats": "-additional-stats",
    "m_useQRDecomposition": "-use-qr",
}


def chain_of(
    java: JavaObject, fields: Iterable[str], header: Header, reading: Reading
) -> tuple[Chain, Header]:
    """Return those of a classifier's filters that it has, and the columns that they make."""
    if java.flag("m_checksTurnedOff"):
        raise Refusal(f"its {java.name} was trained with -no-checks, which is not implemented")
    return reading.chain(map(java.child, filter(java.has, fields)), header)


def _regression_options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    reading.lacking.update(f"LinearRegression {_LACKING[at]}" for at in _LACKING if java.flag(at))
    return {}


def line_of(java: JavaObject, header: Header) -> Line:
    """Return what a LinearRegression has fitted to the columns that its filters make."""
    is_chosen = np.delete(java.flags("m_SelectedAttributes", header.width), header.target)
    terms = java.floats("m_Coefficients", int(is_chosen.sum()) + 1)
    coefficients = np.zeros(len(is_chosen))
    coefficients[is_chosen] = terms[:-1]
    return Line(np.flatnonzero(is_chosen), coefficients, float(terms[-1]))


def _regression_model(java: JavaObject, header: Header, reading: Reading) -> LinearRegressionModel:
    transform, made = chain_of(java, ("m_TransformFilter", "m_MissingFilter"), header, reading)
    return LinearRegressionModel(transform, line_of(java, made))


def _logistic_model(java: JavaObject, header: Header, reading: Reading) -> LogisticModel:
    fields = ("m_ReplaceMissingValues", "m_AttFilter", "m_NominalToBinary")
    transform, made = chain_of(java, fields, header, reading)
    terms = reading.table(java.array("m_Par"), made.width, made.n_classes - 1)
    return LogisticModel(transform, terms.T.copy())


READERS = [
    Reader(
        "functions.LinearRegression",
        _regression_model,
        headers=("m_TransformFilter.m_InputFormat",),
        options=_regression_options,
    ),
    Reader("functions.Logistic", _logistic_model, ("m_ReplaceMissingValues.m_InputFormat",)),
]
