"""PART as a scikit-learn estimator."""

from dataclasses import dataclass

from wekatwin.estimators.base import Seed
from wekatwin.estimators.rules.base import RuleClassifier
from wekatwin.learners.rules import part


@dataclass(repr=False, eq=False, kw_only=True)
class PART(RuleClassifier, learner=part.PART):
    """Rules, each of which is the best leaf of a partial J48 tree. `str` prints them as WEKA does.

    The first rule that covers a row answers. If a value that it asks for is missing, it answers for
    a share of the row, and leaves the rest to the later rules.

    Parameters
    ----------
    confidence : float, default=0.25
        ``-C``. The smaller it is, the more is pruned.
    min_samples_leaf : int, default=2
        ``-M``. The weight of rows that a rule needs.
    unpruned : bool, default=False
        ``-U``. Do not prune.
    binary_splits : bool, default=False
        ``-B``. Split a nominal column into one label and the rest.
    mdl_correction : bool, default=True
        False is ``-J`` (not in 3.6). Charge a numeric split for its choice of cuts.
    actual_split_points : bool, default=True
        False is ``-doNotMakeSplitPointActualValue`` (not in 3.6). Cut at a value in the data.
    reduced_error_pruning : bool, default=False
        ``-R``. Hold out a fold of the rows, and prune by the errors on it. WEKA 3.9.7 and 3.8.7
        fail with this option, so for those releases the rules are those of 3.8.6.
    n_folds : int, default=3
        ``-N``. With `reduced_error_pruning`, one in so many rows is held out.
    random_state : int, RandomState or None, default=1
        ``-Q``. It chooses the held-out rows, and is ignored without `reduced_error_pruning`.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    rules_ : list of rules
        The last has no condition.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> print(wt.PART().fit("labor").rules_[1])
    if wage-increase-first-year <= 4.0 and working-hours > 36.0 then bad
    """

    confidence: float = 0.25
    min_samples_leaf: int = 2
    unpruned: bool = False
    binary_splits: bool = False
    mdl_correction: bool = True
    actual_split_points: bool = True
    reduced_error_pruning: bool = False
    n_folds: int = 3
    random_state: Seed = 1
    weka_version: str = "3.9"
