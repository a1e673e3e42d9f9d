"""RandomForest as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass

import pandas as pd

from wekatwin.estimators.base import Seed, WekaRegressor
from wekatwin.estimators.meta.bagging import OutOfBag, OutOfBagClassifier
from wekatwin.learners.meta import random_forest
from wekatwin.learners.trees.max_features import MaxFeatures


@dataclass(repr=False, eq=False)
class _RandomForest(OutOfBag, learner=random_forest.RandomForest):
    n_estimators: int = 100
    _: KW_ONLY
    max_features: MaxFeatures = 0
    max_depth: int | None = 0
    min_samples_leaf: float = 1.0
    min_variance: float = 0.001
    n_folds: int = 0
    allow_unclassified: bool = False
    break_ties_randomly: bool = False
    bag_size_percent: int = 100
    oob_score: bool = False
    attribute_importance: bool = False
    random_state: Seed = 1
    n_jobs: int | None = None
    weka_version: str = "3.9"

    @property
    def attribute_importance_(self) -> pd.DataFrame:
        """By column, the mean gain of the nodes that split on it, and their count."""
        header = self._fitted.header
        gains, counts = random_forest.attribute_importance(self._trained.model, header)
        names = [attribute.name for attribute in header.predictors]
        return pd.DataFrame({"importance": gains, "nodes": counts}, names)


class RandomForest(OutOfBagClassifier, _RandomForest):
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
