"""Vote: different learners on the same rows, and a rule that combines their answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

import numpy as np

from wekatwin.arrays import Flags, Floats
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import in_place_of_weights
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.errors import DataError
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.ensemble import EnsembleModel, member_texts
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroR
from wekatwin.release import Release
from wekatwin.schemes.nested import Members
from wekatwin.schemes.options import SEED, Name, Switch, option
from wekatwin.schemes.scheme import COMMON_FLAGS, Context


def _average(answers: Floats, skips_abstentions: bool) -> Floats:
    return reduce(np.add, answers) / (1 if skips_abstentions else len(answers))


def _product(answers: Floats, skips_abstentions: bool) -> Floats:
    takes_part = _takes_part(answers, skips_abstentions)
    return reduce(np.multiply, np.where(takes_part, answers, 1.0)) * takes_part.any(axis=0)


def _majority(answers: Floats, skips_abstentions: bool) -> Floats:
    """Each member votes for all of its most probable classes. The average decides a tie."""
    is_largest = answers == answers.max(axis=2, keepdims=True)
    votes = (is_largest & _takes_part(answers, skips_abstentions)).sum(axis=0)
    most = votes.max(axis=1, keepdims=True)
    average = _average(answers, skips_abstentions)
    tie_breaker = _normalised(average) if skips_abstentions else average
    is_tie = (votes == most).sum(axis=1) > 1
    winners = np.where(is_tie, tie_breaker.argmax(axis=1), votes.argmax(axis=1))
    return np.eye(answers.shape[2])[winners] * (most > 0)


def _takes_part(answers: Floats, skips_abstentions: bool) -> Flags:
    return np.logical_or(answers.max(axis=2, keepdims=True) > 0, not skips_abstentions)


#: Each takes members × rows × classes.
_RULES: dict[str, Callable[[Floats, bool], Floats]] = {
    "AVG": _average,
    "PROD": _product,
    "MAJ": _majority,
    "MIN": lambda answers, _: answers.min(axis=0),
    "MAX": lambda answers, _: answers.max(axis=0),
}


def _median(values: Floats) -> Floats:
    """WEKA's median of n values is the (n // 2)th smallest, so that of three is the least."""
    place = (np.count_nonzero(values == values, axis=0) // 2 - 1).clip(0)
    return np.take_along_axis(np.sort(values, axis=0), place[None], axis=0)[0]


#: For a numeric class, besides AVG. Each passes over the members that give no value.
_NUMERIC_RULES: dict[str, Callable[[Floats], Floats]] = {
    "MIN": np.fmin.reduce,
    "MAX": np.fmax.reduce,
    "MED": _median,
}
#: Every rule, with its name in the text of WEKA 3.9 and of 3.6.
RULES = {
    "AVG": ("Average", "Average of Probabilities"),
    "PROD": ("Product", "Product of Probabilities"),
    "MAJ": ("Majority Voting", "Majority Voting"),
    "MIN": ("Minimum", "Minimum Probability"),
    "MAX": ("Maximum", "Maximum Probability"),
    "MED": ("Median", "Median Probability"),
}


@dataclass(frozen=True, eq=False)
class VoteModel(EnsembleModel):
    rule: str
    #: A member that gives all zeros is left out. In 3.6 it is not, and AVG divides by the members.
    skips_abstentions: bool = True

    def combine(self, answers: list[Floats], header: Header) -> Floats:
        if header.is_regression and self.rule == "AVG":
            return super().combine(answers, header)
        if header.is_regression:
            return _NUMERIC_RULES[self.rule](np.array(answers))
        combined = _RULES[self.rule](np.array(answers), self.skips_abstentions)
        # WEKA normalises in each rule, and once more at the end. The second time moves last bits.
        return _normalised(_normalised(combined) if self.skips_abstentions else combined)

    def check(self, header: Header) -> None:
        super().check(header)
        if self.rule not in _rules_for(header.class_attribute.kind):
            raise ValueError(f"a vote has the unknown rule {self.rule!r}")


def _rules_for(class_kind: str) -> list[str]:
    return ["AVG", *_NUMERIC_RULES] if class_kind == "numeric" else list(_RULES)


def _normalised(shares: Floats) -> Floats:
    totals = shares.cumsum(axis=1)[:, -1:]
    return shares / np.where(totals > 0, totals, 1.0)


@dataclass(frozen=True)
class Vote(Learner):
    weka_class = "weka.classifiers.meta.Vote"
    models = (VoteModel,)
    regresses = True
    takes_text = True

    random_state: int = option(SEED)
    estimators: tuple[Learner, ...] = option(Members("-B", (ZeroR(),)))
    rule: str = option(Name("-R", "AVG", tuple(RULES), any_case=True))
    do_not_print: bool = option(Switch("-do-not-print", cosmetic=True))

    def weka_order(self, release: Release) -> list[str]:
        return ["-S", "-B", *COMMON_FLAGS]

    @property
    def members(self) -> tuple[Learner, ...]:
        return self.estimators

    def takes_weights(self, release: Release) -> bool:
        return release.vote_takes_weights

    def could_build(self, model: Model) -> bool:
        if not isinstance(model, VoteModel) or len(model.members) != len(self.estimators):
            return False
        return all(a.could_build(b) for a, b in zip(self.estimators, model.members, strict=True))

    def takes_class(self, kind: str) -> bool:
        return self.rule in _rules_for(kind) and super().takes_class(kind)

    def check(self, header: Header | None, release: Release) -> None:
        super().check(header, release)
        if header and self.rule not in (rules := _rules_for(header.class_attribute.kind)):
            raise DataError(
                f"Vote's rule (-R) {self.rule} does not fit the {header.class_attribute.kind} "
                f"class {header.class_attribute.name!r}. Use one of {', '.join(rules)}."
            )

    def as_trained(self, model: VoteModel, header: Header) -> Self:
        pairs = zip(self.estimators, model.members, strict=True)
        return replace(self, estimators=tuple(each.as_trained(own, header) for each, own in pairs))

    def own_text(self, model: VoteModel, header: Header, release: Release) -> str | None:
        texts = member_texts(self.members, model.members, [header], release)
        if None in texts:
            return None
        is_3_6 = not release.is_at_least("3.8.0")
        lines = ["Vote combines the probability distributions of these base learners:"]
        lines += [f"\t{each.full_line(release)}" for each in self.as_trained(model, header).members]
        lines += [f"using the '{RULES[self.rule][is_3_6]}' combination rule "]
        if not (is_3_6 or self.do_not_print):
            lines += ["", "All the models:", "", *map(str, texts)]
        return "".join(f"{line}\n" for line in lines)

    def build(self, data: Examples, context: Context) -> VoteModel:
        data, release, members = data.labelled(), context.release, []
        checks_weights = release.is_at_least("3.8.2") and not release.vote_takes_weights
        if checks_weights and data.is_weighted:
            raise DataError(
                f"Vote takes no row weights in WEKA {release.name}; from 3.8.4 it does."
            )
        for learner in self.estimators:
            own = data
            if release.vote_takes_weights and len(data.y) and not learner.takes_weights(release):
                own = in_place_of_weights(data, data_generator(data, self.random_state, release))
            members.append(learner.build(own, context))
        return VoteModel(tuple(members), self.rule, release.votes_skip_abstentions)
