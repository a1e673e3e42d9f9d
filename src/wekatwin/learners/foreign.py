"""Any scikit-learn classifier as a Learner.

It is given plain numbers: a 0/1 column for each nominal label, and, if it cannot take NaN, the
training mean in place of a missing number.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import DataError, SchemeError
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model
from wekatwin.learners.zero_r import ZeroRModel
from wekatwin.release import Release


@dataclass(frozen=True, eq=False)
class ForeignModel(Model):
    estimator: Any
    fill: Floats | None

    def inputs(self, data: Examples) -> Floats:
        """Return `data` as `estimator` takes it."""
        return _filled(_one_hot(data), self.fill)

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        matrix = self.inputs(data)
        proba = np.zeros((len(matrix), data.header.n_classes))
        if hasattr(self.estimator, "predict_proba"):  # it knows only the classes that it has seen
            proba[:, self.estimator.classes_] = self.estimator.predict_proba(matrix)
        else:
            proba[np.arange(len(matrix)), self.estimator.predict(matrix)] = 1.0
        return proba

    def check(self, header: Header) -> None:
        raise ValueError("a model file cannot hold a scikit-learn classifier")


@dataclass(frozen=True)
class Foreign(Learner):
    models = (ForeignModel,)
    classifier: Any

    def __post_init__(self) -> None:
        methods = ("fit", "predict", "get_params")
        usable = all(hasattr(self.classifier, method) for method in methods)
        if usable and hasattr(self.classifier, "__sklearn_tags__"):
            usable = self.classifier.__sklearn_tags__().estimator_type in ("classifier", None)
        if not usable:
            raise SchemeError(
                f"{self.classifier!r} is neither a WEKA command line nor a scikit-learn classifier."
            )

    def _seeds(self) -> list[str]:
        return [name for name in self.classifier.get_params() if name.endswith("random_state")]

    def takes_seed(self, release: Release) -> bool:
        return bool(self._seeds())

    def reseeded(self, seed: int) -> Self:
        from sklearn.base import clone

        seeds = dict.fromkeys(self._seeds(), seed % 2**31)  # NumPy takes no negative seed
        return type(self)(clone(self.classifier).set_params(**seeds))

    def require_counterpart(self) -> None:
        raise SchemeError(
            f"{type(self.classifier).__name__} has no WEKA counterpart. To compare it with a WEKA "
            "scheme, name that scheme with against=."
        )

    def words(self, release: Release, short: bool) -> list[str]:
        if short or not hasattr(self.classifier, "_repr_html_"):
            return [" ".join(repr(self.classifier).split())]
        return [" ".join(self.classifier.__repr__(N_CHAR_MAX=10**6).split())]

    def build(self, data: Examples, context: Context) -> Model:
        from sklearn.base import clone
        from sklearn.utils.validation import has_fit_parameter

        data = data.labelled()
        if not data.header.predictors or len(np.unique(data.y)) < 2:
            return ZeroRModel.of(data)  # many classifiers refuse such data
        estimator, matrix, fill = clone(self.classifier), _one_hot(data), None
        tags = getattr(estimator, "__sklearn_tags__", None)
        if not (tags and tags().input_tags.allow_nan):
            fill = np.nansum(matrix, axis=0) / (~np.isnan(matrix)).sum(axis=0).clip(1)
        weighted = {"sample_weight": data.weights} if (data.weights != 1).any() else {}
        if weighted and not has_fit_parameter(estimator, "sample_weight"):
            raise DataError(
                f"{type(estimator).__name__} takes no row weights, and the data has some."
            )
        estimator.fit(_filled(matrix, fill), data.y, **weighted)
        return ForeignModel(estimator, fill)


def _one_hot(data: Examples) -> Floats:
    blocks = [
        column[:, None] == np.arange(size) if size > 0 else column[:, None]
        for column, size in zip(data.columns, data.header.n_labels, strict=True)
    ]
    return np.hstack(blocks, dtype=np.float64)


def _filled(matrix: Floats, fill: Floats | None) -> Floats:
    return matrix if fill is None else np.where(np.isnan(matrix), fill, matrix)
