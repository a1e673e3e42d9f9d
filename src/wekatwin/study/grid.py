"""Check what was asked for, and turn it into a design with the data and learners to run it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from wekatwin.api.filtering import listed_filters
from wekatwin.api.jobs import takes_class
from wekatwin.data.catalog import list_datasets, load_dataset
from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import Attribute, Rows
from wekatwin.data.sources import DataLike, as_datasets, training_data
from wekatwin.errors import DataError
from wekatwin.evaluation.noise import Noise
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.files import PathLike, listed_paths
from wekatwin.learners.base import Learner
from wekatwin.study import naming, store
from wekatwin.study.design import Cell, DataInfo, Design
from wekatwin.study.paper import NOISE, SCHEMES, WEKA_VERSION
from wekatwin.study.schemes import Named, prepare_schemes
from wekatwin.study.sweep import read_sweep
from wekatwin.study.task import Engines, Task
from wekatwin.version import __version__

#: The report holds every fold in memory, and sets every scheme against every other. The paper's
#: grid has 9 schemes, 1,584 cells and 158,400 folds.
MAX_SCHEMES = 1_000
MAX_CELLS = 100_000
MAX_FOLDS = 10_000_000


@dataclass(frozen=True)
class Grid:
    design: Design
    #: Of every cell, but for the level of its noise.
    plan: CrossValidation
    #: By DataInfo.name, and by SchemeInfo.text.
    datasets: dict[str, Dataset]
    schemes: dict[str, Learner | str]
    engines: Engines

    def tasks(self, cells: Iterable[Cell], most_together: int) -> list[Task]:
        """Put together the cells that can share work: twins on one data set at one level."""
        groups: dict[object, list[Cell]] = {}
        for cell in cells:
            key = (cell.data, cell.noise) if cell.scheme.is_twin else cell
            groups.setdefault(key, []).append(cell)
        tasks = []
        for group in groups.values():
            group.sort(key=lambda cell: cell.scheme.family != "RotationForest")  # they share most
            for start in range(0, len(group), most_together):
                tasks.append(self._task(group[start : start + most_together]))
        return tasks

    def _task(self, cells: list[Cell]) -> Task:
        schemes = {cell: self.schemes[cell.scheme.text] for cell in cells}
        plan = replace(self.plan, noise=replace(self.plan.noise, level=cells[0].noise))
        data = self.datasets[cells[0].data.name]
        return Task(schemes, data, plan, self.engines, self.design.wekatwin_version)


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
    sweep: str | None = None,
    filters: str | Iterable[str] = (),
    with_unfiltered: bool = False,
    command: str | None = None,
) -> Grid:
    """The arguments are `run_study`'s. What was given twice counts once."""
    levels = sorted({replace(plan.noise, level=level).level for level in _listed(noise, NOISE)})
    classifiers, jars = _with_names(schemes), listed_paths(jars)

    def all_take(kind: str) -> bool:
        return all(takes_class(each, engine, jars, kind) for _, each in classifiers)

    sources = [*map(load_dataset, list_datasets())] if data is None else data
    named = _named(as_datasets(sources, class_kind="undecided"))
    datasets = {name: training_data(each, all_take) for name, each in named.items()}
    swept = None if sweep is None else read_sweep(sweep)
    n_variants = (len(swept.values) if swept else 1) * (2 if with_unfiltered else 1)
    _check_size(len(datasets), len(classifiers) * n_variants, len(levels), plan)
    for each in datasets.values():
        _require_labels(each)
        replace(plan.noise, level=levels[-1]).check(each)

    version = WEKA_VERSION if paper and weka_version is None else weka_version
    prepared = prepare_schemes(
        classifiers,
        engine,
        version,
        jars,
        timeout,
        bool(paper),
        swept,
        listed_filters(filters),
        with_unfiltered,
    )
    design = Design(
        datasets=tuple(_data_info(each) for each in datasets.values()),
        schemes=prepared.infos,
        noise=tuple(levels),
        noise_on=plan.noise.place,
        folds=plan.folds,
        repeats=plan.repeats,
        seed=plan.seed,
        engine=engine,
        weka_version=prepared.infos[0].weka_version,
        jars=prepared.jar_digests,
        wekatwin_version=__version__,
        paper=bool(paper),
        command=command,
        sweep=swept.option if swept else None,
        noise_model=plan.noise.name,
        noise_code=_code_of(plan.noise),
    )
    return Grid(design, plan, datasets, prepared.runnable, prepared.engines)


def _code_of(noise: Noise) -> str:
    if isinstance(noise.model, str):
        return ""
    from wekatwin.study.fingerprint import fingerprint  # SciPy is slow to import

    return fingerprint(noise.model)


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
    # An ensemble of scikit-learn's or of python-weka-wrapper3's is iterable too.
    is_one = isinstance(given, str) or hasattr(given, "fit") or hasattr(given, "jobject")
    several = isinstance(given, Iterable) and not is_one
    listed = list(islice(given, MAX_CELLS + 1)) if several else [given]
    if len(listed) > MAX_CELLS:
        raise DataError(f"A study may have at most {MAX_CELLS:,} cells. Split it into several.")
    return listed


def _with_names(schemes: Any) -> list[Named]:
    if isinstance(schemes, Mapping):
        return list(schemes.items())
    return [
        each if isinstance(each, tuple) and len(each) == 2 else (None, each)
        for each in _listed(schemes, SCHEMES)
    ]


def _require_labels(data: Dataset) -> None:
    target = data.schema.class_attribute
    if target.kind != "nominal":
        raise DataError(
            f"{data.name}: a study compares classifiers, and the class {target.name!r} is "
            f"{target.kind}. If its values are labels, read it with --nominal (in Python, "
            "nominal=). Otherwise choose another --target, or leave this data set out."
        )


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
    missing = np.delete(np.isnan(data.values), data.schema.class_position, axis=1)
    return DataInfo(
        name=data.name,
        digest=_digest(data),
        rows=len(data),
        nominal=kinds.count("nominal"),
        numeric=kinds.count("numeric"),
        classes=len(data.schema.class_attribute.labels),
        missing=float(missing.sum() / max(missing.size, 1)),
        columns=tuple(attribute.name for attribute in data.schema.predictors),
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
