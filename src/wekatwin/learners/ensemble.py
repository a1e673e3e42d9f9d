"""What the learners that hold other learners have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeVar

import numpy as np

from wekatwin.data.examples import Examples, Header
from wekatwin.kernels.numeric import TOLERANCE
from wekatwin.learners.base import Learner, Model, Proba
from wekatwin.learners.options import SEED, Checker, Value
from wekatwin.learners.trace import Trace
from wekatwin.release import Release

Item = TypeVar("Item")


@dataclass(frozen=True)
class Wrapper(Learner):
    """A learner with a member, which `-W` names and the options after `--` set up."""

    estimator: Learner

    def check(self, header: Header | None, release: Release) -> None:
        self.estimator.check(header, release)

    def require_counterpart(self) -> None:
        self.estimator.require_counterpart()

    def words(self, release: Release, short: bool) -> list[str]:
        name, *options = self.estimator.words(release, short)
        return [*super().words(release, short), "-W", name, *(["--", *options] if options else [])]


def _slots(text: str) -> int:
    return int(text) or -1  # WEKA's 0 and joblib's -1 both mean every core


ENSEMBLE_OPTIONS = (Value("-I", "n_estimators", int), SEED, Value("-num-slots", "n_jobs", _slots))


@dataclass(frozen=True)
class Ensemble(Wrapper):
    n_estimators: int = 10
    random_state: int = 1
    n_jobs: int | None = None

    def __post_init__(self) -> None:
        check = Checker(self)
        check.whole("n_estimators", 1)
        check.whole("random_state")
        if self.n_jobs == 1:
            object.__setattr__(self, "n_jobs", None)
        elif self.n_jobs == 0:
            check.refuse("n_jobs", "other than 0")
        elif self.n_jobs is not None:
            check.whole("n_jobs")

    def writes(self, option: Value, release: Release) -> bool:
        return option.field != "n_jobs"  # on several threads WEKA's forest does not repeat itself

    def run_all(self, builds: Iterable[Callable[[], Item]]) -> list[Item]:
        """Call each of `builds`, on `n_jobs` threads.

        Iterating makes the random draws, and that happens in order whatever the threads do.
        """
        if self.n_jobs is None:
            return [build() for build in builds]
        from joblib import Parallel, delayed

        return Parallel(self.n_jobs, require="sharedmem", batch_size=1)(
            delayed(build)() for build in builds
        )


@dataclass(frozen=True, eq=False)
class EnsembleModel(Model):
    """Members that each see the data in their own way, and whose probabilities are averaged."""

    members: Sequence[Model]

    @abstractmethod
    def member_headers(self, header: Header) -> list[Header]: ...

    @abstractmethod
    def member_data(self, data: Examples) -> Iterable[Examples]: ...

    def member_proba(self, data: Examples, in_sequence: bool) -> list[Proba]:
        views = zip(self.members, self.member_data(data), strict=True)
        return [member.proba(view, in_sequence) for member, view in views]

    def proba(self, data: Examples, in_sequence: bool) -> Proba:
        return vote(self.member_proba(data, in_sequence))

    def check(self, header: Header) -> None:
        if not self.members:
            raise ValueError("an ensemble has no members")
        for member, own in zip(self.members, self.member_headers(header), strict=True):
            member.check(own)

    def trace(self, header: Header, text: bool) -> Trace:
        pairs = zip(self.members, self.member_headers(header), strict=True)
        return Trace(tuple(member.trace(own, text) for member, own in pairs))


def vote(member_proba: list[Proba]) -> Proba:
    """Add the members in order, and normalise. `cumsum` adds left to right; `sum` need not."""
    sums = reduce(np.add, member_proba)
    totals = sums.cumsum(axis=1)[:, -1:]
    return sums / np.where(np.abs(totals) < TOLERANCE, 1.0, totals)
