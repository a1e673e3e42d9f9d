"""M5P as a scikit-learn estimator."""

from dataclasses import dataclass

from wekatwin.estimators.base import WekaRegressor
from wekatwin.estimators.tree_attributes import HoldsTrees
from wekatwin.estimators.unweighted import Unweighted
from wekatwin.learners.trees import m5p


@dataclass(repr=False, eq=False, kw_only=True)
class M5P(WekaRegressor, HoldsTrees, Unweighted, learner=m5p.M5P):
    """WEKA's model tree, with a linear regression at each leaf. `str` prints it as WEKA does.

    Missing values are filled with the mean or mode, and a nominal column becomes columns of 0 and
    1. It takes no row weights.

    Parameters
    ----------
    min_samples_split : float, default=4.0
        ``-M``. A node with fewer rows, or with fewer than 4, is not split.
    unpruned : bool, default=False
        ``-N``. Do not prune.
    smoothing : bool, default=True
        False is ``-U``. Blend each leaf's model with those of the nodes above it.
    linear_models : bool, default=True
        False is ``-R``, which gives each node its mean: a regression tree.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6". As for LinearRegression, 3.8.0 to 3.8.2 and
        3.9.0 to 3.9.2 are refused.

    Attributes
    ----------
    n_nodes_, n_leaves_, depth_
        The size of the tree.
    n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> X, y = wt.load_dataset("diabetes").to_xy()
    >>> wt.M5P().fit(X.drop(columns="mass").assign(test=y), X["mass"]).n_leaves_
    5
    """

    min_samples_split: float = 4.0
    unpruned: bool = False
    smoothing: bool = True
    linear_models: bool = True
    weka_version: str = "3.9"
