"""The filters of columns that keep a few numbers for each."""

import numpy as np
from javaobj.v2.beans import JavaString

from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import KINDS
from wekatwin.filters.columns.nominal_to_binary import NominalToBinary, SupervisedNominalToBinary
from wekatwin.filters.columns.normalize import Normalize
from wekatwin.filters.columns.numeric_to_nominal import LookUp, NumericToNominal
from wekatwin.filters.columns.remove import Remove, taking
from wekatwin.filters.columns.remove_type import RemoveType
from wekatwin.filters.columns.remove_useless import RemoveUseless
from wekatwin.filters.columns.replace_missing_values import ReplaceMissingValues
from wekatwin.filters.columns.standardize import Standardize
from wekatwin.filters.transforms import Fill, Scale, Take, Transform
from wekatwin.schemes.scheme import Context
from wekatwin.storage.weka.headers import column_names, header_of, per_predictor
from wekatwin.storage.weka.objects import JavaObject, ints
from wekatwin.storage.weka.reading import FilterReader, Reading


def range_text(columns: JavaObject) -> str:
    parts = columns.listed("m_RangeStrings")
    if not all(isinstance(part, JavaString) and len(part.value) < 30 for part in parts):
        raise ValueError("a range of columns is not valid")
    return ",".join(part.value.strip() for part in parts)


def _remove(java: JavaObject, reading: Reading) -> Remove:
    staying = java.child("m_SelectCols")
    return Remove(invert=not staying.flag("m_Invert"), columns=range_text(staying))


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


def _remove_useless(java: JavaObject, reading: Reading) -> RemoveUseless:
    return RemoveUseless(int(java.number("m_maxVariancePercentage")))


def useful_columns(java: JavaObject, header: Header, reading: Reading) -> Take:
    return kept_columns(java.child("m_removeFilter"), header, reading)


def _replace_missing(java: JavaObject, reading: Reading) -> ReplaceMissingValues:
    return ReplaceMissingValues(unset_class=java.flag("m_IgnoreClass"))


def _fill(java: JavaObject, header: Header, reading: Reading) -> Fill:
    values = per_predictor(java, "m_ModesAndMeans", header)
    return Fill(np.where(header.is_number | header.is_nominal, values, np.nan))


def _normalize(java: JavaObject, reading: Reading) -> Normalize:
    return Normalize(
        java.number("m_Scale"), java.number("m_Translation"), java.flag("m_IgnoreClass")
    )


def ranges(java: JavaObject, header: Header, reading: Reading) -> Scale:
    low, high = (per_predictor(java, field, header) for field in ("m_MinArray", "m_MaxArray"))
    return _normalize(java, reading).spanning(low, high, header.is_number)


def _standardize(java: JavaObject, reading: Reading) -> Standardize:
    return Standardize(unset_class=java.flag("m_IgnoreClass"))


def _moments(java: JavaObject, header: Header, reading: Reading) -> Scale:
    means, deviations = (per_predictor(java, field, header) for field in ("m_Means", "m_StdDevs"))
    return Scale(means, np.where(deviations > 0, deviations, 1.0))


def _to_binary(java: JavaObject, reading: Reading) -> NominalToBinary:
    columns = java.child("m_Columns")
    as_labels, every_label = not java.flag("m_Numeric"), java.flag("m_TransformAll")
    return NominalToBinary(as_labels, every_label, range_text(columns), columns.flag("m_Invert"))


def _indicators(java: JavaObject, header: Header, reading: Reading) -> Transform:
    reading.spend(int(header.n_labels.sum()))
    return _to_binary(java, reading).learn(Examples.empty(header), Context(reading.release))


def _supervised_to_binary(java: JavaObject, reading: Reading) -> SupervisedNominalToBinary:
    return SupervisedNominalToBinary(not java.flag("m_Numeric"), java.flag("m_TransformAll"))


def _ordered_indicators(java: JavaObject, header: Header, reading: Reading) -> Transform:
    reading.spend(
        int((header.n_labels**2).sum() if header.is_regression else header.n_labels.sum())
    )
    options = _supervised_to_binary(java, reading)
    if not (header.is_regression and java.has("m_Indices")):
        return options.learn(Examples.empty(header), Context(reading.release))
    stored = without_class(java, "m_Indices", header)
    orders = {at: ints(stored[at]) for at in np.flatnonzero(header.is_nominal).tolist()}
    if any(sorted(order) != list(range(header.n_labels[at])) for at, order in orders.items()):
        raise ValueError("a NominalToBinary does not order each label once")
    return options.between_labels(header, orders)


def _remove_type(java: JavaObject, reading: Reading) -> RemoveType:
    return RemoveType(java.flag("m_invert"), KINDS[java.whole("m_attTypeToDelete")])


def _other_types(java: JavaObject, header: Header, reading: Reading) -> Take:
    return _remove_type(java, reading).learn(Examples.empty(header), Context(reading.release))


def _to_nominal(java: JavaObject, reading: Reading) -> NumericToNominal:
    columns = java.child("m_Cols")
    return NumericToNominal(range_text(columns), columns.flag("m_Invert"))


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


READERS = [
    FilterReader(
        "supervised.attribute.NominalToBinary", _supervised_to_binary, _ordered_indicators
    ),
    FilterReader("unsupervised.attribute.NominalToBinary", _to_binary, _indicators),
    FilterReader("unsupervised.attribute.Normalize", _normalize, ranges),
    FilterReader("unsupervised.attribute.NumericToNominal", _to_nominal, _labels),
    FilterReader("unsupervised.attribute.RemoveType", _remove_type, _other_types),
    FilterReader("unsupervised.attribute.Remove", _remove, kept_columns),
    FilterReader("unsupervised.attribute.RemoveUseless", _remove_useless, useful_columns),
    FilterReader("unsupervised.attribute.ReplaceMissingValues", _replace_missing, _fill),
    FilterReader("unsupervised.attribute.Standardize", _standardize, _moments),
]
