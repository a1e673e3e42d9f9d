"""Our engine: build a model on each training part, and let it predict the test part."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import MANY_CELLS, Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.parallel import side_by_side
from wekatwin.evaluation.protocols import Plan
from wekatwin.evaluation.result import FoldRun, Result, Seen, only_tested
from wekatwin.evaluation.sharing import Built, build_group, groups_of
from wekatwin.kernels.compiler.clock import cpu_seconds
from wekatwin.learners.base import Learner
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.schemes import as_learner
from wekatwin.learners.trained import Trained
from wekatwin.release import Release
from wekatwin.schemes.scheme import Context


class _Part(NamedTuple):
    """One fold of one repeat. The tables are whole files, with any noise that goes there."""

    repeat: int
    fold: int
    data: Examples
    train_rows: Ints
    tested: Examples
    test_rows: Ints


class _Answer(NamedTuple):
    """What one scheme made of one part."""

    proba: Floats
    member_proba: list[Floats]
    #: Of building, and of predicting.
    seconds: tuple[float, float]
    run: FoldRun | None


class _Outcome(NamedTuple):
    """What all schemes made of one part."""

    repeat: int
    fold: int
    test_rows: Ints
    labels: NDArray[Any]
    prior: Floats
    #: Of taking the rows and adding the noise.
    seconds: float
    answers: list[_Answer]


@dataclass(frozen=True)
class PythonEngine:
    release: Release
    after_fold: Callable[[], object] = lambda: None
    #: Processes that take the folds side by side. Results do not depend on it.
    n_jobs: int = 1

    def run(self, job: Job) -> Result:
        return self.run_together([job])[0]

    def run_together(self, jobs: Sequence[Job]) -> list[Result]:
        """Run jobs that have the same data and plan. Their noise and folds are made once."""
        job, plan = jobs[0], jobs[0].plan
        clean = Examples.of(job.data, allow_view=True)
        clean_test = clean if job.test is None else Examples.of(job.test, allow_view=True)
        try:
            learners = [as_learner(each.scheme) for each in jobs]
            for learner in learners:
                learner.check(clean.header, self.release)
            run = partial(_run_parts, jobs, learners, self.release, clean, clean_test)
            collectors = [_Collector(each, clean_test) for each in jobs]
            with closing(side_by_side(run, plan.repeats * plan.n_parts, self.n_jobs)) as outcomes:
                for outcome in outcomes:
                    for collector, answer in zip(collectors, outcome.answers, strict=True):
                        collector.add(outcome, answer)
                    self.after_fold()
        except DataError as error:
            raise DataError(f"{job.data.name}: {error}") from None
        return [
            collector.result(learner.describe(self.release), self.release)
            for collector, learner in zip(collectors, learners, strict=True)
        ]


def _run_parts(
    jobs: Sequence[Job],
    learners: list[Learner],
    release: Release,
    clean: Examples,
    clean_test: Examples,
    numbers: range,
) -> Iterator[_Outcome]:
    plan, groups = jobs[0].plan, groups_of(learners, release)
    for part in islice(_parts(plan, clean, clean_test, numbers.start), len(numbers)):
        started, seed = cpu_seconds(), plan.seed + part.repeat
        train = plan.noise.applied(part.data.take(part.train_rows), seed, "train")
        labelled = part.tested.take(part.test_rows)
        test, seconds = labelled.unlabelled(), cpu_seconds() - started
        answers: dict[int, _Answer] = {}
        for group in groups:
            is_seen = any(jobs[at].looks_inside for at in group)
            context = Context(release, traced=is_seen, shown=is_seen)
            built = build_group([learners[at] for at in group], train, context)
            answers |= {
                at: _answer(jobs[at], part, train, test, each, release)
                for at, each in zip(group, built, strict=True)
            }
        in_order, prior = [answers[at] for at in sorted(answers)], ZeroRModel.of(train).prior
        yield _Outcome(part.repeat, part.fold, part.test_rows, labelled.y, prior, seconds, in_order)
        # Large tables go before the next fold's are made. Small ones stay, because the system
        # would take their pages back, only to hand them out again.
        if clean.columns.size >= MANY_CELLS:
            del train, labelled, test, built


def _parts(plan: Plan, clean: Examples, clean_test: Examples, first: int) -> Iterator[_Part]:
    """Start at the part numbered `first`, counting through all repeats."""
    for repeat in range(first // plan.n_parts, plan.repeats):
        seed = plan.seed + repeat
        data = plan.noise.applied(clean, seed, "all")
        tested = data if clean_test is clean else plan.noise.applied(clean_test, seed, "all")
        for fold, rows in enumerate(plan.parts(data, len(tested.y), seed)):
            if repeat * plan.n_parts + fold >= first:
                train_rows, test_rows = (each.astype(np.int64) for each in rows)
                yield _Part(repeat, fold, data, train_rows, tested, test_rows)


def _answer(
    job: Job, part: _Part, train: Examples, test: Examples, built: Built, release: Release
) -> _Answer:
    model, started = built.model, cpu_seconds()
    if job.members:
        proba, member_proba = model.predict_with_members(test)
    else:
        proba, member_proba = model.predict(test, in_sequence=True), []
    seconds, run = (built.seconds, cpu_seconds() - started), None
    if job.trace:
        inside: tuple[Any, ...] = ()
        if job.members:
            inside = model.trace(test), as_learner(job.scheme).text(model, train.header, release)
        run = FoldRun(part.repeat, part.fold, part.train_rows, train.y, part.test_rows, *inside)
    if job.observe:
        job.observe(part.fold, part.train_rows, train, model)
    return _Answer(proba, member_proba, seconds, run)


class _Collector:
    """Puts one job's answers, which come fold by fold and in order, into a Result."""

    def __init__(self, job: Job, tested: Examples) -> None:
        self.job, self.tested, self.cpu_seconds = job, tested, 0.0
        shape = (job.plan.repeats, len(tested.y))
        self.proba, self.fold = np.zeros((*shape, tested.header.n_outputs)), np.full(shape, -1)
        self.labels = np.empty(shape, tested.y.dtype)
        self.priors: list[Floats] = []
        #: Each fold's repeat and test rows, and its answer without the probabilities.
        self.folds: list[tuple[int, Ints, _Answer]] = []

    def add(self, outcome: _Outcome, answer: _Answer) -> None:
        repeat, rows = outcome.repeat, outcome.test_rows
        self.proba[repeat, rows], self.fold[repeat, rows] = answer.proba, outcome.fold
        self.labels[repeat, rows] = outcome.labels
        self.cpu_seconds += outcome.seconds + sum(answer.seconds)
        self.priors.append(outcome.prior)
        self.folds.append((repeat, rows, answer._replace(proba=np.empty(0))))

    def result(self, scheme: str, release: Release) -> Result:
        job, answers = self.job, [answer for _, _, answer in self.folds]
        repeats, _, n_outputs = self.proba.shape
        result = Result(
            proba=self.proba,
            fold=self.fold,
            labels=self.labels,
            weights=self.tested.weights,
            classes=self.tested.header.class_attribute.labels,
            scheme=scheme,
            weka_version=release.name,
            cpu_seconds=self.cpu_seconds,
            member_proba=self._member_proba(),
            seen=Seen.of(job.data) if job.trace else None,
            runs=tuple(answer.run for answer in answers if answer.run),
            prior=np.reshape(self.priors, (repeats, -1, n_outputs)),
            fold_seconds=np.reshape([each.seconds for each in answers], (repeats, -1, 2)).clip(0),
        )
        return only_tested(result)

    def _member_proba(self) -> Floats | None:
        most = max(len(answer.member_proba) for _, _, answer in self.folds)
        if most == 0:
            return None
        gathered = np.full((len(self.proba), most, *self.proba.shape[1:]), np.nan)
        for repeat, rows, answer in self.folds:
            for member, proba in enumerate(answer.member_proba):
                gathered[repeat, member, rows] = proba
        return gathered


def score_model(trained: Trained, test: Examples) -> Result:
    """Let a model that is already trained predict `test` in sequence, as WEKA's `-l` does."""
    started = cpu_seconds()
    proba = trained.predict(test.unlabelled(), in_sequence=True)
    return Result(
        proba=proba[None],
        fold=np.zeros((1, len(proba)), np.int64),
        labels=test.y[None],
        weights=test.weights,
        classes=trained.header.class_attribute.labels,
        scheme=trained.learner.describe(trained.release),
        weka_version=trained.release.name,
        cpu_seconds=cpu_seconds() - started,
        rows=np.arange(len(proba)),
    )
