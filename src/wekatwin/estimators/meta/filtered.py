"""FilteredClassifier as a scikit-learn estimator."""

from typing import Any

from sklearn.utils.validation import check_is_fitted

from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.wrappers import WekaWrapper, fitted_member
from wekatwin.learners.meta import filtered


class _Filtered(WekaWrapper, learner=filtered.FilteredClassifier):
    def __init__(
        self,
        estimator: Any = None,
        *,
        noise: int = 10,
        noise_column: str | int = "last",
        noise_seed: int = 1,
        use_missing: bool = False,
        filter: str | None = None,
        random_state: Seed = 1,
        weka_version: str = "3.9",
    ) -> None:
        self.estimator = estimator
        self.noise = noise
        self.noise_column = noise_column
        self.noise_seed = noise_seed
        self.use_missing = use_missing
        self.filter = filter
        self.random_state = random_state
        self.weka_version = weka_version

    @property
    def estimator_(self) -> Any:
        """The member, fitted to the filtered rows."""
        check_is_fitted(self)
        whole: Any = self._trained
        model, header = whole.learner.inside(whole.model, whole.header)
        return fitted_member(whole, whole.learner.estimator, model, header)


class FilteredClassifier(WekaClassifier, _Filtered):
    """WEKA's FilteredClassifier with AddNoise: it corrupts the training rows, and no others.

    Parameters
    ----------
    estimator : classifier or str, default=None
        ``-W``. One of ours, any scikit-learn classifier, or a WEKA command line. None is J48.
    noise : int, default=10
        AddNoise's ``-P``. The percentage of labels to change.
    noise_column : str or int, default="last"
        AddNoise's ``-C``. "first", "last", or a position from 1 among all columns. The class
        counts as the last, unless `X` came from a data set that has it elsewhere.
    noise_seed : int, default=1
        AddNoise's ``-S``. Releases before 3.8.2 use it.
    use_missing : bool, default=False
        AddNoise's ``-M``. Treat "missing" as one more label.
    filter : str, optional
        ``-F``, in a model from one of WEKA's files that has a filter other than AddNoise. Such a
        model predicts, but only real WEKA can fit it again.
    random_state : int, RandomState or None, default=1
        ``-S`` (from 3.8.2). It replaces both `noise_seed` and the member's seed.
    weka_version : str, default="3.9"
        The release that it and its member match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimator_ : classifier
        The fitted member.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.FilteredClassifier(wt.NaiveBayes(), noise=20).fit("labor").estimator_
    NaiveBayes()
    """


class FilteredClassifierRegressor(WekaRegressor, _Filtered):
    """`FilteredClassifier` for a numeric class: `noise_column` names a nominal predictor."""
