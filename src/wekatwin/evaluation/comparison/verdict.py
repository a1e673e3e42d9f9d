"""Identical, equivalent or different: the judgement on one job that both engines ran."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from wekatwin.evaluation.comparison.stages import Difference, first_difference, outcome_difference
from wekatwin.evaluation.engine import Engine, Job, Result
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.learners.trace import Trace


class Judgement(NamedTuple):
    verdict: str
    difference: Difference | None
    #: Our own run, on our own eigenpairs.
    ours: Result
    weka: Result


def judge(our_job: Job, weka_job: Job, engine: Engine) -> Judgement:
    """Run both jobs, and again in more detail where that is needed to name the cause."""
    our_job, weka_job = replace(our_job, trace=True), replace(weka_job, trace=True)
    schema, python = our_job.data.schema, PythonEngine(engine.release)
    ours = python.run(our_job)  # first: we refuse some options from which WEKA never returns
    weka = engine.run(weka_job)
    if outcome_difference(ours, weka, schema) is None:
        return Judgement("identical", None, ours, weka)

    rerun = ours
    forests = all(_rotates(run.model for run in side.runs) for side in (ours, weka))
    same_solver = not (forests and engine.release.lapack_components)
    if not same_solver:
        python = replace(python, guides=weka.runs)
        rerun = python.run(our_job)
    difference = first_difference(rerun, weka, schema, same_solver=same_solver)
    if difference is None:
        solvers = first_difference(rerun, weka, schema, same_solver=True)
        if solvers is not None:
            return Judgement("equivalent", solvers, ours, weka)
        # With the same eigenpairs the two runs were one, so ours does not repeat itself.
        difference = first_difference(ours, weka, schema, same_solver=True)
    elif difference.stage == "prediction" and ours.runs[0].model.members:
        detailed = python.run(replace(our_job, members=True))
        theirs = engine.run(replace(weka_job, members=True))
        difference = (
            first_difference(detailed, theirs, schema, same_solver=same_solver) or difference
        )
    return Judgement("different", difference, ours, weka)


def _rotates(models: Iterable[Trace]) -> bool:
    return any(model.components is not None or _rotates(model.members) for model in models)
