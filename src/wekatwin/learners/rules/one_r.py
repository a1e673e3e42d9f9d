"""OneR: rules on the one column that gets the most rows right (Holte, 1993)."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from wekatwin.arrays import Floats, Ints, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import double_text
from wekatwin.errors import DataError
from wekatwin.kernels.rules.buckets import NO_CLASS, best_column
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.learners.rules.vocabulary import Condition, Rule, RuleModel
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trees import growing
from wekatwin.release import Release
from wekatwin.schemes.options import Whole, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class OneRModel(RuleModel):
    column: int
    #: A value that equals a cut goes up.
    cuts: Floats
    #: For each label or interval.
    classes: Ints
    #: NO_CLASS if no training row lacked the value. Such a row then gets class 0.
    if_missing: int
    n_right: int
    n_rows: int

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        values = data.columns[self.column]
        known, labels = ~np.isnan(values), np.full(len(values), max(self.if_missing, 0))
        if data.header.n_labels[self.column]:
            labels[known] = self.classes[values[known].astype(np.int64)]
        else:
            labels[known] = self.classes[self.cuts.searchsorted(values[known], side="right")]
        proba = np.zeros((len(values), data.header.n_classes))
        proba[np.arange(len(values)), labels] = 1.0
        return proba

    def rules(self, header: Header) -> list[Rule]:
        labels = header.class_attribute.labels
        otherwise = labels[max(self.if_missing, 0)]
        name, values = header.predictors[self.column].name, header.predictors[self.column].labels
        if values:
            tests = [Condition(name, "=", value) for value in values]
        elif cuts := self.cuts.tolist():
            tests = [*(Condition(name, "<", cut) for cut in cuts), Condition(name, ">=", cuts[-1])]
        else:
            tests = [Condition(name, "is not missing")]
        rules = [Rule((test,), labels[own]) for test, own in zip(tests, self.classes, strict=True)]
        return [*rules, Rule((Condition(name, "is missing"),), otherwise)]

    def text(self, header: Header) -> str:
        rules = self.rules(header)
        lines = [f"{header.predictors[self.column].name}:"]
        for rule in rules[:-1] if self.if_missing == NO_CLASS else rules:
            lines.append(f"\t{_bucket_text(rule.conditions[0])}\t-> {rule.label}")
        return "\n".join([*lines, f"({self.n_right}/{self.n_rows} instances correct)", ""])

    def sizes(self) -> Counter[str]:
        return Counter(rules=len(self.classes) + 1)

    def check(self, header: Header) -> None:
        is_class = NO_CLASS <= self.if_missing < header.n_classes
        if not (is_class and 0 <= self.column < len(header.predictors)):
            raise ValueError("an index is out of range")
        expect(self.cuts, np.float64, -1)
        n_buckets = header.n_labels[self.column] or len(self.cuts) + 1
        expect(self.classes, np.int64, n_buckets, below=header.n_classes)
        if not (self.cuts[:-1] <= self.cuts[1:]).all():
            raise ValueError("a rule's cuts are out of order")


def without_columns(zero_r: ZeroRModel) -> ZeroRModel:
    """OneR gives probability 1 to the class of the ZeroR on which it falls back."""
    return replace(zero_r, prior=(np.arange(len(zero_r.prior)) == zero_r.label).astype(np.float64))


def _bucket_text(condition: Condition) -> str:
    _, operator, value = condition
    if value is None:
        return "?" if operator == "is missing" else "not ?"
    return value if isinstance(value, str) else f"{operator} {double_text(value)}"


@dataclass(frozen=True)
class OneR(Learner):
    weka_class = "weka.classifiers.rules.OneR"
    models = (OneRModel,)

    min_bucket_size: int = option(Whole("-B", 6, low=0, examples=(1, 15, 0)))

    def takes_weights(self, release: Release) -> bool:
        return False

    def build(self, data: Examples, context: Context) -> Model:
        self.check_weights(data, context.release)
        data, header = growing.labelled(data), data.header
        if not header.predictors:
            return without_columns(ZeroRModel.of(data))
        y, least = data.y.astype(np.uint32), self.min_bucket_size
        found = best_column(data.columns, header.n_labels, y, header.n_classes, least)
        if found[0] < 0:
            raise DataError("OneR needs a column that has a value in some training row.")
        return OneRModel(*found, len(y))
