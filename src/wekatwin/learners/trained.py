"""A Model with all that it takes to use it on new rows, to show it and to save it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Flags, Floats
from wekatwin.data.examples import Examples, Header, no_classes
from wekatwin.errors import DataError
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model
from wekatwin.release import Release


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

    @staticmethod
    def on(data: Examples, learner: Learner, release: Release) -> Trained:
        """Build `learner` on `data`."""
        learner.check(data.header, release)
        if not data.has_class.any():
            raise DataError("There are no training rows with a known class.")
        if not data.weights.any():
            raise DataError("The weight of every training row is zero.")
        classes = np.array(data.header.class_attribute.labels, object)
        return Trained(
            learner, release, data.header, learner.build(data, Context(release)), classes
        )

    def check(self) -> None:
        """Raise ValueError unless the parts, which come from a file, fit each other."""
        if self.header.n_outputs == 0:
            raise ValueError("the class has no labels")
        if self.classes.shape != (self.header.n_classes,):
            raise ValueError("the classes do not fit their labels")
        self.learner.check(self.header, self.release)
        if not self.learner.could_build(self.model):
            raise ValueError(f"its {self.model.kind} is not what {self.learner.label} builds")
        self.model.check(self.header)

    def rows(self, columns: Floats, sparse: Flags) -> Examples:
        """Return new rows as the model takes them: without a class, and with a weight of 1."""
        n_rows = len(sparse)
        return Examples(
            self.header, columns, no_classes(self.header, n_rows), np.ones(n_rows), sparse
        )

    def text(self) -> str | None:
        return self.model.text(self.header)
