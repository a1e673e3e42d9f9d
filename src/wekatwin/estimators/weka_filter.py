"""`WekaFilter`: the twin of any filter, as a scikit-learn transformer or a resampler."""

from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from wekatwin.bridge.tables import as_arrays, from_arrays
from wekatwin.data.dataset import refuse_ids
from wekatwin.data.examples import Examples, Header, no_classes
from wekatwin.data.frames import as_pandas, decoded, total_weight
from wekatwin.data.matching import matched_columns, with_own_contents
from wekatwin.data.schema import Schema, label_text
from wekatwin.data.sources import as_dataset
from wekatwin.errors import DataError, SchemeError
from wekatwin.estimators import inputs
from wekatwin.filters.base import Filter, RowFilter
from wekatwin.filters.datasets import as_examples
from wekatwin.filters.transforms import Transform
from wekatwin.release import release_named
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.scheme import Context
from wekatwin.storage.fields import flatten, rebuild


def _resamples(estimator: "WekaFilter") -> bool:
    """False for a command line that is not valid, so that it is `fit` that says so."""
    with suppress(SchemeError):
        return _changes_rows(estimator._filter())
    return False


def _transforms(estimator: "WekaFilter") -> bool:
    if _resamples(estimator):
        raise AttributeError(
            f"{estimator.scheme} changes the training rows, which a transformer cannot. Call "
            "fit_resample, or use imbalanced-learn's Pipeline or wt.FilteredClassifier."
        )
    return True


def _changes_rows(filter: Filter) -> bool:
    kinds = {isinstance(each, RowFilter) for each in filter.leaves}
    if len(kinds) > 1:
        raise SchemeError(
            f"{filter.label} changes both rows and columns, and one step of a pipeline cannot. "
            "Make a WekaFilter of each part, or give the whole to wt.FilteredClassifier."
        )
    return kinds.pop()


@dataclass(repr=False, eq=False)
class WekaFilter(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """One of WEKA's filters, as a step of a pipeline. It needs no Java.

    A filter of columns is a transformer. A filter of rows has `fit_resample` and no `transform`:
    imbalanced-learn's Pipeline runs it on training rows only, and scikit-learn's refuses it.

    Parameters
    ----------
    scheme : str
        The filter's command line, such as "Normalize -S 2". Columns are counted from 1. As in
        WEKA, `y` counts as one of them: the last, unless `X` came from a data set that has it
        elsewhere. It does not count for a Remove that would take it away.
    regression : bool, optional
        Whether `y` is numeric. It is needed only where that matters to the filter, and `y` holds
        more than 10 different whole numbers.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> X, y = wt.load_dataset("labor").to_xy()
    >>> WekaFilter("Remove -V -R 2,1").fit(X).get_feature_names_out().tolist()
    ['wage-increase-first-year', 'duration']
    >>> WekaFilter("SMOTE").fit_resample(X, y)[0].shape
    (77, 16)
    """

    scheme: str
    _: KW_ONLY
    regression: bool | None = None
    weka_version: str = "3.9"

    @inputs.refusing_target
    def fit(self, X: Any, y: Any = None) -> Self:
        """Fit the filter to these rows.

        Parameters
        ----------
        X : DataFrame, array, Dataset, path or name of a bundled data set
            As for a classifier. A Dataset or file brings its own classes and weights.
        y : array-like, optional
            The classes, which a supervised filter needs.
        """
        self._fit(X, y)
        return self

    def transform(self, X: Any) -> Any:
        """Return the filtered columns, without the class.

        They come as an array if all are numeric. Otherwise they come as a DataFrame, since the
        next step could not tell labels from numbers in an array.
        """
        check_is_fitted(self)
        rows = self._transform.apply(self._rows(X))
        if all(each.kind == "numeric" for each in rows.header.predictors):
            return rows.columns.T
        frame, given = rows.to_dataset().to_xy()[0], inputs.with_names(X)
        if not isinstance(given, pd.DataFrame):
            return frame
        notes = frame.attrs["wekatwin"]
        if isinstance(notes["sparse"], list):
            notes["sparse"] = given.index[rows.sparse].tolist()
        return _with_values_of(given, frame, self._header).set_axis(given.index)

    @available_if(_resamples)  # type: ignore[untyped-decorator]
    def fit_resample(self, X: Any, y: Any = None) -> tuple[Any, Any]:
        """Return the rows that the filter makes of `X` and `y`, and their classes.

        An array gives an array, and any other `X` a DataFrame. Without `y` the classes are None.
        """
        rows = self._fit(X, y)
        if rows.is_weighted:
            raise DataError(
                f"The rows have weights after {self.scheme}, and fit_resample cannot return "
                "those. Use wt.FilteredClassifier(classifier, filter=...), or wt.weka_filter."
            )
        frame, classes = rows.to_dataset().to_xy()
        if inputs.stands_for_dataset(X):
            return frame, classes
        given = inputs.with_names(X)
        if isinstance(given, pd.DataFrame):
            X = _with_values_of(given, frame, self._header).set_axis(given.columns, axis=1)
        else:
            X = frame.to_numpy()
        return X, None if classes is None else _classes_like(as_pandas(y), classes)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[Any]:
        """Return the names of the filtered columns."""
        names = super().get_feature_names_out(input_features)
        pairs = zip(self._header.predictors, names, strict=True)
        header = self._header.with_predictors([replace(old, name=name) for old, name in pairs])
        return np.array([each.name for each in self._transform.header(header).predictors], object)

    def _filter(self) -> Filter:
        if not isinstance(self.scheme, str):
            kind = type(self.scheme).__name__
            raise SchemeError(f"A filter's command line is text, not a {kind}.")
        return parse_scheme(Filter, self.scheme)

    def _fit(self, X: Any, y: Any) -> Examples:
        """Return the filtered rows."""
        for name in ("_header", "_transform", "n_features_in_", "feature_names_in_"):
            self.__dict__.pop(name, None)  # a fit that fails must not leave a part of the old one
        filter, release = self._filter(), release_named(self.weka_version)
        _changes_rows(filter)
        filter.check_release(release)
        is_dataset = inputs.stands_for_dataset(X)
        data = self._dataset_rows(X, y) if is_dataset else self._table_rows(X, y, filter)
        filter.check_rows(data, release)
        transform, filtered = filter.run(data, Context(release))
        if data.header.has_class and not filtered.header.has_class and not is_dataset:
            return self._fit(X, None)  # no transformer can remove y, so the line does not count it
        if not filtered.header.predictors:
            raise DataError(f"{filter.label} leaves no column.")
        self._header, self._transform = data.header, transform
        return filtered

    def _dataset_rows(self, X: Any, y: Any) -> Examples:
        if y is not None:
            raise DataError("A Dataset or file holds its own classes: call fit without y.")
        data = as_dataset(X)
        refuse_ids(data)
        rows = as_examples(data)
        self.feature_names_in_ = np.array([each.name for each in rows.header.predictors], object)
        self.n_features_in_ = len(self.feature_names_in_)
        return rows

    def _table_rows(self, X: Any, y: Any, filter: Filter) -> Examples:
        X, y = inputs.with_names(X), as_pandas(y)
        if total_weight(X) is not None:
            raise DataError(
                "X comes from data with row weights, which a DataFrame does not hold. Pass the "
                "Dataset itself, or drop the weights with X.attrs.clear()."
            )
        table = self._table(X, y=y)
        numbered = (f"x{number}" for number in range(table.shape[1]))
        names = list(getattr(self, "feature_names_in_", numbered))
        reads_y = any(each.is_supervised or isinstance(each, RowFilter) for each in filter.leaves)
        if y is not None and reads_y:
            return inputs.training_rows(table, y, names, self._is_numeric(y, filter), filter)[0]
        rows = inputs.training_rows(table, np.zeros(len(table), int), names, False, filter)[0]
        if y is not None:  # it only takes up a position, so it may be anything
            return rows
        header = Header.of(Schema(rows.header.predictors, None))
        return rows._replace(header=header, y=no_classes(header, len(table)))

    def _is_numeric(self, y: Any, filter: Filter) -> bool:
        if self.regression is not None:
            return self.regression
        if any(each.needs_labels for each in filter.leaves):
            return False
        kind = inputs.kind_of_classes(y)
        if kind is None and any(each.is_supervised or each.parts for each in filter.leaves):
            raise inputs.undecided_class_error(y, self.scheme)
        return kind == "numeric"

    def _table(self, X: Any, **checks: Any) -> Any:
        table = inputs.as_table(X, self)
        validate_data(self, X if hasattr(X, "columns") else table, skip_check_array=True, **checks)
        return table

    def _rows(self, X: Any) -> Examples:
        header = self._header
        if inputs.stands_for_dataset(X):
            data, named = as_dataset(X, like=header.schema), hasattr(self, "feature_names_in_")
            columns, sparse = matched_columns(data, header, "mostly missing", named), data.sparse
            header = with_own_contents(header, data, named)
        else:
            table = self._table(inputs.with_names(X), reset=False)
            table = inputs.without_unread_labels(table, header, self._transform)
            header = inputs.with_own_texts(header, table)
            columns, sparse = inputs.encoded(table, header)
        return Examples.to_predict(header, columns, sparse)

    def __getstate__(self) -> dict[str, Any]:
        """As in a model file, the fitted filter is arrays and plain values."""
        state, arrays = dict(super().__getstate__()), dict[str, Any]()
        if "_transform" in state:
            state["_header"] = as_arrays(Examples.empty(self._header).to_dataset())
            state["_transform"] = flatten(self._transform, "transform", arrays), arrays
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_transform" in state:
            fields, arrays = state["_transform"]
            self._header = Header.of(from_arrays(state["_header"]).schema)
            self._transform = rebuild(Transform, fields, "transform", arrays.__getitem__)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_transform")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        with suppress(SchemeError):
            tags.target_tags.required = any(each.is_supervised for each in self._filter().leaves)
        return tags


# Not as decorators: scikit-learn wraps these methods for `set_output`, which would undo that.
for _name in ("transform", "fit_transform", "get_feature_names_out"):
    setattr(WekaFilter, _name, available_if(_transforms)(getattr(WekaFilter, _name)))


def _with_values_of(given: pd.DataFrame, frame: pd.DataFrame, header: Header) -> pd.DataFrame:
    """Give each nominal column that `given` has too its own values in place of their labels."""
    for column, (_, own) in zip(header.predictors, given.items(), strict=True):
        if column.kind == "nominal" and frame.dtypes.get(column.name) == "category":
            frame[column.name] = _labels_as_in(own, frame[column.name])
    return frame


def _labels_as_in(own: pd.Series, labels: pd.Series) -> pd.Series:
    own = decoded(own)
    values = own.cat.categories if own.dtype == "category" else own.dropna().unique()
    meanings = {label_text(value): value for value in values}
    if own.dtype.kind == "b":
        meanings = {"False": False, "True": True}
    return labels.cat.rename_categories(lambda label: meanings.get(label, label))


def _classes_like(y: Any, classes: pd.Series) -> Any:
    own = pd.Series(y if np.ndim(y) == 1 else np.ravel(y))
    if classes.dtype == "category":
        classes = _labels_as_in(own, classes)
    if own.dtype != "category":
        classes = classes.astype(object if classes.hasnans else own.dtype)
    if isinstance(y, pd.Series):
        return classes.rename(y.name)
    return classes.array if isinstance(y, pd.Categorical) else classes.to_numpy()
