"""Choose the format: read whatever stands for data (a path, a folder, a bundled name), or write."""

import glob
import os
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from wekatwin.data.arff.read import read_arff
from wekatwin.data.arff.write import write_arff_text
from wekatwin.data.catalog import dataset_path, list_datasets
from wekatwin.data.columns import Column, Columns
from wekatwin.data.csv.read import PLAIN_TABLES, read_csv
from wekatwin.data.csv.write import write_csv
from wekatwin.data.dataset import Dataset, select, target_of
from wekatwin.data.text_files import File, format_of, read_chunks
from wekatwin.errors import DataError
from wekatwin.files import PathLike

DataLike = Dataset | PathLike

_CSV = (".csv", ".tsv")


def as_dataset(
    source: DataLike,
    *,
    target: Column | None = None,
    ignore: Columns = (),
    nominal: Columns = (),
    encoding: str = "utf-8",
    header: bool | None = None,
) -> Dataset:
    """Return one data set. `header` bears only on CSV, since ARFF always has one."""
    if isinstance(source, Dataset):
        return select(source, target_of(source) if target is None else target, ignore, nominal)
    if not isinstance(source, str | os.PathLike):
        raise DataError(
            f"expected a Dataset, a path or a bundled name, not a {type(source).__name__}; "
            "Dataset.from_frame converts a DataFrame"
        )
    source, *others = _expanded(source)
    if others:
        raise DataError(f"{source} and {len(others)} more files match the pattern; name one file")
    path = Path(source)
    if isinstance(source, str) and source in list_datasets() and not path.is_file():
        path, encoding = dataset_path(source), "utf-8"
    elif path.is_dir():
        raise DataError(f"{path} is a folder; name one file in it")
    elif not path.exists():
        bare = not path.suffix and len(path.parts) == 1
        names = f", nor a bundled data set ({', '.join(list_datasets())})" if bare else ""
        raise DataError(f"{path}: no such file{names}")
    read = partial(read_csv, header=header) if _is_csv(path, encoding) else read_arff
    return read(path, target=target, encoding=encoding, ignore=ignore, nominal=nominal)


def _is_csv(path: Path, encoding: str) -> bool:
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
    # A DataFrame is iterable too, but its column names are not what was meant.
    single = isinstance(sources, str) or hasattr(sources, "columns")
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
        A Dataset, a path or a bundled name.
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
    writers = {".arff": write_arff_text, ".csv": write_csv}
    if format_of(path) not in writers:
        raise DataError(f"{path}: the name must end in .arff, .csv, .arff.gz or .csv.gz")
    writers[format_of(path)](data, path)
