"""Rotation Forest (Rodríguez, Kuncheva and Alonso 2006).

Each member sees all rows, through the principal components of random groups of columns. One
generator draws every member's groups first, and then each member's samples and its seed.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any, Self

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError, SchemeError
from wekatwin.filters.base import Filter
from wekatwin.filters.columns.principal_components import PrincipalComponents, eigenpairs
from wekatwin.kernels import java_random
from wekatwin.kernels.column_draws import draw_groups
from wekatwin.kernels.rotation.components import keep_components
from wekatwin.kernels.rotation.group_sample import Buckets, Coding, correlate_groups
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.attribute_selected_classifier import AttributeSelectedClassifier
from wekatwin.learners.meta.ensemble import EnsembleModel, Wrapper, listed, member_texts, run_all
from wekatwin.learners.meta.rotation import Eigenproblems, Rotation, Scaling
from wekatwin.learners.model import Model, for_trace
from wekatwin.learners.trees.j48 import J48
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.nested import Member
from wekatwin.schemes.options import (
    SEED,
    Given,
    OnlyDefault,
    Switch,
    Threads,
    Whole,
    n_members,
    option,
)
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.scheme import Context

_ALL_COMPONENTS = "weka.filters.unsupervised.attribute.PrincipalComponents -R 1.0 -A 5 -M -1"
_Built = tuple[Model, Rotation, Eigenproblems]


@dataclass(frozen=True, eq=False)
class RotationForestModel(EnsembleModel):
    scaling: Scaling
    rotations: tuple[Rotation, ...]
    eigenproblems: tuple[Eigenproblems, ...] = for_trace()

    def member_headers(self, header: Header) -> list[Header]:
        return [rotation.header(header.class_attribute) for rotation in self.rotations]

    def member_data(self, data: Examples) -> Iterable[Examples]:
        scaled = self.scaling.apply(data.columns)
        return (rotation.apply(data, scaled) for rotation in self.rotations)

    def combine(self, answers: list[Floats], header: Header) -> Floats:
        if header.is_regression:  # unlike in the other ensembles, one missing value spoils the mean
            return reduce(np.add, answers) / len(answers)
        return super().combine(answers, header)

    def check(self, header: Header) -> None:
        self.scaling.check(header)
        for rotation in self.rotations:
            rotation.check(header.n_labels[self.scaling.useful])
        super().check(header)

    def member_importances(self, number: int, own: Floats, header: Header) -> Floats:
        """A component's share goes to its columns by their squared loadings, which sum to 1."""
        rotation = self.rotations[number]
        amounts = np.zeros(len(header.predictors))
        np.add.at(
            amounts, self.scaling.useful[rotation.coding.source], rotation.matrix() ** 2 @ own
        )
        return amounts

    def facts(self, data: Examples) -> dict[tuple[str, str], Any]:
        """A group's columns are counted among those that are left once the useless are removed."""
        facts: dict[tuple[str, str], Any] = {}
        for member, rotation in enumerate(self.rotations):
            facts["groups", f"member {member}"] = rotation.group_columns()
        for member, problems in enumerate(self.eigenproblems):
            for group, parts in enumerate(problems.by_group(self.rotations[member].coding.bounds)):
                for name, part in parts.items():
                    facts["rotation", f"member {member}, group {group}, {name}"] = part
        for member, view in enumerate(self.member_data(data)):
            facts["rotation", f"member {member}, first test row after rotation"] = view.columns[
                :, 0
            ]
        return facts


def _filter_of(projection: str) -> Any:
    return parse_scheme(Filter, projection)


def _keeps_all_components(text: str) -> bool:
    """Its -A is free, and says how many terms a component's name has."""
    given = _filter_of(text)
    most_names = getattr(given, "most_names", 0)
    return bool(given == PrincipalComponents(covered_variance=1.0, most_names=most_names))


class _Projection(OnlyDefault):
    def read(self, given: Given) -> str:
        super().read(given)
        return str(_filter_of(given[0][1]).full_line(RELEASES["3.9"]))


@dataclass(frozen=True)
class RotationForest(Wrapper):
    weka_class = "weka.classifiers.meta.RotationForest"
    models = (RotationForestModel,)
    regresses = True
    takes_text = False

    number_of_groups: bool = option(Switch("-N"))
    min_group: int = option(Whole("-G", 3, low=1, examples=(1, 2, 5)))
    max_group: int = option(Whole("-H", 3, low=1, examples=(1, 2, 4)))
    removed_percentage: int = option(Whole("-P", 50, low=0, high=99, examples=(0, 25, 90)))
    projection: str = option(
        _Projection("-F", _ALL_COMPONENTS, means_default=_keeps_all_components)
    )
    n_estimators: int = option(n_members(10))
    random_state: int = option(SEED)
    n_jobs: int | None = option(Threads())
    drop_null_components: bool = option(Switch("-drop-null-components"))  # ours, not WEKA's
    estimator: Learner = option(Member("-W", J48()))

    def weka_order(self, release: Release) -> list[str]:
        return ["-N", "-G", "-H", "-P", "-F", "-S", "-num-slots"]

    def could_build(self, model: Model) -> bool:
        return isinstance(model, RotationForestModel) and super().could_build(model)

    def require_counterpart(self) -> None:
        if self.drop_null_components:
            raise SchemeError(
                "RotationForest with drop_null_components has no WEKA counterpart. To see how far "
                "it departs from WEKA, name WEKA's scheme with --against (in Python, against=)."
            )
        super().require_counterpart()

    def as_trained(self, model: Model, header: Header) -> Self:
        most = max(len(header.predictors), 1)
        low, high = sorted([min(self.min_group, most), min(self.max_group, most)])
        return replace(self, min_group=low, max_group=high)

    def own_text(self, model: RotationForestModel, header: Header, release: Release) -> str | None:
        useful = header.select(model.scaling.useful)
        headers = [
            self._named_header(number, rotation, useful, release)
            for number, rotation in enumerate(model.rotations)
        ]
        return listed(member_texts(self.members, model.members, headers, release))

    def _named_header(
        self, number: int, rotation: Rotation, useful: Header, release: Release
    ) -> Header:
        """Return a member's header with WEKA's names, which are slow to make."""
        names = rotation.names(useful.predictors, _filter_of(self.projection), release)
        rotated = rotation.header(useful.class_attribute)
        named = tuple(Attribute(name) for name in names)
        return rotated._replace(predictors=named, relation=f"rotated-{number}-")

    def build(self, data: Examples, context: Context) -> RotationForestModel:
        release = context.release
        state = data_generator(data, self.random_state, release)
        scaling = Scaling.fit(data, context)
        scaled, n_labels = scaling.apply(data.columns), data.header.n_labels[scaling.useful]
        buckets = _buckets(data)
        partitions = [
            self._draw_groups(state, len(n_labels), len(data.columns))
            for _ in range(self.n_estimators)
        ]

        def build_member(
            number: int, learner: Learner, coding: Coding, places: Ints, correlations: Floats
        ) -> _Built:
            values, vectors = eigenpairs(coding.bounds, correlations, release)
            kept = keep_components(coding.bounds, values, vectors, self.drop_null_components)
            rotation = Rotation(*partitions[number], coding, *kept, places)
            rows = rotation.apply(data, scaled)
            if _keeps_names(learner):
                useful = data.header.select(scaling.useful)
                rows = rows._replace(header=self._named_header(number, rotation, useful, release))
            model = learner.build(rows, context)
            return model, rotation, Eigenproblems(correlations, values, vectors)

        def draw_members() -> Iterator[Callable[[], _Built]]:
            for number, partition in enumerate(partitions):
                sampled = correlate_groups(
                    state, scaled, n_labels, buckets, *partition, self.removed_percentage,
                    release.lapack_components,
                )  # fmt: skip
                learner = self.estimator
                if learner.takes_seed(release):
                    learner = learner.reseeded(java_random.int32(state))
                yield partial(build_member, number, learner, *sampled)

        members, rotations, problems = zip(*run_all(draw_members(), self.n_jobs), strict=True)
        return RotationForestModel(members, scaling, rotations, problems if context.traced else ())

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


def _keeps_names(learner: Learner) -> bool:
    """Whether a part of its text, with the columns' names, is written while it trains."""
    is_selecting = isinstance(learner, AttributeSelectedClassifier)
    return is_selecting or any(map(_keeps_names, learner.members))


def _buckets(data: Examples) -> Buckets:
    n_classes = data.header.n_classes
    if data.header.is_regression:  # one bucket holds all rows
        return Buckets(np.arange(len(data.y), dtype=np.uint32), np.array([0, len(data.y)]), 0)
    keys = np.where(data.y < 0, n_classes, data.y)
    bounds = np.append(0, np.bincount(keys, minlength=n_classes).cumsum())
    return Buckets(keys.argsort(kind="stable").astype(np.uint32), bounds, n_classes)
