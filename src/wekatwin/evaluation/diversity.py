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

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints

#: One repeat: the scheme's probabilities as rows × classes, and its members', if it shows them, as
#: members × rows × classes. A member that a row's fold lacks has NaN there.
Answers = tuple[Floats, Floats | None]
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


def decompose(repeats: Iterable[Answers], labels: Ints, weights: Floats) -> Diversity:
    """Split the squared error into its terms, holding only one repeat at a time.

    `labels` has each row's class, or -1.
    """
    share = weights * (labels >= 0)
    share = share / (share.sum() or np.nan)

    def squared(values: Floats) -> float:
        # Not a dot product: BLAS's last bit depends on its number of threads.
        return float((values * values * share[:, None]).sum())

    count, most, averages = 0, 0, True
    of_scheme, of_members = 0.0, 0.0
    scheme_total: Floats = np.zeros(())
    member_total: Floats = np.zeros(())
    disagreement, paired = 0.0, 0.0
    for proba, members in repeats:
        truth = labels[:, None] == np.arange(proba.shape[1])
        proba = np.nan_to_num(proba)
        members = proba[None] if members is None else members
        count, most = count + 1, max(most, len(members))
        scheme_total = scheme_total + (proba - truth)
        of_scheme += squared(proba - truth)
        averages &= count == 1 or member_total.shape == members.shape
        averages &= bool(np.abs(members.mean(axis=0) - proba).max() <= _ROUNDING)
        if averages:
            member_total = member_total + (members - truth)
            of_members += squared(members - truth)
        if len(members) > 1:
            differing = _disagreement(members)
            disagreement += float(np.nansum(differing * share))
            paired += float(share[~np.isnan(differing)].sum())

    squared_error, bias2 = of_scheme / count, squared(scheme_total / count)
    variance, covariance = max(squared_error - bias2, 0.0), 0.0 if most == 1 else np.nan
    if averages and most > 1:
        variance = max(of_members / count - squared(member_total / count), 0.0) / most**2
        # The sum over all pairs i, j is the variance of the members' mean; take away i = j.
        covariance = squared_error - bias2 - variance
    disagreement = disagreement / paired if paired else np.nan
    return Diversity(most, squared_error, bias2, variance, covariance, disagreement)


def _disagreement(members: Floats) -> Floats:
    """For each row, the share of pairs of members whose most probable classes differ, or NaN."""
    _, rows, classes = members.shape
    slots = members.argmax(axis=2) + classes * np.arange(rows)
    present = slots[~np.isnan(members[..., 0])]
    votes = np.bincount(present, minlength=rows * classes).reshape(rows, classes)
    voters = votes.sum(axis=1)
    pairs = np.where(voters > 1, voters * (voters - 1), np.nan)
    return np.asarray(1 - (votes * (votes - 1)).sum(axis=1) / pairs)
