"""Bagging (Breiman 1996): each member learns from rows drawn with replacement."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from wekatwin.arrays import Codes, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import draw_rows
from wekatwin.data.sampling.java_text import number_text
from wekatwin.errors import SchemeError
from wekatwin.kernels import java_random
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.ensemble import EnsembleModel, Wrapper, listed, member_texts, run_all
from wekatwin.learners.model import Model, for_trace
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trees.reptree import REPTree
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.nested import Member
from wekatwin.schemes.options import SEED, Switch, Threads, Whole, n_members, option
from wekatwin.schemes.scheme import Context
from wekatwin.scores.extras import information_lines
from wekatwin.scores.metrics import Metrics, RegressionMetrics, measure_any
from wekatwin.scores.summary import overall_lines

BAG_SIZE = Whole("-P", 100, low=0, examples=(50, 80, 10, 150))
KEEP_OUT_OF_BAG = Switch("-store-out-of-bag-predictions", cosmetic=True)
PRINT_COMPLEXITY = Switch("-output-out-of-bag-complexity-statistics", cosmetic=True)
PRINT_MEMBERS = Switch("-print", cosmetic=True)
#: For a numeric class WEKA prints the lines on complexity, but adds nothing up for them.
_NO_COMPLEXITY = [
    f"{name:35}      0      bits      0      bits/instance"
    for name in (
        "Class complexity | order 0",
        "Class complexity | scheme",
        "Complexity improvement     (Sf)",
    )
]


@dataclass(frozen=True, eq=False)
class BaggingModel(EnsembleModel):
    #: The error rate on rows that members did not draw, if it was asked for. For a numeric class
    #: it is the root mean squared error, or in 3.6 the mean absolute error.
    out_of_bag_error: float | None = None
    #: From 3.8 on, the figures that WEKA prints for those rows.
    out_of_bag_summary: str | None = None
    #: The seed that it was built with, which a RandomForest prints.
    seed: int | None = None
    bags: tuple[Codes, ...] = for_trace()

    def with_out_of_bag(
        self, metrics: Metrics | RegressionMetrics, release: Release, extras: Sequence[str] = ()
    ) -> Self:
        """`extras` are further lines for the summary."""
        if isinstance(metrics, Metrics):
            error = metrics.incorrect / (metrics.total or np.nan)
        elif release.skips_unvoted_rows:
            error = metrics.root_mean_squared_error
        else:
            error = metrics.mean_absolute_error
        lines = ["", "", "*** Out-of-bag estimates ***", ""]
        lines += overall_lines(metrics, relative=True, extras=extras)
        summary = "".join(f"{line}\n" for line in lines)
        return replace(self, out_of_bag_error=float(error), out_of_bag_summary=summary)

    def facts(self, data: Examples) -> dict[tuple[str, str], Any]:
        return {("bag", f"member {number}"): rows for number, rows in enumerate(self.bags)}


@dataclass(frozen=True)
class Bagging(Wrapper):
    weka_class = "weka.classifiers.meta.Bagging"
    models = (BaggingModel,)
    regresses = True

    bag_size_percent: int = option(BAG_SIZE)
    oob_score: bool = option(Switch("-O"))
    keep_out_of_bag: bool = option(KEEP_OUT_OF_BAG)
    print_complexity: bool = option(PRINT_COMPLEXITY)
    copies_as_weights: bool = option(Switch("-represent-copies-using-weights", since="3.8.0"))
    print_members: bool = option(PRINT_MEMBERS)
    random_state: int = option(SEED)
    n_jobs: int | None = option(Threads())
    n_estimators: int = option(n_members(10))
    estimator: Learner = option(Member("-W", REPTree()))

    def check_release(self, release: Release) -> None:
        super().check_release(release)
        if release.exact_bag_size and self.bag_size_percent > 100:
            raise SchemeError("A bag (-P) can be at most 100% of the rows.")
        if not release.exact_bag_size and self.oob_score and self.bag_size_percent != 100:
            raise SchemeError(f"In WEKA {release.name} the out-of-bag error (-O) needs -P 100.")
        if self.copies_as_weights and not self.estimator.takes_weights(release):
            raise SchemeError(
                f"Bagging cannot represent copies as weights: {self.estimator.label} takes none."
            )

    def own_text(self, model: BaggingModel, header: Header, release: Release) -> str | None:
        is_3_6 = not release.generator_for_each_bag
        members: str | None = ""
        if self.print_members or is_3_6:
            members = listed(member_texts(self.members, model.members, [header], release))
        if is_3_6:
            return members and members + (f"{error_line(model)}\n" if self.oob_score else "")
        summary = model.out_of_bag_summary if self.oob_score else ""
        if members is None or summary is None:
            return None
        return (
            f"Bagging with {len(model.members)} iterations and base learner\n\n"
            f"{self.estimator.full_line(release)}{members}{summary}"
        )

    def build(self, data: Examples, context: Context) -> BaggingModel:
        release, bags = context.release, []
        if not release.wrappers_keep_unlabelled:
            data = data.labelled()
        size = self._bag_size(len(data.y), release)
        counted = self.copies_as_weights and (release.exact_bag_size or size == len(data.y))
        build_member = self.estimator.bag_builder(data, counted, context)

        def draw_members() -> Iterator[Callable[[], Model]]:
            shared = java_random.generator(self.random_state)
            seeded = self.estimator.takes_seed(release)
            for number in range(self.n_estimators):
                rows = self._draw_bag(data, size, number, shared, release)
                if self.oob_score or context.traced:
                    bags.append(np.sort(rows) if counted else rows)
                yield partial(build_member, rows, java_random.int32(shared) if seeded else None)

        model = BaggingModel(tuple(run_all(draw_members(), self.n_jobs)), seed=self.random_state)
        if self.oob_score:
            model = _with_out_of_bag_error(model, data, bags, release, self.print_complexity)
        return replace(model, bags=tuple(bags)) if context.traced else model

    def _bag_size(self, n_rows: int, release: Release) -> int:
        if release.generator_for_each_bag:
            return min(int(n_rows * (self.bag_size_percent / 100)), n_rows)
        return min(n_rows * self.bag_size_percent // 100, n_rows)

    def _draw_bag(
        self, data: Examples, size: int, number: int, shared: Ints, release: Release
    ) -> Codes:
        state = shared
        if release.generator_for_each_bag:
            state = java_random.generator((self.random_state + number + 2**31) % 2**32 - 2**31)
        rows = draw_rows(state, data.weights)
        if size < len(rows) and not release.exact_bag_size:
            java_random.shuffle(state, rows)
        return rows[:size]


def error_line(model: BaggingModel) -> str:
    """How 3.6 prints the out-of-bag error."""
    return f"Out of bag error: {number_text(model.out_of_bag_error or 0.0, RELEASES['3.6'], 4)}\n"


def _with_out_of_bag_error(
    model: BaggingModel, data: Examples, bags: list[Codes], release: Release, with_complexity: bool
) -> BaggingModel:
    """Let each member predict the rows that it did not draw, which leaves its mark on an IBk."""
    sums, voters = np.zeros((len(data.y), data.header.n_outputs)), np.zeros(len(data.y))
    members = []
    for member, bag in zip(model.members, bags, strict=True):
        rows = np.flatnonzero(np.bincount(bag, minlength=len(data.y)) == 0)
        left_out = data.take(rows)
        answers = member.predict(left_out, in_sequence=True)
        members.append(member.after_predicting(left_out))
        if data.header.is_regression:
            answered = ~np.isnan(answers[:, 0])
            rows, answers = rows[answered], answers[answered]
        sums[rows] += answers
        voters[rows] += 1
    totals = voters if data.header.is_regression else sums.cumsum(axis=1)[:, -1]
    answers = sums / np.where(totals > 0, totals, 1)[:, None]
    rows = np.flatnonzero(totals > 0) if release.skips_unvoted_rows else np.arange(len(totals))
    answers, y, weights = answers[rows], data.y[rows], data.weights[rows]
    if not (release.skips_unvoted_rows or data.header.is_regression):
        answers[~answers.any(axis=1), 0] = 1.0  # a row without a vote goes to the first class
    prior = np.broadcast_to(ZeroRModel.of(data).prior, answers.shape)
    metrics = measure_any(answers, prior, y, weights, release)
    extras: list[str] = []
    if with_complexity:
        extras = (
            _NO_COMPLEXITY
            if data.header.is_regression
            else information_lines(answers, prior, y, weights)
        )
    return replace(model, members=tuple(members)).with_out_of_bag(metrics, release, extras)
