"""What the models of JRip and PART have in common: rules that are tried in order."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wekatwin.arrays import Floats, Ints, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.kernels.rules.conditions import ConditionTable, predict
from wekatwin.kernels.trees.tree import ABOUT_AT_MOST, AT_MOST, BELOW, ONE_LABEL
from wekatwin.learners.rules.vocabulary import Condition, Rule, RuleModel
from wekatwin.release import RELEASES

#: By a condition's test, and then by its side.
_OPERATORS = {
    AT_MOST: ("<=", ">"),
    ABOUT_AT_MOST: ("<=", ">"),
    BELOW: ("<", ">="),
    ONE_LABEL: ("=", "!="),
}


def condition_text(condition: Condition, number: Callable[[float], str]) -> str:
    value = condition.value
    return str(condition._replace(value=number(value)) if isinstance(value, float) else condition)


@dataclass(frozen=True, eq=False)
class RuleListModel(RuleModel):
    conditions: ConditionTable
    #: Rules × classes.
    proba: Floats
    #: For the text: each rule's class, the weight that it covers, and how much of that is wrong.
    classes: Ints
    weights: Floats
    errors: Floats
    release: str

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return predict(self.conditions, self.proba, data.columns)

    def rules(self, header: Header) -> list[Rule]:
        table, conditions = self.conditions, []
        for place, cut in enumerate(table.cut.tolist()):
            attribute, test = header.predictors[table.column[place]], int(table.test[place])
            value = attribute.labels[int(cut)] if test == ONE_LABEL else cut
            conditions.append(Condition(attribute.name, _OPERATORS[test][table.side[place]], value))
        by_rule = [tuple(conditions[first:end]) for first, end in pairwise(table.bounds)]
        labels = [header.class_attribute.labels[label] for label in self.classes]
        return list(map(Rule, by_rule, labels, self.weights.tolist(), self.errors.tolist()))

    def sizes(self) -> Counter[str]:
        return Counter(rules=len(self.proba), conditions=len(self.conditions.column))

    def check(self, header: Header) -> None:
        table, n_rules = self.conditions, len(self.proba)
        n_conditions = len(table.column)
        expect(self.proba, np.float64, n_rules, header.n_classes)
        expect(self.classes, np.int64, n_rules, below=header.n_classes)
        expect(self.weights, np.float64, n_rules)
        expect(self.errors, np.float64, n_rules)
        expect(table.column, np.int64, n_conditions, below=len(header.predictors))
        expect(table.test, np.int64, n_conditions)
        expect(table.cut, np.float64, n_conditions)
        expect(table.side, np.int64, n_conditions, below=2)
        expect(table.share, np.float64, n_conditions)
        expect(table.bounds, np.int64, n_rules + 1, below=n_conditions + 1)
        if (np.diff(table.bounds) < 0).any():
            raise ValueError("two rules share a condition")
        n_labels, of_label = header.n_labels[table.column], table.test == ONE_LABEL
        if not np.isin(table.test, list(_OPERATORS)).all() or (of_label != (n_labels > 0)).any():
            raise ValueError("a condition does not suit its column")
        if not ((table.cut >= 0) & (table.cut < n_labels))[of_label].all():
            raise ValueError("a condition tests a label that its column lacks")
        if self.release not in RELEASES:
            raise ValueError("a list of rules names an unknown release")
