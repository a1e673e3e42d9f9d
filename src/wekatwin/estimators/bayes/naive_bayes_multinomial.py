"""NaiveBayesMultinomial and its Updateable form as scikit-learn estimators."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.utils import Tags

from wekatwin.arrays import Floats
from wekatwin.errors import DataError
from wekatwin.estimators.base import WekaClassifier
from wekatwin.filters.base import MOST_CELLS
from wekatwin.learners.bayes import naive_bayes_multinomial as multinomial


@dataclass(repr=False, eq=False, kw_only=True)
class NaiveBayesMultinomial(WekaClassifier, learner=multinomial.NaiveBayesMultinomial):
    """WEKA's naive Bayes for counts, such as how often a text has each word.

    Every column is numeric, and no value is missing or negative. `X` may be a sparse matrix of
    SciPy's, as `CountVectorizer` gives. Once it is fitted, `str` gives WEKA's text.

    Parameters
    ----------
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    class_log_prior_ : ndarray
        The logarithm of the probability of each of `classes_`.
    feature_log_prob_ : ndarray
        `classes_` × columns: the logarithm of each word's probability in a class.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> round(float(wt.NaiveBayesMultinomial().fit("diabetes").predict_proba("diabetes")[0, 0]), 9)
    0.9999998
    """

    _is_weak = True  # scikit-learn's own is let off too: its checks' columns are no counts

    weka_version: str = "3.9"

    @property
    def class_log_prior_(self) -> Floats:
        """The logarithm of the probability of each of `classes_`."""
        prior = self._by_class("prior")
        return np.log(prior / prior.sum())

    @property
    def feature_log_prob_(self) -> Floats:
        """`classes_` × columns: the logarithm of each word's probability in a class."""
        return self._by_class("word_logs")

    def _by_class(self, field: str) -> Floats:
        places = [self._fitted.classes.tolist().index(label) for label in self.classes_.tolist()]
        return getattr(self._fitted.model, field)[places]

    def _table(self, X: Any, **checks: Any) -> Any:
        if issparse(X) and X.shape[0] * X.shape[-1] > MOST_CELLS:
            raise DataError(
                f"X has the shape {X.shape}. A sparse matrix is laid out in full, and the limit is "
                f"{MOST_CELLS:,} cells. Keep fewer words, as with CountVectorizer's max_features."
            )
        return super()._table(X.toarray() if issparse(X) else X, **checks)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = False
        tags.input_tags.positive_only = tags.input_tags.sparse = True
        return tags


class NaiveBayesMultinomialUpdateable(
    NaiveBayesMultinomial, learner=multinomial.NaiveBayesMultinomialUpdateable
):
    """`NaiveBayesMultinomial` as WEKA has it for streams: it keeps counts, and prints those.

    From 3.8.2 on, the two predict alike. In older releases, which `weka_version` can name, this one
    cuts the fractions off a row's number of words.
    """
