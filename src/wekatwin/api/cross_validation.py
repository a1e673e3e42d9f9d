"""`cross_validate`."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

from wekatwin.data.sources import DataLike, as_dataset
from wekatwin.errors import DataError
from wekatwin.evaluation.engine import Job, Result
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.files import PathLike
from wekatwin.learners.schemes import as_learner, release_of


def cross_validate(
    classifier: Any,
    data: DataLike,
    *,
    folds: int = 10,
    repeats: int = 1,
    seed: int = 1,
    noise: int = 0,
    noise_on: str = "all",
    weka_version: str | None = None,
    engine: str = "python",
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
    progress: bool = False,
) -> Result:
    """Cross-validate as WEKA does: with its stratified folds, its noise and its row order.

    Parameters
    ----------
    classifier : one of our classifiers, a WEKA command line, or any scikit-learn classifier
    data : Dataset, path or bundled name
    folds, repeats, seed : int
        Repeat r, from 0, uses ``seed + r`` for the folds and for the noise.
    noise : int
        The percentage of class labels that WEKA's AddNoise changes.
    noise_on : {"all", "train"}
        Corrupt the file before it is folded, or each training fold and no test label.
    weka_version : str, optional
        By default the classifier's own, or "3.9" for a command line.
    engine : {"python", "weka"}
        "weka" runs real WEKA, which needs Java and takes any WEKA command line.
    jars, timeout
        For real WEKA: your own jars, and the seconds after which it is stopped.
    progress : bool
        Show a progress bar, if standard error is a terminal.

    Examples
    --------
    >>> result = cross_validate("J48", "labor")
    >>> result.proba.shape, round(result.accuracy, 4)
    ((1, 57, 2), 0.7368)
    """
    plan = CrossValidation(folds, repeats=repeats, seed=seed, noise=noise, noise_on=noise_on)
    dataset = as_dataset(data)
    if engine not in ("python", "weka"):
        raise DataError(f'engine must be "python" or "weka", not {engine!r}.')
    release, shown = release_of(classifier, weka_version), None if progress else True
    with tqdm(total=folds * repeats, unit="fold", leave=False, disable=shown) as bar:
        if engine == "python":
            job = Job(dataset, as_learner(classifier), plan)
            return PythonEngine(release, after_fold=bar.update).run(job)

        from wekatwin.api.engines import chosen_release, weka_command
        from wekatwin.bridge.engine import shared_engine

        release = chosen_release(classifier, weka_version, jars) or release
        job = Job(dataset, weka_command(classifier, release), plan)
        return shared_engine(release, jars, timeout).run(job)
