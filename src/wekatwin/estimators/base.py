"""The only `fit`, `predict` and `predict_proba`. A subclass names its Learner and parameters."""

from __future__ import annotations

from dataclasses import replace
from inspect import signature
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from wekatwin.arrays import Floats
from wekatwin.data.examples import Examples
from wekatwin.data.matching import matched_classes, matched_columns
from wekatwin.data.sources import as_dataset
from wekatwin.errors import DataError
from wekatwin.estimators import inputs
from wekatwin.learners.base import Learner
from wekatwin.learners.foreign import Foreign
from wekatwin.learners.options import Member
from wekatwin.learners.trained import Trained
from wekatwin.release import release_named
from wekatwin.storage.model_file import contents_of
from wekatwin.storage.pickles import unpickled

Seed = int | np.random.RandomState | None
ESTIMATORS: dict[type[Learner], type[WekaClassifier]] = {}


def java_seed(random_state: Seed) -> int:
    """Return a number as it is. Draw one from a RandomState, or for None from NumPy's own."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(2**31 - 1))
    return random_state


class WekaClassifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier whose parameters are the fields of a Learner."""

    _learner: ClassVar[type[Learner]]
    weka_version: str
    _trained: Trained

    def __init_subclass__(cls, learner: type[Learner] | None = None, **others: Any) -> None:
        super().__init_subclass__(**others)
        if learner:
            cls._learner, ESTIMATORS[learner] = learner, cls

    def fit(self, X: Any, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Build the model that WEKA builds from these rows, in this order.

        Parameters
        ----------
        X : DataFrame, array, Dataset, path or name of a bundled data set
            Categorical, text and boolean columns are nominal. NaN is a missing value.
        y : array-like, optional
            The classes; None or NaN where one is missing. A Dataset or file brings its own.
        sample_weight : array-like, optional
            WEKA's row weights. By default those of the Dataset or file, and otherwise 1.
        """
        if self.__sklearn_is_fitted__():
            del self._trained  # a fit that fails must not leave the old model under new columns
        learner, release = self._as_learner(), release_named(self.weka_version)
        if inputs.stands_for_dataset(X):
            if y is not None:
                raise DataError("A Dataset or file holds its own classes: call fit without y.")
            data, classes, named = Examples.of(as_dataset(X)), None, True
        else:
            table = self._table(X, y=y)
            named = hasattr(self, "feature_names_in_")
            numbered = (f"x{number}" for number in range(table.shape[1]))
            names = list(getattr(self, "feature_names_in_", numbered))
            data, classes = inputs.training_rows(table, y, names)
        if sample_weight is not None:
            data = data._replace(weights=inputs.row_weights(sample_weight, len(data.y)))
        trained = Trained.on(data, learner, release)
        return self._hold(
            replace(trained, named=named, classes=trained.classes if classes is None else classes)
        )

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's probabilities, with a column for each of `classes_`.

        `X` is as for `fit`. A label that training did not have counts as a missing value.
        """
        return self._declared_proba(X).take(self._trained.classes.argsort(), axis=1)

    def predict(self, X: Any) -> NDArray[Any]:
        """Return each row's most probable class. As in WEKA, a tie goes to the first declared."""
        winners = np.nan_to_num(self._declared_proba(X)).argmax(axis=1)
        return self._trained.classes[winners]

    def score(self, X: Any, y: Any = None, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy on the rows that have a class. The arguments are as for `fit`."""
        if inputs.stands_for_dataset(X) and y is None:
            check_is_fitted(self)
            X = as_dataset(X)
            actual = matched_classes(X, self._trained.header, "error", self._trained.named)
            codes, classes = np.nan_to_num(actual, nan=-1).astype(int), self._trained.classes
            sample_weight = X.weights if sample_weight is None else sample_weight
        else:
            codes, classes = inputs.class_codes(y)
        predicted, known = self.predict(X), codes >= 0
        if len(predicted) != len(codes):
            raise DataError(f"X has {len(predicted)} rows, but y has {len(codes)}.")
        if not known.any():
            raise DataError("There are no rows with a known class to score.")
        weights = inputs.row_weights(1 if sample_weight is None else sample_weight, len(codes))
        return accuracy_score(classes[codes[known]], predicted[known], sample_weight=weights[known])

    def to_weka(self) -> str:
        """Return the command line that makes WEKA build the same model.

        Examples
        --------
        >>> import wekatwin as wt
        >>> wt.IBk(n_neighbors=3).to_weka()
        'weka.classifiers.lazy.IBk -K 3'
        """
        return self._as_learner().to_weka(release_named(self.weka_version))

    def _as_learner(self) -> Learner:
        return self._learner(**self._options())

    def _options(self) -> dict[str, Any]:
        options = {name: getattr(self, name) for name in self._learner.options()}
        if "random_state" in options:
            seed = options["random_state"]
            if self.__sklearn_is_fitted__() and isinstance(seed, np.random.RandomState | None):
                seed = vars(self._trained.learner)["random_state"]  # the one that `fit` drew
            options["random_state"] = java_seed(seed)
        return options

    def _hold(self, trained: Trained) -> Self:
        predictors = trained.header.predictors
        self.classes_, self.n_features_in_ = np.sort(trained.classes), len(predictors)
        if trained.named:
            self.feature_names_in_ = np.array([attribute.name for attribute in predictors], object)
        self._trained = trained
        return self

    def _rows(self, X: Any) -> Examples:
        check_is_fitted(self)
        if inputs.stands_for_dataset(X):
            data, trained = as_dataset(X), self._trained
            cells = matched_columns(data, trained.header, "missing", trained.named, trained.ignored)
            return trained.rows(cells, data.sparse)
        table = self._table(X, reset=False)
        return self._trained.rows(*inputs.encoded(table, self._trained.header))

    def _table(self, X: Any, **checks: Any) -> Any:
        """Let scikit-learn note or check the columns' number and names, and leave their types."""
        table = inputs.as_table(X, self)
        validate_data(self, X if hasattr(X, "columns") else table, skip_check_array=True, **checks)
        return table

    def _declared_proba(self, X: Any) -> Floats:
        rows = self._rows(X)
        return self._trained.model.predict(rows, in_sequence=False)

    def __str__(self) -> str:
        return (self.__sklearn_is_fitted__() and self._trained.text()) or repr(self)

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        return state | {"_trained": contents_of(self._trained)} if "_trained" in state else state

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A parameter that came after the pickle was made takes its default."""
        defaults = {name: each.default for name, each in signature(type(self)).parameters.items()}
        super().__setstate__(defaults | state)
        if "_trained" in state:
            self._trained = unpickled(state["_trained"])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_trained")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def estimator_of(learner: Learner, weka_version: str) -> Any:
    """Return the unfitted estimator that stands for `learner`."""
    if isinstance(learner, Foreign):
        return learner.classifier
    options = {name: getattr(learner, name) for name in learner.options()}
    for name, declared in learner.options().items():
        if isinstance(declared, Member):
            options[name] = estimator_of(options[name], weka_version)
    return ESTIMATORS[type(learner)](**options, weka_version=weka_version)


def fitted_estimator(trained: Trained) -> Any:
    return estimator_of(trained.learner, trained.release.name)._hold(trained)
