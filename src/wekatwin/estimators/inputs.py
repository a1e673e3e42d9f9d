"""scikit-learn's `X`, `y` and `sample_weight` as the learners take them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.utils import check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from wekatwin.arrays import Floats
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, Header
from wekatwin.data.frames import (
    as_pandas,
    attribute_of,
    decoded,
    encode,
    factorize,
    sparse_rows,
    total_weight,
)
from wekatwin.data.mapping import InputMapping
from wekatwin.data.matching import Unseen, codes_of_texts, refuse_unknown_columns
from wekatwin.data.retyping import ClassKind, usual_kind
from wekatwin.data.schema import Attribute, Schema, label_text
from wekatwin.data.wrapper import is_instances
from wekatwin.errors import DataError
from wekatwin.filters.columns.remove_type import RemoveType
from wekatwin.filters.transforms import Transform
from wekatwin.schemes.scheme import Scheme

_FEW_ROWS = 4
_Fit = TypeVar("_Fit", bound=Callable[..., Any])


def refusing_target(fit: _Fit) -> _Fit:
    """Tell whoever names the class, as for `cross_validate`, what to write instead.

    As a parameter of `fit`, scikit-learn would take `target` for metadata that is to be routed.
    """

    @wraps(fit)
    def checked(self: Any, X: Any, y: Any = None, *others: Any, **named: Any) -> Any:
        if "target" in named or isinstance(y, str):
            name = repr(named.get("target", y))
            raise DataError(
                "fit takes the classes themselves, and not their column's name. For a frame, write "
                f"fit(frame.drop(columns={name}), frame[{name}]). For a file, write "
                f"fit(wt.read_csv(path, target={name})), or the same with read_arff."
            )
        return fit(self, X, y, *others, **named)

    return cast(_Fit, checked)


def stands_for_dataset(X: Any) -> bool:
    return isinstance(X, Dataset | str | os.PathLike) or is_instances(X)


def are_records(X: Any) -> bool:
    return isinstance(X, list | tuple) and len(X) > 0 and all(isinstance(r, Mapping) for r in X)


def with_names(X: Any) -> Any:
    """Return any table whose columns have names as a pandas frame, and anything else as it is."""
    return pd.DataFrame(list(X)) if are_records(X) else as_pandas(X)


def in_training_order(records: pd.DataFrame, names: list[str], target: str) -> pd.DataFrame:
    """A record's keys have no order, and it may hold the class too."""
    absent = [name for name in names if name not in records]
    extra = [key for key in records if key not in (*names, target)]
    if absent:
        near = get_close_matches(absent[0], map(str, extra), 1)
        hint = f"Is {near[0]!r} meant to be that?" if near else "Give None for a missing value."
        raise DataError(f"No record has the key {absent[0]!r}, which the model needs. {hint}")
    if extra:
        raise DataError(f"A record has the key {extra[0]!r}, which the model does not know.")
    return records[names]


def as_table(X: Any, estimator: Any) -> pd.DataFrame | Floats:
    """Return `X` as a frame if its columns have types of their own, and otherwise as numbers."""
    if isinstance(X, np.ndarray) and X.dtype.names:  # as SciPy's loadarff returns
        X = pd.DataFrame(X)
    if isinstance(X, Mapping) and not issparse(X):
        raise DataError("X is a dict. Pass one record as [X], or columns as pd.DataFrame(X).")
    if isinstance(X, pd.DataFrame):
        if 0 in X.shape:
            raise DataError(f"X has the shape {X.shape}, and needs at least a row and a column.")
        return X
    if isinstance(X, np.ndarray) and X.dtype.kind in "SU":
        raise DataError(
            "X is an array of text, in which numbers cannot be told from labels. "
            "Pass a DataFrame, or an array with dtype=object."
        )
    cells = check_array(X, dtype=None, ensure_all_finite=False, estimator=estimator, input_name="X")
    if cells.dtype.kind in "SU":  # NumPy has made text of a list's numbers
        cells = np.array(X, object)
    if cells.dtype == object and any(isinstance(c, str | bytes) or c is pd.NA for c in cells.flat):
        return pd.DataFrame(cells)
    return cells.astype(np.float64, copy=False)


def mapped(frame: pd.DataFrame, mapping: InputMapping, names: list[str]) -> pd.DataFrame:
    """Return a frame with exactly the columns `names`."""
    positions = [-1 if at is None else at for at in mapping.positions(names, list(frame.columns))]
    numbered = frame.set_axis(range(frame.shape[1]), axis=1)
    return numbered.reindex(columns=positions).set_axis(names, axis=1)


def with_own_texts(header: Header, table: pd.DataFrame | Floats) -> Header:
    predictors = list(header.predictors)
    for position, column in enumerate(predictors):
        if column.kind == "string":
            texts = attribute_of(pd.DataFrame(table).iloc[:, position]).labels
            predictors[position] = replace(column, labels=texts)
    return header._replace(predictors=tuple(predictors))


def without_unread_labels(
    table: pd.DataFrame | Floats, header: Header, transform: Transform
) -> pd.DataFrame | Floats:
    """Blank the nominal columns that a filter removes. One of IDs has only labels that are new."""
    if isinstance(table, pd.DataFrame) and header.is_nominal.any():
        table = table.copy(deep=False)
        for position in np.flatnonzero(header.is_nominal & transform.unread(header)):
            table.isetitem(position, np.nan)
    return table


def refuse_class_among_columns(X: Any, y: Any) -> None:
    is_named = isinstance(X, pd.DataFrame) and isinstance(y, pd.Series) and isinstance(y.name, str)
    if is_named and y.name in X and y.equals(X[y.name]):
        raise DataError(
            f"X holds the class {y.name!r} too, and the model would learn the class from itself. "
            f"Write X.drop(columns={y.name!r})."
        )


def training_rows(
    table: pd.DataFrame | Floats, y: Any, names: list[str], regression: bool, scheme: Scheme
) -> tuple[Examples, NDArray[Any]]:
    """Return the examples, and what each class label stands for."""
    codes, classes = (class_values(y), np.empty(0, object)) if regression else class_codes(y)
    if len(codes) != len(table):
        raise DataError(f"X has {len(table)} rows, but y has {len(codes)}.")
    if isinstance(table, pd.DataFrame):
        series = (column for _, column in table.items())
        describe = _attribute_or_string if _removes_strings(scheme) else _attribute
        attributes = [describe(*pair) for pair in zip(series, names, strict=True)]
        target = min(table.attrs.get("wekatwin", {}).get("target", len(names)), len(names))
    else:
        attributes, target = [Attribute(name) for name in names], len(names)
    name = "class" if getattr(y, "name", None) is None else str(y.name)
    while name in names:
        name += "_"
    labels = tuple(map(label_text, classes))
    attributes.insert(target, Attribute(name) if regression else Attribute(name, "nominal", labels))
    header = Header.of(Schema(tuple(attributes), target))
    columns, sparse = encoded(table, header)
    return Examples(header, columns, codes, np.ones(len(codes)), sparse), classes


def _attribute(series: pd.Series, name: str) -> Attribute:
    if series.dtype == object and series.isna().all():
        return Attribute(name, "nominal")  # whatever it holds later is then an unseen label
    return attribute_of(series, name)


def _removes_strings(scheme: Scheme) -> bool:
    if isinstance(scheme, RemoveType):
        return scheme.column_type == "string"
    return any(map(_removes_strings, scheme.parts))


def _attribute_or_string(series: pd.Series, name: str) -> Attribute:
    """A frame has no type for WEKA's strings. As labels, an ID would stay and be learnt from."""
    attribute = _attribute(series, name)
    is_declared = series.dtype == "category" or attribute.labels in ((), ("False", "True"))
    if is_declared:
        return attribute
    if series.name == name and series.dropna().is_unique:
        return replace(attribute, kind="string")
    raise DataError(
        f"RemoveType removes string columns, and the text in column {name!r} may be strings or "
        "labels. Make it a Categorical to keep it. To remove it, drop it or use Remove -R."
    )


def encoded(table: pd.DataFrame | Floats, header: Header) -> tuple[Floats, NDArray[np.bool_]]:
    """Return a copy of `table` as predictors × rows, and which rows are sparse."""
    is_small = isinstance(table, pd.DataFrame) and len(table) <= _FEW_ROWS
    columns = _cell_by_cell(table, header) if is_small else None
    if columns is None:
        columns = _column_by_column(table, header)
    if np.isinf(columns).any():
        column, row = np.argwhere(np.isinf(columns))[0]
        raise DataError(
            f"column {header.predictors[column].name!r}, row {row}: the learners cannot use "
            "infinity. Give a number, or NaN for a missing value."
        )
    sparse = sparse_rows(table) if isinstance(table, pd.DataFrame) else np.zeros(len(table), bool)
    return columns, sparse


def _column_by_column(table: pd.DataFrame | Floats, header: Header) -> Floats:
    dtypes = set(table.dtypes) if isinstance(table, pd.DataFrame) else {table.dtype}
    plain = all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in dtypes)
    if plain and all(attribute.kind == "numeric" for attribute in header.predictors):
        return np.array(np.asarray(table).T, np.float64, order="C")
    frame = pd.DataFrame(table)
    pairs = zip(frame.items(), header.predictors, strict=True)
    columns = np.array([_cells(series, attribute) for (_, series), attribute in pairs])
    refuse_unknown_columns(columns, header, lambda column: _labels_in(frame.iloc[:, column]))
    return columns


def _cell_by_cell(table: pd.DataFrame, header: Header) -> Floats | None:
    """Spare a few rows pandas' cost for each column. None unless all cells are plain."""
    values = []
    for row in range(len(table)):
        for attribute, cell in zip(header.predictors, table.iloc[row].tolist(), strict=True):
            if isinstance(cell, float) and (attribute.kind == "numeric" or cell != cell):
                values.append(cell)
            elif (
                type(cell) in (int, np.int64) and attribute.kind == "numeric" and abs(cell) < 2**63
            ):
                values.append(float(cell))
            elif type(cell) is str and cell in attribute.labels:
                values.append(attribute.labels.index(cell))
            else:
                return None
    return np.array(values, np.float64).reshape(len(table), -1).T.copy()


def _cells(series: pd.Series, attribute: Attribute) -> Floats:
    """An unseen label is missing. A whole column of the wrong type is a mistake, and is refused."""
    if attribute.kind != "nominal":
        return encode(series, attribute)
    codes, texts = factorize(decoded(series), attribute.name)
    are_numbers = bool(texts) and series.dtype.kind in "iuf"
    is_mistyped = series.dtype.kind == "b" and not _may_be_boolean(attribute)
    unseen: Unseen = "error" if is_mistyped else "missing"
    try:
        values = codes_of_texts(texts, attribute, unseen, are_numbers)
    except DataError as error:
        raise DataError(f"column {attribute.name!r} {error}") from None
    return np.array([*values, np.nan])[codes]


def _may_be_boolean(attribute: Attribute) -> bool:
    labels = {label.lower() for label in attribute.labels}
    return not labels or bool(labels & {"false", "true"})


def _labels_in(series: pd.Series) -> tuple[Sequence[str], int]:
    series = decoded(series)
    is_declared = isinstance(series.dtype, pd.CategoricalDtype)
    labels = series.cat.categories if is_declared else series.dropna().unique()
    return [*map(label_text, labels)], series.count()


def class_codes(y: Any) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """Return each row's class (-1 if missing), and the classes in declared order.

    A Categorical declares its own order, unused labels included. Any other `y` is sorted.
    """
    y = as_pandas(y)
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        column_or_1d(np.empty(y.shape), warn=True)
        y = y.iloc[:, 0]
    if isinstance(y, pd.Series):
        y = decoded(y)
    elif isinstance(y, np.ndarray | list) and np.ndim(y) and len(y) and isinstance(y[0], bytes):
        y = decoded(pd.Series(list(y)))
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        declared = pd.Categorical(y)
        return declared.codes.astype(np.int64), _plain(declared.categories.to_numpy())
    if isinstance(y, pd.Series | list | tuple) and pd.isna(np.array(y, object)).any():
        y = np.array(y, object)  # or NumPy makes floats of integers, and "nan" of NaN among text
    values = column_or_1d(y, warn=True)
    known = ~pd.isna(values)
    present, codes = _plain(values[known]), np.full(len(values), -1)
    check_classification_targets(present)
    classes, codes[known] = np.unique(present, return_inverse=True)
    return codes, classes


def kind_of_classes(y: Any) -> ClassKind | None:
    """Return what `y` holds, if no scheme says so. None for numbers that may well be either."""
    values, is_declared = np.asarray(y), str(getattr(y, "dtype", "")) == "category"
    if is_declared or values.dtype.kind not in "iuf":
        return "nominal"
    distinct = np.unique(values[np.isfinite(values)])
    kind = "numeric" if (distinct % 1).any() else usual_kind(len(distinct), len(values))
    return None if kind == "numeric" and values.dtype.kind != "f" else kind


def undecided_class_error(y: Any, scheme: str) -> DataError:
    return DataError(
        f"y holds {pd.Series(np.ravel(y)).nunique()} different whole numbers, which may be codes "
        f"or amounts, and {scheme} takes both. Say which with regression=False or regression=True."
    )


def class_values(y: Any) -> Floats:
    """Return a numeric class, with NaN where it is missing."""
    values = column_or_1d(as_pandas(y), warn=True)
    try:
        numbers = np.where(pd.isna(values), np.nan, values).astype(np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"A regressor needs numbers in y: {error}.") from None
    if np.isinf(numbers).any():
        raise DataError(f"y holds infinity, in row {np.isinf(numbers).argmax()}.")
    return numbers


def _plain(values: NDArray[Any]) -> NDArray[Any]:
    """Give numbers and booleans that are held as objects their own type."""
    if values.dtype != object or any(isinstance(value, str) for value in values):
        return values
    return np.array(values.tolist())


def training_weights(sample_weight: Any, X: Any, own: Floats) -> Floats:
    """Return the weights to train with. `own` are those of the rows in `X`.

    WEKA's weights count rows, so a tree whose rows weigh 1 in all would be a single leaf. A mean
    below 1 is therefore scaled to 1, unless the weights are a Dataset's own.
    """
    own_total = total_weight(X)
    if sample_weight is None:
        if own_total is not None:
            raise DataError(
                "X comes from data with row weights, which a DataFrame does not hold. Call "
                "fit(data), or pass sample_weight=data.weights. To drop them, pass sample_weight=1."
            )
        return own
    weights = row_weights(sample_weight, len(own))
    if weights.sum() == own_total or np.array_equal(weights, own):
        return weights
    mean = np.clip(weights.mean(), weights.min(), weights.max())  # exact, if all are equal
    return weights / mean if 0 < mean < 1 else weights


def row_weights(sample_weight: Any, n_rows: int) -> Floats:
    weights = np.array(np.asarray(sample_weight), np.float64)
    if weights.shape not in ((), (n_rows,)):
        raise DataError(f"sample_weight has the shape {weights.shape}, for {n_rows} rows.")
    weights = np.full(n_rows, weights)
    if (wrong := ~np.isfinite(weights) | (weights < 0)).any():
        row = wrong.argmax()
        raise DataError(
            f"sample_weight is {weights[row]} for row {row}, and must be finite and not negative."
        )
    return weights
