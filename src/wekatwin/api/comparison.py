"""`compare`, and what it returns."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from wekatwin.api.engines import chosen_release, weka_command
from wekatwin.bridge.engine import (
    FDLIBM_LOG,
    RotationForestUnavailableError,
    WekaEngine,
    shared_engine,
)
from wekatwin.data.examples import Header, check_usable
from wekatwin.data.sources import DataLike, as_dataset
from wekatwin.errors import SchemeError, WekaUnavailableError
from wekatwin.evaluation.comparison.stages import Difference
from wekatwin.evaluation.comparison.verdict import judge
from wekatwin.evaluation.engine import Job, Result
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.ranking import corrected_t_test
from wekatwin.files import PathLike
from wekatwin.learners.foreign import Foreign
from wekatwin.learners.schemes import as_learner
from wekatwin.release import RELEASES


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
    #: Something in WEKA's set-up that is known to cause such a difference.
    likely_cause: str | None = None

    @property
    def first_difference(self) -> str | None:
        """The name of the earliest stage that differs."""
        return self.difference.stage if self.difference else None

    @property
    def agreement(self) -> float:
        """The share of predictions that are equal."""
        return 1 - self.mismatches / self.predictions

    def __str__(self) -> str:
        lines = [
            f"{self.verdict}: {self.mismatches} of {self.predictions} predictions differ from "
            f"WEKA {self.weka_version}'s, and probabilities by up to {self.max_proba_diff:.2g}"
        ]
        if self.difference:
            lines.append(f"First difference (counting from 0): {self.difference}")
        if self.likely_cause:
            lines.append(f"Likely cause: {self.likely_cause}")
        if self.weka_self_agreement is not None:
            lines += [
                f"Equal predictions: {self.agreement:.2%}; for WEKA against itself under another "
                f"seed: {self.weka_self_agreement:.2%}",
                f"Accuracy: ours {self.ours.accuracy:.2%}, WEKA's {self.weka.accuracy:.2%}; "
                f"corrected t-test: t = {self.t_statistic:.2f}, p = {self.p_value:.3f}",
            ]
        return "\n".join(lines)


def compare(
    classifier: Any,
    data: DataLike,
    *,
    against: Any = None,
    folds: int = 10,
    repeats: int = 1,
    seed: int = 1,
    noise: int = 0,
    noise_on: str = "all",
    weka_version: str | None = None,
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
) -> Comparison:
    """Cross-validate `classifier` here and in real WEKA, and judge whether the two agree.

    Parameters
    ----------
    classifier : one of our classifiers, a WEKA command line, or any scikit-learn classifier
    data : Dataset, path or bundled name
    against : a WEKA command line or one of our classifiers, optional
        What WEKA runs, if not `classifier`. A scikit-learn classifier needs it.
    folds, repeats, seed, noise, noise_on, weka_version, jars, timeout
        As in `cross_validate`.

    Examples
    --------
    >>> compare("RandomSubSpace -W J48", "labor", noise=20).verdict
    'identical'
    >>> compare("RandomSubSpace -S 2", "labor", against="RandomSubSpace").first_difference
    'subspace'
    """
    learner, dataset = as_learner(classifier), as_dataset(data)
    plan = CrossValidation(folds, repeats=repeats, seed=seed, noise=noise, noise_on=noise_on)
    job = Job(dataset, learner, plan)
    if (
        against is not None
        and not isinstance(against, str)
        and isinstance(as_learner(against), Foreign)
    ):
        raise SchemeError(
            "against= is WEKA's side. Pass a scikit-learn classifier as the first argument."
        )
    named = classifier if hasattr(classifier, "weka_version") else against
    chosen = chosen_release(named, weka_version, jars)
    release = chosen or RELEASES["3.9"]
    check_usable(dataset)
    learner.check(Header.of(dataset.schema), release)

    theirs = learner if against is None else against
    engine = shared_engine(release, jars, timeout)
    try:
        engine.require(weka_command(theirs, release))
    except RotationForestUnavailableError as missing:
        if chosen:
            raise
        engine = _older_weka(missing, jars, timeout)
    command = weka_command(theirs, engine.release)
    if against is None and isinstance(classifier, str):
        command = _own_words(classifier, engine) or command

    weka_job = replace(job, scheme=command)
    weka_scheme = engine.spell_out(command)
    difference, ours, weka = judge(job, weka_job, engine)
    alike = ours.proba.shape == weka.proba.shape  # they are not if WEKA read another table
    comparison = Comparison(
        dataset=dataset.name,
        scheme=ours.scheme,
        weka_scheme=weka_scheme,
        weka_version=weka.weka_version,
        verdict="different" if difference else "identical",
        predictions=ours.labels.size,
        mismatches=int((ours.predicted != weka.predicted).sum()) if alike else ours.labels.size,
        max_proba_diff=float(np.abs(np.nan_to_num(ours.proba - weka.proba)).max())
        if alike
        else 1.0,
        difference=difference,
        ours=ours,
        weka=weka,
    )
    models_differ = comparison.first_difference in ("member", "prediction")
    if against is None and models_differ and engine.about().fdlibm_log:
        return replace(comparison, likely_cause=FDLIBM_LOG)
    if against is None or not alike:
        return comparison
    reseeded = engine.run(replace(job, scheme=engine.reseeded(command)))
    gains = ours.fold_accuracy - weka.fold_accuracy
    t, p = corrected_t_test(gains, n_train=folds - 1, n_test=1)
    share = float((reseeded.predicted == weka.predicted).mean())
    return replace(comparison, weka_self_agreement=share, t_statistic=t, p_value=p)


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
