"""BayesNet as a scikit-learn estimator."""

from dataclasses import dataclass
from typing import Any

from wekatwin.estimators.base import WekaClassifier
from wekatwin.learners.bayes import bayes_net


@dataclass(repr=False, eq=False, kw_only=True)
class BayesNet(WekaClassifier, learner=bayes_net.BayesNet):
    """WEKA's Bayesian network: each column depends on the class, and may depend on other columns.

    Numeric columns are cut into intervals, and a missing value counts as its column's most common
    label. Once it is fitted, `str` gives the network and its scores as WEKA prints them.

    Parameters
    ----------
    search : str, default="local.K2 -P 1"
        ``-Q``. What chooses the parents, as a command line. The default is naive Bayes. "TAN" adds
        a tree over the columns. "K2 -P 3" allows a column three parents, the class among them, and
        "K2" any number. Both take a score: ``-S BAYES``, ``BDeu``, ``MDL``, ``ENTROPY`` or ``AIC``.
        K2 also takes ``-N``, to start without the class as a parent, and ``-mbc``, to add it
        afterwards to each column that has no bearing on the class.
    alpha : float, default=0.5
        SimpleEstimator's ``-A``. The weight that each cell of each table starts with.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    parents_ : dict
        For the name of each column and of the class, the names of its parents.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> network = wt.BayesNet(search="TAN").fit("labor")
    >>> round(float(network.predict_proba("labor")[0, 0]), 9)
    0.001107223
    >>> network.parents_["class"], network.parents_["pension"][0]
    ([], 'class')
    """

    search: str = "local.K2 -P 1"
    alpha: float = 0.5
    weka_version: str = "3.9"

    @property
    def parents_(self) -> dict[str, list[str]]:
        """For the name of each column and of the class, the names of its parents."""
        model: Any = self._fitted.model
        names = self._fitted.header.schema.names
        families = zip(names, bayes_net.parents_of(model.structure), strict=True)
        return {name: [names[parent] for parent in parents] for name, parents in families}
