"""Any scikit-learn classifier or regressor as a Learner.

Most are given plain numbers: a 0/1 column for each nominal label, and, if they cannot take NaN, the
training mean in place of a missing number. One that hands its input on to one of ours, or to a
ColumnTransformer, is given the DataFrame, so that wrapping changes nothing.
"""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Examples, Header, refuse_columns
from wekatwin.data.schema import TEXT_KINDS
from wekatwin.errors import DataError, ModelFileError, SchemeError
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trees.j48 import J48
from wekatwin.release import Release
from wekatwin.schemes.options import Spelling
from wekatwin.schemes.scheme import Context

#: `Model.predict`'s argument, on its way through a scikit-learn wrapper to our estimator inside.
IN_SEQUENCE = ContextVar("in_sequence", default=False)


@dataclass(frozen=True, eq=False)
class SklearnModel(Model):
    stored_kind = "Foreign"
    estimator: Any
    fill: Floats | None
    #: It takes a DataFrame, and knows the classes by their labels.
    framed: bool = False

    def inputs(self, data: Examples) -> Any:
        """Return `data` as `estimator` takes it."""
        return data.to_dataset().to_xy()[0] if self.framed else _filled(_one_hot(data), self.fill)

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        token = IN_SEQUENCE.set(in_sequence)
        try:
            return self._outputs(self.inputs(data), data.header)
        finally:
            IN_SEQUENCE.reset(token)

    def _outputs(self, X: Any, header: Header) -> Floats:
        outputs = np.zeros((len(X), header.n_outputs))
        if header.is_regression:
            outputs[:, 0] = self.estimator.predict(X)
        elif hasattr(self.estimator, "predict_proba"):  # it knows only the classes that it has seen
            codes = self._codes(self.estimator.classes_, header)
            outputs[:, codes] = self.estimator.predict_proba(X)
        else:
            outputs[np.arange(len(X)), self._codes(self.estimator.predict(X), header)] = 1.0
        return outputs

    def _codes(self, classes: Any, header: Header) -> Any:
        return list(map(header.class_attribute.labels.index, classes)) if self.framed else classes

    def check(self, header: Header) -> None:
        raise ValueError("a model file cannot hold a scikit-learn classifier")


@dataclass(frozen=True)
class SklearnLearner(Learner):
    stored_kind = "Foreign"
    models = (SklearnModel,)
    classifier: Any

    def __post_init__(self) -> None:
        usable = all(hasattr(self.classifier, name) for name in ("fit", "predict", "get_params"))
        if not usable or self._type() not in ("classifier", "regressor", None):
            raise SchemeError(
                f"{self.classifier!r} is neither a WEKA command line nor a scikit-learn classifier."
            )

    def _type(self) -> str | None:
        tags = getattr(self.classifier, "__sklearn_tags__", None)
        return tags().estimator_type if tags else None

    def takes_class(self, kind: str) -> bool:
        return self._type() in ("regressor" if kind == "numeric" else "classifier", None)

    def check(self, header: Header | None, release: Release) -> None:
        if header is None:
            return
        refuse_columns(header, TEXT_KINDS, self.name)
        wanted = "regressor" if header.is_regression else "classifier"
        if self._type() not in (wanted, None):
            target = header.class_attribute
            hint = " If its numbers are labels, read it with --nominal."
            raise SchemeError(
                f"The class {target.name!r} is {target.kind}, and {self.label} is neither a WEKA "
                f"command line nor a scikit-learn {wanted}.{hint if header.is_regression else ''}"
            )

    def parameters(self, ending: str) -> dict[str, Any]:
        """Its parameters of this name, and those of the estimators inside it."""
        return {n: v for n, v in self.classifier.get_params().items() if n.endswith(ending)}

    def check_savable(self) -> None:
        raise ModelFileError(
            f"A model file cannot hold a {type(self.classifier).__name__}, which is not one of "
            "wekatwin's classifiers. In Python, save the fitted model with pickle or joblib."
        )

    def takes_seed(self, release: Release) -> bool:
        parts = {"": self.classifier} | self.classifier.get_params()
        owners = (parts[name.rpartition("__")[0]] for name in self.parameters("random_state"))
        # Our J48 has a random_state, but costs its ensemble no draw, here as anywhere.
        return any(getattr(owner, "_learner", None) is not J48 for owner in owners)

    def takes_weights(self, release: Release) -> bool:
        return _weights_argument(self.classifier) is not None

    def reseeded(self, seed: int) -> Self:
        return type(self)(self._copy(random_state=seed % 2**31))  # NumPy takes no negative seed

    def _copy(self, **values: Any) -> Any:
        """Return an unfitted copy, with these parameters set wherever they occur in it."""
        from sklearn.base import clone

        found = {name: values[ending] for ending in values for name in self.parameters(ending)}
        return clone(self.classifier).set_params(**found) if found else clone(self.classifier)

    def require_counterpart(self) -> None:
        raise SchemeError(
            f"{type(self.classifier).__name__} has no WEKA counterpart. To compare it with a WEKA "
            "scheme, name that scheme with against=."
        )

    def words(self, spelling: Spelling) -> list[str]:
        if spelling.style == "short" or not hasattr(self.classifier, "_repr_html_"):
            return [" ".join(repr(self.classifier).split())]
        return [" ".join(self.classifier.__repr__(N_CHAR_MAX=10**6).split())]

    def build(self, data: Examples, context: Context) -> Model:
        estimator = self._copy(weka_version=context.release.name)
        framed = _takes_frames(estimator)
        if not (framed and _is_ours(last_step(estimator))):  # ours take any rows, as WEKA's do
            data = data.labelled()
            if not data.header.predictors or len(np.unique(data.y)) < 2:
                return ZeroRModel.of(data)  # many estimators refuse such data
        weights = {}
        if data.is_weighted:
            if (argument := _weights_argument(estimator)) is None:
                raise DataError(
                    f"{type(estimator).__name__} takes no row weights, and the data has some."
                )
            weights[argument] = data.weights
        if framed:
            return SklearnModel(_fit(estimator, *data.to_dataset().to_xy(), weights), None, True)
        matrix, fill = _one_hot(data), None
        tags = getattr(estimator, "__sklearn_tags__", None)
        if not (tags and tags().input_tags.allow_nan):
            fill = np.nansum(matrix, axis=0) / (~np.isnan(matrix)).sum(axis=0).clip(1)
        return SklearnModel(_fit(estimator, _filled(matrix, fill), data.y, weights), fill)


def _fit(estimator: Any, X: Any, y: Any, weights: dict[str, Floats]) -> Any:
    """Weights go to the step that `_weights_argument` names, which metadata routing forbids."""
    from sklearn import config_context

    with config_context(enable_metadata_routing=False if weights else None):
        estimator.fit(X, y, **weights)
    return estimator


def _is_ours(estimator: Any) -> bool:
    """Whether it is one of the estimators that take a DataFrame as WEKA takes a table."""
    return hasattr(estimator, "weka_version")


def last_step(estimator: Any) -> Any:
    return last_step(estimator.steps[-1][1]) if hasattr(estimator, "steps") else estimator


def _takes_frames(estimator: Any) -> bool:
    """Whether its input goes, as it is, only to our estimators or to a ColumnTransformer."""
    from sklearn.compose import ColumnTransformer
    from sklearn.ensemble import BaseEnsemble
    from sklearn.feature_selection import SelectorMixin
    from sklearn.preprocessing import FunctionTransformer

    if _is_ours(estimator) or isinstance(estimator, ColumnTransformer):
        return True
    if hasattr(estimator, "steps"):
        for _, step in estimator.steps:
            is_identity = isinstance(step, FunctionTransformer) and step.func is None
            if not (is_identity or step in (None, "passthrough")):
                return _takes_frames(step)
    if isinstance(estimator, BaseEnsemble | SelectorMixin):  # these make an array of it first
        return False
    if hasattr(estimator, "estimators"):  # voting and stacking
        return all(each == "drop" or _takes_frames(each) for _, each in estimator.estimators)
    inner = getattr(estimator, "estimator", None)  # searches, calibration, one against the rest
    return inner is not None and _takes_frames(inner)


def _weights_argument(estimator: Any) -> str | None:
    """The name under which its `fit` takes row weights, if it does."""
    from sklearn.utils.validation import has_fit_parameter

    if hasattr(estimator, "steps"):
        name, last = estimator.steps[-1]
        argument = _weights_argument(last)
        return argument and f"{name}__{argument}"
    if has_fit_parameter(estimator, "sample_weight"):
        return "sample_weight"
    is_search = hasattr(estimator, "refit") and hasattr(estimator, "estimator")
    return _weights_argument(estimator.estimator) if is_search else None


def _one_hot(data: Examples) -> Floats:
    blocks = [
        column[:, None] == np.arange(n_labels) if n_labels else column[:, None]
        for column, n_labels in zip(data.columns, data.header.n_labels, strict=True)
    ]
    return np.hstack(blocks, dtype=np.float64)


def _filled(matrix: Floats, fill: Floats | None) -> Floats:
    return matrix if fill is None else np.where(np.isnan(matrix), fill, matrix)
