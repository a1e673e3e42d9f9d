"""`cross_validate` and `evaluate`."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any

from tqdm import tqdm

from wekatwin.api.engines import announce, on_engine, real_weka, weka_command
from wekatwin.api.filtering import Filters, behind_filters
from wekatwin.api.jobs import data_for, examples_for, job_for, plan_for
from wekatwin.bridge.learner import RealWeka
from wekatwin.data.columns import Column
from wekatwin.data.examples import Examples
from wekatwin.data.sources import DataLike
from wekatwin.errors import DataError, NoTwinError, SchemeError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.noise import Noise, NoiseModel
from wekatwin.evaluation.parallel import checked_jobs
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine, score_model
from wekatwin.evaluation.result import Result
from wekatwin.files import PathLike, listed_paths
from wekatwin.learners.model import Model
from wekatwin.learners.schemes import as_learner, release_of


def cross_validate(
    classifier: Any,
    data: DataLike,
    y: Any = None,
    *,
    target: Column | None = None,
    folds: int = 10,
    repeats: int = 1,
    seed: int = 1,
    noise: int = 0,
    noise_model: NoiseModel = "uniform",
    noise_on: str = "all",
    filters: Filters = (),
    weka_version: str | None = None,
    engine: str = "auto",
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
    progress: bool = False,
    n_jobs: int | None = 1,
    return_estimator: bool = False,
    cv: int | None = None,
) -> Result:
    """Cross-validate as WEKA does: with its folds, its noise and its row order.

    The folds are stratified, unless the class is numeric.

    Parameters
    ----------
    classifier : one of our classifiers, a WEKA command line, or any scikit-learn classifier
    data : Dataset, DataFrame, path or bundled name
    y : array-like, optional
        The classes, if `data` is scikit-learn's X.
    target : str or int, optional
        The class column. By default a Dataset's own, and otherwise the last.
    folds, repeats, seed : int
        Repeat r, from 0, uses ``seed + r`` for the folds and for the noise.
    noise : int
        The level of the noise, in percent.
    noise_model : {"uniform", "pair", "pair:A>B", "borderline", "attribute"} or a function
        As `model` in `add_noise`. "uniform" is WEKA's AddNoise on the class.
    noise_on : {"all", "train"}
        Corrupt the file before it is folded, or each training fold and no test label.
    filters : command lines or WekaFilters
        Such as ``["ReplaceMissingValues", "SMOTE"]``. They are fitted in turn to each training
        part, after the noise: the classifier runs within a FilteredClassifier for each.
    weka_version : str, optional
        Such as "3.8.6". By default the classifier's own, or "3.9" for a command line.
    engine : {"auto", "python", "weka"}
        "auto" runs our twin if there is one. Otherwise it runs real WEKA, which needs Java, and
        says so on standard error. The other two insist. `Result.engine` says what ran.
    jars, timeout
        For real WEKA: your own jars, and the seconds after which it is stopped.
    progress : bool
        Show a progress bar, if standard error is a terminal.
    n_jobs : int
        Processes that take the folds side by side; -1 is one a core. The result is the same.
        Real WEKA takes its folds in turn.
    return_estimator : bool
        Keep each fold's fitted model in `Result.estimators`. The folds then run in turn.
    cv : int, optional
        scikit-learn's name for `folds`.

    Examples
    --------
    >>> result = cross_validate("J48", "labor")
    >>> result.proba.shape, round(result.accuracy, 4)
    ((1, 57, 2), 0.7368)
    """
    if cv is not None:
        if not isinstance(cv, Integral) or folds != 10:
            raise DataError(
                "The folds are WEKA's own, so give just their number, once: folds=5. For other "
                "splits, pass the estimator to sklearn.model_selection.cross_validate."
            )
        folds = cv
    plan = CrossValidation(
        folds, repeats=repeats, seed=seed, noise=Noise(noise, noise_model, noise_on)
    )
    jars = listed_paths(jars)
    scheme = behind_filters(classifier, filters, weka_version)
    job = job_for(scheme, data_for(classifier, data, target, y), plan, engine=engine, jars=jars)
    if return_estimator:
        return _with_estimators(job, classifier, weka_version, engine, progress, data, y)
    return run_job(job, classifier, weka_version, engine, jars, timeout, progress, n_jobs)


def evaluate(
    classifier: Any,
    data: DataLike | None = None,
    y: Any = None,
    *,
    target: Column | None = None,
    test: DataLike | None = None,
    split: float | None = None,
    preserve_order: bool = False,
    seed: int = 1,
    noise: int = 0,
    noise_model: NoiseModel = "uniform",
    noise_on: str = "all",
    filters: Filters = (),
    weka_version: str | None = None,
    engine: str = "auto",
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
    return_estimator: bool = False,
) -> Result:
    """Train once and test, in WEKA's other test modes. By default, test on the training rows.

    Parameters
    ----------
    classifier : one of our classifiers, a WEKA command line, or any scikit-learn classifier
    data : Dataset, DataFrame, path or bundled name, optional
        The training rows. Leave them out to score a fitted or loaded model, as it is, on `test`.
    y : array-like, optional
        The classes, if `data` is scikit-learn's X.
    target : str or int, optional
        The class column. By default a Dataset's own, and otherwise the last.
    test : Dataset, DataFrame, path or bundled name, optional
        ``-T``. A test set. Its columns and labels are matched by name.
    split : float, optional
        ``-split-percentage``. Train on this percentage of the rows, and test on the rest.
    preserve_order : bool
        ``-preserve-order``. Do not shuffle before the split.
    seed, noise, noise_model, noise_on, filters, weka_version, engine, jars, timeout
        As in `cross_validate`.
    return_estimator : bool
        Keep the fitted model in `Result.estimators`.

    Examples
    --------
    >>> evaluate("J48", "labor", split=66).proba.shape
    (1, 19, 2)
    >>> round(evaluate("J48", "labor").accuracy, 4)
    0.8772
    """
    if data is None:
        is_bare = not (split or preserve_order or noise or filters or weka_version) and y is None
        if test is None or not is_bare or engine == "weka" or not hasattr(classifier, "_trained"):
            raise DataError(
                "Give the training data. Without it, evaluate takes just a fitted wekatwin model "
                "and test=."
            )
        result = score_model(classifier._trained, examples_for(classifier._trained, test))
        return replace(result, estimators=(classifier,)) if return_estimator else result
    if y is not None and test is None and split is None:
        from wekatwin.api.frames import refuse_fitted

        refuse_fitted(classifier)
    plan = plan_for(
        test, split, preserve_order, True, seed=seed, noise=Noise(noise, noise_model, noise_on)
    )
    jars = listed_paths(jars)
    scheme = behind_filters(classifier, filters, weka_version)
    job = job_for(scheme, data_for(classifier, data, target, y), plan, test, engine, jars)
    if return_estimator:
        return _with_estimators(job, classifier, weka_version, engine, False, data, y)
    return run_job(job, classifier, weka_version, engine, jars, timeout)


def _with_estimators(
    job: Job, classifier: Any, weka_version: str | None, engine: str, progress: bool, X: Any, y: Any
) -> Result:
    from wekatwin.api.frames import fitted

    if engine == "weka" or isinstance(job.scheme, str | RealWeka):
        raise SchemeError(
            "return_estimator keeps wekatwin's own models, and this runs on real WEKA. For one of "
            "its models, call WekaEstimator(command).fit(data)."
        )
    learner, release, estimators = as_learner(job.scheme), release_of(classifier, weka_version), []

    def keep(fold: int, rows: object, train: Examples, model: Model) -> None:
        estimators.append(fitted(learner, release, train, model, X, y))

    observed = replace(job, observe=keep)
    result = run_job(observed, classifier, weka_version, "python", (), None, progress)
    return replace(result, estimators=tuple(estimators))


def run_job(
    job: Job,
    classifier: Any,
    weka_version: str | None,
    engine: str,
    jars: Iterable[PathLike],
    timeout: float | None,
    progress: bool = False,
    n_jobs: int | None = 1,
) -> Result:
    release, n_jobs = release_of(classifier, weka_version), checked_jobs(n_jobs)
    if isinstance(job.scheme, RealWeka):  # WEKA runs the whole job, with the estimator's settings
        engine, own = "weka", job.scheme.classifier
        jars, timeout = jars or own.jars, timeout or own.timeout

    def on_twin() -> Result:
        if not progress:
            return PythonEngine(release, n_jobs=n_jobs).run(job)
        total = job.plan.repeats * job.plan.n_parts
        with tqdm(total=total, unit="fold", leave=False, disable=None) as bar:
            return PythonEngine(release, bar.update, n_jobs).run(job)

    def on_weka(lack: NoTwinError | None) -> Result:
        weka = real_weka(classifier, weka_version, jars, timeout=timeout, guarded=lack is not None)
        command = weka_command(job.scheme, weka.release)
        if lack:
            weka.traits(command)  # a misspelling is no reason to announce WEKA
            announce(lack, command, weka)
        return weka.run(replace(job, scheme=command))

    return on_engine(engine, on_twin, on_weka)
