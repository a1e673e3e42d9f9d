"""RandomSubSpace as a scikit-learn estimator."""

import warnings
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.wrappers import WekaEnsemble, WekaWrapper
from wekatwin.learners.meta import random_subspace


@dataclass(repr=False, eq=False)
class _RandomSubSpace(WekaWrapper, WekaEnsemble, learner=random_subspace.RandomSubSpace):
    estimator: Any = None
    n_estimators: int = 10
    _: KW_ONLY
    subspace_size: float = 0.5
    random_state: Seed = 1
    n_jobs: int | None = None
    weka_version: str = "3.9"

    def _options(self) -> dict[str, Any]:
        if isinstance(self.subspace_size, float) and self.subspace_size == 1:
            warnings.warn(
                "subspace_size=1.0 means one column, as -P 1 does in WEKA, and not all of them. "
                "For all, pass their number; for one, the integer 1.",
                stacklevel=2,
            )
        return super()._options()

    @property
    def subspaces_(self) -> NDArray[np.int64]:
        """Members × columns: positions in `X`, in the order in which each member sees them."""
        return np.array(getattr(self._fitted.model, "subspaces", np.empty((0, 0))), np.int64)


class RandomSubSpace(WekaClassifier, _RandomSubSpace):
    """WEKA's Random Subspace: each member sees a random choice of the columns.

    Parameters
    ----------
    estimator : classifier or str, default=None
        ``-W``. One of ours, any scikit-learn classifier, or a WEKA command line. None is REPTree.
    n_estimators : int, default=10
        ``-I``. The number of members.
    subspace_size : float, default=0.5
        ``-P``. Below 1, each member's share of the columns. From 1 up, their number.
    random_state : int, RandomState or None, default=1
        ``-S``. With a RandomState or None, each `fit` draws a seed, which `to_weka` then shows.
    n_jobs : int, default=None
        ``-num-slots``. Threads that build members; -1 is one a core. It changes no result.
    weka_version : str, default="3.9"
        The release that it and its members match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimators_ : list of classifiers
        The fitted members.
    subspaces_ : ndarray of shape (n_estimators, columns a member)
        Each member's columns, as positions in `X`, in the order in which it sees them.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> X, y = wt.load_dataset("labor").to_xy()
    >>> wt.RandomSubSpace(wt.J48(), subspace_size=0.25).fit(X, y).subspaces_.shape
    (10, 4)
    """


class RandomSubSpaceRegressor(WekaRegressor, _RandomSubSpace):
    """`RandomSubSpace` for a numeric class: it predicts the members' mean."""
