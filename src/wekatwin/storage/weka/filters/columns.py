"""The filters of columns that keep a few numbers for each, and those that hold other filters."""

import numpy as np

from wekatwin.data.examples import Examples, Header
from wekatwin.filters.columns.nominal_to_binary import NominalToBinary, SupervisedNominalToBinary
from wekatwin.filters.columns.normalize import Normalize
from wekatwin.filters.columns.numeric_to_nominal import LookUp
from wekatwin.filters.columns.remove import taking
from wekatwin.filters.columns.remove_type import RemoveType
from wekatwin.filters.transforms import IDENTITY, Fill, Scale, Take, Transform
from wekatwin.schemes.scheme import Context
from wekatwin.storage.weka.headers import column_names, header_of, per_predictor
from wekatwin.storage.weka.objects import JavaObject, ints
from wekatwin.storage.weka.reading import FilterReader, Reading


def kept_columns(remove: JavaObject, header: Header, reading: Reading) -> Take:
    kept = remove.ints("m_SelectedAttributes").tolist()
    reading.spend(len(kept))
    # From 3.8.3, a Remove that keeps every column ignores their order. Its output says so.
    everything = len(kept) == header.width
    if everything and column_names(remove.child("m_OutputFormat"), reading) == header.schema.names:
        kept = list(range(len(kept)))
    if header.target not in kept or len(set(kept)) < len(kept):
        raise ValueError("a Remove does not keep the class and each other column once")
    take = taking(kept, header)
    take.check(header)
    return take


def useful_columns(java: JavaObject, header: Header, reading: Reading) -> Take:
    return kept_columns(java.child("m_removeFilter"), header, reading)


def _selected(java: JavaObject, header: Header, reading: Reading) -> Take:
    kept = java.ints("m_SelectedAttributes").tolist()
    reading.spend(len(kept))
    if kept[-1:] != [header.target] or len(set(kept)) < len(kept):
        raise ValueError("a selection does not keep the class last and each other column once")
    return taking(kept, header)


def _fill(java: JavaObject, header: Header, reading: Reading) -> Fill:
    values = per_predictor(java, "m_ModesAndMeans", header)
    return Fill(np.where(header.is_number | header.is_nominal, values, np.nan))


def ranges(java: JavaObject, header: Header, reading: Reading) -> Scale:
    low, high = (per_predictor(java, field, header) for field in ("m_MinArray", "m_MaxArray"))
    return reading.scheme(java, Normalize).spanning(low, high, header.is_number)


def _moments(java: JavaObject, header: Header, reading: Reading) -> Scale:
    means, deviations = (per_predictor(java, field, header) for field in ("m_Means", "m_StdDevs"))
    return Scale(means, np.where(deviations > 0, deviations, 1.0))


def _indicators(java: JavaObject, header: Header, reading: Reading) -> Transform:
    reading.spend(int(header.n_labels.sum()))
    options = reading.scheme(java, NominalToBinary)
    return options.learn(Examples.empty(header), Context(reading.release))


def _ordered_indicators(java: JavaObject, header: Header, reading: Reading) -> Transform:
    reading.spend(
        int((header.n_labels**2).sum() if header.is_regression else header.n_labels.sum())
    )
    options = reading.scheme(java, SupervisedNominalToBinary)
    if not (header.is_regression and java.has("m_Indices")):
        return options.learn(Examples.empty(header), Context(reading.release))
    stored = without_class(java, "m_Indices", header)
    orders = {at: ints(stored[at]) for at in np.flatnonzero(header.is_nominal).tolist()}
    if any(sorted(order) != list(range(header.n_labels[at])) for at, order in orders.items()):
        raise ValueError("a NominalToBinary does not order each label once")
    return options.between_labels(header, orders)


def _other_types(java: JavaObject, header: Header, reading: Reading) -> Take:
    return reading.scheme(java, RemoveType).learn(Examples.empty(header), Context(reading.release))


def _labels(java: JavaObject, header: Header, reading: Reading) -> LookUp:
    after = header_of(java.child("m_OutputFormat"), reading)
    pairs = list(zip(header.predictors, after.predictors, strict=True))
    changed = np.flatnonzero([old.kind != new.kind for old, new in pairs])
    labels = tuple(after.predictors[column].labels for column in changed)
    return LookUp(changed, labels, reading.release.name)


def without_class(java: JavaObject, field: str, header: Header) -> list[object]:
    stored = list(java.array(field))
    if len(stored) != header.width:
        raise ValueError(f"a {java.name} does not fit its columns")
    return stored[: header.target] + stored[header.target + 1 :]


def _chain(java: JavaObject, header: Header, reading: Reading) -> Transform:
    return reading.chain(java.children("m_Filters"), header)[0]


READERS = [
    FilterReader("AllFilter", lambda *_: IDENTITY),
    FilterReader("MultiFilter", _chain),
    FilterReader("supervised.attribute.AttributeSelection", _selected),
    FilterReader("supervised.attribute.NominalToBinary", _ordered_indicators),
    FilterReader("unsupervised.attribute.NominalToBinary", _indicators),
    FilterReader("unsupervised.attribute.Normalize", ranges),
    FilterReader("unsupervised.attribute.NumericToNominal", _labels),
    FilterReader("unsupervised.attribute.RemoveType", _other_types),
    FilterReader("unsupervised.attribute.Remove", kept_columns),
    FilterReader("unsupervised.attribute.RemoveUseless", useful_columns),
    FilterReader("unsupervised.attribute.ReplaceMissingValues", _fill),
    FilterReader("unsupervised.attribute.Standardize", _moments),
]
