from itertools import product

import numpy as np
import pytest
from scipy import stats

from wekatwin.errors import DataError
from wekatwin.evaluation.ranking import (
    corrected_t_test,
    critical_difference,
    friedman_test,
    gm_error_ratio,
    holm,
    wilcoxon_test,
)


def test_the_ratio_is_the_geometric_mean_and_inverts_with_its_arguments():
    a, b = np.random.default_rng(0).uniform(0.01, 0.5, (2, 16))
    assert gm_error_ratio(a, b) == pytest.approx(stats.gmean(a / b))
    assert gm_error_ratio(b, a) == pytest.approx(1 / stats.gmean(a / b))


def test_an_error_of_zero_counts_as_half_the_smallest_other_in_any_unit():
    assert gm_error_ratio([0, 0.2], [0.08, 0.2]) == pytest.approx(0.5**0.5)
    assert gm_error_ratio([0, 20], [8, 20]) == pytest.approx(0.5**0.5)
    assert gm_error_ratio([0, 0], [0, 0]) == 1


def test_each_data_set_may_have_its_own_stand_in_for_zero():
    assert gm_error_ratio([0, 0], [0.1, 0.1], zero=[0.01, 0.04]) == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("a", "b"), [([], []), ([0.1], [0.1, 0.2]), ([-0.1], [0.1]), ([np.nan], [0.1])]
)
def test_errors_that_have_no_ratio_are_refused(a, b):
    with pytest.raises(DataError):
        gm_error_ratio(a, b)


def test_the_correction_shrinks_the_plain_paired_t():
    differences = np.random.default_rng(1).normal(0.5, 1, 100)
    plain = stats.ttest_1samp(differences, 0)
    assert corrected_t_test(differences, 1, 0) == pytest.approx((plain.statistic, plain.pvalue))
    t, _ = corrected_t_test(differences, 900, 100)
    assert t == pytest.approx(plain.statistic / np.sqrt(1 + 100 / 9))


def test_differences_that_do_not_vary_are_certain_unless_they_are_zero():
    assert corrected_t_test([0, 0, 0], 9, 1) == (0, 1)
    assert corrected_t_test([-2, -2, -2], 9, 1) == (-np.inf, 0)


def test_a_fold_without_a_score_is_left_out():
    assert corrected_t_test([1, np.nan, 2, 4], 9, 1) == corrected_t_test([1, 2, 4], 9, 1)
    assert corrected_t_test([1, np.nan], 9, 1)[1] == 1


@pytest.mark.parametrize(
    ("scores", "mean_ranks", "chi_square"),
    [
        ([[3, 2, 1]] * 4, [1, 2, 3], 8),  # full agreement gives sets × (schemes − 1)
        ([[2, 1]] * 5 + [[1, 2], [1, 1], [3, 3]], [1.25, 1.75], (5 - 1) ** 2 / 6),
    ],
)
def test_the_friedman_test_ranks_the_highest_first(scores, mean_ranks, chi_square):
    found = friedman_test(np.array(scores, dtype=float))
    assert list(found.mean_ranks) == mean_ranks
    p = stats.chi2.sf(chi_square, len(mean_ranks) - 1)
    assert (found.chi_square, found.p) == pytest.approx((chi_square, p))


def test_the_friedman_test_copes_with_all_ties_and_with_one_data_set():
    assert friedman_test(np.ones((3, 2))).p == 1
    assert np.isnan(friedman_test(np.array([[1.0, 2.0]])).p)


#: Table 6 of Demšar (2006), JMLR 7: the AUC of C4.5, C4.5+m, C4.5+cf and C4.5+m+cf. On voting it
#: prints 0.975 twice, and ranks the first higher.
DEMSAR = np.array(
    [
        [0.763, 0.768, 0.771, 0.798],
        [0.599, 0.591, 0.590, 0.569],
        [0.954, 0.971, 0.968, 0.967],
        [0.628, 0.661, 0.654, 0.657],
        [0.882, 0.888, 0.886, 0.898],
        [0.936, 0.931, 0.916, 0.931],
        [0.661, 0.668, 0.609, 0.685],
        [0.583, 0.583, 0.563, 0.625],
        [0.775, 0.838, 0.866, 0.875],
        [1.000, 1.000, 1.000, 1.000],
        [0.940, 0.962, 0.965, 0.962],
        [0.619, 0.666, 0.614, 0.669],
        [0.972, 0.981, 0.9751, 0.975],
        [0.957, 0.978, 0.946, 0.970],
    ]
)


def test_ranks_and_the_critical_difference_are_demsars():
    ranks, chi_square, p = friedman_test(DEMSAR)
    assert list(ranks.round(3)) == [3.143, 2.000, 2.893, 1.964]
    # He does not correct for ties. Three sets have a tied pair, and one has four tied.
    correction = 1 - (3 * (2**3 - 2) + (4**3 - 4)) / (14 * (4**3 - 4))
    assert round(chi_square * correction, 2) == 9.28 and p < 0.05
    assert [round(critical_difference(4, 14, level), 2) for level in (0.05, 0.1)] == [1.25, 1.12]


def test_wilcoxons_sums_and_critical_value_are_demsars():
    plus, minus, p = wilcoxon_test(DEMSAR[:, 1] - DEMSAR[:, 0])
    assert (plus, minus) == (93, 12) and p < 0.05
    # With 14 data sets, a smaller sum of up to 21 is significant.
    ranks = np.arange(1.0, 15)
    at_21, at_22 = (np.where(np.isin(ranks, [14, other]), -ranks, ranks) for other in (7, 8))
    assert wilcoxon_test(at_21).p <= 0.05 < wilcoxon_test(at_22).p


def test_holms_method_rejects_what_it_does_for_demsar_and_stops_at_the_first_it_keeps():
    assert list(holm(np.array([0.607, 0.016, 0.019])) <= 0.05) == [False, True, True]
    assert list(holm(np.array([0.04, 0.03, 0.9]))) == pytest.approx([0.09, 0.09, 0.9])
    assert list(holm(np.array([0.6, 0.7]))) == [1, 1]


@pytest.mark.parametrize("seed", range(8))
def test_wilcoxons_p_is_that_of_trying_every_sign_with_ties_and_zeros(seed):
    differences = np.random.default_rng(seed).integers(-2, 4, 8) / 10
    ranks = stats.rankdata(np.abs(differences))
    every = np.array([*product([-1, 1], repeat=8)]) @ (ranks * (differences != 0))
    expected = (np.abs(every) >= abs(ranks @ np.sign(differences))).mean()
    assert wilcoxon_test(differences).p == pytest.approx(expected)


@pytest.mark.parametrize(("sets", "method"), [(16, "exact"), (300, "approx")])
def test_without_ties_wilcoxons_p_is_scipys(sets, method):
    differences = np.random.default_rng(0).normal(0.2, 1, sets)
    expected = stats.wilcoxon(differences, method=method).pvalue
    assert wilcoxon_test(differences).p == pytest.approx(expected)
