"""Choose the format: read whatever stands for data (a path, a folder, a bundled name), or write."""

import glob
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Protocol

from wekatwin.data.arff.read import read_arff
from wekatwin.data.arff.write import write_arff_text
from wekatwin.data.catalog import dataset_path, folder, list_datasets
from wekatwin.data.columns import Column, Columns
from wekatwin.data.csv.read import PLAIN_TABLES, read_table
from wekatwin.data.csv.write import write_csv
from wekatwin.data.dataset import Dataset, refuse_ids, select, target_of, with_class_kind
from wekatwin.data.retyping import MANY_VALUES, ClassKind
from wekatwin.data.schema import Schema
from wekatwin.data.text_files import File, format_of, read_chunks
from wekatwin.data.wrapper import is_instances
from wekatwin.errors import DataError
from wekatwin.files import PathLike


class Frame(Protocol):
    """A table of pandas', polars' or pyarrow's, none of which is imported until one comes."""

    @property
    def columns(self) -> Any: ...


DataLike = Dataset | Frame | PathLike

_CSV = (".csv", ".tsv")


def is_frame(source: object) -> bool:
    return hasattr(type(source), "columns") and not isinstance(source, Dataset)


def as_dataset(
    source: DataLike,
    *,
    target: Column | None = None,
    ignore: Columns = (),
    nominal: Columns = (),
    numeric: Columns = (),
    encoding: str = "utf-8",
    header: bool | None = None,
    class_kind: ClassKind | Literal["undecided"] | None = None,
    like: Schema | None = None,
) -> Dataset:
    """Return one data set. The last three arguments bear only on CSV, which declares nothing.

    `class_kind` is what a class of whole numbers becomes: by default, what its values suggest.
    `like` is the header of the model that the rows are for. Its columns are read as it has them.
    """
    if is_instances(source):
        source = Dataset.from_instances(source)
    if is_frame(source):
        data = select(frame := _from_frame(source, target, like), target_of(frame), ignore)
    elif isinstance(source, Dataset):
        target = target_of(source) if target is None else target
        data = select(source, target, ignore, nominal, numeric)
    elif is_csv(path := _path_of(source), encoding):
        trained_on = like.attributes if like else ()
        data = read_table(path, target, encoding, ignore, nominal, numeric, header, trained_on)
    else:
        encoding = encoding if path.parent != folder() else "utf-8"
        data = read_arff(
            path, target=target, encoding=encoding, ignore=ignore, nominal=nominal, numeric=numeric
        )
    if class_kind == "undecided" or (isinstance(source, Dataset) and not (class_kind or like)):
        return data
    return with_class_kind(data, "nominal" if like else class_kind)


def training_data(
    source: DataLike, takes_class: Callable[[ClassKind], bool], **options: Any
) -> Dataset:
    """Return the data that a scheme is to be trained on. `options` are those of `as_dataset`.

    A scheme that takes only one kind of class decides what a class of whole numbers is.
    """
    data = as_dataset(source, class_kind="undecided", **options)
    refuse_ids(data)
    if data.undecided_class and takes_class("nominal") != takes_class("numeric"):
        n_labels = len(data.schema.class_attribute.labels)
        if n_labels > max(MANY_VALUES, len(data) / 2):  # no classes, if most have only one row
            return with_class_kind(data, "numeric")
        return with_class_kind(data, "nominal" if takes_class("nominal") else "numeric")
    return with_class_kind(data)


def _from_frame(frame: Any, target: Column | None, like: Schema | None) -> Dataset:
    from wekatwin.data.frames import as_pandas, id_columns, lacks_its_class

    frame = as_pandas(frame)
    if target is None and like and like.target is not None:
        name = like.class_attribute.name
        target = name if name in map(str, frame.columns) else False
    elif target is None and lacks_its_class(frame):
        target = False
    return replace(Dataset.from_frame(frame, target), id_columns=id_columns(frame))


def _path_of(source: object) -> Path:
    """Return the one file that a path, a pattern or a bundled name stands for."""
    if not isinstance(source, str | os.PathLike):
        raise DataError(
            "expected a Dataset, a DataFrame, a path or a bundled name, not a "
            f"{type(source).__name__}"
        )
    first, *others = _expanded(source)
    if others:
        raise DataError(f"{first} and {len(others)} more files match the pattern; name one file")
    path = Path(first)
    if isinstance(source, str) and source in list_datasets() and not path.is_file():
        return dataset_path(source)
    if path.is_dir():
        raise DataError(f"{path} is a folder; name one file in it")
    if not path.exists():
        bare = not path.suffix and len(path.parts) == 1
        names = f", nor a bundled data set ({', '.join(list_datasets())})" if bare else ""
        raise DataError(f"{path}: no such file{names}")
    return path


def is_csv(path: Path, encoding: str) -> bool:
    """The name decides, except that a name such as .txt is given to ARFF files too."""
    if format_of(path) not in PLAIN_TABLES or not path.is_file():
        return format_of(path) in _CSV
    try:
        start = next(read_chunks(path, encoding))
    except DataError:
        return True  # the reader will meet the same, and name the file
    return not re.match(r"(?:\s|%[^\r\n]*+)*+(?:@relation|\Z)", start, re.IGNORECASE)


def _expanded(source: PathLike) -> list[PathLike]:
    """Return the files that a pattern such as *.arff matches. Windows leaves that to programs."""
    if not isinstance(source, str) or not re.search(r"[*?]", source) or Path(source).exists():
        return [source]
    pattern = source.replace("[", "[[]")  # brackets are common in names, and mean nothing there
    return [*sorted(glob.glob(pattern))] or [source]  # noqa: PTH207 (it may be absolute)


def as_datasets(sources: DataLike | Iterable[DataLike], **options: Any) -> list[Dataset]:
    """Return the data sets in `sources`. A folder gives its ARFF and CSV files, sorted by name."""
    single = isinstance(sources, str | Dataset) or is_frame(sources) or is_instances(sources)
    items: Any = sources if isinstance(sources, Iterable) and not single else [sources]
    return [as_dataset(member, **options) for item in items for member in _members(item)]


def _members(source: DataLike) -> list[DataLike]:
    if not isinstance(source, str | os.PathLike):
        return [source]
    if not Path(source).is_dir():
        return [*_expanded(source)]
    files = [
        path
        for path in Path(source).iterdir()
        if format_of(path) in (".arff", *_CSV) and not path.name.startswith(".") and path.is_file()
    ]
    if files:
        return [*sorted(files, key=lambda path: path.name)]
    if source in list_datasets():
        return [source]
    raise DataError(f"{source}: the folder holds no .arff or .csv file")


def write_arff(data: DataLike, path_or_file: File) -> None:
    """Write `data` as ARFF in UTF-8, with every digit, weight and sparse row kept.

    ARFF does not record which column is the class.

    Parameters
    ----------
    data
        A Dataset, a DataFrame, a path or a bundled name.
    path_or_file
        A path (compressed if it ends in ``.gz``), or a file open in text or binary mode. A path
        is replaced only once all has been written.

    Examples
    --------
    >>> import io
    >>> import wekatwin as wt
    >>> data, file = wt.load_dataset("labor"), io.StringIO()
    >>> write_arff(data, file)
    >>> wt.read_arff(io.StringIO(file.getvalue())) == data
    True
    """
    write_arff_text(as_dataset(data), path_or_file)


def write_dataset(data: Dataset, path: Path) -> None:
    """Write `data` in the format that the name of `path` asks for."""
    if format_of(path) == ".csv":
        write_csv(data, path)
    elif format_of(path) == ".arff":
        write_arff_text(data, path)
    else:
        raise DataError(f"{path}: the name must end in .arff, .csv, .arff.gz or .csv.gz")
