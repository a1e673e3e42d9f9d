"""MultilayerPerceptron. WEKA keeps a graph of units, which its GUI lets one change at will."""

from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.learners.functions.multilayer_perceptron import MultilayerPerceptronModel
from wekatwin.learners.model import Model
from wekatwin.storage.weka.classifiers.regressions import chain_of
from wekatwin.storage.weka.headers import per_predictor
from wekatwin.storage.weka.objects import JavaObject, objects
from wekatwin.storage.weka.reading import Reader, Reading
from wekatwin.storage.weka.refusal import Refusal

_NOT_IN_LAYERS = "its MultilayerPerceptron is not made of whole layers, which is not implemented"


def options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    if java.flag("m_gui"):
        reading.lacking.add("MultilayerPerceptron -G")
    return {}


def model(java: JavaObject, header: Header, reading: Reading) -> Model:
    if java.flag("m_useDefaultModel"):
        return reading.model(java.child("m_ZeroR"), header)
    fields = ["m_nominalToBinaryFilter"] if java.flag("m_useNomToBin") else []
    transform, made = chain_of(java, fields, header, reading)
    middles, radii = np.zeros(len(made.predictors)), np.ones(len(made.predictors))
    if java.flag("m_normalizeAttributes"):
        middles = per_predictor(java, "m_attributeBases", made)
        radii = per_predictor(java, "m_attributeRanges", made)
    if not header.is_regression:
        class_terms = java.child("m_ZeroR").floats("m_Counts", header.n_classes)
    elif java.flag("m_normalizeClass"):
        both = [
            java.floats(field, made.width) for field in ("m_attributeRanges", "m_attributeBases")
        ]
        class_terms = np.array(both)[:, made.target].copy()
    else:
        class_terms = np.array([1.0, 0.0])
    layers = _layers(java.children("m_outputs"), made, reading)
    epochs = java.whole("m_epoch")
    return MultilayerPerceptronModel(transform, middles, radii, layers, class_terms, epochs)


def _senders(unit: JavaObject) -> list[JavaObject]:
    listed, count = unit.array("m_inputList"), unit.whole("m_numInputs")
    if not 0 <= count <= len(listed):
        raise ValueError("a unit has fewer inputs than it says")
    return objects(listed[:count])


def _layers(ends: list[JavaObject], header: Header, reading: Reading) -> tuple[Floats, ...]:
    """Go back from the outputs. The units of a layer must all have the same senders."""
    if any(len(_senders(end)) != 1 for end in ends):
        raise Refusal(_NOT_IN_LAYERS)
    units, layers = [_senders(end)[0] for end in ends], list[Floats]()
    while units and units[0].name == "NeuralNode":
        senders = _senders(units[0])
        kind = "LinearUnit" if header.is_regression and not layers else "SigmoidUnit"
        reading.spend(len(units) * (len(senders) + 1))
        for unit in units:
            reading.once(unit)
            has_the_same = list(map(id, _senders(unit))) == list(map(id, senders))
            if not has_the_same or unit.child("m_methods").name != kind:
                raise Refusal(_NOT_IN_LAYERS)
        weights = [unit.floats("m_weights")[: len(senders) + 1] for unit in units]
        layers.insert(0, np.array(weights).T.copy())
        units = senders
    positions = [position for position in range(header.width) if position != header.target]
    if [unit.whole("m_link", -1) for unit in units] != positions:
        raise Refusal(_NOT_IN_LAYERS)
    return tuple(layers)


_HEADERS = ("m_nominalToBinaryFilter.m_InputFormat", "m_instances")
READERS = [Reader("functions.MultilayerPerceptron", model, _HEADERS, ("m_ZeroR",), options=options)]
