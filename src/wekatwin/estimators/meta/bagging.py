"""Bagging as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.wrappers import WekaEnsemble, WekaWrapper
from wekatwin.learners.meta import bagging


class OutOfBag(WekaEnsemble):
    @property
    def oob_error_(self) -> float:
        """WEKA's out-of-bag error: a rate, or for a numeric class the root mean squared error.

        For a numeric class, 3.6 gives the mean absolute error.
        """
        error = getattr(self._fitted.model, "out_of_bag_error", None)
        if error is None:
            raise AttributeError("There is no out-of-bag error: fit with oob_score=True.")
        return float(error)


class OutOfBagClassifier(WekaClassifier, OutOfBag):
    @property
    def oob_score_(self) -> float:
        """The out-of-bag accuracy."""
        return 1 - self.oob_error_


@dataclass(repr=False, eq=False)
class _Bagging(WekaWrapper, OutOfBag, learner=bagging.Bagging):
    estimator: Any = None
    n_estimators: int = 10
    _: KW_ONLY
    bag_size_percent: int = 100
    oob_score: bool = False
    copies_as_weights: bool = False
    random_state: Seed = 1
    n_jobs: int | None = None
    weka_version: str = "3.9"


class Bagging(OutOfBagClassifier, _Bagging):
    """WEKA's Bagging: each member learns from rows that are drawn with replacement.

    Parameters
    ----------
    estimator : classifier or str, default=None
        ``-W``. One of ours, any scikit-learn classifier, or a WEKA command line. None is REPTree.
    n_estimators : int, default=10
        ``-I``. The number of members.
    bag_size_percent : int, default=100
        ``-P``. Each member's draws, as a percentage of the rows.
    oob_score : bool, default=False
        ``-O``. Score each row by the members that did not draw it. As in WEKA, that widens the
        ranges of IBk members, and so changes their predictions.
    copies_as_weights : bool, default=False
        ``-represent-copies-using-weights`` (not in 3.6). Give a row that is drawn twice weight 2.
    random_state : int, RandomState or None, default=1
        ``-S``. As in WEKA, member j draws with seed + j, so nearby seeds share most of their bags.
    n_jobs : int, default=None
        ``-num-slots``. Threads that build members; -1 is one a core. It changes no result.
    weka_version : str, default="3.9"
        The release that it and its members match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimators_ : list of classifiers
        The fitted members.
    oob_error_, oob_score_ : float
        With `oob_score`: the out-of-bag error rate, and 1 minus that.

    Examples
    --------
    >>> import wekatwin as wt
    >>> round(wt.Bagging(oob_score=True).fit("labor").oob_error_, 4)
    0.1455
    """


class BaggingRegressor(WekaRegressor, _Bagging):
    """`Bagging` for a numeric class: it predicts the members' mean."""
