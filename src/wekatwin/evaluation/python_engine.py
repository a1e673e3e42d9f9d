"""Our engine: build a model on each training part, and let it predict the test part."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.noise import with_class_noise
from wekatwin.errors import DataError
from wekatwin.evaluation.engine import FoldRun, Job, Result, Seen
from wekatwin.kernels.clock import cpu_seconds
from wekatwin.learners.base import Context
from wekatwin.learners.schemes import as_learner
from wekatwin.release import Release


@dataclass(frozen=True)
class PythonEngine:
    release: Release
    after_fold: Callable[[], object] = lambda: None

    def run(self, job: Job) -> Result:
        clean = Examples.of(job.data)
        try:
            return self._evaluate(job, clean)
        except DataError as error:
            raise DataError(f"{job.data.name}: {error}") from None

    def _evaluate(self, job: Job, clean: Examples) -> Result:
        learner, plan, header = as_learner(job.scheme), job.plan, clean.header
        learner.check(header, self.release)
        context = Context(self.release, traced=job.trace and job.members)
        shape = (plan.repeats, len(clean.y))
        proba, member_proba = np.zeros((*shape, header.n_classes)), None
        fold_of, labels = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
        runs, started = [], cpu_seconds()

        for repeat in range(plan.repeats):
            seed = plan.seed + repeat
            data = with_class_noise(clean, plan.noise if plan.noise_on == "all" else 0, seed)
            labels[repeat], hidden = data.y, data.unlabelled()
            for fold, parts in enumerate(plan.parts(data, seed)):
                train_rows, rows = (part.astype(np.int64) for part in parts)
                train, test = data.take(train_rows), hidden.take(rows)
                train = with_class_noise(train, plan.noise if plan.noise_on == "train" else 0, seed)
                model = learner.build(train, context)
                fold_of[repeat, rows], votes = fold, None
                if job.members:
                    proba[repeat, rows], votes = model.predict_with_members(test)
                else:
                    proba[repeat, rows] = model.predict(test, in_sequence=True)
                if votes:
                    if member_proba is None:
                        member_proba = np.zeros((plan.repeats, len(votes), *proba.shape[1:]))
                    member_proba[repeat][:, rows] = votes
                if job.trace:
                    inside = (model.trace(test), model.text(header)) if context.traced else ()
                    runs.append(FoldRun(repeat, fold, train_rows, train.y, rows, *inside))
                self.after_fold()

        return Result(
            proba,
            fold_of,
            labels,
            clean.weights,
            header.class_attribute.labels,
            learner.describe(self.release),
            self.release.name,
            cpu_seconds() - started,
            member_proba,
            _seen(job) if job.trace else None,
            tuple(runs),
        )


def _seen(job: Job) -> Seen:
    schema = job.data.schema
    labels = tuple(attribute.labels for attribute in schema.attributes)
    return Seen(labels, schema.target, job.data.values, job.data.weights)
