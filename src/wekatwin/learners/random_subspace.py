"""Random Subspace (Ho 1998): each member sees a random choice of the columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import data_generator
from wekatwin.kernels import java_random
from wekatwin.kernels.column_draws import draw_subspaces
from wekatwin.learners.base import Context, Learner, Model, Proba, expect
from wekatwin.learners.ensemble import ENSEMBLE_OPTIONS, Ensemble, EnsembleModel
from wekatwin.learners.naive_bayes import NaiveBayes, NaiveBayesStack
from wekatwin.learners.options import Checker, Value
from wekatwin.learners.reptree import REPTree
from wekatwin.learners.trace import Trace
from wekatwin.learners.zero_r import ZeroRModel


@dataclass(frozen=True, eq=False)
class RandomSubSpaceModel(EnsembleModel):
    #: Members × columns, in the order in which each member sees them.
    subspaces: NDArray[np.int64]
    #: The members see the data as it is, with the class where it was.
    unchanged: bool

    def member_headers(self, header: Header) -> list[Header]:
        return [header if self.unchanged else header.select(own) for own in self.subspaces]

    def member_data(self, data: Examples) -> Iterable[Examples]:
        return (data if self.unchanged else data.select(own) for own in self.subspaces)

    def member_proba(self, data: Examples, in_sequence: bool) -> list[Proba]:
        if isinstance(self.members, NaiveBayesStack):
            return self.members.proba(data)
        return super().member_proba(data, in_sequence)

    def check(self, header: Header) -> None:
        expect(self.subspaces, np.int64, len(self.members), -1, below=len(header.n_labels))
        super().check(header)

    def trace(self, header: Header, text: bool) -> Trace:
        subspaces = tuple(map(tuple, self.subspaces.tolist()))
        return super().trace(header, text)._replace(subspaces=subspaces)


@dataclass(frozen=True)
class RandomSubSpace(Ensemble):
    weka_class = "weka.classifiers.meta.RandomSubSpace"
    weka_options = (Value("-P", "subspace_size", float), *ENSEMBLE_OPTIONS)

    estimator: Learner = field(default_factory=REPTree)
    subspace_size: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        Checker(self).number("subspace_size", lambda size: size >= 0, "that is not negative")

    def build(self, data: Examples, context: Context) -> Model:
        release, n_columns = context.release, len(data.columns)
        if not release.wrappers_keep_unlabelled:
            data = data.labelled()
        if n_columns == 0:
            return ZeroRModel.of(data)
        wanted = self.subspace_size * (n_columns if self.subspace_size < 1 else 1)
        size = min(max(int(wanted + 0.5), 1), n_columns)
        unchanged = size == n_columns and release.full_subspace_keeps_order
        # 3.6 draws a seed only for a member that has one. 3.9 always draws, for a wrapper.
        seeded = self.estimator.takes_seed(release)
        state = data_generator(data, self.random_state, release)
        subspaces, seeds = draw_subspaces(
            state, self.n_estimators, n_columns, size, seeded or release.seeded_wrappers
        )
        if unchanged:
            subspaces[:] = np.arange(size)

        def build_member(number: int) -> Model:
            learner, seed = self.estimator, int(seeds[number])
            if seeded and release.seeded_wrappers:
                seed = java_random.int32(data_generator(data, seed, release))
            learner = learner.reseeded(seed) if seeded else learner
            view = data if unchanged else data.select(subspaces[number])
            return learner.build(view, context.for_member(number))

        members: Sequence[Model]
        if isinstance(self.estimator, NaiveBayes) and self.n_jobs is None:
            members = NaiveBayesStack(data, subspaces, release)
        else:
            members = tuple(self.run_all(partial(build_member, n) for n in range(len(seeds))))
        return RandomSubSpaceModel(members, subspaces, unchanged)
