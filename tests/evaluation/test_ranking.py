import numpy as np
import pytest
from scipy import stats

from wekatwin.errors import DataError
from wekatwin.evaluation.ranking import corrected_t_test, friedman_test, gm_error_ratio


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
