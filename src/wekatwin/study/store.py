"""A study's folder: `study.json`, and one small file in `cells/` for each cell that has run.

Only the process that was given the folder writes to it, so workers need no shared file system.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.errors import DataError
from wekatwin.evaluation.diversity import Diversity
from wekatwin.files import write_text
from wekatwin.locks import locked
from wekatwin.study.design import FORMAT, PAPER_FAMILIES, Cell, DataInfo, Design, SchemeInfo

_COUNTS = ("n_train", "n_test", "n_correct", "weight_test", "weight_correct")
_METRICS = ("kappa", "f_measure", "roc_area", "root_mean_squared_error")
_TIMES = ("training_seconds", "testing_seconds")
#: WEKA's own values, for experiment.arff. They differ from ours where a fold lacks a class, or a
#: scheme never predicts one. Format 2 has only these, under the names without "weka_".
_WEKAS = ("weka_kappa", "weka_f_measure", "weka_roc_area")
#: What each format keeps of a fold.
MEASURES = {
    1: _COUNTS,
    2: (*_COUNTS, *_METRICS, *_TIMES),
    3: (*_COUNTS, *_METRICS, "mcc", "balanced_accuracy", *_TIMES, *_WEKAS),
}
#: What the report writes into the folder.
OUTPUTS = ("results.csv", "experiment.arff", "report.html", "tables", "figures")


class Inside(NamedTuple):
    """What is seen of a cell's models. Each is empty for a scheme that does not show it."""

    #: The kappa and the error of all pairs of members together, and of some pairs each.
    centre: Floats
    pairs: Floats
    #: Each predictor's share, in an ensemble of trees.
    importances: Floats
    #: Over all folds: the training rows, those with a changed label, those that a filter removed,
    #: and those that are both.
    filtering: Floats


class Outcome(NamedTuple):
    """What a finished cell leaves behind."""

    #: The format's MEASURES × repeats × folds. A metric that is undefined in a fold is NaN.
    measures: Floats
    diversity: Diversity
    inside: Inside


class Failure(NamedTuple):
    """Why a cell has no results. It is tried again on the next run."""

    message: str


@contextmanager
def claimed(folder: Path, design: Design) -> Iterator[None]:
    """Make `folder` the home of `design`, and keep other studies out of it during the block.

    Cells of earlier designs stay, to be found by key. The lock is the operating system's, so it
    ends with the process, even one that is killed. Without locks, two studies still cannot spoil
    each other's cells, since each is written whole under its key.
    """
    _check_folder(folder)
    (folder / "cells").mkdir(parents=True, exist_ok=True)
    with locked(folder / ".lock") as is_free:
        if not is_free:
            raise DataError(
                f"Another study is running in {folder}. Wait for it, stop it, or choose another "
                "folder."
            )
        fields = {"format": FORMAT} | asdict(design)
        write_text(folder / "study.json", json.dumps(fields, indent=1) + "\n")
        yield


def _check_folder(folder: Path) -> None:
    if (folder / "study.json").exists():
        read_design(folder)
    elif not (folder / "cells").is_dir():
        for name in OUTPUTS:
            if (folder / name).exists():
                raise DataError(
                    f"{folder} is not a study's folder, and the report would overwrite its "
                    f"{name}. Choose another folder."
                )


def is_output(path: Path) -> bool:
    """Did a study write this file? It may have, into the folder that holds its data."""
    return path.name in OUTPUTS and path.with_name("study.json").is_file()


def read_design(folder: Path) -> Design:
    """Return the design that last ran in `folder`."""
    path = folder / "study.json"
    if not path.is_file():
        raise DataError(f"{folder} holds no study: it has no study.json.")
    try:
        fields = dict(json.loads(path.read_bytes()))
        if (found := fields["format"]) == 1:
            fields["schemes"] = [_from_format_1(scheme, fields) for scheme in fields["schemes"]]
        if found in MEASURES:
            fields["datasets"] = tuple(DataInfo(**data) for data in fields["datasets"])
            fields["schemes"] = tuple(SchemeInfo(**scheme) for scheme in fields["schemes"])
            fields["noise"], fields["jars"] = tuple(fields["noise"]), tuple(fields["jars"])
            return Design(**fields)
    except (ValueError, KeyError, TypeError) as error:
        raise DataError(
            f"{path} is damaged, or is not ours ({error}). Move it away and run the study again: "
            "the finished cells will be kept."
        ) from error
    raise DataError(
        f"{path} has format {found}, and this wekatwin reads up to {FORMAT}. Upgrade wekatwin."
    )


def _from_format_1(scheme: dict[str, Any], study: dict[str, Any]) -> dict[str, Any]:
    families = {short: family for family, short in PAPER_FAMILIES.items()}
    family = families.get(scheme["family"], scheme["family"])
    return scheme | {"family": family} | {name: study[name] for name in ("engine", "weka_version")}


def write_cell(folder: Path, design: Design, cell: Cell, outcome: Outcome | Failure) -> None:
    record: dict[str, Any] = {
        "dataset": cell.data.name,
        "scheme": cell.scheme.text,
        "noise": cell.noise,
    }
    if isinstance(outcome, Failure):
        record["error"] = outcome.message
    else:
        record |= zip(MEASURES[FORMAT], _without_nan(outcome.measures), strict=True)
        terms = _without_nan(np.array(outcome.diversity))
        record["diversity"] = dict(zip(Diversity._fields, terms, strict=True))
        inside = outcome.inside._asdict()
        record |= {name: values.tolist() for name, values in inside.items() if len(values)}
    write_text(_cell_path(folder, design, cell), json.dumps(record) + "\n")


def _without_nan(values: Floats) -> Any:
    """Return nested lists, with None for NaN, which JSON lacks."""
    return np.where(np.isnan(values), np.array(None), values).tolist()


def read_cell(folder: Path, design: Design, cell: Cell) -> Outcome | Failure | None:
    """Return None if the cell has not run, or if its file was damaged, as by a power cut."""
    try:
        record = json.loads(_cell_path(folder, design, cell).read_bytes())
        if "error" in record:
            return Failure(record["error"])
        measures = np.array([record[name] for name in MEASURES[design.format]], dtype=float)
        terms = np.array([record["diversity"][name] for name in Diversity._fields], dtype=float)
        shape = len(measures), design.repeats, design.folds
        diversity = Diversity(int(terms[0]), *terms[1:].tolist())
        inside = Inside(*(np.array(record.get(name, []), float) for name in Inside._fields))
        return Outcome(measures.reshape(shape), diversity, inside)
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def _cell_path(folder: Path, design: Design, cell: Cell) -> Path:
    return folder / "cells" / f"{design.key(cell)}.json"
