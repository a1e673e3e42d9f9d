"""RandomSubSpace as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.wrappers import WekaEnsemble, WekaWrapper
from wekatwin.learners.meta import random_subspace

#: WEKA takes -P 1 for one column. This share rounds to all of them.
_ALL_COLUMNS = 0.999999999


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
        size = self.subspace_size
        is_all = size == 1 and not isinstance(size, Integral)
        return super()._options() | {"subspace_size": _ALL_COLUMNS if is_all else size}

    @staticmethod
    def _parameters(options: dict[str, Any]) -> dict[str, Any]:
        size = options["subspace_size"]
        return options | {"subspace_size": {1.0: 1, _ALL_COLUMNS: 1.0}.get(size, size)}

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_one_is_all": True}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """In the pickles of 0.1 and 0.2, 1.0 is one column."""
        super().__setstate__(state)
        if not self.__dict__.pop("_one_is_all", False) and self.subspace_size == 1:
            self.subspace_size = 1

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
    subspace_size : float or int, default=0.5
        ``-P``. A float up to 1.0 is each member's share of the columns. An integer is their number.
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

    Examples
    --------
    >>> import wekatwin as wt
    >>> X, y = wt.load_dataset("labor").to_xy()
    >>> wt.RandomSubSpace(wt.J48(), subspace_size=0.25).fit(X, y).subspaces_.shape
    (10, 4)
    """


class RandomSubSpaceRegressor(WekaRegressor, _RandomSubSpace):
    """`RandomSubSpace` for a numeric class: it predicts the members' mean."""
