"""A study's stored results as arrays: data sets × schemes × noise levels × whatever else."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from wekatwin.arrays import Flags, Floats, Ints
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
    #: By a finished cell's place in the grid.
    inside: dict[tuple[int, ...], store.Inside]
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
        """How many folds have rows to score, and yet are left out of the comparison."""
        has_rows = self.measures["weight_test"].reshape(self.by_fold.shape) > 0
        return int((has_rows & np.isnan(self.by_fold)).any(axis=1).sum())

    @property
    def not_run(self) -> int:
        return int((~self.done).sum()) - len(self.failures)

    @cached_property
    def complete(self) -> Flags:
        """The data sets that have every cell that any has.

        Summaries over data sets use only these, so that all their figures can be compared.
        """
        return (self.scored == self.scored.any(axis=0)).all(axis=(1, 2)) & self.scored.any()

    def of_whole_sets(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the rows of the data sets that are `complete`."""
        names = np.array([data.name for data in self.design.datasets])
        return table[table.dataset.isin(names[self.complete])]

    def names_at(self, place: tuple[int, ...]) -> tuple[str, str, int]:
        """Return a cell's data set, scheme and noise level."""
        design, (data, scheme, level) = self.design, place
        return design.datasets[data].name, design.schemes[scheme].label, design.noise[level]

    def places(self, *places: Ints) -> pd.DataFrame:
        """`names_at`, for many cells."""
        axes = {
            "dataset": np.array([each.name for each in self.design.datasets], dtype=object),
            "scheme": np.array([each.label for each in self.design.schemes], dtype=object),
            "noise": np.array(self.design.noise),
        }
        return pd.DataFrame({name: axes[name][at] for name, at in zip(axes, places, strict=True)})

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
        means = _mean_of_defined(self.by_fold.reshape(self.measures["n_test"].shape))
        # A repeat without a value stands at the others' mean, and so leaves that as it is.
        return np.where(np.isnan(means), _mean_of_defined(means)[..., None], means)

    @cached_property
    def by_fold(self) -> Floats:
        """… × (repeats · folds): the metric in each fold.

        Schemes are compared on the same folds: where one has no value, all have NaN.
        """
        if self.metric == ACCURACY:
            with np.errstate(invalid="ignore"):
                values = 100 * (self.measures["weight_correct"] / self.measures["weight_test"])
        else:
            values = self.measures[self.metric.name]
        values = values.reshape(*self.done.shape, -1)
        undefined = (np.isnan(values) & self.done[..., None]).any(axis=1, keepdims=True)
        return np.where(undefined, np.nan, values)


def _mean_of_defined(values: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(values, axis=-1) / (~np.isnan(values)).sum(axis=-1))


def _in_words(cells: list[Cell]) -> str:
    parts = [(c.scheme.label, c.data.name, f"{c.noise}%") for c in cells]
    schemes, names, levels = (", ".join(dict.fromkeys(part)) for part in zip(*parts, strict=True))
    return f"{schemes} on {names} at {levels} noise"


def load_scores(folder: Path, design: Design) -> Scores:
    grid = len(design.datasets), len(design.schemes), len(design.noise)
    names = store.MEASURES[design.format]
    arrays = np.full((len(names), *grid, design.repeats, design.folds), np.nan)
    diversity = np.full((len(Diversity._fields), *grid), np.nan)
    inside, failures = {}, {}
    for place, cell in zip(np.ndindex(grid), design.cells(), strict=True):
        outcome = store.read_cell(folder, design, cell)
        if isinstance(outcome, store.Failure):
            failures[cell] = outcome.message
        elif outcome is not None:
            arrays[:, *place], diversity[:, *place], inside[place] = outcome
    measures = dict(zip(names, arrays, strict=True))
    if design.format == 2:
        measures |= _from_format_2(measures, design)
    if "training_seconds" in measures:
        measures[CPU_TIME.name] = measures["training_seconds"] + measures["testing_seconds"]
    terms = dict(zip(Diversity._fields, diversity, strict=True))
    return Scores(design, measures, terms, inside, failures)


def _from_format_2(measures: dict[str, Floats], design: Design) -> dict[str, Floats]:
    """It kept WEKA's values alone. Work out ours, as far as they follow from those."""
    kappa, f_measure, roc_area = (measures[name] for name in ("kappa", "f_measure", "roc_area"))
    # In a fold of one class, WEKA's ROC area is NaN, or 0 before 3.8.2.
    one_class = np.isnan(roc_area) | ((roc_area == 0) & (kappa == 1))
    # If one of two classes is never predicted, the other's share and precision are the accuracy.
    with np.errstate(invalid="ignore"):
        accuracy = measures["weight_correct"] / measures["weight_test"]
    is_binary = np.array([data.classes == 2 for data in design.datasets]).reshape(-1, 1, 1, 1, 1)
    never_predicted = np.isnan(f_measure) & is_binary
    return {
        "kappa": np.where(one_class, np.nan, kappa),
        "f_measure": np.where(never_predicted, 2 * accuracy**2 / (1 + accuracy), f_measure),
        "roc_area": np.where(one_class, np.nan, roc_area),
        "weka_kappa": kappa,
        "weka_f_measure": f_measure,
        "weka_roc_area": roc_area,
    }
