"""NaiveBayes and its Updateable form as scikit-learn estimators."""

from dataclasses import dataclass

from wekatwin.estimators.base import WekaClassifier
from wekatwin.learners.bayes import naive_bayes


@dataclass(repr=False, eq=False, kw_only=True)
class NaiveBayes(WekaClassifier, learner=naive_bayes.NaiveBayes):
    """WEKA's naive Bayes: counts for nominal columns, and a normal curve for numeric ones.

    Once it is fitted, `str` gives the model as WEKA prints it.

    Parameters
    ----------
    kernel_density : bool, default=False
        ``-K``. For a numeric column, add up a curve about each training value.
    discretize : bool, default=False
        ``-D``. Cut numeric columns into intervals that tell the classes apart, and count those.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Examples
    --------
    >>> import wekatwin as wt
    >>> X, y = wt.load_dataset("labor").to_xy()
    >>> wt.NaiveBayes().fit(X, y).predict(X[:2])
    array(['good', 'good'], dtype=object)
    """

    kernel_density: bool = False
    discretize: bool = False
    weka_version: str = "3.9"


@dataclass(repr=False, eq=False, kw_only=True)
class NaiveBayesUpdateable(WekaClassifier, learner=naive_bayes.NaiveBayesUpdateable):
    """`NaiveBayes` as WEKA has it for streams, which cannot discretise. `fit` gives the same model.

    Only `wekatwin run` trains it otherwise, as `java` does: row by row, with every number rounded
    to a multiple of 0.01.

    Parameters
    ----------
    kernel_density : bool, default=False
        ``-K``. For a numeric column, add up a curve about each training value.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".
    """

    kernel_density: bool = False
    weka_version: str = "3.9"
