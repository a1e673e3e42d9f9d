"""Rows and their header to and from pandas.

What WEKA's seeds depend on and a frame has no place for travels in `frame.attrs["wekatwin"]`.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pandas.api import types

from wekatwin.data.columns import Column, choose
from wekatwin.data.csv.rows import numbers_the_rows
from wekatwin.data.schema import (
    DEFAULT_PATTERN,
    MAX_NUMBERED_CLASSES,
    Attribute,
    Rows,
    Schema,
    label_text,
)
from wekatwin.errors import DataError


def as_pandas(given: Any) -> Any:
    """Convert a table or column of pyarrow's or polars', which NumPy would strip of its types."""
    return given.to_pandas() if hasattr(type(given), "to_pandas") else given


def decoded(series: pd.Series) -> pd.Series:
    """Return `series` with text for bytes, and a gap for b"?", as SciPy's `loadarff` means them."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        categories = series.cat.categories
        if categories.inferred_type != "bytes":
            return series
        known = [category for category in categories if category != b"?"]
        return series.cat.set_categories(known).cat.rename_categories(label_text)
    if series.dtype.kind not in "OS" or types.infer_dtype(series) != "bytes":
        return series
    texts = {cell: label_text(cell) for cell in set(series.dropna()) if cell != b"?"}
    return pd.Series(list(map(texts.get, series)), series.index, object, series.name)


def attribute_of(series: pd.Series, name: str | None = None) -> Attribute:
    """Return the attribute that a column's type and contents imply."""
    name = str(series.name) if name is None else name
    if isinstance(series.dtype, pd.CategoricalDtype):
        return Attribute(name, "nominal", tuple(map(label_text, decoded(series).cat.categories)))
    content = _content(series, name)
    if content == "numbers":
        return Attribute(name)
    if content == "booleans":
        return Attribute(name, "nominal", ("False", "True"))
    if content == "dates":
        has_fractions = (_milliseconds(series) % 1000 > 0).any()
        usual = f"{DEFAULT_PATTERN}.SSS" if has_fractions else DEFAULT_PATTERN
        pattern = _notes(series).get("date_formats", {}).get(name)
        return Attribute(name, "date", date_format=pattern or usual)
    return _nominal(decoded(series), name)


def encode(series: pd.Series, attribute: Attribute) -> NDArray[np.float64]:
    """Return the cells of `series` as a Dataset holds them under `attribute`."""
    series, name, kind = decoded(series), attribute.name, attribute.kind
    if kind in ("nominal", "string"):
        codes, texts = factorize(series, name)
        index = {label: i for i, label in enumerate(attribute.labels)}
        if new := [text for text in texts if text not in index]:
            raise DataError(f"column {name!r} has the label {new[0]!r}, which is not declared")
        return np.array([*map(index.get, texts), np.nan])[codes]
    if isinstance(series.dtype, pd.CategoricalDtype):
        series = series.astype(object)
    content = _content(series, name)
    if series.isna().all():
        return np.full(len(series), np.nan)
    if kind == "date" and content == "dates":
        return _milliseconds(series)
    if kind == "numeric" and content in ("numbers", "booleans"):
        try:
            return series.to_numpy(np.float64, copy=True, na_value=np.nan)
        except OverflowError:
            raise DataError(f"column {name!r} holds a number too large for a float") from None
    known = series.dropna()
    example = next((cell for cell in known if not isinstance(cell, Real)), known.iloc[0])
    raise DataError(f"column {name!r} should be {kind}, but it holds {example!r}")


def _content(series: pd.Series, name: str) -> Literal["numbers", "booleans", "dates", "text"]:
    dtype = series.dtype
    if types.is_bool_dtype(dtype):
        return "booleans"
    if dtype.kind in "iuf":
        return "numbers"
    if dtype.kind == "M":
        return "dates"
    if dtype.kind in "cm":
        raise DataError(f"column {name!r} has the type {dtype}; convert it to real numbers")
    if isinstance(dtype, pd.StringDtype):
        return "text"
    kinds = set(map(type, series.dropna()))
    if kinds and kinds <= {bool, np.bool_}:
        return "booleans"
    if all(issubclass(kind, Real | Decimal) for kind in kinds):
        return "numbers"
    return "dates" if all(issubclass(kind, date | np.datetime64) for kind in kinds) else "text"


def factorize(series: pd.Series, name: str) -> tuple[NDArray[np.intp], list[str]]:
    """Return each cell's code (-1 if missing) and each code's label, by first appearance."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, values = pd.factorize(series)
        return codes, [label_text(value) for value in values]
    cells = series.to_numpy(object, copy=True)
    cells[series.isna().to_numpy()] = None
    try:
        # Not pd.factorize, which takes a NUL for the end of a text.
        distinct = [cell for cell in dict.fromkeys(cells) if cell is not None]
    except TypeError as error:
        raise DataError(f"column {name!r} holds neither numbers nor labels: {error}") from None
    index = {cell: code for code, cell in enumerate(distinct)} | {None: -1}
    codes = np.fromiter(map(index.__getitem__, cells), np.intp, len(cells))
    return codes, [label_text(cell) for cell in distinct]


def _nominal(series: pd.Series, name: str) -> Attribute:
    return Attribute(name, "nominal", tuple(dict.fromkeys(factorize(series, name)[1])))


def _milliseconds(series: pd.Series) -> NDArray[np.float64]:
    moments = pd.to_datetime(series, utc=True).dt.tz_localize(None).to_numpy("datetime64[ms]")
    return np.where(np.isnat(moments), np.nan, moments.astype(np.int64))


def _notes(holder: pd.DataFrame | pd.Series) -> Mapping[str, Any]:
    return holder.attrs.get("wekatwin", {})


def sparse_rows(frame: pd.DataFrame) -> NDArray[np.bool_]:
    """Return which rows of `frame` were sparse in the Dataset that it came from."""
    sparse = _notes(frame).get("sparse", False)
    return frame.index.isin(sparse) if isinstance(sparse, list) else np.full(len(frame), sparse)


def lacks_its_class(frame: pd.DataFrame) -> bool:
    """Return whether `frame` is the X of `Dataset.to_xy`, whose last column is no class."""
    return "target" in _notes(frame)


def id_columns(frame: pd.DataFrame) -> tuple[str, ...]:
    """Return the columns of integers that only number the rows. Floats are meant as amounts."""
    return tuple(
        str(name)
        for name, series in frame.items()
        if series.dtype.kind in "iu"
        and numbers_the_rows(Attribute(str(name)), series.to_numpy(float, na_value=np.nan))
    )


def total_weight(frame: Any) -> float | None:
    """Return the total weight of the Dataset that `frame` came from, if its rows had weights."""
    return _notes(frame).get("total_weight") if isinstance(frame, pd.DataFrame) else None


def to_frame(rows: Rows, attributes: Sequence[Attribute], **notes: Any) -> pd.DataFrame:
    pairs = zip(attributes, rows.values.T, strict=True)
    frame = pd.DataFrame({attribute.name: _cells(attribute, cells) for attribute, cells in pairs})
    mixed = rows.sparse.any() and not rows.sparse.all()
    frame.attrs["wekatwin"] = {
        "date_formats": {a.name: a.date_format for a in attributes if a.kind == "date"},
        "sparse": np.flatnonzero(rows.sparse).tolist() if mixed else bool(rows.sparse.any()),
        **notes,
    }
    if (rows.weights != 1).any():
        frame.attrs["wekatwin"]["total_weight"] = float(rows.weights.sum())
    return frame


def _cells(attribute: Attribute, column: NDArray[np.float64]) -> Any:
    if attribute.kind == "numeric":
        return column
    missing = np.isnan(column)
    codes = np.where(missing, -1, column).astype(np.int64)
    if attribute.kind == "date":
        return np.where(missing, np.datetime64("NaT", "ms"), codes.astype("datetime64[ms]"))
    if attribute.kind == "nominal":
        return pd.Categorical.from_codes(codes, pd.Index(attribute.labels))
    contents = [*attribute.labels, *(to_frame(bag, attribute.attributes) for bag in attribute.bags)]
    return np.fromiter([*contents, None], object)[codes]


def from_frame(
    frame: pd.DataFrame, target: Column | None, weights: ArrayLike | None, relation: str | None
) -> tuple[Rows, Schema, str, bool]:
    """Also return whether the class is integers that were taken for labels."""
    if not isinstance(frame := as_pandas(frame), pd.DataFrame):
        raise DataError(f"expected a DataFrame, not a {type(frame).__name__}")
    names, notes = [str(name) for name in frame.columns], _notes(frame)
    if target is None and notes.get("class") in [False, *names]:
        target = notes["class"]
    elif type(target) is int and str(target) in names:
        target = str(target)  # in a frame with numbered columns, a number is a name
    _, position = choose(names, target, ())
    attributes, values = _encoded(frame)
    is_numbered = False
    if position is not None:
        y = frame.iloc[:, position]
        if types.is_integer_dtype(y.dtype) and 0 < y.nunique() <= MAX_NUMBERED_CLASSES:
            is_numbered = True
            attributes[position] = _nominal(y, names[position])
            values[:, position] = encode(y, attributes[position])
    if weights is None and total_weight(frame) is not None:
        raise DataError(
            "The frame comes from data with row weights, which a frame does not hold. Pass them "
            "to Dataset.from_frame, as weights=data.weights[frame.index], or drop them with "
            "weights=1."
        )
    try:
        row_weights = np.array(1 if weights is None else weights, np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"weights must be numbers: {error}") from None
    if row_weights.ndim == 0:
        row_weights = np.full(len(frame), row_weights)
    if np.isnan(row_weights).any():
        raise DataError(f"the weight of row {np.isnan(row_weights).argmax()} is missing")
    relation = notes.get("relation", "data") if relation is None else relation
    rows = Rows(values, row_weights, sparse_rows(frame))
    return rows, Schema(tuple(attributes), position), relation, is_numbered


def _encoded(frame: pd.DataFrame) -> tuple[list[Attribute], NDArray[np.float64]]:
    attributes, values = [], np.empty(frame.shape)
    for position, (name, series) in enumerate(frame.items()):
        known = series.notna().to_numpy()
        if known.any() and all(isinstance(cell, pd.DataFrame) for cell in series.array[known]):
            attributes.append(_relational(str(name), list(series.array[known])))
            values[:, position] = np.where(known, known.cumsum() - 1, np.nan)
        else:
            attributes.append(attribute_of(series, str(name)))
            values[:, position] = encode(series, attributes[-1])
    return attributes, values


def _relational(name: str, tables: list[pd.DataFrame]) -> Attribute:
    together = pd.concat(tables)
    together.attrs = tables[0].attrs
    nested, values = _encoded(together)
    parts = np.split(values, np.cumsum([len(table) for table in tables[:-1]], dtype=int))
    pairs = zip(parts, tables, strict=True)
    bags = tuple(Rows(part, np.ones(len(part)), sparse_rows(table)) for part, table in pairs)
    return Attribute(name, "relational", attributes=tuple(nested), bags=bags)
