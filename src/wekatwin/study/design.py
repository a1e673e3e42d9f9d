"""What a study consists of, in plain values. This is what `study.json` holds."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

#: Of the folders that we write. `store` says how the older ones differ.
FORMAT = 3
#: The family of a scheme that is no ensemble.
SINGLE = "single"
#: In a scheme's text. A scikit-learn classifier's `repr` leaves out its code, and cuts long lists
#: short, so a hash of the whole follows it.
BEFORE_HASH = "  # "
#: The paper's ensembles, and its names for them.
PAPER_FAMILIES = {"RandomSubSpace": "RS", "RotationForest": "RF"}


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
    #: The predictors' names.
    columns: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class SchemeInfo:
    """One classifier."""

    #: Its command line with every option spelled out.
    text: str
    #: Short enough for a table's heading, and unique within the study.
    label: str
    #: The name of an ensemble's class, or SINGLE.
    family: str
    #: `text` of an ensemble's member, or else of the scheme itself; and its short name.
    member: str
    member_label: str
    #: The paper's name for that member, if this is one of the paper's nine schemes.
    in_paper: str | None
    #: "python" or "weka".
    engine: str
    #: A release's name, such as "3.9", for our engine; the exact release for WEKA.
    weka_version: str
    #: In a sweep: the name of the scheme that it came from, and the option's value.
    swept: tuple[str, float] | None = field(default=None, compare=False)

    @property
    def is_ensemble(self) -> bool:
        return self.family != SINGLE

    @property
    def is_twin(self) -> bool:
        """Whether our own code runs all of it."""
        return self.engine == "python" and BEFORE_HASH not in self.text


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
    #: "auto", "python" or "weka", as it was asked for. Each scheme says where it runs.
    engine: str
    #: The first scheme's.
    weka_version: str
    #: The SHA-256 of each jar that the user named.
    jars: tuple[str, ...]
    wekatwin_version: str
    #: Whether the report sets the results beside the paper's.
    paper: bool
    #: The shell command that repeats the study, if it came from one.
    command: str | None
    #: The model's name. For the user's function, `noise_code` is its fingerprint.
    noise_model: str = "uniform"
    noise_code: str = ""
    #: The flags that were swept.
    sweep: str | None = None
    format: int = FORMAT

    @property
    def in_papers_terms(self) -> bool:
        """Whether the report compares RS, RF and their members, as the paper does."""
        return _in_papers_terms([scheme.family for scheme in self.schemes], self.paper)

    @property
    def noise_words(self) -> str:
        """Such as "class noise" or "attribute noise"."""
        return "class noise" if self.noise_model == "uniform" else f"{self.noise_model} noise"

    def spelled(self, text: str) -> str:
        """Return `text` with RF written out, if a reader could take it for Random Forest."""
        if _has_random_forest([scheme.text for scheme in self.schemes]):
            return re.sub(r"\bRF\b", "RotationForest", text)
        return text

    def cells(self) -> Iterator[Cell]:
        """Yield every cell; the noise level varies fastest and the data set slowest."""
        return map(Cell._make, product(self.datasets, self.schemes, self.noise))

    def key(self, cell: Cell) -> str:
        """Hash all that a cell's results depend on. Changing this changes the folder's format."""
        work = [cell.data.digest, cell.scheme.text, cell.noise]
        protocol = [self.noise_on, self.folds, self.repeats, self.seed]
        jars = self.jars if cell.scheme.engine == "weka" else ()
        code: list[object] = [
            cell.scheme.engine,
            cell.scheme.weka_version,
            jars,
            self.wekatwin_version,
        ]
        if self.format >= 3:
            protocol += [self.noise_model, self.noise_code]
        return hashlib.sha256(json.dumps([work, protocol, code]).encode()).hexdigest()[:32]


def abbreviations(schemes: Sequence[tuple[str, str]], paper: bool) -> dict[str, str]:
    """Return the short names of families in a study of these schemes, each a family and a text."""
    families, texts = zip(*schemes, strict=True)
    if not _in_papers_terms(families, paper):
        return {}
    unclear = "RF" if _has_random_forest(texts) else None
    return {family: short for family, short in PAPER_FAMILIES.items() if short != unclear}


def _in_papers_terms(families: Sequence[str], paper: bool) -> bool:
    return paper or set(families) <= {SINGLE, *PAPER_FAMILIES}


def _has_random_forest(texts: Sequence[str]) -> bool:
    return any("RandomForest" in text for text in texts)
