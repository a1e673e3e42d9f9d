"""The decision trees."""

from wekatwin.estimators.base import Seed, WekaClassifier
from wekatwin.learners.trees import j48, reptree


class J48(WekaClassifier, learner=j48.J48):
    """WEKA's C4.5 decision tree. Once it is fitted, `str` gives the tree as WEKA prints it.

    Parameters
    ----------
    confidence : float, default=0.25
        ``-C``. The smaller it is, the more is pruned.
    min_samples_leaf : int, default=2
        ``-M``. The weight of rows that at least two branches of a split must get.
    unpruned : bool, default=False
        ``-U``. Do not prune.
    subtree_raising : bool, default=True
        False is ``-S``. Let pruning put a node's largest branch in its place.
    binary_splits : bool, default=False
        ``-B``. Split a nominal column into one label and the rest.
    laplace : bool, default=False
        ``-A``. Smooth the probabilities at the leaves.
    mdl_correction : bool, default=True
        False is ``-J`` (not in 3.6). Charge a numeric split for its choice of cuts.
    collapse : bool, default=True
        False is ``-O`` (not in 3.6). Remove subtrees that do not lower the training error.
    actual_split_points : bool, default=True
        False is ``-doNotMakeSplitPointActualValue`` (not in 3.6). Cut at a value in the data.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> tree = wt.J48().fit(*wt.load_dataset("labor").to_xy())
    >>> print(tree)  # doctest: +ELLIPSIS
    J48 pruned tree
    ------------------
    <BLANKLINE>
    wage-increase-first-year <= 2.5: bad (15.27/2.27)
    ...
    """

    def __init__(
        self,
        *,
        confidence: float = 0.25,
        min_samples_leaf: int = 2,
        unpruned: bool = False,
        subtree_raising: bool = True,
        binary_splits: bool = False,
        laplace: bool = False,
        mdl_correction: bool = True,
        collapse: bool = True,
        actual_split_points: bool = True,
        weka_version: str = "3.9",
    ) -> None:
        self.confidence = confidence
        self.min_samples_leaf = min_samples_leaf
        self.unpruned = unpruned
        self.subtree_raising = subtree_raising
        self.binary_splits = binary_splits
        self.laplace = laplace
        self.mdl_correction = mdl_correction
        self.collapse = collapse
        self.actual_split_points = actual_split_points
        self.weka_version = weka_version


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
