"""What the learners that hold other learners have in common."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import cycle, repeat
from typing import Any, TypeVar

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Examples, Header
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model, Trace, as_shares
from wekatwin.release import Release

Item = TypeVar("Item")


class Wrapper(Learner):
    """A learner with one kind of member. A subclass declares it as its last option."""

    takes_text = True
    estimator: Learner

    @property
    def members(self) -> tuple[Learner, ...]:
        return (self.estimator,)

    def could_build(self, model: Model) -> bool:
        members = model.members if isinstance(model, EnsembleModel) else ()
        return super().could_build(model) and all(map(self.estimator.could_build, members))


def member_texts(
    learners: Iterable[Learner],
    members: Sequence[Model],
    headers: Iterable[Header],
    release: Release,
) -> list[str | None]:
    """`learners` and `headers` repeat as need be."""
    triples = zip(cycle(learners), members, cycle(headers))
    return [learner.text(member, header, release) for learner, member, header in triples]


def listed(texts: list[str | None]) -> str | None:
    """Return the members' texts under WEKA's heading, or None if any has none."""
    if None in texts:
        return None
    return "All the base classifiers: \n\n" + "".join(f"{text}\n\n" for text in texts)


def run_all(builds: Iterable[Callable[[], Item]], n_jobs: int | None) -> list[Item]:
    """Call each of `builds`, on `n_jobs` threads.

    Iterating makes the random draws, and that happens in order whatever the threads do.
    """
    if n_jobs is None:
        return [build() for build in builds]
    from joblib import Parallel, delayed

    return Parallel(n_jobs, require="sharedmem", batch_size=1)(delayed(build)() for build in builds)


@dataclass(frozen=True, eq=False)
class EnsembleModel(Model):
    """Members whose answers are combined. By default each sees the data as it is."""

    members: Sequence[Model]

    def member_headers(self, header: Header) -> list[Header]:
        return [header] * len(self.members)

    def member_data(self, data: Examples) -> Iterable[Examples]:
        return [data] * len(self.members)

    def member_answers(self, data: Examples, in_sequence: bool) -> list[Floats]:
        views = zip(self.members, self.member_data(data), strict=True)
        return [member.predict(view, in_sequence) for member, view in views]

    def combine(self, answers: list[Floats], header: Header) -> Floats:
        """Add the members in order, and normalise. `cumsum` adds left to right; `sum` need not.

        For a numeric class, take the mean of the members that give a value.
        """
        if header.is_regression:
            known = [~np.isnan(answer) for answer in answers]
            sums = reduce(np.add, map(np.where, known, answers, repeat(0.0)))
            return sums / np.where(np.any(known, axis=0), np.sum(known, axis=0), np.nan)
        sums = reduce(np.add, answers)
        totals = sums.cumsum(axis=1)[:, -1:]
        return sums / np.where(np.abs(totals) < TOLERANCE, 1.0, totals)

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return self.combine(self.member_answers(data, in_sequence), data.header)

    def predict_with_members(self, data: Examples) -> tuple[Floats, list[Floats]]:
        answers = self.member_answers(data, in_sequence=True)
        return self.combine(answers, data.header), answers

    def after_predicting(self, data: Examples) -> Model:
        views = zip(self.members, self.member_data(data), strict=True)
        return replace(self, members=tuple(member.after_predicting(own) for member, own in views))

    def check(self, header: Header) -> None:
        if not self.members:
            raise ValueError("an ensemble has no members")
        for member, own in zip(self.members, self.member_headers(header), strict=True):
            member.check(own)

    def sizes(self) -> Counter[str]:
        """The members are those of the outermost ensemble. The rest is summed over all."""
        within = sum((member.sizes() for member in self.members), Counter[str]())
        del within["members"]
        return Counter(members=len(self.members)) + within

    def depth(self) -> int:
        return max(member.depth() for member in self.members)

    def importances(self, header: Header) -> Floats:
        amounts = np.zeros(len(header.predictors))
        for number, own_header in enumerate(self.member_headers(header)):
            own = self.members[number].importances(own_header)
            amounts += self.member_importances(number, own, header)
        return as_shares(amounts)

    def member_importances(self, number: int, own: Floats, header: Header) -> Floats:
        """Return what a member's `own` importances count for the ensemble's columns."""
        return own

    def facts(self, data: Examples) -> dict[tuple[str, str], Any]:
        """Return what the ensemble drew or worked out for its members, as `Trace.facts`."""
        return {}

    def trace(self, data: Examples) -> Trace:
        views = zip(self.members, self.member_data(data), strict=True)
        members = tuple(member.trace(view) for member, view in views)
        return Trace(self.kind, self.facts(data), members)
