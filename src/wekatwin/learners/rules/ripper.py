"""RIPPER's search for the rules of one class: a first list, and then passes that revise it.

The order of the rows is behaviour, because it feeds the shuffles. With fractional weights it also
shows in the last bit of a price, and prices are compared exactly.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import compress
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.rules.conditions import NO_CONDITIONS, Conditions
from wekatwin.kernels.rules.description_length import (
    NEGATIVE,
    POSITIVE,
    TOTAL,
    Target,
    count,
    price,
    worth_keeping,
)
from wekatwin.kernels.rules.ripper import deal, learn_rule

#: No rule is added that makes the description longer than its shortest so far by more bits.
_MOST_SURPLUS = 64.0


class Candidate(NamedTuple):
    conditions: Conditions
    #: For each training row, whether it meets them.
    covers: Flags
    #: In bits.
    length: float


class Settled(NamedTuple):
    """Rules, each counted on the rows that the earlier ones leave."""

    rules: tuple[Candidate, ...]
    #: As `count` gives them. Without a rule, nothing is counted yet.
    counts: Floats
    #: The rows that each rule is first to cover, and those that none covers.
    covered: tuple[Codes, ...]
    remainder: Codes

    @property
    def leaves_positives(self) -> bool:
        return bool(self.counts[-1, POSITIVE] > TOLERANCE)


@dataclass
class _RunningLength:
    """The sum of the prices of new rules, and its lowest value before the last of them."""

    now: float = 0.0
    lowest: float = 0.0

    def add(self, bits: float) -> None:
        self.now, self.lowest = self.now + bits, min(self.lowest, self.now)


@dataclass(frozen=True)
class ClassSearch:
    data: Examples
    target: Target
    #: Each row's class, by its place in the order in which the classes get their rules.
    ranks: Codes
    #: The generator that all classes share.
    state: Ints
    n_folds: int
    #: Called for each rule that is learnt.
    tick: Callable[[], None]

    def first_rules(self, pool: Codes, prune: bool) -> Settled:
        """Add rules until one fails. Without `prune`, growing reorders `pool`."""
        settled, running = self._counted([], pool), _RunningLength()
        while True:
            if prune:
                dealt = self._dealt(settled.remainder)
                if not settled.rules:  # only the first deal lasts
                    settled = settled._replace(remainder=dealt)
                rule = self._learnt(NO_CONDITIONS, *self._parts(dealt))
            else:
                rule = self._learnt(NO_CONDITIONS, settled.remainder, pool[:0])
            longer = self._vetted(settled, rule, running)
            _require_finite(running.now)
            if longer is None:
                return settled if settled.rules else settled._replace(remainder=pool)
            settled = longer
            if not settled.leaves_positives:
                return settled

    def revised(self, old: Sequence[Candidate], pool: Codes) -> Settled:
        """Let two rivals challenge each old rule, add rules for the positive rows that are left,
        and strike those that do not pay."""
        settled, running, to_deal = self._counted([], pool), _RunningLength(), pool
        while True:
            position, dealt = len(settled.rules), self._dealt(to_deal)
            if position >= len(old):
                rule = self._learnt(NO_CONDITIONS, *self._parts(dealt))
                if (longer := self._vetted(settled, rule, running)) is None:
                    break
            elif old[position].covers[dealt].any():
                longer = self._with(settled, self._winner(settled, old[position:], dealt))
            else:
                settled, to_deal = self._with(settled, old[position]), dealt
                continue
            settled, to_deal = longer, longer.remainder
            if not settled.leaves_positives:
                break

        for rule in old[len(settled.rules) + 1 :]:  # WEKA loses the first that was not reached
            settled = self._with(settled, rule)
        kept = worth_keeping(settled.counts, _lengths(settled.rules), self.target)
        return settled if kept.all() else self._counted(compress(settled.rules, kept), pool)

    def _counted(self, rules: Iterable[Candidate], pool: Codes) -> Settled:
        return reduce(self._with, rules, Settled((), np.zeros((1, 3)), (), pool))

    def _with(self, settled: Settled, rule: Candidate) -> Settled:
        rows = settled.remainder
        counts = count(settled.counts, rule.covers[None], rows, self.target)
        inside = rule.covers.take(rows)
        covered = (*settled.covered, rows.compress(inside))
        return Settled((*settled.rules, rule), counts, covered, rows.compress(~inside))

    def _vetted(self, settled: Settled, rule: Candidate, running: _RunningLength) -> Settled | None:
        """Return `settled` with `rule` at its end, or None if that fails."""
        rows, covers = settled.remainder, rule.covers[None]
        running.add(price(settled.counts, covers, _lengths([rule]), rows, rows, self.target))
        longer = self._with(settled, rule)
        own = longer.counts[-2]
        if running.now > running.lowest + _MOST_SURPLUS or not own[POSITIVE] > TOLERANCE:
            return None
        return None if self.target.check_errors and own[NEGATIVE] / own[TOTAL] >= 0.5 else longer

    def _winner(self, settled: Settled, old: Sequence[Candidate], dealt: Codes) -> Candidate:
        """Return the cheapest of the first old rule, an extension of it, and a replacement."""
        rule, covers, lengths = old[0], np.array([each.covers for each in old]), _lengths(old)
        growing, pruning = self._parts(dealt)
        pruning = pruning.compress(~covers[1:].any(axis=0).take(pruning))
        replacement = self._learnt(NO_CONDITIONS, growing, pruning, by_accuracy=True)
        growing = growing.compress(rule.covers.take(growing))  # as the replacement left them
        extension = self._learnt(rule.conditions, growing, pruning, by_accuracy=True)
        rows_without = dealt if settled.rules else settled.remainder

        def price_of(rival: Candidate) -> float:
            covers[0], lengths[0] = rival.covers, rival.length
            bits = price(settled.counts, covers, lengths, dealt, rows_without, self.target)
            return _require_finite(bits)

        distinct = {each.conditions.tobytes(): each for each in (rule, extension, replacement)}
        return min(distinct.values(), key=price_of)  # the first of equals

    def _dealt(self, rows: Codes) -> Codes:
        return deal(self.state, rows, self.ranks, self.data.header.n_classes, self.n_folds)

    def _parts(self, dealt: Codes) -> tuple[Codes, Codes]:
        """Return the rows to grow on, which growing may reorder, and the rows to prune on."""
        n_growing = len(dealt) * (self.n_folds - 1) // self.n_folds
        return dealt[:n_growing].copy(), dealt[n_growing:]

    def _learnt(
        self, start: Conditions, growing: Codes, pruning: Codes, by_accuracy: bool = False
    ) -> Candidate:
        self.tick()
        columns, n_labels = self.data.columns, self.data.header.n_labels
        found = learn_rule(start, growing, pruning, by_accuracy, columns, n_labels, self.target)
        return Candidate(*found)


def _lengths(rules: Sequence[Candidate]) -> Floats:
    return np.array([rule.length for rule in rules], np.float64)


def _require_finite(length: float) -> float:
    if not math.isfinite(length):
        raise DataError(
            "JRip cannot compare its rules, because a description length is not finite; WEKA fails "
            "there too. It happens with very few rows or values: use more, or another seed (-S)."
        )
    return length
