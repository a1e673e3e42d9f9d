"""What a Learner builds, and its inside in a form that real WEKA can give too."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import field
from typing import Any, NamedTuple

from wekatwin.arrays import Floats, Ints
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, Header
from wekatwin.scores.metrics import predicted_classes


class Trace(NamedTuple):
    """A fitted ensemble, for the comparator. Any other model has no facts or members.

    A FilteredClassifier is traced as the classifier that it holds. Columns are counted from 0
    among the predictors, skipping the class.
    """

    kind: str = ""
    #: Numbers or arrays by stage and place, such as ("subspace", "member 2"), in the order in which
    #: they arise. Both sides must have the same bits.
    facts: Mapping[tuple[str, str], Any] = {}
    members: tuple[Trace, ...] = ()
    #: For each filter around it, from the outermost: the training rows and test rows that it gave.
    filtered: tuple[tuple[Dataset, Dataset], ...] = ()
    #: Why this model leaves WEKA's answer, if WEKA's arithmetic breaks down on its rows.
    breakdown: str | None = None

    @property
    def any_breakdown(self) -> str | None:
        """Its own, or else the first among its members."""
        within = (member.any_breakdown for member in self.members)
        return self.breakdown or next(filter(None, within), None)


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

    def sizes(self) -> Counter[str]:
        """Return how many it has of what, such as "nodes" and "leaves"."""
        return Counter()

    def depth(self) -> int:
        """Return the most tests on the way to a leaf, in a tree or in any tree that it holds."""
        raise self._not_a_tree()

    def importances(self, header: Header) -> Floats:
        """Return each predictor's share of what the splits achieve; all 0 if that is nothing."""
        raise self._not_a_tree()

    def _not_a_tree(self) -> AttributeError:
        return AttributeError(
            f"Importances and sizes are for wekatwin's trees, and this is or holds a {self.kind} "
            "model. For any model, there is sklearn.inspection.permutation_importance."
        )


def as_shares(amounts: Floats) -> Floats:
    return amounts / amounts.sum() if amounts.sum() > 0 else amounts


def for_trace() -> Any:
    """Make a Model's field that only a traced build fills, and that no file holds."""
    return field(default=(), metadata={"stored": False})
