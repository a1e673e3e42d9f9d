"""The noise study from Python."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wekatwin.data.sources import DataLike
from wekatwin.evaluation.engine import Plan
from wekatwin.files import PathLike
from wekatwin.study.grid import make_grid
from wekatwin.study.paper import FOLDS, REPEATS
from wekatwin.study.report.study import Study, load_study
from wekatwin.study.runner import run_grid

__all__ = ["Study", "load_study", "run_study"]


def run_study(
    data: DataLike | Iterable[DataLike] | None,
    out: PathLike,
    *,
    schemes: Any = None,
    noise: int | Iterable[int] | None = None,
    noise_on: str = "all",
    folds: int = FOLDS,
    repeats: int = REPEATS,
    seed: int = 1,
    weka_version: str | None = None,
    paper: bool = False,
    engine: str = "python",
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
    n_jobs: int = -1,
    scheduler: str | None = None,
    progress: bool = True,
    report: bool = True,
) -> Study:
    """Cross-validate every scheme on every data set at every noise level, and write a report.

    Results are stored in `out` as they come, and a later call computes only what is missing.
    A folder in which another study is running is refused.
    A cell that fails gives a warning and a row in `Study.failures`; the others still run.

    Parameters
    ----------
    data : Dataset, path, folder or bundled name, or a list of them
        None stands for the paper's 16 sets.
    out : path
        The study's folder.
    schemes : classifier or WEKA command line, or a list of them, optional
        By default the paper's nine. The first is the baseline of the significance marks.
    noise : int or list of int, optional
        Percentages of class labels to change. By default 0 to 50 in steps of 5.
    noise_on, folds, repeats, seed, weka_version, engine
        As in `cross_validate`.
    paper : bool
        Set the paper's printed values and claims beside the results, and default to WEKA 3.6.
    jars, timeout
        For ``engine="weka"``: your own jars, and the seconds allowed for one cross-validation.
    n_jobs : int
        Worker processes; -1 is one a core. Results do not depend on it.
    scheduler : str, optional
        The address of a dask.distributed scheduler, whose workers then do the work.
    progress : bool
        Show a progress bar on standard error.
    report : bool
        Write ``report.html``, ``results.csv``, the tables and the figures.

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
    grid = make_grid(
        data,
        schemes,
        noise,
        Plan(folds=folds, repeats=repeats, seed=seed, noise_on=noise_on),
        weka_version=weka_version,
        engine=engine,
        paper=paper,
        jars=jars,
        timeout=timeout,
    )
    study = run_grid(grid, Path(out), n_jobs, scheduler, progress=progress, report=report)
    for problem in study._problems():
        warnings.warn(problem, stacklevel=2)
    return study
