"""Rules in the user's terms: what `rules_` holds, for every rule learner."""

from abc import abstractmethod
from typing import Any, NamedTuple

from wekatwin.data.examples import Header
from wekatwin.learners.model import Model


class Condition(NamedTuple):
    """What a rule asks of one column.

    >>> print(Condition("age", ">=", 30.5))
    age >= 30.5
    """

    column: str
    #: One of =, !=, <, <=, > and >=; or, in OneR, "is missing" or "is not missing".
    operator: str
    #: A label's text, a number, or None.
    value: str | float | None = None

    def __str__(self) -> str:
        return " ".join(str(word) for word in self if word is not None)


class Rule(NamedTuple):
    """The class of the rows that meet all conditions, and that no earlier rule covers.

    >>> print(Rule((Condition("age", ">=", 30.5), Condition("car", "=", "no")), "good"))
    if age >= 30.5 and car = no then good
    """

    conditions: tuple[Condition, ...]
    label: Any
    #: The weight of the training rows that it answers for, and of those that it gets wrong.
    #: OneR does not keep these.
    weight: float | None = None
    errors: float | None = None

    def __str__(self) -> str:
        if not self.conditions:
            return f"else {self.label}"
        return f"if {' and '.join(map(str, self.conditions))} then {self.label}"


class RuleModel(Model):
    @abstractmethod
    def rules(self, header: Header) -> list[Rule]:
        """Return the rules in the order in which they are tried, each label as its text."""
