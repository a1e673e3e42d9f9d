"""Build several schemes' models on one training part, doing once what they have in common.

Rotation Forests that differ only in a member without a seed draw the same groups and rotations.
So one forest is built, whose every member is all of theirs, and is then taken apart.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from wekatwin.data.examples import Examples
from wekatwin.kernels.compiler.clock import cpu_seconds
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.rotation_forest import RotationForest
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroR
from wekatwin.release import Release
from wekatwin.schemes.scheme import Context


class Built(NamedTuple):
    model: Model
    #: The CPU time of all the work that it needed, whether or not others needed it too.
    seconds: float


def groups_of(learners: Sequence[Learner], release: Release) -> list[list[int]]:
    """Return the learners' positions, with those together that `build_group` can take."""
    groups: dict[object, list[int]] = {}
    for position, learner in enumerate(learners):
        key: object = position
        # On threads, the members' times could not be told apart.
        is_plain_forest = isinstance(learner, RotationForest) and learner.n_jobs is None
        if is_plain_forest and not learner.members[0].takes_seed(release):
            key = _with_member(learner, ZeroR())
        groups.setdefault(key, []).append(position)
    return [*groups.values()]


def build_group(learners: Sequence[Learner], data: Examples, context: Context) -> list[Built]:
    if len(learners) == 1:
        return [_build(learners[0], data, context)]
    side_by_side = _SideBySide(tuple(forest.members[0] for forest in learners))
    forest: Any
    forest, seconds = _build(_with_member(learners[0], side_by_side), data, context)
    by_forest = [*zip(*forest.members, strict=True)]
    own_seconds = [sum(member.seconds for member in members) for members in by_forest]
    shared_seconds = seconds - sum(own_seconds)
    return [
        Built(replace(forest, members=tuple(each.model for each in members)), shared_seconds + own)
        for members, own in zip(by_forest, own_seconds, strict=True)
    ]


def _build(learner: Learner, data: Examples, context: Context) -> Built:
    started = cpu_seconds()
    model = learner.build(data, context)
    return Built(model, cpu_seconds() - started)


def _with_member(forest: Any, member: Learner) -> Learner:
    return replace(forest, estimator=member)


@dataclass(frozen=True)
class _SideBySide(Learner):
    """It stands in for a forest's member, and builds a list in place of a Model."""

    learners: tuple[Learner, ...]

    def build(self, data: Examples, context: Context) -> Any:
        return [_build(learner, data, context) for learner in self.learners]
