"""OneR as a scikit-learn estimator."""

from dataclasses import dataclass

from wekatwin.estimators.rules.base import RuleClassifier
from wekatwin.estimators.unweighted import Unweighted
from wekatwin.learners.rules import one_r


@dataclass(repr=False, eq=False, kw_only=True)
class OneR(RuleClassifier, Unweighted, learner=one_r.OneR):
    """Holte's 1R: a class for each label or interval of the one column that is most often right.

    It counts rows, and so takes no row weights. Its probabilities are 0 or 1.

    Parameters
    ----------
    min_bucket_size : int, default=6
        ``-B``. The rows of its own class that an interval needs, unless it is the last.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    rules_ : list of rules
        One for each label or interval, and the last for a missing value.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> for rule in wt.OneR().fit("labor").rules_:
    ...     print(rule)
    if wage-increase-first-year < 2.9 then bad
    if wage-increase-first-year >= 2.9 then good
    if wage-increase-first-year is missing then good
    """

    _is_weak = True

    min_bucket_size: int = 6
    weka_version: str = "3.9"
