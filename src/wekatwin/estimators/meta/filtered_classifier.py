"""FilteredClassifier as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from wekatwin.errors import SchemeError
from wekatwin.estimators import inputs
from wekatwin.estimators.base import Seed, WekaClassifier, WekaRegressor
from wekatwin.estimators.weka_filter import WekaFilter
from wekatwin.estimators.wrappers import WekaWrapper, fitted_member
from wekatwin.filters.base import Filter
from wekatwin.filters.rows.add_noise import AddNoise
from wekatwin.learners.meta import filtered_classifier
from wekatwin.schemes.parser import parse_scheme
from wekatwin.storage.upgrades import NOISE_OPTIONS


class FiltersRows(WekaWrapper):
    """An estimator whose model is a `FilteredModel`."""

    def _new_table(self, X: Any) -> Any:
        whole: Any = self._trained
        table = super()._new_table(X)
        if len(whole.read_columns) < len(whole.header.predictors):  # a string column is the ID
            return table
        return inputs.without_unread_labels(table, whole.header, whole.model.transform)

    @property
    def estimator_(self) -> Any:
        """The member, fitted to the filtered rows."""
        whole: Any = self._fitted
        header = whole.model.transform.header(whole.header)
        return fitted_member(whole, whole.learner.estimator, whole.model.member, header)


@dataclass(repr=False, eq=False)
class _Filtered(FiltersRows, learner=filtered_classifier.FilteredClassifier):
    estimator: Any = None
    _: KW_ONLY
    filter: str | WekaFilter | None = None
    noise: int | None = None
    noise_column: str | int = "last"
    noise_seed: int = 1
    use_missing: bool = False
    random_state: Seed = 1
    weka_version: str = "3.9"

    def _options(self) -> dict[str, Any]:
        options = super()._options()
        if self.noise is not None and self.filter is not None:
            raise SchemeError("FilteredClassifier takes either filter or noise, not both.")
        if self.noise is not None:
            noise = {own: getattr(self, name) for name, own in NOISE_OPTIONS.items()}
            options["filter"] = AddNoise(**noise)
        elif (self.noise_column, self.noise_seed, self.use_missing) != ("last", 1, False):
            raise SchemeError(
                "FilteredClassifier: noise_column, noise_seed and use_missing need noise, the "
                "percentage of labels to change."
            )
        elif self.filter is None:
            del options["filter"]
        elif isinstance(self.filter, WekaFilter):
            options["filter"] = self.filter.scheme
        return options

    @staticmethod
    def _parameters(options: dict[str, Any]) -> dict[str, Any]:
        filter = parse_scheme(Filter, options["filter"])
        if not isinstance(filter, AddNoise):
            return options
        noise = {name: getattr(filter, own) for name, own in NOISE_OPTIONS.items()}
        return options | {"filter": None} | noise

    def __setstate__(self, state: dict[str, Any]) -> None:
        """In a pickle of 0.2, a fitted `filter` stands beside a `noise` that played no part."""
        has_filter = state.get("filter") is not None and "_trained" in state
        super().__setstate__(state | {"noise": None} if has_filter else state)


class FilteredClassifier(WekaClassifier, _Filtered):
    """WEKA's FilteredClassifier: a filter is fitted to the training rows, and then a member.

    A filter of columns then treats new rows alike. A filter of rows changes only training rows.

    Parameters
    ----------
    estimator : classifier or str, default=None
        ``-W``. One of ours, any scikit-learn classifier, or a WEKA command line. None is J48.
    filter : str or WekaFilter, default=None
        ``-F``. A filter's command line. None is WEKA's default, the supervised Discretize.
    noise : int, default=None
        Makes AddNoise the filter, with this ``-P``: the percentage of labels to change.
    noise_column : str or int, default="last"
        AddNoise's ``-C``. "first", "last", or a position from 1 among all columns. The class
        counts as the last, unless `X` came from a data set that has it elsewhere.
    noise_seed : int, default=1
        AddNoise's ``-S``. Releases before 3.8.2 use it.
    use_missing : bool, default=False
        AddNoise's ``-M``. Treat "missing" as one more label.
    random_state : int, RandomState or None, default=1
        ``-S`` (from 3.8.2). It replaces both the filter's seed and the member's.
    weka_version : str, default="3.9"
        The release that it and its member match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    estimator_ : classifier
        The fitted member.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> wt.FilteredClassifier(wt.NaiveBayes(), filter="Normalize").fit("labor").estimator_
    NaiveBayes()
    """


class FilteredClassifierRegressor(WekaRegressor, _Filtered):
    """`FilteredClassifier` for a numeric class. Name a filter: the default needs labels."""
