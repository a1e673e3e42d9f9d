"""Where CostSensitiveClassifier's matrix comes from: the line itself, a file, or a folder."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.cost_matrix import as_cost_matrix, inline_text, parse_cost_matrix
from wekatwin.data.examples import Header
from wekatwin.errors import DataError, SchemeError
from wekatwin.schemes.options import Given, Option, Spelling
from wekatwin.schemes.pasted import joined


@dataclass(frozen=True)
class CostSource(Option):
    """A matrix in brackets, a file's path, or a folder's with a slash at its end.

    None is the working directory.
    """

    @property
    def flags(self) -> Sequence[str]:
        return ["-cost-matrix", "-N", "-C"]  # of several, WEKA takes the first of these

    def read(self, given: Given) -> str | None:
        flag, text = min(given, key=lambda pair: self.flags.index(pair[0]))
        if not text or text.lstrip().startswith("[") != (flag == "-cost-matrix"):
            raise ValueError
        if flag != "-N":
            return text
        folder = Path(text).parent if Path(text).is_file() else Path(text)
        return None if folder.absolute() == Path.cwd() else f"{folder}/"

    def checked(self, value: Any) -> str | None:
        try:
            if isinstance(value, str) and value.lstrip().startswith("["):
                return inline_text(parse_cost_matrix(value))
            if isinstance(value, str | os.PathLike):
                return f"{Path(value)}/" if Path(value).is_dir() else os.fspath(value)
            if np.ndim(value) != 2 or len(set(np.shape(value))) != 1 or len(value) == 0:
                raise ValueError
            return inline_text(as_cost_matrix(value, len(value)))
        except DataError as error:
            raise SchemeError(f"CostSensitiveClassifier: {error}") from None
        except SchemeError:
            raise
        except ValueError:
            raise ValueError("a square table of numbers, or the path of a cost file") from None

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        if value is None:
            return ["-N", joined([str(Path.cwd())])] if spelling.style == "full" else []
        if _is_folder(value):
            return ["-N", joined([str(Path(value))])]
        return ["-cost-matrix" if value.startswith("[") else "-C", joined([value])]


def _is_folder(source: str) -> bool:
    return source.endswith(("/", "\\"))


def is_on_demand(source: str | None) -> bool:
    """Whether the matrix is in a file that is named after the data."""
    return source is None or _is_folder(source)


def costs_for(source: str | None, header: Header) -> Floats:
    """Return the matrix that a `CostSource` stands for."""
    if not is_on_demand(source):
        return as_cost_matrix(source, header.n_classes)
    if source is None and not header.relation:  # a table without a name has no file either
        return 1 - np.eye(header.n_classes)
    file = Path(source or "", f"{header.relation}.cost")
    if not os.path.isfile(file):  # noqa: PTH113 (which takes a name that is too long)
        raise DataError(
            f"CostSensitiveClassifier has no cost matrix: there is no file {file}. Give one as "
            '-cost-matrix "[0 5; 1 0]", or a file with -C (in Python, cost_matrix=).'
        )
    return as_cost_matrix(file, header.n_classes)


def cost_files(source: str | None) -> list[tuple[str, bytes]]:
    """Return the name and the content of each file from which `costs_for` may read."""
    if source and source.startswith("["):
        return []
    path = Path(source or "")
    files = sorted(path.glob("*.cost")) if is_on_demand(source) else [path]
    return [(file.name, file.read_bytes()) for file in files if file.is_file()]
