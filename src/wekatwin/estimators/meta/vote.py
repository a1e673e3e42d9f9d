"""Vote as a scikit-learn estimator."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from wekatwin.errors import SchemeError
from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.wrappers import WekaEnsemble
from wekatwin.learners.meta import vote
from wekatwin.learners.schemes import as_learner


@dataclass(repr=False, eq=False)
class _Vote(WekaEnsemble, learner=vote.Vote):
    _is_weak = True  # its default member is ZeroR

    estimators: Sequence[Any] | None = None
    _: KW_ONLY
    rule: str = "AVG"
    random_state: Seed = 1
    weka_version: str = "3.9"

    def _options(self) -> dict[str, Any]:
        given = ["ZeroR"] if self.estimators is None else self.estimators
        if not isinstance(given, list | tuple):
            raise SchemeError(f"Vote takes a list of classifiers, not {given!r}.")
        members = [each[-1] if isinstance(each, tuple) else each for each in given]
        return super()._options() | {"estimators": tuple(map(as_learner, members))}


class Vote(WekaClassifier, _Vote):
    """WEKA's Vote: several classifiers on the same rows, and a rule that combines them.

    Parameters
    ----------
    estimators : list, default=None
        ``-B``. Ours, any scikit-learn classifiers, or WEKA command lines; each may come in a pair
        after a name, as in scikit-learn's VotingClassifier. None is one ZeroR.
    rule : {"AVG", "PROD", "MAJ", "MIN", "MAX"}, default="AVG"
        ``-R``. The probabilities' mean, product, least or largest, or the majority's class.
    random_state : int, RandomState or None, default=1
        ``-S``. It draws weighted rows for a member that takes no weights.
    weka_version : str, default="3.9"
        The release that it and its members match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimators_ : list of classifiers
        The fitted members.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.Vote([wt.J48(), "IBk -K 3"], rule="MAJ").fit("labor").estimators_[1]
    IBk(n_neighbors=3)
    """


class VoteRegressor(WekaRegressor, _Vote):
    """`Vote` for a numeric class. Its `rule` is "AVG", "MIN", "MAX" or "MED".

    As in WEKA, "MED" is the (n // 2)th smallest of n predictions: of three, the least.
    """
