"""What the estimators that hold another classifier have in common."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import is_regressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.utils.validation import check_is_fitted

from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import Schema
from wekatwin.estimators.base import Twin, estimator_of, fitted_estimator
from wekatwin.learners.base import Learner
from wekatwin.learners.foreign import Foreign, ForeignModel
from wekatwin.learners.meta.ensemble import EnsembleModel
from wekatwin.learners.model import Model
from wekatwin.learners.schemes import as_learner
from wekatwin.learners.zero_r import ZeroRModel


class WekaWrapper(Twin):
    """`estimator` is one of ours, any scikit-learn classifier, a command line or None."""

    estimator: Any

    def set_params(self, **params: Any) -> Self:
        """Set parameters. `estimator__...` also reaches a default member or a command line."""
        member = params.get("estimator", self.estimator)
        if isinstance(member, str | None) and any(key.startswith("estimator__") for key in params):
            params["estimator"] = estimator_of(
                self._member_learner(member), self.weka_version, is_regressor(self)
            )
        return super().set_params(**params)

    def _options(self) -> dict[str, Any]:
        return super()._options() | {"estimator": self._member_learner(self.estimator)}

    def _member_learner(self, member: Any) -> Learner:
        return (
            self._learner.options()["estimator"].default if member is None else as_learner(member)
        )

    def _fitted_member(self, model: Model, header: Header) -> Any:
        learner = self._trained.learner.members[0]
        if isinstance(learner, Foreign) and isinstance(model, ForeignModel):
            return model.estimator
        if isinstance(learner, Foreign) and isinstance(model, ZeroRModel):
            # It was spared data with one class or no column.
            if header.is_regression:
                return DummyRegressor().fit([[0]], model.prior)
            codes = np.arange(header.n_classes)
            return DummyClassifier().fit(codes[:, None], codes, sample_weight=model.prior)
        return fitted_estimator(replace(self._trained, learner=learner, header=header, model=model))


class WekaEnsemble(WekaWrapper):
    @property
    def estimators_(self) -> list[Any]:
        """The fitted members. Each takes its own entry of `member_inputs`."""
        check_is_fitted(self)
        model = self._trained.model
        if not isinstance(model, EnsembleModel):  # there was no column to draw from
            return []
        pairs = zip(model.members, model.member_headers(self._trained.header), strict=True)
        return [self._fitted_member(member, header) for member, header in pairs]

    def member_inputs(self, X: Any) -> list[Any]:
        """Return `X` as each of `estimators_` sees it: its subspace, or its rotation.

        Examples
        --------
        >>> import wekatwin as wt
        >>> X, y = wt.load_dataset("labor").to_xy()
        >>> ensemble = wt.RandomSubSpace().fit(X, y)
        >>> ensemble.estimators_[0].predict_proba(ensemble.member_inputs(X)[0]).shape
        (57, 2)
        """
        rows, model = self._rows(X), self._trained.model
        if not isinstance(model, EnsembleModel):
            return []
        pairs = zip(model.members, model.member_data(rows), strict=True)
        return [self._member_input(member, view) for member, view in pairs]

    def _member_input(self, member: Model, view: Examples) -> Any:
        if isinstance(self._trained.learner.members[0], Foreign):
            return member.inputs(view) if isinstance(member, ForeignModel) else view.columns.T
        frame = _frame(view)
        return frame if self._trained.named else frame.set_axis(range(frame.shape[1]), axis=1)


def _frame(view: Examples) -> pd.DataFrame:
    header = view.header
    attributes = (*header.predictors, replace(header.class_attribute, name="\0"))
    values = np.column_stack([view.columns.T, np.full(len(view.y), np.nan)])
    schema = Schema(attributes, len(header.predictors))
    return Dataset(values, view.weights, view.sparse, schema).to_xy()[0]
