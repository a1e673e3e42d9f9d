"""Rows as the learners take them: checked once, by column, with the class apart."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import MANY_CELLS, Flags, Floats, Ints, blank_table
from wekatwin.data.dataset import Dataset
from wekatwin.data.mapping import InputMapping
from wekatwin.data.schema import Attribute, Schema
from wekatwin.errors import DataError
from wekatwin.kernels.sampling import take_rows, take_stored_cells

#: Stands in the class's place, after the predictors, where a filter works on data without one.
NO_CLASS = Attribute("", "nominal")


class Header(NamedTuple):
    """The columns that a learner or a filter sees."""

    predictors: tuple[Attribute, ...]
    #: Per predictor: its number of labels, which is 0 unless it is nominal.
    n_labels: Ints
    class_attribute: Attribute
    #: How many predictors come before the class.
    target: int
    #: None if new rows must have exactly these columns.
    mapping: InputMapping | None = None
    #: The data's name in WEKA's texts.
    relation: str = ""

    @staticmethod
    def of(schema: Schema, relation: str = "") -> Header:
        n_labels, width = _n_labels(schema.predictors), len(schema.attributes)
        header = Header(schema.predictors, n_labels, NO_CLASS, width, relation=relation)
        if schema.target is None:
            return header
        return header._replace(class_attribute=schema.class_attribute, target=schema.target)

    @property
    def schema(self) -> Schema:
        if not self.has_class:
            return Schema(self.predictors, None)
        before, after = self.predictors[: self.target], self.predictors[self.target :]
        return Schema((*before, self.class_attribute, *after), self.target)

    @property
    def has_class(self) -> bool:
        return self.class_attribute is not NO_CLASS

    @property
    def width(self) -> int:
        """The number of columns, with the class."""
        return len(self.predictors) + self.has_class

    @property
    def is_number(self) -> Flags:
        """Per predictor. WEKA counts a date as a number."""
        return np.array([each.kind in ("numeric", "date") for each in self.predictors], np.bool_)

    @property
    def is_nominal(self) -> Flags:
        return self.n_labels > 0

    @property
    def is_date(self) -> Flags:
        return np.array([attribute.kind == "date" for attribute in self.predictors], np.bool_)

    @property
    def n_classes(self) -> int:
        return len(self.class_attribute.labels)

    @property
    def is_regression(self) -> bool:
        return self.class_attribute.kind == "numeric"

    @property
    def n_outputs(self) -> int:
        """A model gives a probability for each class, or one number for a numeric class."""
        return 1 if self.is_regression else self.n_classes

    def select(self, columns: Ints) -> Header:
        """Return these predictors, in this order, followed by the class."""
        predictors = tuple(map(self.predictors.__getitem__, columns.tolist()))
        n_labels, target = self.n_labels.take(columns), len(predictors)
        return Header(predictors, n_labels, self.class_attribute, target, None, self.relation)

    def with_predictors(self, predictors: Sequence[Attribute]) -> Header:
        return self._replace(predictors=tuple(predictors), n_labels=_n_labels(predictors))

    def with_labels(self, labels: Sequence[tuple[str, ...]]) -> Header:
        """Make each predictor nominal for which `labels` has some."""
        pairs = zip(self.predictors, labels, strict=True)
        return self.with_predictors(
            [Attribute(old.name, "nominal", new) if new else old for old, new in pairs]
        )

    def predictors_at(self, positions: Iterable[int]) -> list[int]:
        """From positions among all columns to those among the predictors. The class drops out."""
        return [at - (at > self.target) for at in positions if at != self.target]

    def class_as_column(self) -> Header:
        return Header.of(Schema(self.schema.attributes, None), self.relation)

    def column_as_class(self, position: int) -> Header:
        """Undo `class_as_column`."""
        return Header.of(Schema(self.predictors, position), self.relation)

    def check_names(self, maker: str) -> None:
        """Refuse two columns of one name, which `maker`, a filter, has brought about."""
        try:
            _ = self.schema
        except DataError as error:
            raise DataError(f"After {maker}, {error}. Rename one of them.") from None


def _n_labels(attributes: Sequence[Attribute]) -> Ints:
    sizes = [len(each.labels) if each.kind == "nominal" else 0 for each in attributes]
    return np.array(sizes, np.int64)


class Examples(NamedTuple):
    """A table ready for a learner. It is not validated, which keeps it cheap."""

    header: Header
    #: Predictors × rows, C-ordered; NaN for missing.
    columns: Floats
    #: Class codes, with -1 for missing; for a numeric class, floats, with NaN.
    y: NDArray[Any]
    weights: Floats
    sparse: Flags

    @staticmethod
    def of(data: Dataset, allow_view: bool = False) -> Examples:
        """Return `data` in this form, or say why no learner can use it.

        With `allow_view`, a large sparse table may stay where it is and not be C-ordered, so
        only what `take` returns may go to a learner.
        """
        check_usable(data)
        target = data.schema.class_position
        before, after = data.values.T[:target], data.values.T[target + 1 :]
        columns = before if len(before) else after
        is_one_block = len(before) == 0 or len(after) == 0
        if not (allow_view and is_one_block and _is_large_and_sparse(columns, data.sparse)):
            columns = np.empty((len(before) + len(after), len(data)))
            columns[:target], columns[target:] = before, after
        header, weights = Header.of(data.schema, data.relation), data.weights.copy()
        return Examples(header, columns, classes_of(data), weights, data.sparse)

    @staticmethod
    def unchecked(data: Dataset) -> Examples:
        """Return `data` in this form, even if it has what our learners refuse."""
        columns = np.delete(data.values, data.schema.class_position, axis=1).T.copy()
        return Examples(
            Header.of(data.schema), columns, classes_of(data), data.weights, data.sparse
        )

    @staticmethod
    def to_predict(header: Header, columns: Floats, sparse: Flags) -> Examples:
        """Return new rows as a model takes them: without a class, and with a weight of 1."""
        y, weights = no_classes(header, len(sparse)), np.ones(len(sparse))
        return Examples(header, columns, y, weights, sparse)

    @staticmethod
    def empty(header: Header) -> Examples:
        return Examples.to_predict(header, np.empty((len(header.predictors), 0)), np.empty(0, bool))

    def take(self, rows: NDArray[np.integer]) -> Examples:
        rows = rows.astype(np.int64, copy=False)
        if _is_large_and_sparse(self.columns, self.sparse):
            columns = blank_table(len(self.columns), len(rows))
            take_stored_cells(self.columns, rows, columns)
        else:
            columns = np.empty((len(self.columns), len(rows)))
            take_rows(self.columns, rows, columns)
        return Examples(self.header, columns, self.y[rows], self.weights[rows], self.sparse[rows])

    def select(self, columns: Ints) -> Examples:
        header, values = self.header.select(columns), self.columns.take(columns, axis=0)
        return Examples(header, values, self.y, self.weights, self.sparse)

    @property
    def has_class(self) -> Flags:
        return self.y == self.y if self.header.is_regression else self.y >= 0

    def labelled(self) -> Examples:
        """Return the rows that have a class."""
        has_class = self.has_class
        complete = np.count_nonzero(has_class) == len(has_class)
        return self if complete else self.take(np.flatnonzero(has_class))

    def unlabelled(self) -> Examples:
        """Return the rows with their class hidden, as a model is given them."""
        return self._replace(y=no_classes(self.header, len(self.y)))

    @property
    def is_weighted(self) -> bool:
        return bool((self.weights != 1).any())

    @property
    def class_column(self) -> Floats:
        """The classes as a Dataset holds them, with NaN for missing."""
        return np.where(self.has_class, self.y, np.nan)

    def class_as_column(self) -> Examples:
        """Return the rows without a class, and with what was the class among the predictors."""
        if not self.header.has_class:
            return self
        header, classes = self.header.class_as_column(), self.class_column
        columns = np.insert(self.columns, self.header.target, classes, axis=0)
        return self._replace(header=header, columns=columns, y=no_classes(header, len(self.y)))

    def column_as_class(self, position: int) -> Examples:
        """Undo `class_as_column`."""
        header, column = self.header.column_as_class(position), self.columns[position]
        columns = np.delete(self.columns, position, axis=0)
        return self._replace(
            header=header, columns=columns, y=as_classes(column, header.class_attribute)
        )

    def to_dataset(self) -> Dataset:
        values = self.class_as_column().columns.T
        return Dataset(values, self.weights, self.sparse, self.header.schema)


def _is_large_and_sparse(columns: Floats, sparse: Flags) -> bool:
    return columns.size >= MANY_CELLS and bool(sparse.all())


def no_classes(header: Header, n_rows: int) -> NDArray[Any]:
    return np.full(n_rows, np.nan if header.is_regression else -1)


def classes_of(data: Dataset) -> NDArray[Any]:
    """Return each row's class as `Examples.y` holds it."""
    return as_classes(data.values[:, data.schema.class_position], data.schema.class_attribute)


def as_classes(column: Floats, attribute: Attribute) -> NDArray[Any]:
    if attribute.kind == "numeric":
        return column.copy()
    return np.nan_to_num(column, nan=-1).astype(np.int64)


def check_usable(data: Dataset) -> None:
    """Refuse what none of our learners can take, and say how to get round it."""
    check_class(data)
    check_cells(data)


def check_cells(data: Dataset) -> None:
    for attribute in data.schema.attributes:
        if attribute.weight != 1:
            raise DataError(
                f"{data.name}: column {attribute.name!r} has the weight {attribute.weight}. Column "
                "weights are not implemented: remove it from the header, or use real WEKA "
                "(`wekatwin evaluate --engine weka`; in Python, cross_validate with engine='weka')."
            )
    if (infinite := np.isinf(data.values)).any():
        row, column = np.argwhere(infinite)[0]
        raise DataError(
            f"{data.name}: column {data.schema.names[column]!r}, row {row}: the learners cannot "
            "use infinity. Give a number, or mark the value as missing."
        )
    check_weights(data)


def check_weights(data: Dataset) -> None:
    if (wrong := ~((data.weights >= 0) & (data.weights < np.inf))).any():
        row = wrong.argmax()
        raise DataError(
            f"{data.name}: row {row} has the weight {data.weights[row]}, "
            "and weights must be finite and not negative."
        )


def check_class(data: Dataset) -> None:
    target = data.schema.class_attribute
    if target.kind != "numeric" and not (target.kind == "nominal" and target.labels):
        kind = "without labels" if target.kind == "nominal" else target.kind
        remedy = "Choose another column with --target (in Python, target=)"
        if kind == "string":
            remedy += ", or read this one as labels with --nominal (nominal=)"
        raise DataError(
            f"{data.name}: the class {target.name!r} is {kind}, and must be nominal or numeric. "
            f"{remedy}."
        )


def refuse_columns(header: Header, kinds: Container[str], who: str) -> None:
    for attribute in header.predictors:
        if attribute.kind in kinds:
            raise DataError(
                f"{who} cannot use the {attribute.kind} column {attribute.name!r}. "
                "Leave it out with --ignore (in Python, ignore= or Dataset.drop)."
            )
