"""Why an ensemble errs: the bias, variance and covariance of its members, and their disagreement.

This is Ueda and Nakano's decomposition. For one row, with p_i the probabilities of member i of
N, t the row's class as a 0/1 vector, and E the mean over repeats of the cross-validation:

    E |mean_i p_i - t|²  =  |mean_i E p_i - t|²                           bias²
                          + sum_i E |p_i - E p_i|² / N²                   variance
                          + sum_{i≠j} E (p_i - E p_i)·(p_j - E p_j) / N²  covariance

Each term is then averaged, by weight, over the rows whose class is known.

That holds for an ensemble that averages its members. Boosting does not. Its variance is that of
its own probabilities, as for a single learner, and it has no covariance term.
"""

from typing import Any, NamedTuple

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints

#: An ensemble that averages normalises its sum, so it equals the members' mean only to rounding.
_ROUNDING = 1e-9


class Diversity(NamedTuple):
    """The terms of one scheme on one data set. A single learner is an ensemble of one."""

    members: int
    squared_error: float
    bias2: float
    variance: float
    #: NaN for an ensemble that does not average its members.
    covariance: float
    #: The chance that two different members predict different classes; NaN for one member.
    disagreement: float


class DiversityMeter:
    """Takes one repeat at a time, so that no more are in memory.

    `labels` has each row's class, or -1.
    """

    def __init__(self, labels: Ints, weights: Floats) -> None:
        share = weights * (labels >= 0)
        self.labels, self.share = labels, share / (share.sum() or np.nan)
        self.repeats, self.most, self.averages = 0, 0, True
        #: Sums over repeats: of the misses, and of their squares.
        self.scheme_total: Floats = np.zeros(())
        self.member_total: Floats = np.zeros(())
        self.of_scheme, self.of_members = 0.0, 0.0
        #: Sums over the rows that have two members: of their shares, of the disagreement, of the
        #: members' error, and of the members' votes for each class.
        self.paired, self.disagreement, self.member_error = 0.0, 0.0, 0.0
        self.votes: Floats = np.zeros(())

    def add(self, proba: Floats, members: Floats | None) -> None:
        """`proba` is rows × classes, and `members` has that for each member, if it shows them.

        A member that a row's fold lacks has NaN there.
        """
        truth = self.labels[:, None] == np.arange(proba.shape[1])
        proba = np.nan_to_num(proba)
        members = proba[None] if members is None else members
        self.repeats, self.most = self.repeats + 1, max(self.most, len(members))
        self.scheme_total = self.scheme_total + (proba - truth)
        self.of_scheme += self._squared(proba - truth)
        self.averages &= self.repeats == 1 or self.member_total.shape == members.shape
        self.averages &= bool(np.abs(members.mean(axis=0) - proba).max() <= _ROUNDING)
        if self.averages:
            self.member_total = self.member_total + (members - truth)
            self.of_members += self._squared(members - truth)
        if len(members) > 1:
            self._add_votes(_votes(members), truth)

    def _add_votes(self, votes: Ints, truth: Flags) -> None:
        voters = votes.sum(axis=1)
        share, voters = self.share * (voters > 1), voters.clip(2)
        agreement = (votes * (votes - 1)).sum(axis=1) / (voters * (voters - 1))
        self.paired += float(share.sum())
        self.disagreement += float(((1 - agreement) * share).sum())
        self.member_error += float(((votes * ~truth).sum(axis=1) / voters * share).sum())
        self.votes = self.votes + (votes * (share / voters)[:, None]).sum(axis=0)

    def _squared(self, values: Floats) -> float:
        # Not a dot product: BLAS's last bit depends on its number of threads.
        return float((values * values * self.share[:, None]).sum())

    def terms(self) -> Diversity:
        count, most = self.repeats, self.most
        squared_error, bias2 = self.of_scheme / count, self._squared(self.scheme_total / count)
        variance, covariance = max(squared_error - bias2, 0.0), 0.0 if most == 1 else np.nan
        if self.averages and most > 1:
            scatter = self.of_members / count - self._squared(self.member_total / count)
            variance = max(scatter, 0.0) / most**2
            # The sum over all pairs i, j is the variance of the members' mean; take away i = j.
            covariance = squared_error - bias2 - variance
        disagreement = self.disagreement / self.paired if self.paired else np.nan
        return Diversity(most, squared_error, bias2, variance, covariance, disagreement)

    def centre(self) -> Floats:
        """Return the kappa and the error of all pairs of members together, or nothing."""
        if not self.paired:
            return np.empty(0)
        chance = ((self.votes / self.paired) ** 2).sum()
        kappa = _kappa(1 - self.disagreement / self.paired, chance)
        return np.array([kappa, self.member_error / self.paired])


def member_pairs(members: Floats, labels: Ints, weights: Floats) -> Floats:
    """Return the kappa and the mean error of each pair of one ensemble's members: pairs × 2.

    `members` is members × test rows × classes. These are the points of Margineantu and
    Dietterich's (1997) diagram.
    """
    members, share = members[~np.isnan(members[:, 0, 0])], weights * (labels >= 0)
    if not share.any():
        return np.empty((0, 2))
    share, predicted = share / share.sum(), members.argmax(axis=2)
    a, b = np.triu_indices(len(members), 1)
    claims = ((predicted[..., None] == np.arange(members.shape[2])) * share[:, None]).sum(axis=1)
    agreement = ((predicted[a] == predicted[b]) * share).sum(axis=1)
    errors = ((predicted != labels) * share).sum(axis=1)
    kappa = _kappa(agreement, (claims[a] * claims[b]).sum(axis=1))
    return np.column_stack([kappa, (errors[a] + errors[b]) / 2])


def _kappa(agreement: Any, chance: Any) -> Floats:
    """Two members that always name one and the same class have a kappa of 1."""
    is_constant = chance > 1 - _ROUNDING
    return np.where(is_constant, 1.0, (agreement - chance) / np.where(is_constant, 1, 1 - chance))


def _votes(members: Floats) -> Ints:
    """Return rows × classes: how many members find that class the most probable."""
    _, rows, classes = members.shape
    slots = members.argmax(axis=2) + classes * np.arange(rows)
    present = slots[~np.isnan(members[..., 0])]
    return np.bincount(present, minlength=rows * classes).reshape(rows, classes)
