"""AdaBoostM1 as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.estimators.base import Seed, WekaClassifier
from wekatwin.estimators.wrappers import WekaEnsemble, WekaWrapper
from wekatwin.learners.meta import ada_boost_m1


@dataclass(repr=False, eq=False)
class AdaBoostM1(WekaClassifier, WekaWrapper, WekaEnsemble, learner=ada_boost_m1.AdaBoostM1):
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
        Each member's weight in the vote.

    Examples
    --------
    >>> import wekatwin as wt
    >>> round(float(wt.AdaBoostM1().fit("labor").predict_proba("labor")[0, 0]), 6)
    0.001295
    """

    _is_weak = True  # stumps cannot part three classes

    estimator: Any = None
    n_estimators: int = 10
    _: KW_ONLY
    resample: bool = False
    weight_threshold: int = 100
    random_state: Seed = 1
    weka_version: str = "3.9"

    @property
    def estimator_weights_(self) -> Floats:
        """Each member's weight in the vote."""
        return np.array(getattr(self._fitted.model, "member_weights", ()))
