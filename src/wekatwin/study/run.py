"""Run a study: compute the cells that its folder lacks, store each as it ends, and report."""

import logging
import sys
import warnings
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from wekatwin.data.columns import Column
from wekatwin.data.sources import DataLike, as_datasets
from wekatwin.evaluation.noise import Noise, NoiseModel
from wekatwin.evaluation.parallel import checked_jobs
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.files import PathLike
from wekatwin.study import store, workers
from wekatwin.study.design import Cell
from wekatwin.study.grid import Grid, make_grid
from wekatwin.study.metrics import metric_named
from wekatwin.study.paper import FOLDS, REPEATS
from wekatwin.study.report.study import Study, problems

#: A task's cells share work, but are held in memory together, and are stored only when it ends.
_MOST_TOGETHER = 12
#: Tasks are made smaller until each worker has so many, so that none is left idle for long.
_TASKS_FOR_A_WORKER = 3
#: A cluster's workers come and go, so their number is a guess.
_WORKERS_IN_A_CLUSTER = 32


def run_study(
    data: DataLike | Iterable[DataLike] | None,
    out: PathLike,
    *,
    target: Column | None = None,
    schemes: Any = None,
    sweep: str | None = None,
    filters: str | Iterable[str] = (),
    with_unfiltered: bool = False,
    noise: int | Iterable[int] | None = None,
    noise_model: NoiseModel = "uniform",
    noise_on: str = "all",
    folds: int = FOLDS,
    repeats: int = REPEATS,
    seed: int = 1,
    weka_version: str | None = None,
    paper: bool = False,
    engine: str = "auto",
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
    n_jobs: int = -1,
    scheduler: str | None = None,
    progress: bool = True,
    report: bool = True,
    metric: str = "accuracy",
) -> Study:
    """Cross-validate every scheme on every data set at every noise level, and write a report.

    Results are stored in `out` as they come, and a later call computes only what is missing.
    A folder in which another study is running is refused.
    A cell that fails gives a warning and a row in `Study.failures`; the others still run.

    Parameters
    ----------
    data : Dataset, DataFrame, path, folder or bundled name, or a list of them
        None stands for the paper's 16 sets.
    out : path
        The study's folder.
    target : str or int, optional
        The class column. By default a Dataset's own, and otherwise the last.
    schemes : classifier or WEKA command line, or a list or dict of them, optional
        By default the paper's nine. The first is the baseline of the significance marks.
        A dict's keys are the schemes' names; in a list, a pair (name, scheme) names one.
    sweep : str, optional
        Such as "-I 10,20,50". Each scheme that has the option is run at each value.
    filters : list of str
        WEKA command lines of filters, fitted in turn to each training fold after the noise.
    with_unfiltered : bool
        Run each scheme without the filters too.
    noise : int or list of int, optional
        The levels, in percent. By default 0 to 50 in steps of 5.
    noise_model, noise_on, folds, repeats, seed, weka_version
        As in `cross_validate`.
    engine : {"auto", "python", "weka"}
        "auto" runs each scheme on its twin if it has one, and otherwise on real WEKA.
    paper : bool
        Set the paper's printed values and claims beside the results, and default to WEKA 3.6.
    jars, timeout
        For real WEKA: your own jars, and the seconds allowed for one cross-validation.
    n_jobs : int
        Worker processes; -1 is one a core. Results do not depend on it.
    scheduler : str, optional
        The address of a dask.distributed scheduler, whose workers then do the work.
    progress : bool
        Show a progress bar on standard error.
    report : bool
        Write ``report.html``, ``results.csv``, the tables and the figures.
    metric : str
        What the tables and tests compare, as in `load_study`. Every metric is stored.

    Examples
    --------
    >>> import tempfile
    >>> import wekatwin as wt
    >>> with tempfile.TemporaryDirectory() as out:
    ...     study = wt.run_study(
    ...         ["labor", "vote"], out, schemes=["J48", "RandomSubSpace -W J48"], noise=[0, 20],
    ...         repeats=2, n_jobs=1, report=False,
    ...     )
    >>> study.tables["ratios"][["scheme", "against", "noise"]]
         scheme against  noise
    0  RS (J48)     J48      0
    1  RS (J48)     J48     20
    """
    if data is not None and target is not None:
        data = as_datasets(data, target=target, class_kind="undecided")
    grid = make_grid(
        data,
        schemes,
        noise,
        CrossValidation(folds, repeats=repeats, seed=seed, noise=Noise(0, noise_model, noise_on)),
        weka_version=weka_version,
        engine=engine,
        paper=paper,
        jars=jars,
        timeout=timeout,
        sweep=sweep,
        filters=filters,
        with_unfiltered=with_unfiltered,
    )
    study = run_grid(
        grid, Path(out), n_jobs, scheduler, progress=progress, report=report, metric=metric
    )
    for problem in problems(study):
        warnings.warn(problem, stacklevel=2)
    return study


def run_grid(
    grid: Grid,
    folder: Path,
    n_jobs: int,
    scheduler: str | None,
    *,
    progress: bool = True,
    report: bool = True,
    metric: str = "accuracy",
) -> Study:
    """Finish the grid in `folder`, which no other study may use meanwhile."""
    n_jobs = checked_jobs(n_jobs)
    metric_named(metric)
    with store.claimed(folder, grid.design):
        _run_missing(grid, folder, n_jobs, scheduler, progress)
        study = Study(folder, metric, grid.design)
        if report:
            study.write_report()
    return study


def _run_missing(
    grid: Grid, folder: Path, n_jobs: int, scheduler: str | None, progress: bool
) -> None:
    design = grid.design
    effort = {cell: _effort(grid, cell) for cell in design.cells()}
    cells = {design.key(cell): cell for cell in effort}
    todo = [
        cell
        for cell in cells.values()
        if not isinstance(store.read_cell(folder, design, cell), store.Outcome)
    ]
    stored = len(cells) - len(todo)
    if stored:
        logging.getLogger("wekatwin").info("%d of %d cells are stored already", stored, len(cells))
    if not todo:
        return

    n_workers = n_jobs if scheduler is None else _WORKERS_IN_A_CLUSTER
    together = len(todo) // (_TASKS_FOR_A_WORKER * n_workers) if n_workers > 1 else len(todo)
    tasks = grid.tasks(todo, min(max(together, 1), _MOST_TOGETHER))
    # The longest first, so that no worker is left alone with a long one at the end.
    tasks.sort(key=lambda task: -sum(effort[cell] for cell in task.schemes))
    if scheduler is not None:
        finished = workers.on_dask(tasks, scheduler)
    else:
        finished = workers.on_this_machine(tasks, min(n_workers, len(tasks)))

    bar = tqdm(
        desc=f"{stored}/{len(cells)} cells",
        total=sum(effort[cell] for cell in todo),
        bar_format="{percentage:3.0f}% |{bar}| {desc}, {elapsed} gone, {remaining} left",
        mininterval=0.2 if sys.stderr and sys.stderr.isatty() else 30,  # a log needs few lines
        miniters=1,
        smoothing=0,
        disable=not progress,
    )
    with bar, closing(finished):
        for done, (cell, outcome) in enumerate(finished, stored + 1):
            store.write_cell(folder, design, cell, outcome)
            bar.set_description_str(f"{done}/{len(cells)} cells", refresh=False)
            bar.update(effort[cell])


def _effort(grid: Grid, cell: Cell) -> int:
    """A rough cost, fitted on the paper's sets. It orders the work and feeds the time left."""
    values = cell.data.rows * (cell.data.nominal + cell.data.numeric)
    scheme = grid.schemes[cell.scheme.text]
    members = getattr(scheme, "n_estimators", 10 if cell.scheme.is_ensemble else 1)
    rotation = 3 if cell.scheme.family == "RotationForest" else 1
    return round((2000 + values) ** 0.85 * members**0.7 * rotation)
