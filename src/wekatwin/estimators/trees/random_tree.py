"""RandomTree as a scikit-learn estimator."""

from dataclasses import dataclass

from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.tree_attributes import OneTree
from wekatwin.learners.trees import random_tree
from wekatwin.learners.trees.max_features import MaxFeatures


@dataclass(repr=False, eq=False, kw_only=True)
class _RandomTree(OneTree, learner=random_tree.RandomTree):
    max_features: MaxFeatures = 0
    min_samples_leaf: float = 1.0
    min_variance: float = 0.001
    max_depth: int | None = 0
    n_folds: int = 0
    allow_unclassified: bool = False
    break_ties_randomly: bool = False
    random_state: Seed = 1
    weka_version: str = "3.9"


class RandomTree(WekaClassifier, _RandomTree):
    """The unpruned tree of WEKA's RandomForest. Each node tries a few columns, drawn at random.

    Parameters
    ----------
    max_features : int, float, "sqrt", "log2" or None, default=0
        ``-K``. How many columns a node tries; more, if none of them gains anything. 0 means
        ⌊log₂ of the number of columns⌋ + 1. The rest are as in scikit-learn: a float is a share
        of the columns, and None is all. `to_weka` shows the number once the tree is fitted.
    min_samples_leaf : float, default=1.0
        ``-M``. A node that weighs less than twice this is not split. Unlike in scikit-learn, a
        split may still leave a lighter leaf.
    min_variance : float, default=0.001
        ``-V`` (not in 3.6). For a numeric class: a node is not split below this part of the class's
        variance.
    max_depth : int or None, default=0
        ``-depth``. 0 or None is no limit.
    n_folds : int, default=0
        ``-N``. If not 0, one of this many parts of the rows is held out, and the predictions at the
        leaves come from it alone (backfitting).
    allow_unclassified : bool, default=False
        ``-U``. A leaf that no training row reached gives zeros, or NaN for a numeric class, and not
        its parent's prediction.
    break_ties_randomly : bool, default=False
        ``-B`` (not in 3.6). Of equally good columns take the first drawn, not the first declared.
    random_state : int, RandomState or None, default=1
        ``-S``. With a RandomState or None, each `fit` draws a seed, which `to_weka` then shows.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    feature_importances_, n_nodes_, n_leaves_, depth_
        How much each column matters, and the size. `plot` and `to_dot` draw the tree.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.RandomTree(max_features=4, max_depth=3).to_weka()
    'weka.classifiers.trees.RandomTree -K 4 -M 1.0 -V 0.001 -S 1 -depth 3'
    """


class RandomTreeRegressor(WekaRegressor, _RandomTree):
    """`RandomTree` for a numeric class, which WEKA 3.6 does not have."""
