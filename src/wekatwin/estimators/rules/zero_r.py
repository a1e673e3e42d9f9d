"""ZeroR as a scikit-learn estimator."""

from dataclasses import dataclass

from wekatwin.estimators.base import Twin, WekaClassifier, WekaRegressor
from wekatwin.learners.rules import zero_r


@dataclass(repr=False, eq=False, kw_only=True)
class _ZeroR(Twin, learner=zero_r.ZeroR):
    _is_weak = True

    weka_version: str = "3.9"


class ZeroR(WekaClassifier, _ZeroR):
    """WEKA's baseline, which ignores the columns and predicts the classes' shares.

    Parameters
    ----------
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.ZeroR().fit([[0], [1], [2]], ["a", "b", "b"]).predict_proba([[0]]).tolist()
    [[0.4, 0.6]]
    """


class ZeroRRegressor(WekaRegressor, _ZeroR):
    """`ZeroR` for a numeric class: it predicts the mean."""
