"""A table with its ARFF header."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.schema import Schema


class Source(NamedTuple):
    """The file that a Dataset came from."""

    path: Path
    encoding: str
    #: True if the file is ARFF and the Dataset holds all of it, unchanged: WEKA can read it too.
    verbatim: bool


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows, their weights and their header."""

    #: Rows × all columns, the class included: float64, NaN for missing, indices for labels.
    values: NDArray[np.float64]
    weights: NDArray[np.float64]
    #: Which rows were written in sparse form. WEKA seeds differently from those.
    sparse: NDArray[np.bool_]
    schema: Schema
    relation: str = "data"
    source: Source | None = None

    def __len__(self) -> int:
        return len(self.values)

    @property
    def name(self) -> str:
        """The file's stem, or the relation's name for data made in memory."""
        return (
            self.source.path.name.removesuffix(".gz").rsplit(".", 1)[0]
            if self.source
            else self.relation
        )
