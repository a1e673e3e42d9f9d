"""A study's stored results as arrays: data sets × schemes × noise levels × whatever else."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from wekatwin.arrays import Flags, Floats
from wekatwin.errors import DataError
from wekatwin.evaluation.diversity import Diversity
from wekatwin.study import store
from wekatwin.study.design import Cell, Design
from wekatwin.study.metrics import ACCURACY, CPU_TIME, METRICS, Metric


@dataclass(frozen=True, eq=False)
class Scores:
    """Every array starts with the grid's three axes, and is NaN where a cell has no results."""

    design: Design
    #: By the names in store.MEASURES, and "cpu_seconds": … × repeats × folds.
    measures: dict[str, Floats]
    #: By the fields of Diversity.
    diversity: dict[str, Floats]
    failures: dict[Cell, str]
    #: What is compared.
    metric: Metric = ACCURACY

    def __post_init__(self) -> None:
        if self.metric.name in self.lacking:
            raise DataError(f"Cannot compare {self.metric.name}. {self.lack_in_words}")

    @property
    def lacking(self) -> list[str]:
        """The metrics that the folder's format did not keep."""
        return [name for name in METRICS if name not in (ACCURACY.name, *self.measures)]

    @property
    def lack_in_words(self) -> str:
        return (
            f"This folder has format {self.design.format}, which lacks "
            f"{', '.join(self.lacking)}. Running the study again computes them."
        )

    @cached_property
    def done(self) -> Flags:
        return ~np.isnan(self.measures["n_test"][..., 0, 0])

    @cached_property
    def scored(self) -> Flags:
        """The cells that are done, and in which the metric is defined in at least one fold."""
        return ~np.isnan(self.by_repeat[..., 0])

    @property
    def undefined_folds(self) -> int:
        """How many folds have rows to score, and yet no value of the metric."""
        has_rows = self.measures["weight_test"].reshape(self.by_fold.shape) > 0
        return int((has_rows & np.isnan(self.by_fold)).sum())

    @property
    def not_run(self) -> int:
        return int((~self.done).sum()) - len(self.failures)

    @cached_property
    def complete(self) -> Flags:
        """The data sets that have every cell that any has.

        Summaries over data sets use only these, so that all their figures can be compared.
        """
        return (self.scored == self.scored.any(axis=0)).all(axis=(1, 2)) & self.scored.any()

    @cached_property
    def summarised(self) -> Flags:
        """Schemes × noise levels: where there is a summary over data sets."""
        return np.asarray(self.scored[self.complete].any(axis=0))

    @cached_property
    def failures_by_message(self) -> dict[str, str]:
        """Each distinct message, and the cells that failed with it, in words."""
        groups: dict[str, list[Cell]] = {}
        for cell, message in self.failures.items():
            groups.setdefault(message, []).append(cell)
        return {message: _in_words(cells) for message, cells in groups.items()}

    @cached_property
    def by_repeat(self) -> Floats:
        """… × repeats: the metric's mean over a repeat's folds. Accuracy is pooled, by weight."""
        if self.metric == ACCURACY:
            correct, tested = (self.measures[n].sum(-1) for n in ("weight_correct", "weight_test"))
            return np.asarray(100 * (correct / tested))
        means = _mean_of_defined(self.measures[self.metric.name])
        # A repeat without a value stands at the others' mean, and so leaves that as it is.
        return np.where(np.isnan(means), _mean_of_defined(means)[..., None], means)

    @cached_property
    def by_fold(self) -> Floats:
        """… × (repeats · folds): the metric as the Experimenter has it; NaN if it is undefined."""
        if self.metric == ACCURACY:
            with np.errstate(invalid="ignore"):
                values = 100 * (self.measures["weight_correct"] / self.measures["weight_test"])
        else:
            values = self.measures[self.metric.name]
        return values.reshape(*self.done.shape, -1)


def _mean_of_defined(values: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(values, axis=-1) / (~np.isnan(values)).sum(axis=-1))


def _in_words(cells: list[Cell]) -> str:
    parts = [(c.scheme.label, c.data.name, f"{c.noise}%") for c in cells]
    schemes, names, levels = (", ".join(dict.fromkeys(part)) for part in zip(*parts, strict=True))
    return f"{schemes} on {names} at {levels} noise"


def load_scores(folder: Path) -> Scores:
    design = store.read_design(folder)
    grid = len(design.datasets), len(design.schemes), len(design.noise)
    names = store.MEASURES[design.format]
    arrays = np.full((len(names), *grid, design.repeats, design.folds), np.nan)
    diversity = np.full((len(Diversity._fields), *grid), np.nan)
    failures = {}
    for place, cell in zip(np.ndindex(grid), design.cells(), strict=True):
        outcome = store.read_cell(folder, design, cell)
        if isinstance(outcome, store.Failure):
            failures[cell] = outcome.message
        elif outcome is not None:
            arrays[:, *place], diversity[:, *place] = outcome
    measures = dict(zip(names, arrays, strict=True))
    if "training_seconds" in measures:
        measures[CPU_TIME.name] = measures["training_seconds"] + measures["testing_seconds"]
    return Scores(design, measures, dict(zip(Diversity._fields, diversity, strict=True)), failures)
