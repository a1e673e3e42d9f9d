"""J48 as a scikit-learn estimator."""

from dataclasses import dataclass
from typing import Any

from wekatwin.estimators.base import Seed, WekaClassifier
from wekatwin.estimators.tree_attributes import OneTree
from wekatwin.learners.trees import j48


@dataclass(repr=False, eq=False, kw_only=True)
class J48(WekaClassifier, OneTree, learner=j48.J48):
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
    reduced_error_pruning : bool, default=False
        ``-R``. Hold out a fold of the rows, and prune by the errors on it. WEKA 3.9.7 and 3.8.7
        fail with this option, so for those releases the tree is that of 3.8.6.
    n_folds : int, default=3
        ``-N``. With `reduced_error_pruning`, one in so many rows is held out.
    random_state : int, RandomState or None, default=1
        ``-Q``. It shuffles the growing rows, and is ignored without `reduced_error_pruning`.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    feature_importances_, n_nodes_, n_leaves_, depth_
        How much each column matters, and the size. `plot` and `to_dot` draw the tree.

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

    confidence: float = 0.25
    min_samples_leaf: int = 2
    unpruned: bool = False
    subtree_raising: bool = True
    binary_splits: bool = False
    laplace: bool = False
    mdl_correction: bool = True
    collapse: bool = True
    actual_split_points: bool = True
    reduced_error_pruning: bool = False
    n_folds: int = 3
    random_state: Seed = 1
    weka_version: str = "3.9"

    def _options(self) -> dict[str, Any]:
        options = super()._options()
        if not self.reduced_error_pruning:  # scikit-learn's ensembles seed whatever they can
            del options["random_state"]
        return options
