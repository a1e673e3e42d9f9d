"""Our cross-validation loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.folds import stratified_folds
from wekatwin.data.sampling.noise import with_class_noise
from wekatwin.errors import DataError
from wekatwin.evaluation.engine import FoldRun, Job, Result, Seen
from wekatwin.kernels.clock import cpu_seconds
from wekatwin.learners.base import Context, Model
from wekatwin.learners.ensemble import vote
from wekatwin.learners.rotation_forest import RotationForestModel
from wekatwin.learners.schemes import as_learner
from wekatwin.release import Release


@dataclass(frozen=True)
class PythonEngine:
    release: Release
    #: WEKA's runs of the same job, whose eigenpairs a Rotation Forest is to use.
    guides: Sequence[FoldRun] = ()
    after_fold: Callable[[], object] = lambda: None

    def run(self, job: Job) -> Result:
        clean = Examples.of(job.data)
        try:
            return self._cross_validate(job, clean)
        except DataError as error:
            raise DataError(f"{job.data.name}: {error}") from None

    def _cross_validate(self, job: Job, clean: Examples) -> Result:
        learner, plan, header = as_learner(job.scheme), job.plan, clean.header
        learner.check(header, self.release)
        guides = {(run.repeat, run.fold): run.model for run in self.guides}
        shape = (plan.repeats, len(clean.y))
        proba, member_proba = np.zeros((*shape, header.n_classes)), None
        fold_of, labels = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
        runs, started = [], cpu_seconds()

        for repeat in range(plan.repeats):
            seed = plan.seed + repeat
            data = with_class_noise(clean, plan.noise if plan.noise_on == "all" else 0, seed)
            labels[repeat], hidden = data.y, data.unlabelled()
            for fold, parts in enumerate(stratified_folds(data.y, plan.folds, seed)):
                train_rows, rows = (part.astype(np.int64) for part in parts)
                train, test = data.take(train_rows), hidden.take(rows)
                train = with_class_noise(train, plan.noise if plan.noise_on == "train" else 0, seed)
                model = learner.build(train, Context(self.release, guides.get((repeat, fold))))
                votes = model.member_proba(test, in_sequence=True)
                proba[repeat, rows] = vote(votes) if votes else model.proba(test, in_sequence=True)
                fold_of[repeat, rows] = fold
                if job.members and votes:
                    if member_proba is None:
                        member_proba = np.zeros((plan.repeats, len(votes), *proba.shape[1:]))
                    member_proba[repeat][:, rows] = votes
                if job.trace:
                    inside = model.trace(header, job.members)
                    rotated = _rotated_row(model, test) if job.members else []
                    runs.append(FoldRun(repeat, fold, train_rows, train.y, rows, inside, rotated))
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


def _rotated_row(model: Model, test: Examples) -> list[NDArray[np.float64]]:
    views = model.member_data(test) if isinstance(model, RotationForestModel) else ()
    return [view.columns[:, 0].copy() for view in views]


def _seen(job: Job) -> Seen:
    schema = job.data.schema
    labels = tuple(attribute.labels for attribute in schema.attributes)
    return Seen(labels, schema.target, job.data.values, job.data.weights)
