"""RotationForest as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.wrappers import WekaEnsemble, WekaWrapper
from wekatwin.learners.meta import rotation_forest


@dataclass(repr=False, eq=False)
class _RotationForest(WekaWrapper, WekaEnsemble, learner=rotation_forest.RotationForest):
    estimator: Any = None
    n_estimators: int = 10
    _: KW_ONLY
    min_group: int = 3
    max_group: int = 3
    number_of_groups: bool = False
    removed_percentage: int = 50
    drop_null_components: bool = False
    random_state: Seed = 1
    n_jobs: int | None = None
    weka_version: str = "3.9"

    @property
    def groups_(self) -> list[list[NDArray[np.int64]]]:
        """For each member, each group's columns, as positions in `X`."""
        forest = self._forest()
        return [
            [forest.scaling.useful.take(group) for group in rotation.group_columns()]
            for rotation in forest.rotations
        ]

    @property
    def rotations_(self) -> list[pd.DataFrame]:
        """For each member, the weight of each scaled and centred column in each component.

        A nominal column with three or more labels has a row `column=label` for each that varied.
        """
        forest, frames = self._forest(), []
        header = self._trained.header.select(forest.scaling.useful)
        for rotation in forest.rotations:
            sources = [header.predictors[source] for source in rotation.coding.source]
            rows = [
                attribute.name if label < 0 else f"{attribute.name}={attribute.labels[label]}"
                for attribute, label in zip(sources, rotation.coding.label, strict=True)
            ]
            components = rotation.header(header.class_attribute).predictors
            frames.append(pd.DataFrame(rotation.matrix(), rows, [c.name for c in components]))
        return frames

    def _forest(self) -> rotation_forest.RotationForestModel:
        return cast(rotation_forest.RotationForestModel, self._fitted.model)


class RotationForest(WekaClassifier, _RotationForest):
    """WEKA's Rotation Forest: each member sees the principal components of random column groups.

    Parameters
    ----------
    estimator : classifier or str, default=None
        ``-W``. One of ours, any scikit-learn classifier, or a WEKA command line. None is J48.
    n_estimators : int, default=10
        ``-I``. The number of members.
    min_group, max_group : int, default=3
        ``-G`` and ``-H``. The fewest and the most columns in a group.
    number_of_groups : bool, default=False
        ``-N``. Let `min_group` and `max_group` count groups, not columns.
    removed_percentage : int, default=50
        ``-P``. The share of rows left out of the sample that a group's components come from.
    drop_null_components : bool, default=False
        Drop the components without variance, which WEKA keeps or drops as rounding decides.
        With True there is no WEKA counterpart.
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
    groups_ : list of lists of ndarray
        For each member, each group's columns, as positions in `X`.
    rotations_ : list of DataFrame
        For each member, the weight of each column (row) in each component (column).

    Examples
    --------
    >>> import wekatwin as wt
    >>> X, y = wt.load_dataset("sonar").to_xy()
    >>> forest = wt.RotationForest(n_estimators=5).fit(X, y)
    >>> len(forest.groups_[0]), forest.rotations_[0].shape
    (20, (60, 60))
    """


class RotationForestRegressor(WekaRegressor, _RotationForest):
    """`RotationForest` for a numeric class: it predicts the members' mean.

    The default member is REPTree, since J48 cannot do regression.
    """
