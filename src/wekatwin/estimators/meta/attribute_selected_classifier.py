"""AttributeSelectedClassifier as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from wekatwin.arrays import Ints
from wekatwin.estimators.base import WekaClassifier, WekaRegressor
from wekatwin.estimators.meta.filtered_classifier import FiltersRows
from wekatwin.estimators.unweighted import Unweighted
from wekatwin.learners.meta import attribute_selected_classifier


@dataclass(repr=False, eq=False)
class _Selected(
    FiltersRows, Unweighted, learner=attribute_selected_classifier.AttributeSelectedClassifier
):
    estimator: Any = None
    _: KW_ONLY
    evaluator: str = "CfsSubsetEval"
    search: str = "BestFirst"
    weka_version: str = "3.9"

    @property
    def selected_features_(self) -> Ints:
        """The positions in `X` of the columns that the member gets, in the order it gets them."""
        model: Any = self._fitted.model
        return np.array(model.transform.kept)


class AttributeSelectedClassifier(WekaClassifier, _Selected):
    """WEKA's AttributeSelectedClassifier: it selects columns, and trains a member on those.

    The selection is part of `fit`, so in a cross-validation it never sees a test row. It takes
    no row weights.

    Parameters
    ----------
    estimator : classifier or str, default=None
        ``-W``. One of ours, any scikit-learn classifier, or a WEKA command line. None is J48.
    evaluator : str, default="CfsSubsetEval"
        ``-E``. An evaluator's command line, as for `select_attributes`.
    search : str, default="BestFirst"
        ``-S``. CfsSubsetEval takes BestFirst or GreedyStepwise. Every other evaluator takes
        Ranker, as in "Ranker -N 10".
    weka_version : str, default="3.9"
        The release that it and its member match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimator_ : classifier
        The fitted member.
    selected_features_ : array of int
        The positions in `X` of the member's columns.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> model = wt.AttributeSelectedClassifier(
    ...     wt.NaiveBayes(), evaluator="InfoGainAttributeEval", search="Ranker -N 2"
    ... ).fit("diabetes")
    >>> model.feature_names_in_[model.selected_features_].tolist()
    ['plas', 'mass']
    """


class AttributeSelectedClassifierRegressor(WekaRegressor, _Selected):
    """`AttributeSelectedClassifier` for a numeric class. The default member is REPTree."""
