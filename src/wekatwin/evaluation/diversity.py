"""Why an ensemble errs: the bias, variance and covariance of its members, and their disagreement.

This is Ueda and Nakano's decomposition. For one row, with p_i the probabilities of member i of
N, t the row's class as a 0/1 vector, and E the mean over repeats of the cross-validation:

    E |mean_i p_i - t|²  =  |mean_i E p_i - t|²                           bias²
                          + sum_i E |p_i - E p_i|² / N²                   variance
                          + sum_{i≠j} E (p_i - E p_i)·(p_j - E p_j) / N²  covariance

Each term is then averaged, by weight, over the rows whose class is known.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints


class Diversity(NamedTuple):
    """The terms of one scheme on one data set. A single learner is an ensemble of one."""

    members: int
    squared_error: float
    bias2: float
    variance: float
    covariance: float
    #: The chance that two different members predict different classes; NaN for one member.
    disagreement: float


def decompose(repeats: Iterable[Floats], labels: Ints, weights: Floats) -> Diversity:
    """Split the squared error of the members' mean into its terms.

    `repeats` yields members × rows × classes for each repeat, and only one is held at a time.
    `labels` has each row's class, or -1.
    """
    share = weights * (labels >= 0)
    share = share / (share.sum() or np.nan)

    def squared(values: Floats) -> float:
        # Not a dot product: BLAS's last bit depends on its number of threads.
        return float((values * values * share[:, None]).sum())

    count, of_members, of_ensemble, disagreement = 0, 0.0, 0.0, 0.0
    total: Floats = np.zeros(())
    for proba in repeats:
        residual = np.nan_to_num(proba) - (labels[:, None] == np.arange(proba.shape[2]))
        count += 1
        total = total + residual
        of_members += squared(residual)
        of_ensemble += squared(residual.mean(axis=0))
        disagreement += float((_disagreement(proba) * share).sum())

    members, expected = len(total), total / count
    squared_error, bias2 = of_ensemble / count, squared(expected.mean(axis=0))
    variance = max(of_members / count - squared(expected), 0.0) / members**2
    # The sum over all pairs i, j is the variance of the members' mean; take away those with i = j.
    covariance = squared_error - bias2 - variance if members > 1 else 0.0
    return Diversity(members, squared_error, bias2, variance, covariance, disagreement / count)


def _disagreement(proba: Floats) -> Floats:
    """For each row, the share of pairs of members whose most probable classes differ."""
    members, rows, classes = proba.shape
    if members < 2:
        return np.full(rows, np.nan)
    slots = proba.argmax(axis=2) + classes * np.arange(rows)
    votes = np.bincount(slots.ravel(), minlength=rows * classes).reshape(rows, classes)
    return 1 - (votes * (votes - 1)).sum(axis=1) / (members * (members - 1))
