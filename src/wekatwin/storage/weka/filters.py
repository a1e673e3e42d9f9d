"""FilteredClassifier, and the filters that it and the ensembles hold."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from javaobj.v2.beans import JavaString

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Header
from wekatwin.learners.meta.filtered import ADD_NOISE, FilteredClassifier
from wekatwin.learners.meta.filters import (
    DiscretizeModel,
    FilterModel,
    NormalizeModel,
    RemoveModel,
    ReplaceMissingValuesModel,
)
from wekatwin.learners.model import Model
from wekatwin.storage.weka.headers import column_names, header_of, per_predictor, predictor
from wekatwin.storage.weka.objects import JavaObject, floats, joined
from wekatwin.storage.weka.reading import Reading
from wekatwin.storage.weka.refusal import Refusal

#: Holds the member's place until the filter has said which columns the member sees.
_NO_MEMBER: Any = None


def learner(java: JavaObject, reading: Reading) -> FilteredClassifier:
    inner = java.child("m_Filter")
    options = _filter(inner).options(inner)
    wrapper = FilteredClassifier(
        random_state=java.whole("m_Seed", 1),
        estimator=reading.learner(java.child("m_Classifier")),
    )
    if inner.java_class != ADD_NOISE:
        ignored = _switches(inner, {"-unset-class-temporarily": "m_IgnoreClass"})
        return replace(wrapper, filter=" ".join([inner.java_class, *options, *ignored]))
    return replace(
        wrapper,
        noise_column=inner.child("m_AttIndex").text("m_IndexString"),
        noise=inner.whole("m_Percent"),
        noise_seed=inner.whole("m_RandomSeed"),
        use_missing=inner.flag("m_UseMissing"),
    )


def model(java: JavaObject, header: Header, reading: Reading) -> Model:
    inner, member = java.child("m_Filter"), java.child("m_Classifier")
    read = _filter(inner).model
    if read is None:
        return reading.model(member, header)
    front = read(inner, header, reading)
    front.check_filter(header)
    return replace(front, member=reading.model(member, front.member_header(header)))


def kept_columns(remove: JavaObject, header: Header, reading: Reading) -> tuple[Ints, int]:
    """Return the predictors that a Remove keeps, and how many of them come before the class."""
    kept = remove.ints("m_SelectedAttributes")
    reading.spend(len(kept))
    # From 3.8.3, a Remove that keeps every column ignores their order. Its output says so.
    everything = len(kept) == len(header.predictors) + 1
    if everything and column_names(remove.child("m_OutputFormat"), reading) == header.schema.names:
        kept = np.arange(len(kept))
    if header.target not in kept or len(set(kept.tolist())) < len(kept):
        raise ValueError("a Remove does not keep the class and each other column once")
    return predictor(kept[kept != header.target], header), kept.tolist().index(header.target)


def ranges(normalize: JavaObject, header: Header) -> tuple[Floats, Floats]:
    """Return each predictor's lowest value and width: 0 and 1 if nominal, 0 and ∞ if constant."""
    low, high = (per_predictor(normalize, field, header) for field in ("m_MinArray", "m_MaxArray"))
    is_constant = np.isnan(low) | (low == high)
    width = np.where(header.is_nominal, 1.0, np.where(is_constant, np.inf, high - low))
    return np.where(header.is_nominal | is_constant, 0.0, low), width


def cut_points(discretize: JavaObject, header: Header, reading: Reading) -> list[Floats]:
    """Return each predictor's cuts, which may be none."""
    stored = list(discretize.array("m_CutPoints"))
    if len(stored) != len(header.predictors) + 1:
        raise ValueError("a Discretize does not fit its columns")
    del stored[header.target]
    cuts = [np.empty(0) if own is None else floats(own) for own in stored]
    reading.spend(sum(map(len, cuts)))
    return cuts


def _remove(java: JavaObject, header: Header, reading: Reading) -> FilterModel:
    return RemoveModel(_NO_MEMBER, *kept_columns(java, header, reading))


def _discretize(java: JavaObject, header: Header, reading: Reading) -> FilterModel:
    after = header_of(java.child("m_OutputFormat"), reading)
    pairs = zip(header.predictors, after.predictors, strict=True)
    bins = tuple(() if old.kind == new.kind else new.labels for old, new in pairs)
    cuts = cut_points(java, header, reading)
    if any(len(own) != max(len(names) - 1, 0) for own, names in zip(cuts, bins, strict=True)):
        raise ValueError("a Discretize has bins that do not fit its cuts")
    return DiscretizeModel(_NO_MEMBER, bins, joined(cuts, np.float64))


def _normalize(java: JavaObject, header: Header, reading: Reading) -> FilterModel:
    scale, translation = java.number("m_Scale"), java.number("m_Translation")
    return NormalizeModel(_NO_MEMBER, *ranges(java, header), scale, translation)


def _replace_missing(java: JavaObject, header: Header, reading: Reading) -> FilterModel:
    return ReplaceMissingValuesModel(_NO_MEMBER, per_predictor(java, "m_ModesAndMeans", header))


def _switches(java: JavaObject, fields: dict[str, str]) -> list[str]:
    return [flag for flag, field in fields.items() if java.flag(field)]


def _range(columns: JavaObject, invert: bool) -> list[str]:
    parts = columns.listed("m_RangeStrings")
    if not all(isinstance(part, JavaString) and len(part.value) < 30 for part in parts):
        raise ValueError("a range of columns is not valid")
    text = ",".join(part.value.strip() for part in parts)
    return ["-V"] * invert + ["-R", text] * bool(text)


def _remove_options(java: JavaObject) -> list[str]:
    columns = java.child("m_SelectCols")  # those that stay
    return _range(columns, not columns.flag("m_Invert"))


def _discretize_options(java: JavaObject) -> list[str]:
    if java.flag("m_MakeBinary"):
        raise Refusal("its filter Discretize -D is not implemented")
    columns, digits = java.child("m_DiscretizeCols"), java.whole("m_BinRangePrecision", 6)
    fields = {"-Y": "m_UseBinNumbers", "-E": "m_UseBetterEncoding", "-K": "m_UseKononenko"}
    precision = ["-precision", str(digits)] * (digits != 6)
    return [*_switches(java, fields), *_range(columns, columns.flag("m_Invert")), *precision]


def _normalize_options(java: JavaObject) -> list[str]:
    return ["-S", str(java.number("m_Scale")), "-T", str(java.number("m_Translation"))]


def _resample_options(java: JavaObject) -> list[str]:
    words = ["-S", str(java.whole("m_RandomSeed")), "-Z", str(java.number("m_SampleSizePercent"))]
    if java.has("m_BiasToUniformClass"):
        words = ["-B", str(java.number("m_BiasToUniformClass")), *words]
    if java.flag("m_NoReplacement"):
        words += ["-no-replacement", *_switches(java, {"-V": "m_InvertSelection"})]
    return words


class _Filter(NamedTuple):
    options: Callable[[JavaObject], list[str]] = lambda java: []
    #: None for a filter that leaves test rows as they are.
    model: Callable[[JavaObject, Header, Reading], FilterModel] | None = None


_FILTERS = {
    ADD_NOISE: _Filter(),
    "weka.filters.supervised.attribute.Discretize": _Filter(_discretize_options, _discretize),
    "weka.filters.supervised.instance.Resample": _Filter(_resample_options),
    "weka.filters.unsupervised.attribute.Normalize": _Filter(_normalize_options, _normalize),
    "weka.filters.unsupervised.attribute.Remove": _Filter(_remove_options, _remove),
    "weka.filters.unsupervised.attribute.ReplaceMissingValues": _Filter(model=_replace_missing),
    "weka.filters.unsupervised.instance.Resample": _Filter(_resample_options),
}


def _filter(java: JavaObject) -> _Filter:
    if java.java_class not in _FILTERS:
        raise Refusal(f"its filter {java.java_class!r} is not implemented")
    return _FILTERS[java.java_class]
