"""The paper's 16 data sets, which ship with the package."""

from pathlib import Path

from wekatwin.data.arff.read import read_arff
from wekatwin.data.dataset import Dataset
from wekatwin.errors import DataError


def folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    # An editable install has no copy inside the package.
    return package / "_arff" if (package / "_arff").is_dir() else package.parents[1] / "arff"


def list_datasets() -> list[str]:
    """Return the names of the bundled data sets, sorted.

    Examples
    --------
    >>> list_datasets()[:3]
    ['breast-c', 'breast-w', 'colic']
    """
    return sorted(path.stem for path in folder().glob("*.arff"))


def dataset_path(name: str) -> Path:
    """Return the file of the bundled data set `name`."""
    if name not in list_datasets():
        raise DataError(f"no bundled data set is named {name!r}; use {', '.join(list_datasets())}")
    return folder() / f"{name}.arff"


def load_dataset(name: str) -> Dataset:
    """Read one of the bundled data sets, which `list_datasets` names.

    Examples
    --------
    >>> load_dataset("vote")
    <Dataset 'vote': 435 rows, 17 columns, class 'Class'>
    """
    return read_arff(dataset_path(name))
