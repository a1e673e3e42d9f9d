"""Write a Dataset in the format that a file's name asks for."""

from pathlib import Path

from wekatwin.data.arff.write import write_arff
from wekatwin.data.dataset import Dataset
from wekatwin.data.text_files import format_of
from wekatwin.errors import DataError
from wekatwin.files import PathLike


def write_dataset(data: Dataset, path: PathLike) -> None:
    """Write `data` to `path`, which must not be the file that it was read from."""
    path = Path(path)
    origin = data.source.path if data.source else None
    if origin and origin.exists() and path.exists() and path.samefile(origin):
        raise DataError(f"{path} is the input; name another file, so that nothing is lost")
    if format_of(path) == ".arff":
        write_arff(data, path)
    elif format_of(path) == ".csv":
        from wekatwin.data.csv.io import write_csv  # pandas is slow to import

        write_csv(data, path)
    else:
        raise DataError(f"{path}: the name must end in .arff, .csv, .arff.gz or .csv.gz")
