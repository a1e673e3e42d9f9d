"""What a Learner builds, and its inside in a form that real WEKA can give too."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import field
from typing import Any, NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header


class Trace(NamedTuple):
    """A fitted ensemble, for the comparator. Any other model's trace is empty.

    A FilteredClassifier is traced as the classifier that it holds. Columns are counted from 0
    among the predictors, skipping the class.
    """

    kind: str = ""
    #: Numbers or arrays by stage and place, such as ("subspace", "member 2"), in the order in which
    #: they arise. Both sides must have the same bits.
    facts: Mapping[tuple[str, str], Any] = {}
    members: tuple[Trace, ...] = ()


class Model(ABC):
    """A frozen record of arrays and member Models. Using one never changes it.

    A model file holds its fields by name, under its `kind`. A new field needs a default.
    """

    @property
    def kind(self) -> str:
        return type(self).__name__.removesuffix("Model")

    @abstractmethod
    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        """Return rows × outputs: a probability for each class, or a numeric class's value.

        With `in_sequence`, earlier rows affect later ones as they do in one WEKA model that is
        given them in turn. Only IBk has such effects.
        """

    @abstractmethod
    def check(self, header: Header) -> None:
        """Raise ValueError unless every array, and every index in it, fits `header`."""

    def predict_with_members(self, data: Examples) -> tuple[Floats, list[Floats]]:
        """Return `predict` in sequence, and each member's own answer if there are any."""
        return self.predict(data, in_sequence=True), []

    def after_predicting(self, data: Examples) -> Model:
        """Return the model as WEKA's is once it has predicted `data`. Only an IBk changes."""
        return self

    def labels(self, data: Examples, in_sequence: bool) -> Ints:
        """Return WEKA's `classifyInstance` for each row; -1 where it names no class."""
        return predicted_classes(self.predict(data, in_sequence))

    def trace(self, data: Examples) -> Trace:
        """Return the model's inside. An ensemble may show what it makes of `data`'s first row."""
        return Trace()

    def text(self, header: Header) -> str | None:
        """Return the model as WEKA prints it, if we can."""
        return None


def predicted_classes(proba: Floats) -> Ints:
    """The first most probable class along the last axis; -1 if no probability is above 0."""
    return np.where((proba > 0).any(axis=-1), np.nan_to_num(proba).argmax(axis=-1), -1)


def sum_in_order(terms: Floats) -> float:
    """Add from left to right, as WEKA does. `cumsum` does so; `sum` need not."""
    return float(terms.cumsum()[-1]) if len(terms) else 0.0


def for_trace() -> Any:
    """Make a Model's field that only a traced build fills, and that no file holds."""
    return field(default=(), metadata={"stored": False})


def expect(array: Any, dtype: type, *shape: int, below: int | None = None, low: int = 0) -> None:
    """For `Model.check`. A length of -1 is any length; values lie from `low` to `below` - 1."""
    if not (isinstance(array, np.ndarray) and array.dtype == dtype and array.ndim == len(shape)):
        raise ValueError("an array has the wrong type")
    if any(wanted not in (-1, found) for wanted, found in zip(shape, array.shape, strict=True)):
        raise ValueError(f"an array has the shape {array.shape}, not {shape}")
    if below is not None and ((array < low) | (array >= below)).any():
        raise ValueError("an index is out of range")
