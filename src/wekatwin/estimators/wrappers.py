"""What the estimators that hold other estimators have in common."""

from dataclasses import replace
from itertools import cycle
from typing import Any, Self, cast

import numpy as np
from sklearn.base import is_regressor
from sklearn.dummy import DummyClassifier, DummyRegressor

from wekatwin.data.examples import Examples, Header
from wekatwin.estimators.base import Twin, estimator_of, fitted_estimator
from wekatwin.estimators.tree_attributes import HoldsTrees
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.ensemble import EnsembleModel
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.schemes import as_learner
from wekatwin.learners.sklearn_learner import SklearnLearner, SklearnModel
from wekatwin.learners.trained import Trained
from wekatwin.learners.trees.reptree import REPTree
from wekatwin.schemes.nested import Member


class WekaWrapper(Twin):
    """`estimator` is one of ours, any scikit-learn estimator, a command line or None."""

    estimator: Any

    def set_params(self, **params: Any) -> Self:
        """Set parameters. `estimator__...` also reaches a default member or a command line."""
        member = params.get("estimator", self.estimator)
        if isinstance(member, str | None) and any(key.startswith("estimator__") for key in params):
            learner = self._member_learner(member)
            params["estimator"] = estimator_of(learner, self.weka_version, is_regressor(self))
        return super().set_params(**params)

    def _options(self) -> dict[str, Any]:
        return super()._options() | {"estimator": self._member_learner(self.estimator)}

    def _member_learner(self, member: Any) -> Learner:
        if member is not None:
            return as_learner(member)
        default: Learner = cast(Member, self._learner.options()["estimator"]).default_scheme
        return REPTree() if is_regressor(self) and not default.regresses else default


class WekaEnsemble(HoldsTrees):
    @property
    def estimators_(self) -> list[Any]:
        """The fitted members. Each takes its own entry of `member_inputs`."""
        headers = self._ensemble.member_headers(self._trained.header)
        pairs = zip(self._members(), headers, strict=True)
        return [fitted_member(self._trained, *member, header) for member, header in pairs]

    def member_inputs(self, X: Any) -> list[Any]:
        """Return `X` as each of `estimators_` sees it, such as its subspace or its rotation.

        Examples
        --------
        >>> import wekatwin as wt
        >>> X, y = wt.load_dataset("labor").to_xy()
        >>> ensemble = wt.RandomSubSpace().fit(X, y)
        >>> ensemble.estimators_[0].predict_proba(ensemble.member_inputs(X)[0]).shape
        (57, 2)
        """
        pairs = zip(self._members(), self._ensemble.member_data(self._rows(X)), strict=True)
        return [self._member_input(*member, view) for member, view in pairs]

    @property
    def _ensemble(self) -> EnsembleModel:
        """It has no members if the data had no column to learn from."""
        model = self._fitted.model
        return model if isinstance(model, EnsembleModel) else EnsembleModel(())

    def _members(self) -> list[tuple[Learner, Model]]:
        return list(zip(cycle(self._trained.learner.members), self._ensemble.members))

    def _member_input(self, learner: Learner, model: Model, view: Examples) -> Any:
        if isinstance(learner, SklearnLearner):
            return model.inputs(view) if isinstance(model, SklearnModel) else view.columns.T
        unnamed_class = replace(view.header.class_attribute, name="\0")  # it may be called "pc0"
        view = view._replace(header=view.header._replace(class_attribute=unnamed_class))
        frame = view.to_dataset().to_xy()[0]
        return frame if self._trained.named else frame.set_axis(range(frame.shape[1]), axis=1)


def fitted_member(whole: Trained, learner: Learner, model: Model, header: Header) -> Any:
    if isinstance(learner, SklearnLearner) and isinstance(model, SklearnModel):
        return model.estimator
    if isinstance(learner, SklearnLearner) and isinstance(model, ZeroRModel):
        # It was spared data with one class or no column.
        if header.is_regression:
            return DummyRegressor().fit([[0]], model.prior)
        codes = np.arange(header.n_classes)
        return DummyClassifier().fit(codes[:, None], codes, sample_weight=model.prior)
    return fitted_estimator(whole.member(learner, model, header))
