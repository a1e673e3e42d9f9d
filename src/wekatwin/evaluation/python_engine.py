"""Our engine: build a model on each training part, and let it predict the test part."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import MANY_CELLS, Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.result import FoldRun, Result, Seen, only_tested
from wekatwin.kernels.compiler.clock import cpu_seconds
from wekatwin.learners.base import Context
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.schemes import as_learner
from wekatwin.learners.trained import Trained
from wekatwin.release import Release

#: A repeat, its test rows of one fold, and each member's answer for them.
_Votes = tuple[int, Ints, list[Floats]]


@dataclass(frozen=True)
class PythonEngine:
    release: Release
    after_fold: Callable[[], object] = lambda: None

    def run(self, job: Job) -> Result:
        clean = Examples.of(job.data, allow_view=True)
        clean_test = clean if job.test is None else Examples.of(job.test, allow_view=True)
        try:
            return only_tested(self._evaluate(job, clean, clean_test))
        except DataError as error:
            raise DataError(f"{job.data.name}: {error}") from None

    def _evaluate(self, job: Job, clean: Examples, clean_test: Examples) -> Result:
        learner, plan, header = as_learner(job.scheme), job.plan, clean.header
        learner.check(header, self.release)
        context = Context(self.release, traced=job.trace and job.members)
        shape = (plan.repeats, len(clean_test.y))
        proba, fold_of = np.zeros((*shape, header.n_outputs)), np.full(shape, -1)
        labels, priors, runs, started = [], [], [], cpu_seconds()
        votes: list[_Votes] = []
        seconds = []

        for repeat in range(plan.repeats):
            seed = plan.seed + repeat
            data = plan.noise.applied(clean, seed, "all")
            tested = data if job.test is None else plan.noise.applied(clean_test, seed, "all")
            labels.append(tested.y)
            hidden = tested.unlabelled()
            for fold, parts in enumerate(plan.parts(data, len(tested.y), seed)):
                train_rows, rows = (part.astype(np.int64) for part in parts)
                train = plan.noise.applied(data.take(train_rows), seed, "train")
                test, before = hidden.take(rows), cpu_seconds()
                model = learner.build(train, context)
                built = cpu_seconds()
                if job.members:
                    proba[repeat, rows], answers = model.predict_with_members(test)
                    votes.append((repeat, rows, answers))
                else:
                    proba[repeat, rows] = model.predict(test, in_sequence=True)
                seconds.append((built - before, cpu_seconds() - built))
                fold_of[repeat, rows] = fold
                priors.append(ZeroRModel.of(train).prior)
                if job.trace:
                    inside = (model.trace(test), model.text(header)) if context.traced else ()
                    runs.append(FoldRun(repeat, fold, train_rows, train.y, rows, *inside))
                # Large tables go before the next fold's are made. Small ones stay, because the
                # system would take their pages back, only to hand them out again.
                if data.columns.size >= MANY_CELLS:
                    del train, test, model
                self.after_fold()

        return Result(
            proba=proba,
            fold=fold_of,
            labels=np.array(labels),
            weights=clean_test.weights,
            classes=header.class_attribute.labels,
            scheme=learner.describe(self.release),
            weka_version=self.release.name,
            cpu_seconds=cpu_seconds() - started,
            member_proba=_gathered(votes, proba.shape),
            seen=_seen(job) if job.trace else None,
            runs=tuple(runs),
            prior=np.reshape(priors, (plan.repeats, -1, header.n_outputs)),
            fold_seconds=np.reshape(seconds, (plan.repeats, -1, 2)).clip(0),
        )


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


def _gathered(votes: list[_Votes], shape: tuple[int, ...]) -> Floats | None:
    most = max((len(answers) for _, _, answers in votes), default=0)
    if most == 0:
        return None
    gathered = np.full((shape[0], most, *shape[1:]), np.nan)
    for repeat, rows, answers in votes:
        for member, answer in enumerate(answers):
            gathered[repeat, member, rows] = answer
    return gathered


def _seen(job: Job) -> Seen:
    schema = job.data.schema
    labels = tuple(attribute.labels for attribute in schema.attributes)
    return Seen(labels, schema.class_position, job.data.values, job.data.weights)
