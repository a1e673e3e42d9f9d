"""IBk as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass

from wekatwin.estimators.base import Twin, WekaClassifier, WekaRegressor
from wekatwin.learners.lazy import ibk


@dataclass(repr=False, eq=False)
class _IBk(Twin, learner=ibk.IBk):
    n_neighbors: int = 1
    _: KW_ONLY
    weights: str = "uniform"
    metric: str = "euclidean"
    window_size: int = 0
    cross_validate: bool = False
    mean_squared: bool = False
    cumulative_ranges: bool = False
    weka_version: str = "3.9"


class IBk(WekaClassifier, _IBk):
    """WEKA's k nearest neighbours, on columns scaled to their ranges.

    Parameters
    ----------
    n_neighbors : int, default=1
        ``-K``. Rows that tie with the last neighbour vote too.
    weights : {"uniform", "inverse", "similarity"}, default="uniform"
        A neighbour's vote: 1, 1 / distance (``-I``) or 1 - distance (``-F``).
    metric : {"euclidean", "manhattan"}, default="euclidean"
        The distance of ``-A``'s LinearNNSearch.
    window_size : int, default=0
        ``-W``. Keep only so many of the last training rows; 0 keeps all.
    cross_validate : bool, default=False
        ``-X``. Use the number of neighbours, from 1 to `n_neighbors`, that best predicts each
        training row from the others.
    mean_squared : bool, default=False
        ``-E``. For a numeric class, ``-X`` goes by the squared error and not the absolute one.
    cumulative_ranges : bool, default=False
        WEKA widens its ranges to take in each row that it predicts, and keeps them, so earlier
        rows affect later ones. True does that within one call of `predict`, as WEKA does within
        a test fold. False predicts each row as a freshly trained WEKA model would.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.IBk().fit([[0.0], [1.0], [9.0]], ["low", "low", "high"]).predict([[7.0]]).tolist()
    ['high']
    """


class IBkRegressor(WekaRegressor, _IBk):
    """`IBk` for a numeric class: it predicts the neighbours' weighted mean.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.IBkRegressor(2).fit([[0.0], [1.0], [9.0]], [10.0, 20.0, 90.0]).predict([[2.0]])
    array([15.])
    """
