"""AdaBoost.M1 (Freund and Schapire 1996): each round stresses the rows that the last got wrong."""

import decimal
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints, expect, sum_in_order
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import as_copies, draw_rows
from wekatwin.data.sampling.java_text import rounded_text
from wekatwin.errors import DataError
from wekatwin.kernels import boosting, java_random, sampling
from wekatwin.kernels.arithmetic.exponential import exp_of_each
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.ensemble import EnsembleModel, Wrapper, member_texts
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trees.decision_stump import DecisionStump
from wekatwin.release import Release
from wekatwin.schemes.nested import Member
from wekatwin.schemes.options import SEED, Switch, Whole, n_members, option
from wekatwin.schemes.scheme import Context

_MOST_TRIES = 10
#: For a correctly rounded logarithm. The thread's own context may have fewer digits.
_DIGITS = decimal.Context(prec=28)


class _Round(NamedTuple):
    #: As it is once it has predicted the training rows.
    member: Model
    error: float
    #: Its `labels` for those rows, if they are known without asking it again.
    labels: Ints | None


@dataclass(frozen=True, eq=False)
class AdaBoostM1Model(EnsembleModel):
    #: Each member's weight in the vote. A lone member's plays no part.
    member_weights: Floats
    #: False in a model from before 0.3, which keeps the last bits of the C library's exp.
    java_exp: bool = False

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        if len(self.members) == 1:
            return self.members[0].predict(data, in_sequence)
        scores, rows = np.zeros((len(data.y), data.header.n_classes)), np.arange(len(data.y))
        for member, weight in zip(self.members, self.member_weights, strict=True):
            scores[rows, member.labels(data, in_sequence).clip(0)] += weight
        exp = exp_of_each if self.java_exp else np.vectorize(math.exp, otypes=[float])
        odds = exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.cumsum(axis=1)[:, -1:]

    def member_importances(self, number: int, own: Floats, header: Header) -> Floats:
        return self.member_weights[number] * own if len(self.members) > 1 else own

    def predict_with_members(self, data: Examples) -> tuple[Floats, list[Floats]]:
        return self.predict(data, in_sequence=True), self.member_answers(data, in_sequence=True)

    def check(self, header: Header) -> None:
        super().check(header)
        expect(self.member_weights, np.float64, len(self.members))

    def facts(self, data: Examples) -> dict[tuple[str, str], Any]:
        return {
            ("round", f"the weight of member {n}"): weight
            for n, weight in enumerate(self.member_weights.tolist())
        }


@dataclass(frozen=True)
class AdaBoostM1(Wrapper):
    weka_class = "weka.classifiers.meta.AdaBoostM1"
    models = (AdaBoostM1Model,)

    resample: bool = option(Switch("-Q"))
    weight_threshold: int = option(Whole("-P", 100, examples=(90, 50, 150)))
    random_state: int = option(SEED)
    n_estimators: int = option(n_members(10))
    estimator: Learner = option(Member("-W", DecisionStump()))

    def own_text(self, model: AdaBoostM1Model, header: Header, release: Release) -> str | None:
        texts = member_texts(self.members, model.members, [header], release)
        if None in texts:
            return None
        if len(texts) == 1:
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{texts[0]}\n"
        rounds = "".join(
            f"{text}\n\nWeight: {rounded_text(weight, 2)}\n\n"
            for text, weight in zip(texts, model.member_weights.tolist(), strict=True)
        )
        return (
            f"AdaBoostM1: Base classifiers and their weights: \n\n{rounds}"
            f"Number of performed Iterations: {len(texts)}\n"
        )

    def build(self, data: Examples, context: Context) -> Model:
        data, state = data.labelled(), java_random.generator(self.random_state)
        if len(data.columns) == 0:
            return ZeroRModel.of(data)
        if not data.weights.any():
            raise DataError(
                "AdaBoostM1 has no training row with a known class and a weight above 0."
            )
        resamples = self.resample or not self.estimator.takes_weights(context.release)
        if resamples:
            data = data._replace(weights=data.weights / sum_in_order(data.weights))
        members: list[Model] = []
        member_weights: list[float] = []
        play_round = self._rounds(data, state, resamples, context)
        for _ in range(self.n_estimators):
            member, error, labels = play_round(data)
            if 0.5 - error < TOLERANCE or abs(error) < TOLERANCE:
                if not members:
                    members, member_weights = [member], [0.0]
                break
            odds = (1 - error) / error
            if labels is None:
                labels = member.labels(data, in_sequence=True)
            members.append(member.after_predicting(data))
            member_weights.append(float(_DIGITS.ln(decimal.Decimal.from_float(odds))))
            data = data._replace(weights=boosting.reweighted(data.weights, labels, data.y, odds))
        return AdaBoostM1Model(tuple(members), np.array(member_weights), java_exp=True)

    def _rounds(
        self, data: Examples, state: Ints, resamples: bool, context: Context
    ) -> Callable[[Examples], _Round]:
        """Return what builds and tries the next member, on `data` with its present weights."""
        learner, seeded = self.estimator, self.estimator.takes_seed(context.release)
        takes_all_rows = self.weight_threshold >= 100 and not resamples
        shared = learner.round_builder(data, context) if takes_all_rows else None

        def by_weights(data: Examples) -> _Round:
            pool = self._heaviest(data)
            seed = java_random.int32(state) if seeded else None
            build = shared or learner.round_builder(pool, context)
            return _tried(build(pool.weights, seed), data)

        def by_resampling(data: Examples) -> _Round:
            pool = self._heaviest(data)
            for _ in range(_MOST_TRIES):  # here the member keeps its own seed
                sample = as_copies(pool, draw_rows(state, pool.weights))
                tried = _tried(learner.build(sample, context), data)
                if abs(tried.error) >= TOLERANCE:
                    break
            return tried

        return by_resampling if resamples else by_weights

    def _heaviest(self, data: Examples) -> Examples:
        """The rows that hold `weight_threshold` percent of the weight, and any as heavy."""
        if self.weight_threshold >= 100:
            return data
        rows = sampling.ascending(data.weights)[::-1]
        weights = data.weights[rows]
        is_enough = weights.cumsum() > sum_in_order(data.weights) * (self.weight_threshold / 100)
        may_stop = np.append(is_enough[:-1] & (weights[:-1] != weights[1:]), True)
        return data.take(rows[: may_stop.argmax() + 1])


def _tried(member: Model, data: Examples) -> _Round:
    hidden = data.unlabelled()
    proba = np.ascontiguousarray(member.predict(hidden, in_sequence=True))
    predicted, error = boosting.try_member(proba, data.y, data.weights)
    after = member.after_predicting(hidden)
    would_repeat = after is member and type(member).labels is Model.labels
    return _Round(after, error, predicted if would_repeat else None)
