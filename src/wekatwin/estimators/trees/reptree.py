"""REPTree as a scikit-learn estimator."""

from dataclasses import dataclass

from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.tree_attributes import OneTree
from wekatwin.learners.trees import reptree


@dataclass(repr=False, eq=False, kw_only=True)
class _REPTree(OneTree, learner=reptree.REPTree):
    min_samples_leaf: int = 2
    min_variance: float = 0.001
    n_folds: int = 3
    max_depth: int | None = -1
    unpruned: bool = False
    random_state: Seed = 1
    weka_version: str = "3.9"


class REPTree(WekaClassifier, _REPTree):
    """WEKA's information-gain tree, pruned on rows that it did not grow on.

    Parameters
    ----------
    min_samples_leaf : int, default=2
        ``-M``. The weight of rows that at least two branches of a split must get.
    min_variance : float, default=0.001
        ``-V``. For a numeric class: a node is not split below this part of the class's variance.
    n_folds : int, default=3
        ``-N``. One of this many parts of the rows is kept for pruning.
    max_depth : int or None, default=-1
        ``-L``. -1 or None is no limit.
    unpruned : bool, default=False
        ``-P``. Grow on all rows, and do not prune.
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
    >>> wt.REPTree(max_depth=2).fit("labor").classes_
    array(['bad', 'good'], dtype=object)
    """


class REPTreeRegressor(WekaRegressor, _REPTree):
    """`REPTree` for a numeric class: splits reduce the variance, and a leaf predicts its mean."""
