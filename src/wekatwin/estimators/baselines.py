"""The ensembles that papers compare with: bagging, boosting, Random Forest, and a vote."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from wekatwin.arrays import Floats
from wekatwin.errors import SchemeError
from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.wrappers import WekaEnsemble, WekaWrapper
from wekatwin.learners.meta import adaboost, bagging, random_forest, vote
from wekatwin.learners.schemes import as_learner


class _Bagged(WekaEnsemble):
    @property
    def oob_error_(self) -> float:
        """WEKA's out-of-bag error: a rate, or for a numeric class the root mean squared error.

        For a numeric class, 3.6 gives the mean absolute error.
        """
        check_is_fitted(self)
        error = getattr(self._trained.model, "out_of_bag_error", None)
        if error is None:
            raise AttributeError("There is no out-of-bag error: fit with oob_score=True.")
        return float(error)


class _BaggedClassifier(WekaClassifier, _Bagged):
    @property
    def oob_score_(self) -> float:
        """The out-of-bag accuracy."""
        return 1 - self.oob_error_


class _Bagging(WekaWrapper, _Bagged, learner=bagging.Bagging):
    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
        bag_size_percent: int = 100,
        oob_score: bool = False,
        copies_as_weights: bool = False,
        random_state: Seed = 1,
        n_jobs: int | None = None,
        weka_version: str = "3.9",
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.bag_size_percent = bag_size_percent
        self.oob_score = oob_score
        self.copies_as_weights = copies_as_weights
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.weka_version = weka_version


class Bagging(_BaggedClassifier, _Bagging):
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


class _RandomForest(_Bagged, learner=random_forest.RandomForest):
    def __init__(
        self,
        n_estimators: int = 100,
        *,
        max_features: int = 0,
        max_depth: int = 0,
        min_samples_leaf: float = 1.0,
        min_variance: float = 0.001,
        n_folds: int = 0,
        allow_unclassified: bool = False,
        break_ties_randomly: bool = False,
        bag_size_percent: int = 100,
        oob_score: bool = False,
        attribute_importance: bool = False,
        random_state: Seed = 1,
        n_jobs: int | None = None,
        weka_version: str = "3.9",
    ) -> None:
        self.n_estimators = n_estimators
        self.max_features = max_features
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.min_variance = min_variance
        self.n_folds = n_folds
        self.allow_unclassified = allow_unclassified
        self.break_ties_randomly = break_ties_randomly
        self.bag_size_percent = bag_size_percent
        self.oob_score = oob_score
        self.attribute_importance = attribute_importance
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.weka_version = weka_version

    @property
    def attribute_importance_(self) -> pd.DataFrame:
        """By column, the mean gain of the nodes that split on it, and their count."""
        check_is_fitted(self)
        header = self._trained.header
        gains, counts = random_forest.attribute_importance(self._trained.model, header)
        names = [attribute.name for attribute in header.predictors]
        return pd.DataFrame({"importance": gains, "nodes": counts}, names)


class RandomForest(_BaggedClassifier, _RandomForest):
    """WEKA's Random Forest: `Bagging` of `RandomTree`.

    Parameters
    ----------
    n_estimators : int, default=100
        ``-I``. The number of trees.
    max_features, max_depth, min_samples_leaf, min_variance
        ``-K``, ``-depth``, ``-M`` and ``-V``, as in `RandomTree`.
    n_folds, allow_unclassified, break_ties_randomly
        ``-N``, ``-U`` and ``-B``, likewise.
    bag_size_percent, oob_score, random_state, n_jobs
        ``-P``, ``-O``, ``-S`` and ``-num-slots``, as in `Bagging`.
    attribute_importance : bool, default=False
        ``-attribute-importance``. Let the commands print `attribute_importance_`.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6". 3.6's forest has only ``-I``, ``-K``,
        ``-depth`` and ``-S``, and always has an out-of-bag error.

    Attributes
    ----------
    estimators_ : list of RandomTree
        The fitted trees.
    attribute_importance_ : DataFrame
        By column, WEKA's `importance` and the number of `nodes` that split on it.
    oob_error_, oob_score_ : float
        With `oob_score`: the out-of-bag error rate, and 1 minus that.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.RandomForest().fit("labor").attribute_importance_.head(1).round(6)
              importance  nodes
    duration    0.305906    132
    """


class RandomForestRegressor(WekaRegressor, _RandomForest):
    """`RandomForest` for a numeric class: it predicts the trees' mean."""


class AdaBoostM1(WekaClassifier, WekaWrapper, WekaEnsemble, learner=adaboost.AdaBoostM1):
    """WEKA's AdaBoost.M1: each round gives more weight to the rows that the last got wrong.

    Parameters
    ----------
    estimator : classifier or str, default=None
        ``-W``. One of ours, any scikit-learn classifier, or a WEKA command line. None is
        DecisionStump.
    n_estimators : int, default=10
        ``-I``. The most rounds. Boosting stops at a member whose error is 0, or 0.5 or more.
    resample : bool, default=False
        ``-Q``. Draw rows by their weights, as is always done for a member that takes no weights.
    weight_threshold : int, default=100
        ``-P``. Train each round on the heaviest rows that hold this percentage of the weight.
    random_state : int, RandomState or None, default=1
        ``-S``. With a RandomState or None, each `fit` draws a seed, which `to_weka` then shows.
    weka_version : str, default="3.9"
        The release that it and its members match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimators_ : list of classifiers
        The fitted members.
    estimator_weights_ : ndarray
        Each member's say in the vote.

    Examples
    --------
    >>> import wekatwin as wt
    >>> round(float(wt.AdaBoostM1().fit("labor").predict_proba("labor")[0, 0]), 6)
    0.001295
    """

    _is_weak = True  # stumps cannot part three classes

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
        resample: bool = False,
        weight_threshold: int = 100,
        random_state: Seed = 1,
        weka_version: str = "3.9",
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.resample = resample
        self.weight_threshold = weight_threshold
        self.random_state = random_state
        self.weka_version = weka_version

    @property
    def estimator_weights_(self) -> Floats:
        """Each member's say in the vote."""
        check_is_fitted(self)
        return np.array(getattr(self._trained.model, "says", ()))


class Vote(WekaClassifier, WekaEnsemble, learner=vote.Vote):
    """WEKA's Vote: several classifiers on the same rows, and a rule that combines them.

    Parameters
    ----------
    estimators : list, default=None
        ``-B``. Ours, any scikit-learn classifiers, or WEKA command lines; each may come in a pair
        after a name, as in scikit-learn's VotingClassifier. None is one ZeroR.
    rule : {"AVG", "PROD", "MAJ", "MIN", "MAX"}, default="AVG"
        ``-R``. The probabilities' mean, product, least or largest, or the majority's class.
    random_state : int, RandomState or None, default=1
        ``-S``. It draws weighted rows for a member that takes no weights.
    weka_version : str, default="3.9"
        The release that it and its members match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimators_ : list of classifiers
        The fitted members.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.Vote([wt.J48(), "IBk -K 3"], rule="MAJ").fit("labor").estimators_[1]
    IBk(n_neighbors=3)
    """

    _is_weak = True  # its default member is ZeroR

    def __init__(
        self,
        estimators: Sequence[Any] | None = None,
        *,
        rule: str = "AVG",
        random_state: Seed = 1,
        weka_version: str = "3.9",
    ) -> None:
        self.estimators = estimators
        self.rule = rule
        self.random_state = random_state
        self.weka_version = weka_version

    def _options(self) -> dict[str, Any]:
        given = ["ZeroR"] if self.estimators is None else self.estimators
        if not isinstance(given, list | tuple):
            raise SchemeError(f"Vote takes a list of classifiers, not {given!r}.")
        members = [each[-1] if isinstance(each, tuple) else each for each in given]
        return super()._options() | {"estimators": tuple(map(as_learner, members))}
