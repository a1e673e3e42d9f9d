"""Which scheme is better: the error ratio, the corrected t-test, and tests over data sets."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wekatwin.arrays import Floats
from wekatwin.errors import DataError

#: Up to this many data sets, Wilcoxon's p is exact.
_MOST_EXACT = 100


def gm_error_ratio(
    errors_a: ArrayLike, errors_b: ArrayLike, *, zero: ArrayLike | None = None
) -> float:
    """Return the geometric mean, over data sets, of error(A) / error(B). Below 1, A is better.

    Parameters
    ----------
    errors_a, errors_b : array-like
        One error a data set, in the same order and the same unit.
    zero : float or array-like, optional
        What stands in for an error of 0, which would make the mean 0 or infinite whatever the
        other sets say. Half of one wrong prediction, ``0.5 / predictions``, is a good choice.
        The default is half of the smallest error above 0 in either list.

    Examples
    --------
    >>> round(gm_error_ratio([0.1, 0.1], [0.2, 0.8]), 3)
    0.25
    >>> round(gm_error_ratio([0.0, 0.2], [0.04, 0.2], zero=0.01), 3)
    0.5
    """
    a, b = np.asarray(errors_a, dtype=float), np.asarray(errors_b, dtype=float)
    if a.ndim != 1 or a.shape != b.shape or not a.size:
        raise DataError(
            f"Give two lists of errors, one error a data set; these have shapes {a.shape} "
            f"and {b.shape}."
        )
    errors = np.stack([a, b])
    if not (np.isfinite(errors) & (errors >= 0)).all():
        raise DataError("Errors must be finite and not negative.")
    if zero is None:
        zero = errors[errors > 0].min() / 2 if errors.any() else 1.0
    stand_in = np.asarray(zero, dtype=float)
    if stand_in.shape not in ((), a.shape) or not (stand_in > 0).all():
        raise DataError("zero must be a number above 0, or one such number a data set.")
    logs = np.log(np.where(errors > 0, errors, stand_in))
    return float(np.exp((logs[0] - logs[1]).mean()))


def corrected_t_test(differences: ArrayLike, n_train: float, n_test: float) -> tuple[float, float]:
    """Return t and the two-sided p of Nadeau and Bengio's test, as WEKA's Experimenter has it.

    `differences` has one value a fold, over all repeats; a NaN (a fold with nothing to score) is
    left out. Only the ratio of the two sizes matters, so they may be means or sums over folds.

    Examples
    --------
    >>> t, p = corrected_t_test([2.0, 1.0, 3.0, 2.0], n_train=75, n_test=25)
    >>> round(t, 2), round(p, 3)
    (3.21, 0.049)
    """
    t, p = corrected_t_tests(np.asarray(differences, dtype=float).ravel(), n_test / n_train)
    return float(t), float(p)


def corrected_t_tests(differences: Floats, test_over_train: ArrayLike) -> tuple[Floats, Floats]:
    """Run `corrected_t_test` along the last axis."""
    from scipy.special import stdtr

    count = (~np.isnan(differences)).sum(axis=-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = np.nansum(differences, axis=-1) / count
        variance = np.nansum((differences - mean[..., None]) ** 2, axis=-1) / (count - 1)
        # Equal differences give an infinite t and p = 0, unless they are all 0: WEKA's rule too.
        t = np.where(mean == 0, 0.0, mean / np.sqrt((1 / count + test_over_train) * variance))
    return t, np.where(count > 1, 2 * stdtr(np.maximum(count - 1, 1), -np.abs(t)), 1.0)


class Friedman(NamedTuple):
    """Mean ranks, and the test of whether they differ by more than chance."""

    #: One a scheme; 1 is the best.
    mean_ranks: Floats
    #: Corrected for ties. NaN, like `p`, with fewer than two data sets or two schemes.
    chi_square: float
    p: float


def friedman_test(scores: Floats) -> Friedman:
    """Rank the schemes (columns) on each data set (row), highest first; ties share their ranks."""
    from scipy import stats

    sets, schemes = scores.shape
    mean_ranks = stats.rankdata(-scores, axis=1).mean(axis=0)
    if sets < 2 or schemes < 2:
        return Friedman(mean_ranks, np.nan, np.nan)
    untied_sets = (scores.min(axis=1) < scores.max(axis=1)).sum()
    if untied_sets == 0:
        return Friedman(mean_ranks, 0.0, 1.0)
    if schemes == 2:  # SciPy needs three. For two, the statistic is the sign test's.
        chi_square = np.sign(scores[:, 0] - scores[:, 1]).sum() ** 2 / untied_sets
        return Friedman(mean_ranks, chi_square, stats.chi2.sf(chi_square, df=1))
    return Friedman(mean_ranks, *stats.friedmanchisquare(*scores.T))


class SignedRanks(NamedTuple):
    """The sums of the ranks of the positive and of the negative differences, and their test."""

    plus: float
    minus: float
    #: Two-sided.
    p: float


def wilcoxon_test(differences: Floats) -> SignedRanks:
    """Run Wilcoxon's signed-rank test on one difference a data set.

    As in Demšar (2006), differences of 0 are ranked, and their ranks split between the two sums.
    """
    from scipy import stats

    differences = differences.round(10)  # so that equal differences tie, whatever they came from
    ranks = stats.rankdata(np.abs(differences))
    plus = float(ranks[differences > 0].sum() + ranks[differences == 0].sum() / 2)
    minus = float(ranks.sum()) - plus
    signed = ranks[differences != 0]
    if plus == minus:
        return SignedRanks(plus, minus, 1.0)
    if len(ranks) > _MOST_EXACT:
        z = abs(plus - minus) / np.sqrt((signed**2).sum())
        return SignedRanks(plus, minus, float(2 * stats.norm.sf(z)))
    # SciPy's exact method allows for no ties, and what it does instead depends on its version.
    # chances[s] is the chance that the ranks with a positive sign add up to s / 2.
    chances = np.ones(1)
    for doubled in (2 * signed).astype(int):
        gap = np.zeros(doubled)
        chances = (np.concatenate([chances, gap]) + np.concatenate([gap, chances])) / 2
    smaller = round(signed.sum() - abs(plus - minus))
    return SignedRanks(plus, minus, min(2 * float(chances[: smaller + 1].sum()), 1.0))


def holm(p: Floats) -> Floats:
    """Adjust p-values by Holm's step-down method, for the number of tests that they come from."""
    order, adjusted = np.argsort(p), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)).clip(max=1)
    return adjusted


@cache
def critical_difference(schemes: int, sets: int, significance: float) -> float:
    """Return how far apart two mean ranks must be to differ by Nemenyi's test."""
    from scipy import stats

    q = stats.studentized_range.ppf(1 - significance, schemes, np.inf) / np.sqrt(2)
    return float(q * np.sqrt(schemes * (schemes + 1) / (6 * sets)))
