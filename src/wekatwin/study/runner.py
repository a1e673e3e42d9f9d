"""Run the cells of a grid that a folder lacks, and store each as it ends."""

import logging
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from numbers import Integral
from pathlib import Path

import numpy as np
from joblib import effective_n_jobs
from tqdm import tqdm

from wekatwin.errors import DataError, SchemeError
from wekatwin.evaluation.engine import Plan
from wekatwin.learners.schemes import as_learner
from wekatwin.study import store, workers
from wekatwin.study.design import Cell
from wekatwin.study.grid import Grid
from wekatwin.study.piece import run_piece
from wekatwin.study.report.study import Study

MAX_JOBS = 1024
#: Rough relative costs, fitted on the paper's sets. They order the work and feed the time left.
_EFFORT = {"single": 1, "RS": 4, "RF": 16}
_WARM_UP_ROWS = 60


def run_grid(
    grid: Grid,
    folder: Path,
    n_jobs: int,
    scheduler: str | None,
    *,
    progress: bool = True,
    report: bool = True,
) -> Study:
    """Finish the grid in `folder`, which no other study may use meanwhile."""
    if not isinstance(n_jobs, Integral) or n_jobs == 0 or n_jobs > MAX_JOBS:
        raise DataError(
            f"The number of jobs must be from 1 to {MAX_JOBS:,}, or -1 for all cores, "
            f"not {n_jobs!r}."
        )
    with store.claimed(folder, grid.design):
        _run_missing(grid, folder, n_jobs, scheduler, progress)
        study = Study(folder)
        if report:
            study.write_report()
    return study


def _run_missing(
    grid: Grid, folder: Path, n_jobs: int, scheduler: str | None, progress: bool
) -> None:
    design = grid.design
    # The longest first, so that no worker is left alone with a long one at the end.
    cells = {design.key(cell): cell for cell in sorted(design.cells(), key=_effort, reverse=True)}
    todo = {
        key: cell
        for key, cell in cells.items()
        if not isinstance(store.read_cell(folder, design, cell), store.Outcome)
    }
    stored = len(cells) - len(todo)
    if stored:
        logging.getLogger("wekatwin").info("%d of %d cells are stored already", stored, len(cells))
    if not todo:
        return

    pieces = {key: grid.piece(cell) for key, cell in todo.items()}
    count = min(effective_n_jobs(n_jobs), len(pieces))
    if scheduler is None and design.engine == "python":
        _warm_up(grid, todo.values())
    if scheduler is not None:
        finished = workers.on_dask(pieces, scheduler)
    elif count == 1:
        finished = workers.in_this_process(pieces)
    else:
        finished = workers.in_processes(pieces, count)

    bar = tqdm(
        desc=f"{stored}/{len(cells)} cells",
        total=sum(map(_effort, todo.values())),
        bar_format="{percentage:3.0f}% |{bar}| {desc}, {elapsed} gone, {remaining} left",
        mininterval=0.2 if sys.stderr and sys.stderr.isatty() else 30,  # a log needs few lines
        miniters=1,
        smoothing=0,
        disable=not progress,
    )
    with bar, closing(finished):
        for done, (key, outcome) in enumerate(finished, stored + 1):
            store.write_cell(folder, design, todo[key], outcome)
            bar.set_description_str(f"{done}/{len(cells)} cells", refresh=False)
            bar.update(_effort(todo[key]))


def _effort(cell: Cell) -> int:
    values = cell.data.rows * (cell.data.nominal + cell.data.numeric)
    return round((2000 + values) ** 0.85) * _EFFORT[cell.scheme.family]


def _warm_up(grid: Grid, cells: Iterable[Cell]) -> None:
    """Compile the kernels here, once, on a few rows.

    The workers then load them from disk, and the compiler's minute does not skew the time left.
    """
    kinds = {(c.scheme, c.data.missing > 0, c.data.weighted): c for c in cells}
    for piece in map(grid.piece, kinds.values()):
        data = piece.data
        spread = np.arange(0, len(data), 1 + len(data) // _WARM_UP_ROWS)
        rows = np.union1d(spread, np.flatnonzero(np.isnan(data.values).any(axis=1))[:10])
        few = replace(
            data, values=data.values[rows], weights=data.weights[rows], sparse=data.sparse[rows]
        )
        with suppress(SchemeError):
            # Someone else's classifier may crash, so it runs only in a worker.
            as_learner(piece.scheme).require_counterpart()
            run_piece(replace(piece, data=few, plan=Plan(folds=2, noise=10)))
