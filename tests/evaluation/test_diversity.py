from itertools import combinations, permutations

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from wekatwin.evaluation.diversity import DiversityMeter, member_pairs


def measured(repeats, labels, weights):
    meter = DiversityMeter(labels, weights)
    for answers in repeats:
        meter.add(*answers)
    return meter


def decompose(*arguments):
    return measured(*arguments).terms()


@pytest.fixture
def case():
    random = np.random.default_rng(0)
    shared = random.dirichlet(np.ones(3), (5, 1, 12))
    proba = (shared + random.dirichlet(np.ones(3), (5, 4, 12))) / 2
    return proba, random.integers(-1, 3, 12), random.uniform(0.5, 3, 12)


def averaged(proba):
    return ((members.mean(axis=0), members) for members in proba)


def test_each_term_is_its_definition_and_they_add_up_to_the_squared_error(case):
    proba, labels, weights = case
    known = labels >= 0
    p, truth = proba[:, :, known], np.eye(3)[labels[known]]
    deviation = p - p.mean(axis=0)

    def over_rows(values):
        return np.average(values.sum(axis=-1), weights=weights[known])

    def covariance(i, j):
        return over_rows((deviation[:, i] * deviation[:, j]).mean(axis=0))

    expected = [
        over_rows((p.mean(axis=(0, 1)) - truth) ** 2),
        sum(covariance(i, i) for i in range(4)) / 16,
        sum(covariance(i, j) for i, j in permutations(range(4), 2)) / 16,
    ]
    terms = decompose(averaged(proba), labels, weights)
    assert [terms.bias2, terms.variance, terms.covariance] == pytest.approx(expected)
    assert terms.squared_error == pytest.approx(sum(expected))
    assert terms.squared_error == pytest.approx(over_rows(((p.mean(1) - truth) ** 2).mean(0)))


def test_disagreement_is_the_mean_over_pairs_of_members(case):
    proba, labels, weights = case
    votes = proba.argmax(axis=3)
    differ = np.mean([votes[:, i] != votes[:, j] for i, j in combinations(range(4), 2)], (0, 1))
    expected = np.average(differ, weights=weights * (labels >= 0))
    assert decompose(averaged(proba), labels, weights).disagreement == pytest.approx(expected)


def test_copies_of_one_learner_only_move_its_variance_into_covariance(case):
    proba, labels, weights = case
    single = decompose(((repeat[0], None) for repeat in proba), labels, weights)
    copies = decompose(averaged(proba[:, [0, 0, 0, 0]]), labels, weights)
    assert single.covariance == 0 and np.isnan(single.disagreement)
    assert single.bias2 + single.variance == pytest.approx(single.squared_error)
    assert copies.variance == pytest.approx(single.variance / 4)
    assert copies.covariance == pytest.approx(single.variance * 3 / 4)
    assert copies.disagreement == 0


def test_an_ensemble_that_does_not_average_has_its_own_variance_and_no_covariance(case):
    proba, labels, weights = case
    alone = decompose(((repeat[0], None) for repeat in proba), labels, weights)
    terms = decompose(((repeat[0], repeat) for repeat in proba), labels, weights)
    assert terms.members == 4 and terms[1:4] == alone[1:4] and np.isnan(terms.covariance)
    assert terms.disagreement == decompose(averaged(proba), labels, weights).disagreement


def test_members_that_a_fold_lacks_take_no_part_in_the_disagreement():
    yes, no, absent = [1.0, 0.0], [0.0, 1.0], [np.nan, np.nan]
    rows = np.array([[yes, yes, no], [yes, no, absent], [no, absent, absent]]).swapaxes(0, 1)
    repeats = [(rows[0], rows), (rows[0], rows[:1])]
    terms = decompose(repeats, np.zeros(3, int), np.ones(3))
    assert terms.disagreement == pytest.approx((2 / 3 + 1) / 2)
    assert terms.squared_error == pytest.approx(2 / 3)


def test_a_pair_has_cohens_kappa_and_the_centre_is_that_of_all_pairs_together(case):
    proba, labels, weights = case
    known = labels >= 0
    votes, truth, own = proba[0].argmax(axis=2)[:, known], labels[known], weights[known]
    expected = [
        (cohen_kappa_score(a, b, sample_weight=own), np.average([a, b] != truth, 1, own).mean())
        for a, b in combinations(votes, 2)
    ]
    assert member_pairs(proba[0], labels, weights) == pytest.approx(np.array(expected))

    a, b = np.hstack([*permutations(votes, 2)])
    kappa = cohen_kappa_score(a, b, sample_weight=np.tile(own, 12))
    centre = measured(averaged(proba[:1]), labels, weights).centre()
    assert centre == pytest.approx([kappa, np.mean(expected, axis=0)[1]])
