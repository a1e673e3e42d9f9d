"""A Model with all that it takes to use it on new rows, to show it and to save it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.schema import TEXT_KINDS
from wekatwin.errors import DataError, ModelFileError
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.learners.rivals import Rival, counterpart, differing_rows, span
from wekatwin.release import Release
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class Trained:
    learner: Learner
    release: Release
    header: Header
    model: Model
    #: What the class labels stand for, in declared order: their text, or a caller's numbers.
    #: Empty for a numeric class.
    classes: NDArray[Any]
    #: False if the columns came without names, so that only their positions count.
    named: bool = True
    #: The columns that were left out of the training file, as the user named them.
    ignored: tuple[str, ...] = ()
    #: For a file of WEKA's whose release was not named: the releases that can have saved it, and
    #: the model as those use it that predict otherwise than `release`.
    saved_by: tuple[str, ...] = ()
    rivals: tuple[Rival, ...] = ()
    #: Options with which WEKA trained the model, and which `learner` lacks.
    lacking: tuple[str, ...] = ()
    #: The codes of the classes that no training row has. An estimator's `classes_` lacks them.
    empty_classes: tuple[int, ...] = ()

    @staticmethod
    def on(data: Examples, learner: Learner, release: Release, row_by_row: bool = False) -> Trained:
        """Build `learner` on `data`."""
        learner.check(data.header, release)
        if not data.has_class.any():
            raise DataError("There are no training rows with a known class.")
        if not data.weights.any():
            raise DataError("The weight of every training row is zero.")
        classes = np.array(data.header.class_attribute.labels, object)
        empty = tuple(np.setdiff1d(np.arange(len(classes)), data.y).tolist())
        build = learner.build_row_by_row if row_by_row else learner.build
        model = build(data, Context(release))
        return Trained(learner, release, data.header, model, classes, empty_classes=empty)

    def check(self) -> None:
        """Raise ValueError unless the parts, which come from a file, fit each other."""
        if self.header.n_outputs == 0:
            raise ValueError("the class has no labels")
        if self.classes.shape != (self.header.n_classes,):
            raise ValueError("the classes do not fit their labels")
        if self.empty_classes and not set(self.empty_classes) < set(range(len(self.classes))):
            raise ValueError("the classes without rows are not among the classes")
        self.learner.check(self.header, self.release)
        if not all(
            rival.releases and set(rival.releases) < set(self.saved_by) for rival in self.rivals
        ):
            raise ValueError("its releases do not fit each other")
        for model in (self.model, *(rival.model for rival in self.rivals)):
            if not self.learner.could_build(model):
                raise ValueError(f"its {model.kind} is not what {self.learner.label} builds")
            model.check(self.header)

    def predict(self, rows: Examples, in_sequence: bool, only_labels: bool = False) -> Floats:
        """Return `Model.predict`, unless the answer depends on a release that is not known."""
        answers = self.model.predict(rows, in_sequence)
        for rival in self.rivals:
            theirs = rival.model.predict(rows, in_sequence)
            if n_rows := differing_rows(answers, theirs, self.header, only_labels).sum():
                raise ModelFileError(
                    f"This model was saved by one of WEKA {span(self.saved_by)}, and its file does "
                    f"not say which. Under {span(rival.releases)} it predicts {n_rows:,} of these "
                    f"{len(answers):,} rows otherwise than under the newest. Name the release that "
                    "saved it: load_model(path, weka_version=...), or --weka-version."
                )
        return answers

    def under(self, release: Release) -> Trained:
        """Return the model as `release`, one of `saved_by`, uses it."""
        models = (rival.model for rival in self.rivals if release.name in rival.releases)
        return replace(
            self, release=release, model=next(models, self.model), saved_by=(), rivals=()
        )

    def member(self, learner: Learner, model: Model, header: Header) -> Trained:
        """Return `model`, which lies within this one, to be used on its own."""
        rivals = tuple(
            rival._replace(model=counterpart(model, self.model, rival.model))
            for rival in self.rivals
        )
        return replace(self, learner=learner, header=header, model=model, rivals=rivals)

    @cached_property
    def read_columns(self) -> Ints:
        """The positions of the predictors, without any text columns that the model passes over."""
        is_text = [each.kind in TEXT_KINDS for each in self.header.predictors]
        return np.flatnonzero(np.logical_not(is_text) | self.learner.reads_text)

    @cached_property
    def unread(self) -> tuple[str, ...]:
        """The columns that new rows may have or lack: those `ignored`, and text passed over."""
        names = np.array([each.name for each in self.header.predictors], object)
        return (*self.ignored, *np.delete(names, self.read_columns))

    def text(self) -> str | None:
        return self.learner.text(self.model, self.header, self.release)
