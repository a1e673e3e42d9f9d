"""`compare`, and what it returns."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from wekatwin.api.engines import chosen_release, weka_command
from wekatwin.api.filtering import Filters, behind_filters, listed_filters
from wekatwin.api.jobs import data_for, job_for, plan_for
from wekatwin.bridge.engine import FDLIBM_LOG, About, WekaEngine, shared_engine
from wekatwin.bridge.host import HostEngine
from wekatwin.bridge.jars import RotationForestUnavailableError
from wekatwin.bridge.learner import RealWeka
from wekatwin.data.columns import Column
from wekatwin.data.examples import Header, check_usable
from wekatwin.data.sources import DataLike
from wekatwin.data.wrapper import is_classifier, is_instances
from wekatwin.errors import DataError, SchemeError, WekaUnavailableError
from wekatwin.evaluation.comparison.stages import Difference, mismatched
from wekatwin.evaluation.comparison.verdict import judge, judge_refusal
from wekatwin.evaluation.noise import Noise, NoiseModel
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.ranking import corrected_t_test
from wekatwin.evaluation.result import Result
from wekatwin.files import PathLike, listed_paths
from wekatwin.kernels.neighbours.vote import NEGATIVE_VOTE
from wekatwin.learners.schemes import as_learner, command_line_of
from wekatwin.learners.sklearn_learner import SklearnLearner
from wekatwin.release import RELEASES, Release, full_version


@dataclass(frozen=True, eq=False)
class Comparison:
    """One classifier on one data set, run by us and by real WEKA."""

    dataset: str
    #: Our side's command line, and what WEKA ran with every default spelled out.
    scheme: str
    weka_scheme: str
    #: The release that really ran, such as "3.9.7".
    weka_version: str
    #: "identical" or "different".
    verdict: str
    #: Rows × repeats, and how many of them got another class from us than from WEKA.
    predictions: int
    mismatches: int
    max_proba_diff: float
    #: Where the two runs first part, with both values; None if they are identical.
    difference: Difference | None
    ours: Result = field(repr=False)
    weka: Result = field(repr=False)
    #: With `against`: the share of predictions that WEKA keeps when its scheme gets another seed.
    weka_self_agreement: float | None = None
    #: With `against`: the corrected resampled t-test on accuracy; t is above 0 if ours is higher.
    t_statistic: float | None = None
    p_value: float | None = None
    #: A breakdown of WEKA's arithmetic that we do not follow, or something in WEKA's set-up that
    #: is known to cause such a difference.
    likely_cause: str | None = None

    @property
    def first_difference(self) -> str | None:
        """The name of the earliest stage that differs."""
        return self.difference.stage if self.difference else None

    @property
    def agreement(self) -> float:
        """The share of predictions that are equal."""
        return 1 - self.mismatches / (self.predictions or 1)

    def __str__(self) -> str:
        lines = [
            f"{self.verdict}: {self.mismatches} of {self.predictions} predictions differ from "
            f"WEKA {self.weka_version}'s, and probabilities by up to {self.max_proba_diff:.2g}"
        ]
        if self.difference:
            lines.append(f"First difference (counting from 0): {self.difference}")
        if self.likely_cause:
            lines.append(f"Likely cause: {self.likely_cause}")
        if self.weka.note:
            lines.append(self.weka.note)
        if self.weka_self_agreement is not None:
            lines += [
                f"Equal predictions: {self.agreement:.2%}; for WEKA against itself under another "
                f"seed: {self.weka_self_agreement:.2%}"
            ]
        if self.t_statistic is not None:
            lines += [
                f"Accuracy: ours {self.ours.accuracy:.2%}, WEKA's {self.weka.accuracy:.2%}; "
                f"corrected t-test: t = {self.t_statistic:.2f}, p = {self.p_value:.3f}",
            ]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        import pandas as pd

        from wekatwin.pages import notebook_html

        facts = {"Our scheme": self.scheme, "WEKA's scheme": self.weka_scheme, "Verdict": str(self)}
        figures = pd.DataFrame({"Ours": self.ours._figures(), "WEKA": self.weka._figures()})
        subtitle = f"on {self.dataset}, compared with WEKA {self.weka_version}"
        return notebook_html(self.verdict.capitalize(), subtitle, facts, {"Figures": figures})


def compare(
    classifier: Any,
    data: DataLike,
    *,
    target: Column | None = None,
    against: Any = None,
    test: DataLike | None = None,
    split: float | None = None,
    preserve_order: bool = False,
    on_training: bool = False,
    folds: int = 10,
    repeats: int = 1,
    seed: int = 1,
    noise: int = 0,
    noise_model: NoiseModel = "uniform",
    noise_on: str = "all",
    filters: Filters = (),
    weka_version: str | None = None,
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
) -> Comparison:
    """Evaluate `classifier` here and in real WEKA, and judge whether the two agree.

    Both cross-validate, unless another test mode is given. For a Classifier of
    python-weka-wrapper3's, WEKA's side runs in your own JVM, unless you name a release, jars or a
    time limit.

    Parameters
    ----------
    classifier : one of our classifiers, a WEKA command line, or any scikit-learn classifier
    data : Dataset, DataFrame, path or bundled name
    target : str or int, optional
        The class column. By default a Dataset's own, and otherwise the last.
    against : a WEKA command line or one of our classifiers, optional
        What WEKA runs, if not `classifier`. A scikit-learn classifier needs it.
    test, split, preserve_order
        As in `evaluate`.
    on_training : bool
        Test on the training rows.
    folds, repeats, seed, noise, noise_model, noise_on, filters, weka_version, jars, timeout
        As in `cross_validate`. The filters go before `against` too.

    Examples
    --------
    >>> compare("RandomSubSpace -W J48", "labor", noise=20).verdict
    'identical'
    >>> compare("RandomSubSpace -S 2", "labor", against="RandomSubSpace").first_difference
    'subspace'
    """
    if on_training and (test is not None or split is not None):
        raise DataError("Choose one test mode: the training rows, a test set or a split.")
    draws = {"seed": seed, "noise": Noise(noise, noise_model, noise_on)}
    plan = plan_for(test, split, preserve_order, on_training, folds, repeats, **draws)
    instances = data if is_instances(data) else None
    data = data_for(classifier, data, target)
    named = classifier if hasattr(classifier, "weka_version") else against
    jars, filters = listed_paths(jars), listed_filters(filters)
    classifier = behind_filters(classifier, filters, weka_version)
    against = None if against is None else behind_filters(against, filters, weka_version)
    learner = as_learner(classifier)
    job = job_for(learner, data, plan, test)
    dataset, learner = job.data, as_learner(job.scheme)
    if isinstance(learner, RealWeka) and against is None:
        raise SchemeError(
            "A WekaEstimator is real WEKA already. Name a scheme to compare it with as against=, "
            "or pass the command line, to compare wekatwin's own classifier with WEKA's."
        )
    if (
        against is not None
        and command_line_of(against) is None
        and isinstance(as_learner(against), SklearnLearner)
    ):
        raise SchemeError(
            "against= is WEKA's side. Pass a scikit-learn classifier as the first argument."
        )
    host = None
    if is_classifier(classifier if against is None else against) and not (
        weka_version or jars or timeout
    ):
        host = HostEngine(instances)
    chosen = host.release if host else chosen_release(named, weka_version, jars)
    release = chosen or RELEASES["3.9"]
    check_usable(dataset)
    learner.check(Header.of(dataset.schema), release)

    theirs = learner if against is None else against
    if not _runs_in_weka(theirs, release):
        release = _release_that_runs_it(release, is_named=chosen is not None)
    engine = host or shared_engine(release, jars, timeout)
    try:
        engine.require(weka_command(theirs, release))
    except RotationForestUnavailableError as missing:
        if chosen:
            raise
        engine = _older_weka(missing, jars, timeout)
    command = weka_command(theirs, engine.release)
    if against is None and command_line_of(classifier):
        command = _own_words(weka_command(classifier, release), engine) or command

    weka_job = replace(job, scheme=command)
    weka_scheme = engine.spell_out(command)
    try:
        difference, ours, weka, breakdown = judge(job, weka_job, engine)
    except DataError as error:
        if against is not None or NEGATIVE_VOTE not in str(error):
            raise
        difference, ours, weka, breakdown = judge_refusal(job, weka_job, engine, NEGATIVE_VOTE)
    alike = ours.proba.shape == weka.proba.shape  # they are not if WEKA read another table
    comparison = Comparison(
        dataset=dataset.name,
        scheme=ours.scheme,
        weka_scheme=weka_scheme,
        weka_version=weka.weka_version,
        verdict="different" if difference else "identical",
        predictions=ours.labels.size,
        mismatches=int(mismatched(ours, weka).sum()) if alike else ours.labels.size,
        max_proba_diff=float(np.abs(np.nan_to_num(ours.proba - weka.proba)).max(initial=0))
        if alike
        else 1.0,
        difference=difference,
        ours=ours,
        weka=weka,
        likely_cause=breakdown,
    )
    if against is None and not breakdown and (cause := _cause_in(engine.about(), comparison)):
        return replace(comparison, likely_cause=cause)
    if against is None or not alike:
        return comparison
    reseeded = engine.run(replace(job, scheme=engine.spell_out(command, reseed=True)))
    comparison = replace(
        comparison, weka_self_agreement=float((~mismatched(reseeded, weka)).mean())
    )
    if not (isinstance(plan, CrossValidation) and ours.classes):
        return comparison
    t, p = corrected_t_test(ours.fold_accuracy - weka.fold_accuracy, n_train=folds - 1, n_test=1)
    return replace(comparison, t_statistic=t, p_value=p)


def _cause_in(about: About, comparison: Comparison) -> str | None:
    """What in WEKA's set-up is known to cause such a difference."""
    is_native = about.lapack is not None and not about.lapack.endswith("F2jLAPACK")
    if is_native and comparison.difference and "PrincipalComponents" in comparison.weka_scheme:
        return (
            f"This WEKA takes its eigenvectors from a native library ({about.lapack}), which gives "
            "others on every machine. wekatwin matches WEKA's own pure-Java LAPACK."
        )
    if about.fdlibm_log and comparison.first_difference in ("member", "prediction"):
        return FDLIBM_LOG
    return None


def _runs_in_weka(classifier: Any, release: Release) -> bool:
    try:
        return as_learner(classifier).runs_in_weka(release)
    except SchemeError:  # a scheme that only WEKA has
        return True


def _release_that_runs_it(broken: Release, is_named: bool) -> Release:
    """WEKA 3.8.6, the last one in which J48 -R works."""
    cause = f"WEKA {full_version(broken)} cannot run J48 -R: it fails on any data."
    if is_named:
        raise SchemeError(
            f"{cause} Ours gives the tree of WEKA 3.8.6, so compare on that release: "
            '--weka-version 3.8.6 (in Python, weka_version="3.8.6").'
        )
    warnings.warn(f"{cause} It is compared on WEKA 3.8.6, whose tree ours gives.", stacklevel=3)
    return RELEASES["3.8.6"]


def _older_weka(
    missing: RotationForestUnavailableError, jars: Iterable[PathLike], timeout: float | None
) -> WekaEngine:
    """WEKA 3.6, which has RotationForest built in."""
    engine = shared_engine(RELEASES["3.6"], jars, timeout)
    try:
        version = engine.about().weka_version
    except WekaUnavailableError as also:
        raise WekaUnavailableError(f"{missing} WEKA 3.6 would do too, but {also}") from None
    warnings.warn(f"{missing} Meanwhile it is compared on WEKA {version}.", stacklevel=3)
    return engine


def _own_words(command: str, engine: WekaEngine) -> str | None:
    """The user's command line if WEKA takes it, so that our reading of it is compared too."""
    if re.search(r"-num-slots\s+(?!1\b)", command):  # on threads WEKA does not repeat itself
        return None
    try:
        engine.spell_out(command)
    except SchemeError:  # such as 3.9's -batch-size in 3.6
        return None
    return command
