"""The judgement on one job that both engines ran: identical, or different from some stage on."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekatwin.evaluation.comparison.stages import Difference, first_difference
from wekatwin.evaluation.engine import Engine, Job
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.evaluation.result import Result
from wekatwin.learners.schemes import as_learner


class Judgement(NamedTuple):
    #: None if the two are identical.
    difference: Difference | None
    ours: Result
    weka: Result
    #: If they differ: how WEKA's arithmetic breaks down on this job, if it does.
    breakdown: str | None


def judge(our_job: Job, weka_job: Job, engine: Engine) -> Judgement:
    """Run both jobs. If only their predictions differ, run them again and look inside."""
    our_job, weka_job = replace(our_job, trace=True), replace(weka_job, trace=True)
    schema, python = our_job.data.schema, PythonEngine(engine.release)
    ours = python.run(our_job)  # first: we refuse some options from which WEKA never returns
    weka = engine.run(weka_job)
    difference = first_difference(ours, weka, schema)
    breakdown = None
    if difference and difference.stage == "prediction":
        inside = python.run(replace(our_job, members=True))
        breakdown = next(filter(None, (run.model.any_breakdown for run in inside.runs)), None)
        if inside.runs[0].model.members or inside.runs[0].model.filtered:
            theirs = engine.run(replace(weka_job, members=True))
            difference = first_difference(inside, theirs, schema) or difference
    return Judgement(difference, ours, weka, breakdown)


def judge_refusal(our_job: Job, weka_job: Job, engine: Engine, breakdown: str) -> Judgement:
    """For a job on which we raise an error where WEKA breaks down. We then predict no row."""
    weka = engine.run(weka_job)
    ours = replace(
        weka,
        proba=np.full_like(weka.proba, 0.0 if weka.classes else np.nan),
        scheme=as_learner(our_job.scheme).describe(engine.release),
        weka_version=engine.release.name,
        cpu_seconds=0.0,
        fold_seconds=None,
        note=None,
        engine="python",
    )
    difference = Difference("prediction", "the whole run", "an error", "an answer for every row")
    return Judgement(difference, ours, weka, breakdown)
