"""Rotation Forest (Rodríguez, Kuncheva and Alonso 2006).

Each member sees all rows, through the principal components of random groups of columns. One
generator draws every member's groups first, and then each member's samples and its seed.
"""

import shlex
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import data_generator
from wekatwin.errors import DataError, SchemeError
from wekatwin.kernels import java_random
from wekatwin.kernels.column_draws import draw_groups
from wekatwin.kernels.rotation.components import keep_components, solve_groups
from wekatwin.kernels.rotation.group_sample import Buckets, Coding, correlate_groups
from wekatwin.learners.base import Context, Learner, Model
from wekatwin.learners.ensemble import ENSEMBLE_OPTIONS, Ensemble, EnsembleModel
from wekatwin.learners.j48 import J48
from wekatwin.learners.options import Checker, Inert, Switch, Value
from wekatwin.learners.rotation import Floats, Ints, Rotation, Scaling, flat_eigenpairs
from wekatwin.learners.trace import Trace


@dataclass(frozen=True, eq=False)
class RotationForestModel(EnsembleModel):
    scaling: Scaling
    rotations: tuple[Rotation, ...]

    def member_headers(self, header: Header) -> list[Header]:
        return [rotation.header(header.class_attribute) for rotation in self.rotations]

    def member_data(self, data: Examples) -> Iterable[Examples]:
        scaled = self.scaling.apply(data.columns)
        return (rotation.apply(data, scaled) for rotation in self.rotations)

    def check(self, header: Header) -> None:
        self.scaling.check(header)
        for rotation in self.rotations:
            rotation.check(header.n_labels[self.scaling.useful])
        super().check(header)

    def trace(self, header: Header, text: bool) -> Trace:
        groups = tuple(rotation.group_columns() for rotation in self.rotations)
        components = tuple(tuple(rotation.components()) for rotation in self.rotations)
        return super().trace(header, text)._replace(groups=groups, components=components)


def _keeps_all_components(text: str) -> bool:
    name, *words = shlex.split(text)
    options = {"-R": "0.95", "-M": "-1"} | dict(zip(words[::2], words[1::2], strict=True))
    options.pop("-A", None)  # how long the components' names are
    values = {flag: float(value) for flag, value in options.items()}
    return name.rpartition(".")[2] == "PrincipalComponents" and values == {"-R": 1, "-M": -1}


@dataclass(frozen=True)
class RotationForest(Ensemble):
    weka_class = "weka.classifiers.meta.RotationForest"
    weka_options = (
        Switch("-N", "number_of_groups", True),
        Value("-G", "min_group", int),
        Value("-H", "max_group", int),
        Value("-P", "removed_percentage", int),
        *ENSEMBLE_OPTIONS,
        Switch("-drop-null-components", "drop_null_components", True),  # ours, not WEKA's
        Inert("-F", _keeps_all_components, "PrincipalComponents -R 1.0 -M -1"),
    )

    estimator: Learner = field(default_factory=J48)
    min_group: int = 3
    max_group: int = 3
    number_of_groups: bool = False
    removed_percentage: int = 50
    drop_null_components: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check = Checker(self)
        check.whole("min_group", 1)
        check.whole("max_group", 1)
        check.whole("removed_percentage", 0, 99)
        check.switches("number_of_groups", "drop_null_components")

    def require_counterpart(self) -> None:
        if self.drop_null_components:
            raise SchemeError(
                "RotationForest with drop_null_components has no WEKA counterpart. To see how far "
                "it departs from WEKA, name WEKA's scheme with --against (in Python, against=)."
            )
        super().require_counterpart()

    def build(self, data: Examples, context: Context) -> RotationForestModel:
        release = context.release
        state = data_generator(data, self.random_state, release)
        scaling = Scaling.fit(data, release)
        scaled, n_labels = scaling.apply(data.columns), data.header.n_labels[scaling.useful]
        buckets = _buckets(data)
        partitions = [
            self._draw_groups(state, len(n_labels), len(data.columns))
            for _ in range(self.n_estimators)
        ]

        def build_member(
            number: int, learner: Learner, coding: Coding, correlations: Floats
        ) -> tuple[Model, Rotation]:
            ours = solve_groups(coding.bounds, correlations)
            guides = (context.guide and context.guide.components) or ()
            theirs = number < len(guides) and flat_eigenpairs(guides[number], coding.bounds)
            kept = keep_components(coding.bounds, *(theirs or ours), self.drop_null_components)
            rotation = Rotation(*partitions[number], coding, correlations, *ours, *kept)
            return learner.build(rotation.apply(data, scaled), context.for_member(number)), rotation

        def draw_members() -> Iterator[Callable[[], tuple[Model, Rotation]]]:
            for number, partition in enumerate(partitions):
                sampled = correlate_groups(
                    state, scaled, n_labels, buckets, *partition, self.removed_percentage,
                    release.lapack_components,
                )  # fmt: skip
                learner = self.estimator
                if learner.takes_seed(release):
                    learner = learner.reseeded(java_random.int32(state))
                yield partial(build_member, number, learner, *sampled)

        members, rotations = zip(*self.run_all(draw_members()), strict=True)
        return RotationForestModel(members, scaling, rotations)

    def _draw_groups(self, state: Ints, n_useful: int, n_columns: int) -> tuple[Ints, Ints]:
        """Return one member's columns, group after group, and where each group starts."""
        low, high = sorted([min(self.min_group, n_columns), min(self.max_group, n_columns)])
        columns, bounds = draw_groups(state, n_useful, low, high, self.number_of_groups)
        if len(bounds) - 1 > n_useful:  # WEKA never returns from this
            raise DataError(
                f"RotationForest -N cannot make {len(bounds) - 1} groups from {n_useful} useful "
                "attributes. Lower -G and -H."
            )
        return columns, bounds


def _buckets(data: Examples) -> Buckets:
    n_classes = data.header.n_classes
    keys = np.where(data.y < 0, n_classes, data.y)
    bounds = np.append(0, np.bincount(keys, minlength=n_classes).cumsum())
    return Buckets(keys.argsort(kind="stable").astype(np.uint32), bounds, n_classes)
