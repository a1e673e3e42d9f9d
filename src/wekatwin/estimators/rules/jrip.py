"""JRip as a scikit-learn estimator."""

from dataclasses import dataclass

from wekatwin.estimators.base import Seed
from wekatwin.estimators.rules.base import RuleClassifier
from wekatwin.learners.rules import jrip


@dataclass(repr=False, eq=False, kw_only=True)
class JRip(RuleClassifier, learner=jrip.JRip):
    """WEKA's RIPPER: rules for each class, the rarest first. `str` prints them as WEKA does.

    The first rule that covers a row answers. A missing value meets no condition.

    Parameters
    ----------
    n_folds : int, default=3
        ``-F``. Each rule is pruned on one in so many rows, and grown on the others.
    min_weight : float, default=2.0
        ``-N``. The weight of rows of its own class that a growing rule must keep.
    n_optimizations : int, default=2
        ``-O``. How often all rules are revised.
    random_state : int, RandomState or None, default=1
        ``-S``. With the data, it seeds the shuffles.
    check_error_rate : bool, default=True
        False is ``-E``. Give up a rule that is wrong on half of its rows.
    unpruned : bool, default=False
        ``-P``. Neither prune nor revise the rules.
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
    >>> for rule in wt.JRip().fit("labor").rules_:
    ...     print(rule)
    if wage-increase-first-year <= 2.5 then bad
    if statutory-holidays <= 10.0 and wage-increase-first-year <= 4.0 then bad
    if longterm-disability-assistance = no then bad
    else good
    """

    n_folds: int = 3
    min_weight: float = 2.0
    n_optimizations: int = 2
    random_state: Seed = 1
    check_error_rate: bool = True
    unpruned: bool = False
    weka_version: str = "3.9"
