"""The tables of tests: t-tests on each data set, then Friedman's and Wilcoxon's over them all."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from wekatwin.arrays import Floats, Ints
from wekatwin.evaluation.ranking import (
    corrected_t_tests,
    critical_difference,
    friedman_test,
    holm,
    wilcoxon_test,
)
from wekatwin.study.scores import Scores

SIGNIFICANCE = 0.05


class TTests(NamedTuple):
    """Both are data sets × schemes × noise levels × rivals."""

    p: Floats
    #: 1 for a win, 0 for a tie and -1 for a loss.
    outcomes: Floats


def t_tests(scores: Scores) -> TTests:
    folds, sizes = scores.metric.sign * scores.by_fold, scores.measures
    ratio = sizes["n_test"].sum(axis=(3, 4)) / sizes["n_train"].sum(axis=(3, 4))
    rivals = range(len(scores.design.schemes))
    t, p = np.stack([corrected_t_tests(folds - folds[:, [r]], ratio) for r in rivals], axis=-1)
    p = np.where(np.isnan(t), np.nan, p)
    return TTests(p, np.sign(t) * (p <= SIGNIFICANCE))


def wins(scores: Scores, tests: TTests) -> pd.DataFrame:
    design, outcomes = scores.design, tests.outcomes[scores.complete]
    labels = [each.label for each in design.schemes]
    rows = [
        (noise, labels[s], labels[r], *((outcomes[:, s, n, r] == o).sum() for o in (1, 0, -1)))
        for n, noise in enumerate(design.noise)
        for s in np.flatnonzero(scores.summarised[:, n])
        for r in np.flatnonzero(scores.summarised[:, n])
        if r != s
    ]
    return pd.DataFrame(rows, columns=["noise", "scheme", "against", "wins", "ties", "losses"])


def ranking(scores: Scores, tests: TTests) -> pd.DataFrame:
    design, outcomes = scores.design, tests.outcomes[scores.complete]
    rows = []
    for n, present, merits in _levels(scores):
        ranks, chi_square, p = friedman_test(merits)
        sets, schemes = merits.shape
        nemenyi = np.nan if np.isnan(p) else critical_difference(schemes, sets, SIGNIFICANCE)
        for s, rank in zip(present, ranks, strict=True):
            won, lost = ((outcomes[:, s, n] == o).sum() for o in (1, -1))
            place = design.noise[n], design.schemes[s].label
            rows.append((*place, won - lost, won, lost, rank, chi_square, p, nemenyi))
    columns = ["noise", "scheme", "net", "wins", "losses", "mean_rank"]
    columns += ["friedman_chi2", "friedman_p", "critical_difference"]
    order = ["noise", "net", "mean_rank"]
    frame = pd.DataFrame(rows, columns=columns)
    return frame.sort_values(order, ascending=[True, False, True], ignore_index=True)


def post_hoc(scores: Scores) -> pd.DataFrame:
    """One row for each level and ordered pair. A pair differs only if Friedman's test passes."""
    design, rows = scores.design, []
    for n, present, merits in _levels(scores):
        friedman_p = friedman_test(merits).p
        if np.isnan(friedman_p):
            continue
        labels = [design.schemes[s].label for s in present]
        pairs = list(combinations(range(len(present)), 2))
        tests = [wilcoxon_test(merits[:, a] - merits[:, b]) for a, b in pairs]
        adjusted = holm(np.array([test.p for test in tests]))
        # Two schemes are one pair, and Wilcoxon's test alone decides.
        some_differ = friedman_p <= SIGNIFICANCE or len(pairs) == 1
        for (a, b), (plus, minus, p), p_holm in zip(pairs, tests, adjusted, strict=True):
            for first, second, own, other in [(a, b, plus, minus), (b, a, minus, plus)]:
                outcome = "better" if own > other else "worse"
                outcome = outcome if some_differ and p_holm <= SIGNIFICANCE else "tie"
                place = design.noise[n], labels[first], labels[second]
                rows.append((*place, own, other, p, p_holm, outcome))
    columns = ["noise", "scheme", "against", "ranks_for", "ranks_against", "p", "p_holm", "outcome"]
    return pd.DataFrame(rows, columns=columns)


def sets_needed(schemes: int) -> int:
    """The fewest data sets with which any pair can differ: one scheme must win on all of them."""
    pairs = max(schemes * (schemes - 1) // 2, 1)
    return int(np.ceil(np.log2(2 * pairs / SIGNIFICANCE)))


def _levels(scores: Scores) -> Iterator[tuple[int, Ints, Floats]]:
    """Yield each level with results, its schemes, and data sets × those, higher being better."""
    # Rounded, so that equal counts tie in whatever order the repeats were added up.
    merits = scores.metric.sign * scores.by_repeat[scores.complete].mean(axis=-1).round(10)
    for n in np.flatnonzero(scores.summarised.any(axis=0)):
        present = np.flatnonzero(scores.summarised[:, n])
        yield int(n), present, merits[:, present, n]
