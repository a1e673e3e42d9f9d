"""A table with its ARFF header."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import isnan
from operator import eq
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, overload
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekatwin.data.columns import Column, Columns, choose, declared_kinds, position_of
from wekatwin.data.liac import from_liac, to_liac
from wekatwin.data.retyping import ClassKind, as_nominal, as_numeric, usual_kind
from wekatwin.data.schema import Attribute, Kind, Rows, Schema
from wekatwin.data.text_files import stem_of
from wekatwin.data.wrapper import from_instances, to_instances
from wekatwin.errors import DataError

if TYPE_CHECKING:
    import pandas as pd


class Source(NamedTuple):
    """The file that a Dataset came from."""

    path: Path
    encoding: str
    #: For an ARFF file: what `is_its_file` needs to notice a change on either side.
    fingerprint: tuple[int, ...] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Rows, their weights and their header.

    Get one from `read_arff`, `read_csv`, `load_dataset`, `Dataset.from_frame` or
    `Dataset.from_liac`. Two are equal if they hold the same, wherever they came from.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.load_dataset("labor")
    <Dataset 'labor': 57 rows, 17 columns, class 'class'>
    """

    #: Rows × all columns, the class included: float64, NaN for missing, indices for labels.
    values: NDArray[np.float64]
    weights: NDArray[np.float64]
    #: Which rows were written in sparse form. WEKA seeds differently from those.
    sparse: NDArray[np.bool_]
    schema: Schema
    relation: str = "data"
    source: Source | None = None
    #: The class is whole numbers of no declared type. They are labels until `with_class_kind`.
    undecided_class: bool = False
    #: Columns of no declared type that only number the rows. `refuse_ids` keeps them from training.
    id_columns: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, dtype in [("values", np.float64), ("weights", np.float64), ("sparse", np.bool_)]:
            object.__setattr__(self, name, np.ascontiguousarray(getattr(self, name), dtype))
        _check(self.rows, self.schema.attributes)

    def __len__(self) -> int:
        return len(self.values)

    @overload
    def __getitem__(self, key: str) -> pd.Series: ...
    @overload
    def __getitem__(self, key: slice | ArrayLike) -> Dataset: ...
    def __getitem__(self, key: slice | ArrayLike) -> Dataset | pd.Series:
        """Return rows, by a slice, a mask or positions; or columns, by their names.

        One name gives a Series. Anything else gives a Dataset, with its header and weights.

        Examples
        --------
        >>> import wekatwin as wt
        >>> data = wt.load_dataset("labor")
        >>> data[:10].shape, data[data["duration"] > 2].shape, data[["pension", "class"]].shape
        ((10, 17), (19, 17), (57, 2))
        """
        if isinstance(key, str):
            return _with_columns(self, [key]).to_frame().iloc[:, 0]
        if isinstance(key, list) and key and all(isinstance(name, str) for name in key):
            return _with_columns(self, key)
        rows = _row_positions(key, len(self))
        return replace(
            self, values=self.values[rows], weights=self.weights[rows], sparse=self.sparse[rows]
        )

    #: Otherwise Python would iterate by positions, where a frame gives the names of its columns.
    __iter__ = None

    def __repr__(self) -> str:
        size = f"{len(self)} rows, {len(self.schema.attributes)} columns"
        if self.schema.target is None:
            return f"<Dataset {self.name!r}: {size}, no class>"
        return f"<Dataset {self.name!r}: {size}, class {self.schema.class_attribute.name!r}>"

    def _repr_html_(self) -> str:
        from wekatwin.pages import counted, notebook_html

        kinds = Counter(attribute.kind for attribute in self.schema.attributes)
        facts = {"Columns": ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())}
        if self.schema.target is not None:
            target, column = self.schema.class_attribute, self.values[:, self.schema.target]
            labels = [
                f"{label} ({np.sum(column == code):,})"
                for code, label in enumerate(target.labels[:8])
            ]
            more = ["…"] if len(target.labels) > 8 else []
            facts["Class"] = f"{target.name}, {', '.join(labels + more) or target.kind}"
        if (self.weights != 1).any():
            facts["Row weights"] = f"{self.weights.sum():g} in all"
        head = Dataset(self.values[:5], self.weights[:5], self.sparse[:5], self.schema).to_frame()
        size = f"{counted(len(self), 'row')} × {counted(kinds.total(), 'column')}"
        return notebook_html(self.name[:100], size, facts, {"The first rows": head})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset):
            return NotImplemented
        ours, theirs = self.schema.attributes, other.schema.attributes
        return (
            (self.relation, self.schema.target) == (other.relation, other.schema.target)
            and declared(ours) == declared(theirs)
            and all(map(eq, _contents(self.rows, ours), _contents(other.rows, theirs)))
        )

    def __hash__(self) -> int:
        return hash((self.relation, self.values.shape))

    @property
    def name(self) -> str:
        """The file's stem, or the relation's name for data made in memory."""
        return stem_of(self.source.path) if self.source else self.relation

    @property
    def rows(self) -> Rows:
        """The values, weights and sparse marks, without the header."""
        return Rows(self.values, self.weights, self.sparse)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns, the class included."""
        return len(self), len(self.schema.attributes)

    @property
    def columns(self) -> list[str]:
        """The names of the columns, the class included."""
        return self.schema.names

    def head(self, n: int = 5) -> Dataset:
        """Return the first `n` rows."""
        return self[:n]

    def split(
        self, percent: float = 66, *, seed: int = 1, preserve_order: bool = False
    ) -> tuple[Dataset, Dataset]:
        """Return the training rows and the test rows of WEKA's percentage split.

        They are the rows that `evaluate` uses with the same `split` and `seed`. Nothing is
        stratified.

        Parameters
        ----------
        percent
            The share to train on, such as 80.
        seed
            The seed of WEKA's shuffle.
        preserve_order
            Split without shuffling.

        Examples
        --------
        >>> import wekatwin as wt
        >>> train, test = wt.load_dataset("labor").split(80)
        >>> len(train), len(test)
        (46, 11)
        """
        from wekatwin.data.sampling.folds import percentage_split

        train, test = percentage_split(len(self), percent, None if preserve_order else seed)
        return self[train], self[test]

    def drop(self, columns: Columns) -> Dataset:
        """Return the data without `columns`, given by name or position. The class must stay.

        Examples
        --------
        >>> import wekatwin as wt
        >>> wt.load_dataset("labor").drop(["duration", "pension"])
        <Dataset 'labor': 57 rows, 15 columns, class 'class'>
        """
        return select(self, target_of(self), columns)

    def to_frame(self) -> pd.DataFrame:
        """Return every column. Nominal ones are Categoricals, in declared order.

        Examples
        --------
        >>> import wekatwin as wt
        >>> list(wt.load_dataset("labor").to_frame()["class"].cat.categories)
        ['bad', 'good']
        """
        from wekatwin.data.frames import to_frame

        notes = {"class": target_of(self), "relation": self.relation}
        return to_frame(self.rows, self.schema.attributes, **notes)

    def to_xy(self) -> tuple[pd.DataFrame, pd.Series | None]:
        """Return the predictors and the class, ready for a classifier's `fit`.

        Data without a class, as read with ``target=False``, gives every column and None.

        Examples
        --------
        >>> import wekatwin as wt
        >>> X, y = wt.load_dataset("labor").to_xy()
        >>> X.shape, y.name
        ((57, 16), 'class')
        """
        from wekatwin.data.frames import to_frame

        refuse_ids(self)
        frame = to_frame(self.rows, self.schema.attributes, target=self.schema.target)
        if self.schema.target is None:
            return frame, None
        y = frame.pop(self.schema.class_attribute.name)
        y.attrs = {}
        return frame, y

    @staticmethod
    def from_frame(
        frame: pd.DataFrame,
        target: Column | None = None,
        *,
        weights: ArrayLike | None = None,
        relation: str | None = None,
    ) -> Dataset:
        """Make a Dataset from a DataFrame.

        Parameters
        ----------
        frame
            Categorical, text and boolean columns become nominal, and datetimes become dates.
            A class column of up to 32 different integers becomes nominal too. With more than 10,
            a scheme that takes both kinds of class refuses it: make it a Categorical, or floats.
            A table of pyarrow's or polars' is taken too.
        target
            The class column's name or position. By default the last column, or the class of the
            Dataset that the frame came from. False for no class.
        weights
            One weight a row. By default all are 1, but a frame from weighted data needs them.
        relation
            The data's name. By default "data", or that of the Dataset that the frame came from.

        Examples
        --------
        >>> import pandas as pd
        >>> Dataset.from_frame(pd.DataFrame({"heat": [980, 1040], "cracked": ["no", "yes"]}))
        <Dataset 'data': 2 rows, 2 columns, class 'cracked'>
        """
        from wekatwin.data.frames import from_frame

        rows, schema, relation, is_numbered = from_frame(frame, target, weights, relation)
        return Dataset(*rows, schema, relation, undecided_class=is_numbered)

    def to_liac(self, *, drop_weights: bool = False) -> dict[str, Any]:
        """Return the dictionary that liac-arff's `dump` takes.

        It has no place for weights, so weighted data is refused unless `drop_weights`.

        Examples
        --------
        >>> import wekatwin as wt
        >>> wt.load_dataset("labor").to_liac()["attributes"][-1]
        ('class', ['bad', 'good'])
        """
        if has_weights(self) and not drop_weights:
            raise DataError(
                f"{self.name}: liac-arff has no place for the weights. Use write_arff, or pass "
                "drop_weights=True."
            )
        return to_liac(self.rows, self.schema.attributes, self.relation)

    @staticmethod
    def from_liac(content: Mapping[str, Any], target: Column | None = None) -> Dataset:
        """Make a Dataset from the dictionary that liac-arff's `load` returns.

        Examples
        --------
        >>> columns = [("heat", "REAL"), ("cracked", ["no", "yes"])]
        >>> Dataset.from_liac({"relation": "kiln", "attributes": columns, "data": [[980, "no"]]})
        <Dataset 'kiln': 1 rows, 2 columns, class 'cracked'>
        """
        rows, schema, relation = from_liac(content)
        return select(Dataset(*rows, schema, relation), target, ())

    def to_instances(self) -> Any:
        """Return python-weka-wrapper3's `Instances`, bit for bit. Its JVM has to be running."""
        return to_instances(self.rows, self.schema, self.relation)

    @staticmethod
    def from_instances(instances: Any, target: Column | None = None) -> Dataset:
        """Make a Dataset from python-weka-wrapper3's `Instances`, bit for bit.

        The class is `target`, or else their own class, or else the last column.
        """
        rows, schema, relation = from_instances(instances)
        data = Dataset(*rows, schema, relation)
        return data if target is None and schema.target is not None else select(data, target, ())


def _row_positions(key: Any, n_rows: int) -> NDArray[np.intp]:
    if isinstance(key, tuple) and len(key) == 2 and key[1] is Ellipsis:
        key = key[0]  # as scikit-learn takes rows
    rows = key if isinstance(key, slice) else np.asarray(key)
    if isinstance(rows, np.ndarray) and rows.ndim != 1:
        raise KeyError(
            f"{key!r}: choose rows by a slice such as data[3:4], a mask or a list of positions, "
            "and columns by name. The cells are in data.values and data.to_frame()"
        )
    if hasattr(key, "iloc") and key.dtype.kind == "b" and not key.index.is_monotonic_increasing:
        raise DataError(
            "The mask's index is out of order, and a Dataset has no index to match it with. Give "
            "mask.sort_index() to go by that index, or mask.to_numpy() to go by position."
        )
    try:
        return np.arange(n_rows)[rows if isinstance(key, slice) or len(key) else []]
    except IndexError as error:
        raise DataError(f"cannot choose among {n_rows} rows: {error}") from None


def _with_columns(data: Dataset, names: Sequence[str]) -> Dataset:
    """Return these columns in this order. If the class is not among them, there is none."""
    kept = [position_of(name, data.columns) for name in names]
    target = kept.index(data.schema.target) if data.schema.target in kept else None
    schema = Schema(tuple(data.schema.attributes[i] for i in kept), target)
    undecided = data.undecided_class and target is not None
    return replace(
        data, values=data.values.take(kept, axis=1), schema=schema, undecided_class=undecided
    )


def target_of(data: Dataset) -> Column:
    """Return the `target=` that keeps the class of `data`: its name, or False for none."""
    return False if data.schema.target is None else data.schema.class_attribute.name


def has_weights(data: Dataset) -> bool:
    return bool((data.weights != 1).any()) or any(a.weight != 1 for a in data.schema.attributes)


def without_weights(data: Dataset) -> Dataset:
    attributes = tuple(replace(attribute, weight=1.0) for attribute in data.schema.attributes)
    return replace(data, weights=np.ones(len(data)), schema=Schema(attributes, data.schema.target))


def select(
    data: Dataset,
    target: Column | None,
    ignore: Columns,
    nominal: Columns = (),
    numeric: Columns = (),
) -> Dataset:
    """Set the class (by default the last column kept), drop `ignore`, and convert the others."""
    try:
        kept, position = choose(data.schema.names, target, ignore)
        kinds = declared_kinds(data.schema.names, nominal, numeric)
        if kinds := {i: kind for i, kind in kinds.items() if i in kept}:
            data = _retyped(data, kinds)
    except DataError as error:
        raise DataError(f"{data.name}: {error}") from None
    attributes = tuple(data.schema.attributes[i] for i in kept)
    schema = Schema(attributes, None if position is None else kept.index(position))
    keeps_all, keeps_class = len(kept) == len(data.columns), position == data.schema.target
    if keeps_all and keeps_class:
        return data
    values = data.values if keeps_all else data.values.take(kept, axis=1)
    undecided = data.undecided_class and keeps_class
    return replace(data, values=values, schema=schema, undecided_class=undecided)


def _retyped(data: Dataset, kinds: Mapping[int, Kind]) -> Dataset:
    attributes, values = list(data.schema.attributes), data.values.copy()
    for position, kind in kinds.items():
        convert = as_nominal if kind == "nominal" else as_numeric
        attributes[position], values[:, position] = convert(
            attributes[position], values[:, position]
        )
    settled = {attributes[position].name for position in kinds}
    return replace(
        data,
        values=values,
        schema=Schema(tuple(attributes), data.schema.target),
        undecided_class=data.undecided_class and data.schema.target not in kinds,
        id_columns=tuple(name for name in data.id_columns if name not in settled),
    )


def with_class_kind(data: Dataset, kind: ClassKind | None = None) -> Dataset:
    """Make an undecided class of this `kind`, or else of the kind that its values suggest."""
    if not data.undecided_class:
        return data
    position, attribute = data.schema.class_position, data.schema.class_attribute
    n_known = np.count_nonzero(~np.isnan(data.values[:, position]))
    if kind := kind or usual_kind(len(attribute.labels), int(n_known)):
        return _retyped(data, {position: kind})
    raise DataError(
        f"{data.name}: the class {attribute.name!r} holds {len(attribute.labels)} different whole "
        "numbers, which may be codes or amounts. Name the column with --nominal to classify, or "
        "with --numeric for regression (in Python, read_csv with nominal= or numeric=; in a "
        "DataFrame, make it a Categorical or floats)."
    )


def refuse_ids(data: Dataset) -> None:
    """Refuse to learn from a row's number. It gives the class away if the rows are sorted."""
    found = [a.name for a in data.schema.predictors if a.name in data.id_columns]
    if found and data.schema.target is not None:
        raise DataError(
            f"{data.name}: column {found[0]!r} only numbers the rows, so a model could learn their "
            "order in place of the data. Leave it out with --ignore, or use it with --numeric (in "
            "Python, read_csv with ignore= or numeric=; in a DataFrame, drop it or make it floats)."
        )


def read_from(data: Dataset, path: Path, encoding: str) -> Dataset:
    """Return `data`, noted as all that the ARFF file `path` holds now."""
    noted = copy(data)  # not `replace`, which would check every cell again
    source = Source(path.absolute(), encoding, _fingerprint(data, path))
    object.__setattr__(noted, "source", source)
    return noted


def is_its_file(data: Dataset) -> bool:
    """Whether `data` is still what its ARFF file says, so that WEKA can be given the file."""
    source = data.source
    if not (source and source.fingerprint and source.path.is_file()):
        return False
    return source.fingerprint == _fingerprint(data, source.path)


def _fingerprint(data: Dataset, path: Path) -> tuple[int, ...]:
    header, file = ascii(declared(data.schema.attributes)).encode(), path.stat()
    return (file.st_size, file.st_mtime_ns, crc32(header), *(crc32(a.data) for a in data.rows))


def _check(rows: Rows, attributes: Sequence[Attribute]) -> None:
    """Kernels index by a label's code without looking, so a code must be in range."""
    if rows.values.ndim != 2 or rows.values.shape[1] != len(attributes):
        raise DataError(f"values of shape {rows.values.shape} for {len(attributes)} columns")
    for name, array in [("weights", rows.weights), ("sparse", rows.sparse)]:
        if array.shape != (len(rows.values),):
            raise DataError(f"{name} of shape {array.shape} for {len(rows.values)} rows")
    for attribute, column in zip(attributes, rows.values.T, strict=True):
        if attribute.kind in ("numeric", "date"):
            continue
        count = len(attribute.bags if attribute.kind == "relational" else attribute.labels)
        column = column.copy()  # contiguous, which halves the time for a large table
        wrong = (column < 0) | (column >= count) | (column > np.floor(column))
        if wrong.any():
            row = wrong.argmax()
            raise DataError(
                f"column {attribute.name!r}, row {row}: {column[row]} is not the index of one of "
                f"its {count} values"
            )
        for bag in attribute.bags:
            _check(bag, attribute.attributes)


def declared(attributes: Sequence[Attribute]) -> list[object]:
    """What a header says. The order of a string column's texts is no part of that."""
    return [
        (a.name, a.kind, a.weight, a.date_format, declared(a.attributes))
        + (a.labels if a.kind == "nominal" else ())
        for a in attributes
    ]


def _contents(rows: Rows, attributes: Sequence[Attribute]) -> Iterator[object]:
    """Yield what `rows` hold, a column at a time, with strings and bags in place of their codes."""
    yield rows.weights.tolist(), rows.sparse.tolist()
    for a, column in zip(attributes, rows.values.T, strict=True):
        meanings = dict(enumerate(a.labels or [list(_contents(b, a.attributes)) for b in a.bags]))
        yield [None if isnan(cell) else meanings.get(cell, cell) for cell in column.tolist()]
