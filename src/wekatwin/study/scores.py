"""A study's stored results as arrays: data sets × schemes × noise levels × whatever else."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from wekatwin.arrays import Flags, Floats
from wekatwin.evaluation.diversity import Diversity
from wekatwin.study import store
from wekatwin.study.design import Cell, Design


@dataclass(frozen=True, eq=False)
class Scores:
    """Every array starts with the grid's three axes, and is NaN where a cell has no results."""

    design: Design
    #: By the names in store.COUNTS: … × repeats × folds.
    counts: dict[str, Floats]
    #: By the fields of Diversity.
    diversity: dict[str, Floats]
    failures: dict[Cell, str]

    @cached_property
    def done(self) -> Flags:
        return ~np.isnan(self.counts["n_test"][..., 0, 0])

    @property
    def not_run(self) -> int:
        return int((~self.done).sum()) - len(self.failures)

    @cached_property
    def complete(self) -> Flags:
        """The data sets that have every cell that any has.

        Summaries over data sets use only these, so that all their figures can be compared.
        """
        return (self.done == self.done.any(axis=0)).all(axis=(1, 2)) & self.done.any()

    @cached_property
    def summarised(self) -> Flags:
        """Schemes × noise levels: where there is a summary over data sets."""
        return np.asarray(self.done[self.complete].any(axis=0))

    @cached_property
    def failures_by_message(self) -> dict[str, str]:
        """Each distinct message, and the cells that failed with it, in words."""
        groups: dict[str, list[Cell]] = {}
        for cell, message in self.failures.items():
            groups.setdefault(message, []).append(cell)
        return {message: _in_words(cells) for message, cells in groups.items()}

    @cached_property
    def by_repeat(self) -> Floats:
        """… × repeats: the accuracy in percent, by weight, pooled over a repeat's folds."""
        return 100 * (self.counts["weight_correct"].sum(-1) / self.counts["weight_test"].sum(-1))

    @cached_property
    def by_fold(self) -> Floats:
        """… × (repeats · folds): the Experimenter's Percent_correct; NaN if nothing was scored."""
        with np.errstate(invalid="ignore"):
            percent = 100 * (self.counts["weight_correct"] / self.counts["weight_test"])
        return percent.reshape(*self.done.shape, -1)


def _in_words(cells: list[Cell]) -> str:
    parts = [(c.scheme.label, c.data.name, f"{c.noise}%") for c in cells]
    schemes, names, levels = (", ".join(dict.fromkeys(part)) for part in zip(*parts, strict=True))
    return f"{schemes} on {names} at {levels} noise"


def load_scores(folder: Path) -> Scores:
    design = store.read_design(folder)
    grid = len(design.datasets), len(design.schemes), len(design.noise)
    counts = np.full((len(store.COUNTS), *grid, design.repeats, design.folds), np.nan)
    diversity = np.full((len(Diversity._fields), *grid), np.nan)
    failures = {}
    for place, cell in zip(np.ndindex(grid), design.cells(), strict=True):
        outcome = store.read_cell(folder, design, cell)
        if isinstance(outcome, store.Failure):
            failures[cell] = outcome.message
        elif outcome is not None:
            counts[:, *place], diversity[:, *place] = outcome
    return Scores(
        design,
        dict(zip(store.COUNTS, counts, strict=True)),
        dict(zip(Diversity._fields, diversity, strict=True)),
        failures,
    )
