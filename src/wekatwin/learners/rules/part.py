"""PART: rules from partial J48 trees (Frank and Witten, ICML 1998)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import double_text, number_text
from wekatwin.errors import SchemeError
from wekatwin.kernels import java_random, sampling
from wekatwin.kernels.arithmetic.numeric import TOLERANCE, xlogx_table
from wekatwin.kernels.j48 import counts
from wekatwin.kernels.j48.index import index_columns
from wekatwin.kernels.j48.labels import clear_winners
from wekatwin.kernels.rules.conditions import Conditions, tabulate, take_out
from wekatwin.kernels.rules.partial_tree import BY_ESTIMATE, BY_HOLD_OUT, UNPRUNED, next_rule
from wekatwin.learners.base import Learner
from wekatwin.learners.rules.rule_list import RuleListModel, condition_text
from wekatwin.learners.trees import growing
from wekatwin.learners.trees.j48 import J48, settings_of
from wekatwin.learners.trees.j48_text import weights_text
from wekatwin.progress import progress
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.options import Spelling, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class PARTModel(RuleListModel):
    #: With two-way splits WEKA prints every digit of a cut.
    binary: bool

    @staticmethod
    def of(
        rules: list[Conditions],
        proba: Floats,
        by_class: Floats,
        totals: Floats,
        release: Release,
        binary: bool,
    ) -> "PARTModel":
        """`by_class` and `totals` are the rules' weights, as the text shows them."""
        classes = clear_winners(by_class)
        errors = totals - by_class[np.arange(len(rules)), classes]
        return PARTModel(tabulate(rules), proba, classes, totals, errors, release.name, binary)

    def labels(self, data: Examples, in_sequence: bool) -> Ints:
        return clear_winners(self.predict(data, in_sequence))

    def text(self, header: Header) -> str:
        release = RELEASES[self.release]
        number = double_text if self.binary else lambda cut: number_text(cut, release)
        text = "PART decision list\n------------------\n\n"
        for rule, weight, errors in zip(self.rules(header), self.weights, self.errors, strict=True):
            tests = " AND\n".join(condition_text(each, number) for each in rule.conditions)
            text += f"{tests}: {rule.label} {weights_text(float(weight), float(errors))}\n\n"
        return text + f"Number of Rules  : \t{len(self.proba)}\n"


def class_shares(by_class: Floats, totals: Floats) -> Floats:
    """A leaf without weight gives zeros."""
    return by_class / np.where(abs(totals) < TOLERANCE, np.inf, totals)[:, None]


def _row_order_moves_cuts(data: Examples, release: Release) -> bool:
    """A cut is lowered to the first of the values that count as equal, such as 0 and -0."""
    return not release.exact_cuts or bool(np.signbit(data.columns[data.columns == 0]).any())


def _as_in_j48(name: str) -> Any:
    return option(J48.options()[name])


@dataclass(frozen=True)
class PART(Learner):
    weka_class = "weka.classifiers.rules.PART"
    models = (PARTModel,)

    unpruned: bool = _as_in_j48("unpruned")
    reduced_error_pruning: bool = _as_in_j48("reduced_error_pruning")
    binary_splits: bool = _as_in_j48("binary_splits")
    mdl_correction: bool = _as_in_j48("mdl_correction")
    actual_split_points: bool = _as_in_j48("actual_split_points")
    n_folds: int = _as_in_j48("n_folds")
    random_state: int = _as_in_j48("random_state")
    confidence: float = _as_in_j48("confidence")
    min_samples_leaf: int = _as_in_j48("min_samples_leaf")

    def __post_init__(self) -> None:
        super().__post_init__()
        ways = (self.unpruned, self.reduced_error_pruning, self.confidence != PART.confidence)
        if sum(ways) > 1:
            raise SchemeError(
                "PART takes only one of unpruned (-U), reduced_error_pruning (-R) and "
                "confidence (-C)."
            )
        if not self.reduced_error_pruning:
            if self.n_folds != PART.n_folds:
                raise SchemeError("PART: n_folds (-N) needs reduced_error_pruning (-R).")
            object.__setattr__(self, "random_state", PART.random_state)  # nothing is drawn

    def shows(self, name: str, spelling: Spelling) -> bool:
        holds_out, is_full = self.reduced_error_pruning, spelling.style == "full"
        prints_idle_options = is_full and not spelling.release.is_at_least("3.8.4")
        if name == "n_folds":
            return is_full and holds_out
        if name == "random_state":
            return (is_full and holds_out) or prints_idle_options
        if name == "confidence" and (holds_out or (self.unpruned and not prints_idle_options)):
            return False
        return super().shows(name, spelling)

    def weka_order(self, release: Release) -> list[str]:
        return [] if release.is_at_least("3.8.4") else ["-U", "-R", "-B", "-M", "-C", "-N", "-Q"]

    def takes_seed(self, release: Release) -> bool:
        return False  # an ensemble leaves -Q alone

    def runs_in_weka(self, release: Release) -> bool:
        return not (self.reduced_error_pruning and release.reduced_error_pruning_fails)

    def build(self, data: Examples, context: Context) -> PARTModel:
        data, release = data.labelled(), context.release
        rules, by_class, totals = self._rules(data, release)
        proba = class_shares(by_class, totals)
        return PARTModel.of(rules, proba, by_class, totals, release, self.binary_splits)

    def _rules(self, data: Examples, release: Release) -> tuple[list[Conditions], Floats, Floats]:
        """Return the rules, and their leaves' weights by class and in all."""
        rows, held_out = self._growing_and_held_out(data)
        if release.part_reorders_rows and _row_order_moves_cuts(data, release):
            order = self._order_in_weka(data, rows)
            data, places = data.take(order), order.argsort().astype(np.uint32)
            rows, held_out = places[rows], places[held_out]
        columns, header, y = data.columns, data.header, data.y.astype(np.uint32)
        tree = J48(**{name: getattr(self, name) for name in self.options()})
        settings = settings_of(tree, header.n_classes, release)[0]
        pruning = UNPRUNED if self.unpruned else BY_HOLD_OUT if len(held_out) else BY_ESTIMATE
        weights, table, n_rows = data.weights.copy(), xlogx_table(len(y)), len(rows)
        indexed = index_columns(columns, header.n_labels) if self._can_count(data, y) else None
        fixed = pruning, settings, table, indexed
        rules, by_class, totals = [], [], []
        with progress("PART", "row", n_rows) as reach:
            while len(rows):
                rule, class_weights, total = next_rule(
                    columns, header.n_labels, y, weights, rows, held_out, *fixed
                )
                rules.append(rule)
                by_class.append(class_weights)
                totals.append(total)
                rows = rows[: take_out(rule, columns, rows, weights)]
                if len(held_out):
                    held_out = held_out[: take_out(rule, columns, held_out, weights)]
                reach(n_rows - len(rows))
        return rules, np.reshape(by_class, (-1, header.n_classes)), np.array(totals)

    def _can_count(self, data: Examples, y: Codes) -> bool:
        """Whether J48's quick way gives the same splits. No value is missing, so weights stay 1."""
        if data.is_weighted or (self.binary_splits and data.header.is_nominal.any()):
            return False
        return counts.applies(data.columns, y, data.weights, data.header.n_classes)

    def _order_in_weka(self, data: Examples, rows: Codes) -> Codes:
        """The rows as they are once WEKA has dealt them, or has sorted them for its first root."""
        if self.reduced_error_pruning:
            return growing.dealt(data.y, self.n_folds, java_random.generator(self.random_state))
        for values in data.columns[~data.header.is_nominal]:
            rows = rows[sampling.ascending(values[rows])]
        return rows

    def _growing_and_held_out(self, data: Examples) -> tuple[Codes, Codes]:
        if not self.reduced_error_pruning:
            return np.arange(len(data.y), dtype=np.uint32), np.empty(0, np.uint32)
        state, last = java_random.generator(self.random_state), self.n_folds - 1
        return growing.hold_out(data.y, self.n_folds, last, state, "PART -R")
