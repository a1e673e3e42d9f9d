"""JRip, WEKA's RIPPER (Cohen, Fast effective rule induction, ICML 1995)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints, sum_in_order
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.folds import shuffled
from wekatwin.data.sampling.java_text import double_text, number_text
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.errors import DataError
from wekatwin.kernels import java_random, sampling
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.rules.conditions import NO_CONDITIONS, Conditions, tabulate
from wekatwin.kernels.rules.description_length import Target
from wekatwin.kernels.trees.tree import AT_MOST
from wekatwin.learners.base import Learner
from wekatwin.learners.rules.ripper import ClassSearch
from wekatwin.learners.rules.rule_list import RuleListModel, condition_text
from wekatwin.progress import progress
from wekatwin.release import RELEASES, Release
from wekatwin.schemes.options import Number, Switch, Whole, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class JRipModel(RuleListModel):
    def text(self, header: Header) -> str:
        number = partial(number_text, release=RELEASES[self.release])
        lines = ["JRIP rules:", "===========", ""]
        for rule, weight, errors in zip(self.rules(header), self.weights, self.errors, strict=True):
            tests = " and ".join(f"({condition_text(each, number)})" for each in rule.conditions)
            figures = f"{double_text(float(weight))}/{double_text(float(errors))}"
            lines.append(f"{tests} => {header.class_attribute.name}={rule.label} ({figures})")
        return "\n".join([*lines, "", f"Number of Rules : {len(self.proba)}", ""])


@dataclass(frozen=True)
class JRip(Learner):
    weka_class = "weka.classifiers.rules.JRip"
    models = (JRipModel,)

    n_folds: int = option(Whole("-F", 3, low=1, examples=(2, 5)))
    min_weight: float = option(Number("-N", 2.0, examples=(0.5, 5.0, 0.0)))
    n_optimizations: int = option(Whole("-O", 2, low=0, examples=(0, 1, 4)))
    random_state: int = option(Whole("-S", 1, low=-(2**63), high=2**63 - 1, examples=(7, -(2**40))))
    verbose: bool = option(Switch("-D", cosmetic=True))
    check_error_rate: bool = option(Switch("-E", True))
    unpruned: bool = option(Switch("-P"))

    def takes_seed(self, release: Release) -> bool:
        return False  # an ensemble leaves -S alone

    def build(self, data: Examples, context: Context) -> JRipModel:
        data, release = data.labelled(), context.release
        if len(data.y) < self.n_folds:
            raise DataError(
                f"JRip cannot make its {self.n_folds} folds (-F) from "
                f"n_samples={len(data.y)} rows with a known class."
            )
        state = data_generator(data, self.random_state, release)
        order = shuffled(data.header.n_classes, java_random.generator(java_random.int32(state)))
        order = order[sampling.ascending(_class_totals(data)[order])]
        rules, classes, covered = zip(*self._rules(data, order, state, release), strict=True)
        if release.drops_redundant_conditions:
            rules = tuple(map(_without_redundant, rules))
        return JRipModel(tabulate(rules), *_figures(data, order, classes, covered), release.name)

    def _rules(
        self, data: Examples, order: Codes, state: Ints, release: Release
    ) -> list[tuple[Conditions, int, Codes]]:
        """Take the classes in `order`. Return each rule, its class, and the rows that it is first
        to cover."""
        totals, ranks = _class_totals(data), order.argsort().astype(np.uint32)[data.y]
        n_possible = _n_possible_conditions(data, release)
        pool, rules, tried = np.arange(len(data.y), dtype=np.uint32), [], count(1)
        with progress("JRip", "candidate") as reach:
            for rank, label in enumerate(order[:-1].tolist()):
                positives = np.where(data.y == label, data.weights, 0.0)
                if totals[label] < TOLERANCE or not positives[pool].any():
                    continue
                share = float(totals[label]) / sum_in_order(totals[order[rank:]])
                options = self.min_weight, self.check_error_rate
                target = Target(data.weights, positives, share, n_possible, *options)
                search = ClassSearch(
                    data, target, ranks, state, self.n_folds, lambda: reach(next(tried))
                )
                found = search.first_rules(pool, prune=not self.unpruned)
                for _ in range(0 if self.unpruned else self.n_optimizations):
                    found = search.revised(found.rules, pool)
                for rule, rows in zip(found.rules, found.covered, strict=True):
                    rules.append((rule.conditions, label, rows))
                pool = found.remainder
        return [*rules, (NO_CONDITIONS, int(order[-1]), pool)]


def _class_totals(data: Examples) -> Floats:
    return np.bincount(data.y, data.weights, data.header.n_classes).astype(np.float64)


def _n_possible_conditions(data: Examples, release: Release) -> float:
    """A label makes one condition, and a distinct number two."""
    numbers = data.columns[~data.header.is_nominal]
    if not release.signed_zeros:
        numbers += 0.0  # which turns -0 into 0
    bits = np.sort(numbers.view(np.int64), axis=1)
    is_new = ~np.isnan(bits.view(np.float64))
    is_new[:, 1:] &= bits[:, 1:] != bits[:, :-1]
    return float(data.header.n_labels.sum() + 2 * np.count_nonzero(is_new))


def _without_redundant(rule: Conditions) -> Conditions:
    """Leave out each condition that a later one, on the same column and side, makes idle."""
    tightest: dict[tuple[int, int], float] = {}
    kept = np.zeros(len(rule), np.bool_)
    for place, (column, test, cut, _, _) in reversed(list(enumerate(rule.tolist()))):
        reach = cut if test == AT_MOST else -cut
        if reach < tightest.get((column, test), np.inf):
            kept[place], tightest[column, test] = True, reach
    return rule[kept]


def _figures(
    data: Examples, order: Codes, classes: Sequence[int], covered: Sequence[Codes]
) -> tuple[Floats, Ints, Floats, Floats]:
    """Return each rule's distribution, class, weight and errors. `bincount` adds in row order."""
    rows, n_rules, n_classes = np.concatenate(covered), len(covered), len(order)
    rule_of = np.arange(n_rules).repeat([len(each) for each in covered])
    y, weights, labels = data.y[rows], data.weights[rows], np.array(classes, np.int64)
    by_class = np.bincount(rule_of * n_classes + y, weights, n_rules * n_classes)
    by_class = by_class.reshape(n_rules, n_classes)
    unused = ~by_class.any(axis=1)  # the last rule can be, and WEKA then fails
    by_class[unused, labels[unused]] = 1.0
    sums = by_class[:, order].cumsum(axis=1)[:, -1:]
    totals = np.bincount(rule_of, weights, n_rules)
    errors = np.bincount(rule_of, np.where(y == labels[rule_of], 0.0, weights), n_rules)
    return by_class / sums, labels, totals.astype(np.float64), errors.astype(np.float64)
