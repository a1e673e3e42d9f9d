"""Our engine: build a model on each training part, and let it predict the test part."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import MANY_CELLS, Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import Plan
from wekatwin.evaluation.result import FoldRun, Result, Seen, only_tested
from wekatwin.evaluation.sharing import Built, build_group, groups_of
from wekatwin.kernels.compiler.clock import cpu_seconds
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.schemes import as_learner
from wekatwin.learners.trained import Trained
from wekatwin.release import Release

MOST_JOBS = 1024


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
    part: _Part
    prior: Floats
    #: Of taking the rows and adding the noise.
    seconds: float
    answers: list[_Answer]
    #: Small tables are kept until the next fold's are made, because the system would take their
    #: pages back, only to hand them out again.
    kept: object


@dataclass(frozen=True)
class PythonEngine:
    release: Release
    after_fold: Callable[[], object] = lambda: None
    #: Threads, each of which takes a fold at a time. Results do not depend on it.
    n_jobs: int = 1

    def run(self, job: Job) -> Result:
        return self.run_together([job])[0]

    def run_together(self, jobs: Sequence[Job]) -> list[Result]:
        """Run jobs that have the same data and plan. Their noise and folds are made once."""
        job = jobs[0]
        clean = Examples.of(job.data, allow_view=True)
        clean_test = clean if job.test is None else Examples.of(job.test, allow_view=True)
        try:
            learners = [as_learner(each.scheme) for each in jobs]
            for learner in learners:
                learner.check(clean.header, self.release)
            run_part = partial(self._run_part, jobs, learners, groups_of(learners, self.release))
            results = [_Collector(each, clean_test) for each in jobs]
            for outcome in self._map(run_part, _parts(job.plan, clean, clean_test)):
                for collector, answer in zip(results, outcome.answers, strict=True):
                    collector.add(outcome, answer)
                self.after_fold()
        except DataError as error:
            raise DataError(f"{job.data.name}: {error}") from None
        return [
            collector.result(learner.describe(self.release), self.release)
            for collector, learner in zip(results, learners, strict=True)
        ]

    def _map(self, run: Callable[[_Part], _Outcome], parts: Iterable[_Part]) -> Iterable[_Outcome]:
        if self.n_jobs == 1:
            return map(run, parts)
        from joblib import Parallel, delayed

        threads = Parallel(self.n_jobs, backend="threading", return_as="generator", batch_size=1)
        return threads(map(delayed(run), parts))

    def _run_part(
        self, jobs: Sequence[Job], learners: list[Learner], groups: list[list[int]], part: _Part
    ) -> _Outcome:
        plan, started = jobs[0].plan, cpu_seconds()
        train = plan.noise.applied(
            part.data.take(part.train_rows), plan.seed + part.repeat, "train"
        )
        test = part.tested.take(part.test_rows).unlabelled()
        seconds, answers = cpu_seconds() - started, {}
        for group in groups:
            context = Context(self.release, traced=any(jobs[at].looks_inside for at in group))
            built = build_group([learners[at] for at in group], train, context)
            for at, each in zip(group, built, strict=True):
                answers[at] = _answer(jobs[at], part, train, test, each)
        in_order = [answers[at] for at in range(len(jobs))]
        kept = None if part.data.columns.size >= MANY_CELLS else (train, test, built)
        return _Outcome(part, ZeroRModel.of(train).prior, seconds, in_order, kept)


def checked_jobs(n_jobs: object) -> int:
    """Return a number of threads or processes as joblib takes it: -1 is one a core."""
    if n_jobs is None:
        return 1
    if not isinstance(n_jobs, Integral) or n_jobs == 0 or int(n_jobs) > MOST_JOBS:
        raise DataError(
            f"The number of jobs must be from 1 to {MOST_JOBS:,}, or -1 for all cores, "
            f"not {n_jobs!r}."
        )
    return int(n_jobs)


def _parts(plan: Plan, clean: Examples, clean_test: Examples) -> Iterator[_Part]:
    for repeat in range(plan.repeats):
        seed = plan.seed + repeat
        data = plan.noise.applied(clean, seed, "all")
        tested = data if clean_test is clean else plan.noise.applied(clean_test, seed, "all")
        for fold, (train, test) in enumerate(plan.parts(data, len(tested.y), seed)):
            yield _Part(repeat, fold, data, train.astype(np.int64), tested, test.astype(np.int64))


def _answer(job: Job, part: _Part, train: Examples, test: Examples, built: Built) -> _Answer:
    model, started = built.model, cpu_seconds()
    if job.members:
        proba, member_proba = model.predict_with_members(test)
    else:
        proba, member_proba = model.predict(test, in_sequence=True), []
    seconds, run = (built.seconds, cpu_seconds() - started), None
    if job.trace:
        inside = (model.trace(test), model.text(train.header)) if job.members else ()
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
        repeat, rows = outcome.part.repeat, outcome.part.test_rows
        self.proba[repeat, rows], self.fold[repeat, rows] = answer.proba, outcome.part.fold
        self.labels[repeat, rows] = outcome.part.tested.y[rows]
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
            seen=_seen(job) if job.trace else None,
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


def _seen(job: Job) -> Seen:
    schema = job.data.schema
    labels = tuple(attribute.labels for attribute in schema.attributes)
    return Seen(labels, schema.class_position, job.data.values, job.data.weights)
