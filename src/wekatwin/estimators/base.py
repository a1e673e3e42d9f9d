"""The only `fit` and `predict`. A subclass names its Learner, and lists its parameters.

The parameters are the fields of a dataclass, which leaves `repr` and `==` to scikit-learn. Where a
learner takes both kinds of class, a private class holds them, and the classifier and the regressor
derive from it. ZeroR is the shortest example.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_regressor
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from wekatwin.arrays import Floats
from wekatwin.bridge.learner import RealWeka
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.frames import as_pandas
from wekatwin.data.matching import (
    matched_classes,
    matched_columns,
    spare_columns,
    with_own_contents,
)
from wekatwin.data.sources import as_dataset, training_data
from wekatwin.discovery import import_all, subclasses
from wekatwin.errors import DataError, SchemeError
from wekatwin.estimators import inputs
from wekatwin.learners.base import Learner
from wekatwin.learners.schemes import as_learner
from wekatwin.learners.sklearn_learner import IN_SEQUENCE, SklearnLearner
from wekatwin.learners.trained import Trained
from wekatwin.release import release_named
from wekatwin.schemes.nested import Member, Members, Nested
from wekatwin.storage.model_file import contents_of
from wekatwin.storage.pickles import unpickled

Seed = int | np.random.RandomState | None


def java_seed(random_state: Seed) -> int:
    """Return a number as it is. Draw one from a RandomState, or for None from NumPy's own."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(2**31 - 1))
    return random_state


class Twin(BaseEstimator):
    """A scikit-learn estimator whose parameters are the options of a Learner."""

    _learner: ClassVar[type[Learner]]
    #: Tells scikit-learn's checks not to expect a good score.
    _is_weak: ClassVar[bool] = False
    #: From a command line: the options that change only the model's text, and are no parameters.
    _cosmetic: Mapping[str, Any] = {}
    weka_version: str
    _trained: Trained
    #: `Trained.lacking` of a loaded model. Its clones have it too, and none of them can be fitted.
    _lacking: tuple[str, ...] = ()

    def __init_subclass__(cls, learner: type[Learner] | None = None, **others: Any) -> None:
        super().__init_subclass__(**others)
        if learner:
            cls._learner = learner

    @inputs.refusing_target
    def fit(self, X: Any, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Build the model that WEKA builds from these rows, in this order.

        Parameters
        ----------
        X : DataFrame, array, list of dicts, Dataset, path or name of a bundled data set
            Categorical, text and boolean columns are nominal. NaN is a missing value. A table of
            polars' or pyarrow's counts as a DataFrame.
        y : array-like, optional
            The classes; None or NaN where one is missing. A Dataset or file brings its own.
        sample_weight : array-like, optional
            WEKA's row weights, which count rows: by default those of the Dataset or file, and
            otherwise 1. A mean below 1 is scaled to 1, unless they are the Dataset's own.
        """
        self._require_all_options()
        for name in ("_trained", "classes_", "feature_names_in_"):
            self.__dict__.pop(name, None)  # a fit that fails must not leave a part of the old model
        learner, release = as_learner(self), release_named(self.weka_version)
        if inputs.stands_for_dataset(X):
            if y is not None:
                raise DataError("A Dataset or file holds its own classes: call fit without y.")
            data, classes, named = self._examples(training_data(X, self._takes_class)), None, True
        else:
            X, y = inputs.with_names(X), as_pandas(y)
            table = self._table(X, y=y)
            inputs.refuse_class_among_columns(X, y)
            named = hasattr(self, "feature_names_in_")
            numbered = (f"x{number}" for number in range(table.shape[1]))
            names = list(getattr(self, "feature_names_in_", numbered))
            data, classes = inputs.training_rows(table, y, names, is_regressor(self), learner)
        if data.header.is_regression != is_regressor(self):
            self._refuse_class(data, learner)
        data = data._replace(weights=inputs.training_weights(sample_weight, X, data.weights))
        trained = Trained.on(self._prepared(data), learner, release)
        return self._hold(
            replace(trained, named=named, classes=trained.classes if classes is None else classes)
        )

    def _takes_class(self, kind: str) -> bool:
        return (kind == "numeric") == is_regressor(self)

    def _examples(self, data: Dataset) -> Examples:
        """A WekaEstimator overrides this and `_prepared`, since it takes string columns too."""
        return Examples.of(data)

    def _prepared(self, data: Examples) -> Examples:
        return data

    def _refuse_class(self, data: Examples, learner: Learner) -> None:
        learner.check(data.header, release_named(self.weka_version))
        target = data.header.class_attribute
        other = _estimator_class(type(learner), data.header.is_regression)
        labels = ", or read the numbers as labels with nominal=" if target.kind == "numeric" else ""
        raise DataError(
            f"The class {target.name!r} is {target.kind}, which {type(self).__name__} cannot "
            f"predict. Use {other.__name__}{labels}."
        )

    def to_weka(self) -> str:
        """Return the command line that makes WEKA build the same model.

        Examples
        --------
        >>> import wekatwin as wt
        >>> wt.IBk(n_neighbors=3).to_weka()
        'weka.classifiers.lazy.IBk -K 3'
        """
        learner = as_learner(self)
        if self.__sklearn_is_fitted__():
            learner = learner.for_columns(self.n_features_in_)
        return learner.to_weka(release_named(self.weka_version))

    def _as_learner(self) -> Learner:
        self._require_all_options()
        return self._learner(**self._options(), **self._cosmetic)

    def _require_all_options(self) -> None:
        if self._lacking:
            raise SchemeError(
                f"WEKA trained this model with {' and '.join(self._lacking)}, which wekatwin "
                "lacks. It can predict, but cannot be fitted again: that would give another model. "
                f"Make a new {type(self).__name__} without the option, or use wt.WekaEstimator."
            )

    def __sklearn_clone__(self) -> Self:
        unfitted: Self = super().__sklearn_clone__()
        if self._lacking:
            unfitted._lacking = self._lacking
        if self._cosmetic:
            unfitted._cosmetic = self._cosmetic
        return unfitted

    def _options(self) -> dict[str, Any]:
        options = {name: getattr(self, name) for name in self._learner.options()}
        if "random_state" in options:
            seed = options["random_state"]
            if self.__sklearn_is_fitted__() and isinstance(seed, np.random.RandomState | None):
                seed = vars(self._trained.learner)["random_state"]  # the one that `fit` drew
            options["random_state"] = java_seed(seed)
        if options.get("max_depth", 0) is None:
            del options["max_depth"]  # WEKA's defaults are no limit too
        return options

    @property
    def _fitted(self) -> Trained:
        check_is_fitted(self)
        return self._trained

    @staticmethod
    def _parameters(options: dict[str, Any]) -> dict[str, Any]:
        """Undo `_options`, where a parameter is spelt otherwise than its option."""
        return options

    def _hold(self, trained: Trained) -> Self:
        predictors = trained.header.select(trained.read_columns).predictors
        self.n_features_in_ = len(predictors)
        if not trained.header.is_regression:
            self.classes_ = np.sort(np.delete(trained.classes, trained.empty_classes))
        if trained.named:
            self.feature_names_in_ = np.array([attribute.name for attribute in predictors], object)
        if trained.lacking:
            self._lacking = trained.lacking
        self._trained = trained
        return self

    def _rows(self, X: Any) -> Examples:
        """Return `X` as the model takes it. A string column brings its own texts."""
        trained = self._fitted
        header, named, read = trained.header, trained.named, trained.read_columns
        if inputs.stands_for_dataset(X):
            spare = partial(spare_columns, header=header, ignored=trained.unread)
            data = as_dataset(X, ignore=spare, like=header.schema)
            columns = matched_columns(data, header, "mostly missing", named, trained.unread)
            return Examples.to_predict(with_own_contents(header, data, named), columns, data.sparse)
        if len(read) and len(read) == len(header.predictors):
            table = self._new_table(X)
            header = inputs.with_own_texts(header, table)
            return Examples.to_predict(header, *inputs.encoded(table, header))
        columns, sparse = np.full((len(header.predictors), len(X)), np.nan), np.zeros(len(X), bool)
        if len(read):  # a ZeroR that WEKA saved without its header has no columns
            columns[read], sparse = inputs.encoded(self._new_table(X), header.select(read))
        return Examples.to_predict(header, columns, sparse)

    def _new_table(self, X: Any) -> Any:
        """Return `X` with the columns that the model was trained on."""
        header, frame = self._trained.header, inputs.with_names(X)
        names = getattr(self, "feature_names_in_", [])
        if hasattr(frame, "iloc") and (unread := set(self._trained.unread).difference(names)):
            frame = frame.drop(columns=list(unread), errors="ignore")
        if header.mapping and hasattr(frame, "iloc"):
            frame = inputs.mapped(frame, header.mapping, list(names))
        elif inputs.are_records(X):
            if not self._trained.named:
                raise DataError("Records are matched by name, and the training columns had none.")
            frame = inputs.in_training_order(frame, list(names), header.class_attribute.name)
        return self._table(frame, reset=False)

    def _table(self, X: Any, **checks: Any) -> Any:
        """Let scikit-learn note or check the columns' number and names, and leave their types."""
        table = inputs.as_table(X, self)
        names = getattr(self, "feature_names_in_", None) if "reset" in checks else None
        if names is not None and table is X and list(getattr(X, "columns", ())) == list(names):
            return table  # scikit-learn would take a fifth of a row's time to find the same
        validate_data(self, X if hasattr(X, "columns") else table, skip_check_array=True, **checks)
        return table

    def _outputs(self, X: Any, only_labels: bool = False) -> Floats:
        """Rows × outputs, with the classes in declared order."""
        rows = self._rows(X)
        return self._trained.predict(rows, IN_SEQUENCE.get(), only_labels)

    def score(self, X: Any, y: Any = None, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy, or a regressor's R², on the rows that have a class.

        The arguments are as for `fit`.
        """
        trained = self._fitted
        if inputs.stands_for_dataset(X) and y is None:
            X = as_dataset(X, like=trained.header.schema)
            y = matched_classes(X, trained.header, "error", trained.named)
            known, sample_weight = y == y, X.weights if sample_weight is None else sample_weight
            actual = y[known] if is_regressor(self) else trained.classes[y[known].astype(int)]
        elif is_regressor(self):
            y = inputs.class_values(y)
            known, actual = y == y, y[y == y]
        else:
            codes, classes = inputs.class_codes(y)
            known, actual = codes >= 0, classes[codes[codes >= 0]]
        predicted = self.predict(X)
        if len(predicted) != len(known):
            raise DataError(f"X has {len(predicted)} rows, but y has {len(known)}.")
        if not known.any():
            raise DataError("There are no rows with a known class to score.")
        weights = inputs.row_weights(1 if sample_weight is None else sample_weight, len(known))
        figure = r2_score if is_regressor(self) else accuracy_score
        return figure(actual, predicted[known], sample_weight=weights[known])

    def __str__(self) -> str:
        return (self.__sklearn_is_fitted__() and self._trained.text()) or repr(self)

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        return state | {"_trained": contents_of(self._trained)} if "_trained" in state else state

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A parameter that came after the pickle was made has its default in the class."""
        super().__setstate__(state)
        if "_trained" in state:
            self._trained = unpickled(state["_trained"])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_trained")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class WekaClassifier(ClassifierMixin, Twin):
    score = Twin.score

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = self._is_weak
        return tags

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's probabilities, with a column for each of `classes_`.

        `X` is as for `fit`. A label that training did not have counts as a missing value, unless
        it only differs in case or padding. A column in which no label is known is refused.
        """
        proba, classes = _without_empty_classes(self._outputs(X), self._trained)
        return proba.take(classes.argsort(), axis=1)

    def predict(self, X: Any) -> NDArray[Any]:
        """Return each row's most probable class. As in WEKA, a tie goes to the first declared."""
        proba, classes = _without_empty_classes(self._outputs(X, only_labels=True), self._trained)
        return classes[np.nan_to_num(proba).argmax(axis=1)]


def _without_empty_classes(proba: Floats, trained: Trained) -> tuple[Floats, NDArray[Any]]:
    """Share out what WEKA gives to the classes that no training row has, and leave those out."""
    if not (empty := trained.empty_classes):
        return proba, trained.classes
    kept, has_lost = np.delete(proba, empty, axis=1), proba.take(empty, axis=1).any(axis=1)
    kept[has_lost & ~kept.any(axis=1)] = 1
    kept[has_lost] /= kept[has_lost].sum(axis=1, keepdims=True)
    return kept, np.delete(trained.classes, empty)


class WekaRegressor(RegressorMixin, Twin):
    score = Twin.score

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = self._is_weak
        return tags

    def predict(self, X: Any) -> Floats:
        """Return each row's value; NaN where WEKA's model gives none. `X` is as for `fit`."""
        return self._outputs(X)[:, 0]


@cache
def _estimator_class(learner: type[Learner], regression: bool) -> type[Twin]:
    family = learner.__module__.split(".")[2]  # such as trees
    import_all(f"wekatwin.estimators.{family}")
    for kind in subclasses(WekaRegressor if regression else WekaClassifier):
        if getattr(kind, "_learner", None) is learner:
            return kind
    if regression:
        raise SchemeError(
            f"{learner.__name__} cannot do regression. REPTree and IBk are two that can."
        )
    raise SchemeError(f"{learner.__name__} needs a numeric class. Pass regression=True.")


def estimator_of(learner: Learner, weka_version: str, regression: bool) -> Any:
    """Return the unfitted estimator that stands for `learner`."""
    if isinstance(learner, SklearnLearner):
        return learner.classifier
    if isinstance(learner, RealWeka):
        return learner.under(weka_version).classifier
    options = {name: getattr(learner, name) for name in learner.options()}
    for name, declared in learner.options().items():
        if isinstance(declared, Member):
            options[name] = estimator_of(options[name], weka_version, regression)
        elif isinstance(declared, Members):
            options[name] = [estimator_of(each, weka_version, regression) for each in options[name]]
        elif isinstance(declared, Nested):  # such as a filter, which has no estimator of its own
            options[name] = options[name].label
    kind = _estimator_class(type(learner), regression)
    estimator = kind(**kind._parameters(options), weka_version=weka_version)
    estimator._cosmetic = {
        name: getattr(learner, name)
        for name, declared in learner.all_options().items()
        if declared.cosmetic and not declared.is_default(getattr(learner, name))
    }
    return estimator


def fitted_estimator(trained: Trained) -> Any:
    regression = trained.header.is_regression
    return estimator_of(trained.learner, trained.release.name, regression)._hold(trained)
