"""CostSensitiveClassifier as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from wekatwin.arrays import Floats
from wekatwin.estimators.base import Seed, WekaClassifier
from wekatwin.estimators.wrappers import WekaWrapper, fitted_member
from wekatwin.learners.meta import cost_sensitive_classifier


@dataclass(repr=False, eq=False)
class CostSensitiveClassifier(
    WekaClassifier, WekaWrapper, learner=cost_sensitive_classifier.CostSensitiveClassifier
):
    """WEKA's CostSensitiveClassifier: it makes a member heed what each kind of mistake costs.

    Parameters
    ----------
    estimator : classifier or str, default=None
        ``-W``. One of ours, any scikit-learn classifier, or a WEKA command line. None is ZeroR.
    cost_matrix : array-like, str or path, default=None
        Entry [i, j] is the cost of predicting class j for a row of class i. The classes are in the
        order that a Dataset, a file or a Categorical declares, and otherwise sorted. It may be
        WEKA's text, "[0 5; 1 0]" (``-cost-matrix``), a cost file (``-C``), or a folder that has
        the file ``RELATION.cost`` (``-N``). None is the working directory; for `X` and `y`, which
        have no relation's name, every mistake then costs 1.
    minimize_expected_cost : bool, default=False
        ``-M``. Train on the rows as they are, and give the probability 1 to the class with the
        least expected cost. Otherwise each training row is weighted by what mistaking it costs.
    random_state : int, RandomState or None, default=1
        ``-S``. It draws rows by their weights, for a member that takes no weights.
    weka_version : str, default="3.9"
        The release that it and its member match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimator_ : classifier
        The fitted member.
    cost_matrix_ : ndarray
        The costs that it was fitted with, in the order of `cost_matrix`.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> model = wt.CostSensitiveClassifier(wt.J48(), cost_matrix=[[0, 5], [1, 0]]).fit("labor")
    >>> round(float(model.predict_proba("labor")[0, 0]), 9)
    0.183833469
    """

    _is_weak = True  # as ZeroR is

    estimator: Any = None
    _: KW_ONLY
    cost_matrix: Any = None
    minimize_expected_cost: bool = False
    random_state: Seed = 1
    weka_version: str = "3.9"

    @property
    def estimator_(self) -> Any:
        """The fitted member."""
        whole: Any = self._fitted
        return fitted_member(whole, whole.learner.estimator, whole.model.member, whole.header)

    @property
    def cost_matrix_(self) -> Floats:
        """The costs that it was fitted with, in the order of `cost_matrix`."""
        return vars(self._fitted.model)["costs"].copy()
