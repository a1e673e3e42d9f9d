"""What a study consists of, in plain values. This is what `study.json` holds."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple


@dataclass(frozen=True)
class DataInfo:
    """One data set."""

    #: Unique within the study.
    name: str
    #: SHA-256 of the header, values and weights as they were read.
    digest: str
    rows: int
    nominal: int
    numeric: int
    classes: int
    #: The share of predictor cells that are missing.
    missing: float
    weighted: bool


@dataclass(frozen=True)
class SchemeInfo:
    """One classifier."""

    #: Its command line with every option spelled out.
    text: str
    #: Short enough for a table's heading, and unique within the study.
    label: str
    #: "RS" for Random Subspace, "RF" for Rotation Forest, and "single" for all else.
    family: str
    #: `text` of an ensemble's member, or of a single learner itself; and its short name.
    member: str
    member_label: str
    #: The paper's name for that member, if this is one of the paper's nine schemes.
    in_paper: str | None


class Cell(NamedTuple):
    """All repeats of one scheme on one data set at one noise level: the unit of work."""

    data: DataInfo
    scheme: SchemeInfo
    noise: int


@dataclass(frozen=True)
class Design:
    """The grid and the protocol."""

    datasets: tuple[DataInfo, ...]
    schemes: tuple[SchemeInfo, ...]
    #: Percentages, rising.
    noise: tuple[int, ...]
    noise_on: str
    folds: int
    repeats: int
    seed: int
    #: "python" or "weka".
    engine: str
    #: "3.9" or "3.6" for our engine; the exact release for WEKA.
    weka_version: str
    #: The SHA-256 of each jar that the user named.
    jars: tuple[str, ...]
    wekatwin_version: str
    #: Whether the report sets the results beside the paper's.
    paper: bool
    #: The shell command that repeats the study, if it came from one.
    command: str | None

    def cells(self) -> Iterator[Cell]:
        """Yield every cell; the noise level varies fastest and the data set slowest."""
        return map(Cell._make, product(self.datasets, self.schemes, self.noise))

    def key(self, cell: Cell) -> str:
        """Hash all that a cell's results depend on. Changing this changes the folder's format."""
        work = [cell.data.digest, cell.scheme.text, cell.noise]
        protocol = [self.noise_on, self.folds, self.repeats, self.seed]
        code = [self.engine, self.weka_version, self.jars, self.wekatwin_version]
        return hashlib.sha256(json.dumps([work, protocol, code]).encode()).hexdigest()[:32]
