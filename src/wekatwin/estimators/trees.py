"""The decision trees other than J48."""

from wekatwin.estimators.base import Seed, WekaClassifier
from wekatwin.learners.trees import reptree


class REPTree(WekaClassifier, learner=reptree.REPTree):
    """WEKA's information-gain tree, pruned on rows that it did not grow on.

    Parameters
    ----------
    min_samples_leaf : int, default=2
        ``-M``. The weight of rows that at least two branches of a split must get.
    n_folds : int, default=3
        ``-N``. One of this many parts of the rows is kept for pruning.
    max_depth : int, default=-1
        ``-L``. -1 is no limit.
    unpruned : bool, default=False
        ``-P``. Grow on all rows, and do not prune.
    random_state : int, RandomState or None, default=1
        ``-S``. With a RandomState or None, each `fit` draws a seed, which `to_weka` then shows.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.REPTree(max_depth=2).fit("labor").classes_
    array(['bad', 'good'], dtype=object)
    """

    def __init__(
        self,
        *,
        min_samples_leaf: int = 2,
        n_folds: int = 3,
        max_depth: int = -1,
        unpruned: bool = False,
        random_state: Seed = 1,
        weka_version: str = "3.9",
    ) -> None:
        self.min_samples_leaf = min_samples_leaf
        self.n_folds = n_folds
        self.max_depth = max_depth
        self.unpruned = unpruned
        self.random_state = random_state
        self.weka_version = weka_version
