"""DecisionStump as a scikit-learn estimator."""

from dataclasses import dataclass

from wekatwin.estimators.base import WekaClassifier, WekaRegressor
from wekatwin.estimators.tree_attributes import OneTree
from wekatwin.learners.trees import decision_stump


@dataclass(repr=False, eq=False, kw_only=True)
class _DecisionStump(OneTree, learner=decision_stump.DecisionStump):
    _is_weak = True

    weka_version: str = "3.9"


class DecisionStump(WekaClassifier, _DecisionStump):
    """WEKA's tree of one test, the usual member for boosting. A missing value has its own branch.

    Parameters
    ----------
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    feature_importances_, n_nodes_, n_leaves_, depth_
        How much each column matters, and the size. `plot` and `to_dot` draw the tree.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.DecisionStump().fit([[1], [2], [4]], ["a", "a", "b"]).predict([[3], [3.1]]).tolist()
    ['a', 'b']
    """


class DecisionStumpRegressor(WekaRegressor, _DecisionStump):
    """`DecisionStump` for a numeric class. If no column can be split, it predicts the mean."""
