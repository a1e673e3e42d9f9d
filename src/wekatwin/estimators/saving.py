"""Fitted estimators to and from model files."""

from typing import Any

from wekatwin.errors import ModelFileError
from wekatwin.estimators.base import Twin, fitted_estimator
from wekatwin.files import PathLike
from wekatwin.storage.model_file import read_model, write_model


def save_model(model: Any, path: PathLike) -> None:
    """Write a fitted classifier to a file that holds no code, and that later releases open.

    Parameters
    ----------
    model : classifier
        One of wekatwin's, with members that are too. For any other, use pickle.
    path : str or path
        Used as it is: no suffix is added. An existing file is replaced only by a complete one.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import wekatwin as wt
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     wt.save_model(wt.IBk(3).fit("labor"), pathlib.Path(folder, "labor.model"))
    ...     wt.load_model(pathlib.Path(folder, "labor.model"))
    IBk(n_neighbors=3)
    """
    name = type(model).__name__
    if not isinstance(model, Twin):
        raise ModelFileError(
            f"A model file holds one of wekatwin's classifiers, not a {name}. "
            "Save that with pickle or joblib."
        )
    if not model.__sklearn_is_fitted__():
        raise ModelFileError(f"This {name} is not fitted. Call fit before saving it.")
    write_model(model._trained, path)


def load_model(path: PathLike, weka_version: str | None = None) -> Any:
    """Return the fitted classifier in a model file, ours or WEKA's.

    One from `save_model` or `wekatwin train` gives the same probabilities, bit for bit. One that
    WEKA saved gives WEKA's. Loading starts no Java, and runs no code from the file.

    Parameters
    ----------
    path : str or path
        The two kinds are told apart by content. WEKA's may be gzipped.
    weka_version : str, optional
        The release that saved a file of WEKA's, such as "3.8.4". The file does not say. Without
        it, the model answers where all the releases that fit the file agree on the rows given, and
        raises ModelFileError where they do not.

    Raises
    ------
    ModelFileError
        If the file is damaged, is no model, holds a classifier or filter that wekatwin lacks, has
        a newer format, or cannot be from `weka_version`.

    See Also
    --------
    save_model : Has an example.
    """
    return fitted_estimator(read_model(path, weka_version))
