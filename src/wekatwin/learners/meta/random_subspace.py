"""Random Subspace (Ho 1998): each member sees a random choice of the columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import in_place_of_weights
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.filters.columns.remove import Remove
from wekatwin.filters.transforms import Take
from wekatwin.kernels import java_random
from wekatwin.kernels.column_draws import draw_subspaces
from wekatwin.learners.base import Learner
from wekatwin.learners.bayes.subspaces import build_together, builds_together, predict_together
from wekatwin.learners.meta.ensemble import EnsembleModel, Wrapper, listed, run_all
from wekatwin.learners.meta.filtered_classifier import FilteredClassifier, FilteredModel
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trees.reptree import REPTree
from wekatwin.release import Release
from wekatwin.schemes.nested import Member
from wekatwin.schemes.options import SEED, Number, Threads, n_members, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class RandomSubSpaceModel(EnsembleModel):
    #: Members × columns, in the order in which each member sees them.
    subspaces: Ints
    #: The members see the data as it is, with the class where it was.
    unchanged: bool
    #: For the text. The members' seeds, if they take any; and if `unchanged`, the order drawn.
    seeds: Ints | None = None
    drawn: Ints | None = None

    def member_headers(self, header: Header) -> list[Header]:
        return [header if self.unchanged else header.select(own) for own in self.subspaces]

    def member_data(self, data: Examples) -> Iterable[Examples]:
        return (data if self.unchanged else data.select(own) for own in self.subspaces)

    def member_answers(self, data: Examples, in_sequence: bool) -> list[Floats]:
        answers = predict_together(self.members, self.subspaces, data)
        return answers or super().member_answers(data, in_sequence)

    def check(self, header: Header) -> None:
        expect(self.subspaces, np.int64, len(self.members), -1, below=len(header.n_labels))
        if self.seeds is not None:
            expect(self.seeds, np.int64, len(self.members), low=-(2**31), below=2**31)
        if self.drawn is not None:
            expect(self.drawn, np.int64, *self.subspaces.shape, below=len(header.n_labels))
        super().check(header)

    def member_importances(self, number: int, own: Floats, header: Header) -> Floats:
        amounts = np.zeros(len(header.predictors))
        amounts[self.subspaces[number]] = own
        return amounts

    def facts(self, data: Examples) -> dict[tuple[str, str], Any]:
        return {("subspace", f"member {n}"): columns for n, columns in enumerate(self.subspaces)}


@dataclass(frozen=True)
class RandomSubSpace(Wrapper):
    weka_class = "weka.classifiers.meta.RandomSubSpace"
    models = (RandomSubSpaceModel,)
    regresses = True

    subspace_size: float = option(Number("-P", 0.5, examples=(0.3, 0.8, 1, 2, 50, 0.01)))
    n_estimators: int = option(n_members(10))
    random_state: int = option(SEED)
    n_jobs: int | None = option(Threads())
    estimator: Learner = option(Member("-W", REPTree()))

    def weka_order(self, release: Release) -> list[str]:
        return ["-P", "-S", "-num-slots"]

    def own_text(self, model: RandomSubSpaceModel, header: Header, release: Release) -> str | None:
        """In WEKA each member is a FilteredClassifier with a Remove."""
        if model.seeds is None and self.estimator.takes_seed(release):
            return None
        texts = []
        for number, kept in enumerate(model.subspaces if model.drawn is None else model.drawn):
            positions = [*(kept + (kept >= header.target)).tolist(), header.target]
            remove = Remove(invert=True, columns=",".join(str(at + 1) for at in positions))
            take = Take(model.subspaces[number], header.target if model.unchanged else len(kept))
            seed = None if model.seeds is None else int(model.seeds[number])
            member = FilteredModel(take, model.members[number], member_seed=seed)
            wrapper = FilteredClassifier(filter=remove, estimator=self.estimator)
            texts.append(wrapper.text(member, header, release))
        return listed(texts)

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
        resamples = not self.estimator.takes_weights(release)
        state = data_generator(data, self.random_state, release)
        subspaces, seeds = draw_subspaces(
            state, self.n_estimators, n_columns, size, seeded or release.seeded_wrappers
        )
        drawn = subspaces.copy() if unchanged else None
        if unchanged:
            subspaces[:] = np.arange(size)

        def build_member(number: int) -> Model:
            learner, seed, rows = self.estimator, int(seeds[number]), data
            if release.seeded_wrappers and (seeded or resamples):  # as FilteredClassifier does
                own = data_generator(data, seed, release)
                rows = in_place_of_weights(data, own) if resamples else data
                seed = seeds[number] = java_random.int32(own)
            learner = learner.reseeded(seed) if seeded else learner
            view = rows if unchanged else rows.select(subspaces[number])
            return learner.build(view, context)

        if builds_together(self.estimator) and self.n_jobs is None:
            members = build_together(data, subspaces, release)
        else:
            builds = (partial(build_member, number) for number in range(len(seeds)))
            members = tuple(run_all(builds, self.n_jobs))
        return RandomSubSpaceModel(members, subspaces, unchanged, seeds if seeded else None, drawn)
