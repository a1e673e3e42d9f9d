"""Check what was asked for, and turn it into a design with the data and learners to run it."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from wekatwin.data.catalog import list_datasets, load_dataset
from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import Attribute, Rows
from wekatwin.data.sources import DataLike, as_datasets
from wekatwin.errors import DataError, SchemeError
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.files import PathLike
from wekatwin.learners.base import Learner
from wekatwin.learners.paper import SCHEMES
from wekatwin.learners.schemes import as_learner, release_of
from wekatwin.release import Release, release_named
from wekatwin.study import naming, store
from wekatwin.study.design import Cell, DataInfo, Design, SchemeInfo
from wekatwin.study.paper import NOISE, WEKA_VERSION
from wekatwin.study.task import EngineChoice, Task
from wekatwin.version import __version__

#: The report holds every fold in memory, and sets every scheme against every other. The paper's
#: grid has 9 schemes, 1,584 cells and 158,400 folds.
MAX_SCHEMES = 1_000
MAX_CELLS = 100_000
MAX_FOLDS = 10_000_000


@dataclass(frozen=True)
class Grid:
    design: Design
    #: By DataInfo.name, and by SchemeInfo.text.
    datasets: dict[str, Dataset]
    schemes: dict[str, Learner | str]
    engine: EngineChoice

    def task(self, cell: Cell) -> Task:
        data, scheme = self.datasets[cell.data.name], self.schemes[cell.scheme.text]
        return Task(self.design, cell, data, scheme, self.engine)


def make_grid(
    data: DataLike | Iterable[DataLike] | None,
    schemes: Any,
    noise: int | Iterable[int] | None,
    plan: CrossValidation,
    *,
    weka_version: str | None,
    engine: str,
    paper: bool,
    jars: PathLike | Iterable[PathLike],
    timeout: float | None,
    command: str | None = None,
) -> Grid:
    """The arguments are `run_study`'s. What was given twice counts once."""
    levels = sorted({replace(plan, noise=level).noise for level in _listed(noise, NOISE)})
    classifiers = _listed(schemes, SCHEMES)
    datasets = _named([*map(load_dataset, list_datasets())] if data is None else as_datasets(data))
    _check_size(len(datasets), len(classifiers), len(levels), plan)

    version = WEKA_VERSION if paper and weka_version is None else weka_version
    hashes: tuple[str, ...] = ()
    if engine == "python":
        choice = EngineChoice(engine, _release(classifiers, version))
        learners = [as_learner(classifier) for classifier in classifiers]
        found: list[tuple[SchemeInfo, Learner | str]]
        found = [(naming.learner_info(each, choice.release), each) for each in learners]
        version = choice.release.name
    elif engine == "weka":
        from wekatwin.bridge.jars import named_jars, release_to_run

        named = named_jars(jars)
        paths = tuple(jar.path.absolute() for jar in named)
        hashes = tuple(map(_jar_digest, paths))
        own = next((jar.weka_version for jar in named if jar.weka_version), None)
        asked = _release(classifiers, version or own)
        release = release_to_run(asked, paths) or asked
        choice = EngineChoice(engine, release, tuple(map(str, paths)), timeout)
        version, found = _ask_weka(choice, classifiers)
    else:
        raise DataError(f'engine must be "python" or "weka", not {engine!r}.')

    unique = {info.text: (info, scheme) for info, scheme in found}
    design = Design(
        datasets=tuple(_data_info(each) for each in datasets.values()),
        schemes=naming.among_others([info for info, _ in unique.values()], choice.release),
        noise=tuple(levels),
        noise_on=plan.noise_on,
        folds=plan.folds,
        repeats=plan.repeats,
        seed=plan.seed,
        engine=engine,
        weka_version=version,
        jars=hashes,
        wekatwin_version=__version__,
        paper=bool(paper),
        command=command,
    )
    return Grid(design, datasets, {text: scheme for text, (_, scheme) in unique.items()}, choice)


def _check_size(datasets: int, schemes: int, levels: int, plan: CrossValidation) -> None:
    for what, count in [("noise level", levels), ("scheme", schemes), ("data set", datasets)]:
        if not count:
            raise DataError(f"A study needs at least one {what}.")
    cells = datasets * schemes * levels
    for what, count, limit in [
        ("schemes", schemes, MAX_SCHEMES),
        ("cells (data sets × schemes × noise levels)", cells, MAX_CELLS),
        ("folds (cells × repeats × folds)", cells * plan.repeats * plan.folds, MAX_FOLDS),
    ]:
        if count > limit:
            raise DataError(
                f"A study may have at most {limit:,} {what}, and this one has {count:,}. "
                "Split it into several."
            )


def _listed(given: Any, default: Sequence[Any]) -> list[Any]:
    if given is None:
        return list(default)
    # A scikit-learn ensemble is iterable too.
    several = (
        isinstance(given, Iterable) and not isinstance(given, str) and not hasattr(given, "fit")
    )
    listed = list(islice(given, MAX_CELLS + 1)) if several else [given]
    if len(listed) > MAX_CELLS:
        raise DataError(f"A study may have at most {MAX_CELLS:,} cells. Split it into several.")
    return listed


def _release(classifiers: Sequence[Any], version: str | None) -> Release:
    if version is not None:
        return release_named(version)
    own = {release_of(each) for each in classifiers if hasattr(each, "weka_version")}
    if len(own) > 1:
        raise SchemeError(
            "The schemes follow different WEKA releases. Choose one with weka_version."
        )
    return own.pop() if own else release_of(classifiers[0])


def _ask_weka(
    choice: EngineChoice, classifiers: Sequence[Any]
) -> tuple[str, list[tuple[SchemeInfo, Learner | str]]]:
    """Return WEKA's exact version and its schemes, having made sure that it can run them all."""
    from wekatwin.bridge.engine import WekaEngine

    found: list[tuple[SchemeInfo, Learner | str]] = []
    with WekaEngine(choice.release, jars=choice.jars) as weka:
        for classifier in classifiers:
            try:
                learner = as_learner(classifier)
                command = learner.to_weka(choice.release)
            except SchemeError:
                if not isinstance(classifier, str):
                    raise
                found.append(
                    (naming.command_info(classifier, weka.spell_out(classifier)), classifier)
                )
            else:
                weka.require(command)
                found.append((naming.learner_info(learner, choice.release), learner))
        return weka.about().weka_version, found


def _jar_digest(path: Path) -> str:
    files = sorted(path.rglob("*.class")) if path.is_dir() else [path]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _named(datasets: Sequence[Dataset]) -> dict[str, Dataset]:
    """Cut each set loose from its file, which may change, or not exist where a worker runs."""
    inputs = [data for data in datasets if not (data.source and store.is_output(data.source.path))]
    unique = [*{(data.name, _digest(data)): data for data in inputs}.values()]
    return {
        name: replace(data, relation=name, source=None)
        for name, data in zip(naming.data_names(unique), unique, strict=True)
    }


def _data_info(data: Dataset) -> DataInfo:
    kinds = [attribute.kind for attribute in data.schema.predictors]
    missing = np.delete(np.isnan(data.values), data.schema.target, axis=1)
    return DataInfo(
        name=data.name,
        digest=_digest(data),
        rows=len(data),
        nominal=kinds.count("nominal"),
        numeric=kinds.count("numeric"),
        classes=len(data.schema.class_attribute.labels),
        missing=float(missing.sum() / max(missing.size, 1)),
        weighted=bool((data.weights != 1).any()),
    )


def _digest(data: Dataset) -> str:
    digest = hashlib.sha256(str(data.schema.target).encode())

    def add(rows: Rows, attributes: Sequence[Attribute]) -> None:
        header = [(a.name, a.kind, a.labels, a.date_format, a.weight) for a in attributes]
        digest.update(ascii((len(rows.values), header)).encode())
        for array in rows:
            digest.update(array.tobytes())
        for attribute in attributes:
            for bag in attribute.bags:
                add(bag, attribute.attributes)

    add(data.rows, data.schema.attributes)
    return digest.hexdigest()
