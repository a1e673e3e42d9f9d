"""A comparator is worth trusting only if it says no. Each fault here is planted on our side."""

from dataclasses import replace

import numpy as np
import pytest

import wekatwin as wt
from wekatwin.data.dataset import read_from
from wekatwin.evaluation import noise, protocols
from wekatwin.filters.columns.remove import Remove
from wekatwin.filters.columns.standardize import Standardize
from wekatwin.filters.rows.resample import Resample
from wekatwin.filters.selection.entropy import InfoGainAttributeEval
from wekatwin.learners.meta import ada_boost_m1 as adaboost
from wekatwin.learners.meta import bagging, rotation_forest
from wekatwin.learners.meta.ensemble import EnsembleModel
from wekatwin.learners.meta.rotation import Scaling
from wekatwin.learners.trees.j48 import J48
from wekatwin.release import MAIN_RELEASES

pytestmark = pytest.mark.weka
FOREST, SUBSPACE = "RotationForest -I 3 -W J48", "RandomSubSpace -I 3 -W J48"
both_ensembles = pytest.mark.parametrize("scheme", [FOREST, SUBSPACE])


@pytest.fixture(params=MAIN_RELEASES)
def found(request):
    """Compare, expect "different", and return the first difference."""

    def compare(scheme, data="hepatitis", **options):
        comparison = wt.compare(scheme, data, folds=3, weka_version=request.param, **options)
        assert comparison.verdict == "different"
        assert comparison.difference.ours != comparison.difference.weka
        return comparison.difference

    return compare


@pytest.fixture
def plant(monkeypatch):
    """Pass what a function returns through `spoil`."""

    def patch(owner, name, spoil):
        sound = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: spoil(sound(*args)))

    return patch


@both_ensembles
@pytest.mark.parametrize("version", MAIN_RELEASES)
def test_without_a_fault_the_same_pairs_agree(scheme, version):
    verdict = wt.compare(scheme, "hepatitis", folds=3, weka_version=version).verdict
    assert verdict == "identical"


@both_ensembles
def test_a_misread_cell(found, scheme):
    data = wt.load_dataset("hepatitis")
    values = data.values.copy()
    values[7, 0] += 1e-9
    difference = found(scheme, read_from(replace(data, values=values), data.source.path, "utf-8"))
    assert (difference.stage, difference.place) == ("data", "row 7, column 'age'")


@pytest.mark.parametrize(("scheme", "stage"), [(FOREST, "groups"), (SUBSPACE, "subspace")])
def test_a_wrong_seed(found, scheme, stage):
    difference = found(scheme.replace("-I", "-S 2 -I"), against=scheme)
    assert (difference.stage, difference.place) == (stage, "repeat 0, fold 0, member 0")


@both_ensembles
@pytest.mark.parametrize("noise_on", ["all", "train"])
def test_one_flipped_label(found, monkeypatch, scheme, noise_on):
    sound = noise.with_class_noise

    def flip(data, percent, seed):
        y = sound(data, percent, seed).y.copy()
        y[5] ^= percent > 0
        return data._replace(y=y)

    monkeypatch.setattr(noise, "with_class_noise", flip)
    difference = found(scheme, noise=20, noise_on=noise_on)
    assert difference.stage == "noise"
    assert ("row 5" if noise_on == "all" else "fold 0, training row") in difference.place


@both_ensembles
def test_a_row_in_the_wrong_fold(found, plant, scheme):
    def exchange(folds):
        (train, test), (other_train, other_test), last = folds
        test, other_test = test.copy(), other_test.copy()
        test[0], other_test[0] = other_test[0], test[0]
        return [(train, test), (other_train, other_test), last]

    plant(protocols, "folds_of", exchange)
    difference = found(scheme)
    assert difference.stage == "folds"
    assert {difference.ours, difference.weka} == {"tested in fold 0", "tested in fold 1"}


def test_training_rows_in_the_wrong_order(found, plant):
    plant(protocols, "folds_of", lambda folds: [(np.sort(a), b) for a, b in folds])
    assert "position 0 of the training set" in found(SUBSPACE).place


def test_groups_of_two(found):
    assert found(FOREST.replace("-I", "-G 2 -H 2 -I"), against=FOREST).stage == "groups"


def test_no_rotation(found, monkeypatch):
    sound = rotation_forest.eigenpairs

    def identity(bounds, *others):
        vectors = np.concatenate([np.eye(width).ravel() for width in np.diff(bounds)])
        return sound(bounds, *others)[0], vectors

    monkeypatch.setattr(rotation_forest, "eigenpairs", identity)
    difference = found(FOREST)
    assert difference.stage == "rotation"
    assert difference.place == "repeat 0, fold 0, member 0, group 0, eigenvectors"


def test_eigenvectors_that_are_off_by_one_bit(found, plant):
    plant(rotation_forest, "eigenpairs", lambda pairs: (pairs[0], np.nextafter(pairs[1], 2)))
    assert found("RotationForest -I 3 -W NaiveBayes", "labor").place.endswith("eigenvectors")


def test_a_rotation_that_is_solved_and_then_applied_wrongly(found, plant):
    plant(rotation_forest, "keep_components", lambda kept: (kept[0], kept[1][::-1].copy()))
    difference = found(FOREST)
    assert difference.stage == "rotation" and "after rotation" in difference.place


def test_a_correlation_from_other_values(found, plant):
    plant(Scaling, "apply", np.square)
    difference = found(FOREST)
    assert difference.stage == "rotation" and "correlation matrix" in difference.place


@both_ensembles
def test_an_unpruned_member(found, monkeypatch, scheme):
    sound = J48.build

    def second_unpruned(learner, data, context):
        calls.append(None)
        return sound(replace(learner, unpruned=len(calls) % 3 == 2), data, context)

    calls = []
    monkeypatch.setattr(J48, "build", second_unpruned)
    difference = found(scheme)
    assert difference.stage == "member" and "member 1, row" in difference.place


@both_ensembles
def test_a_vote_that_is_off_by_a_hair(found, plant, scheme):
    plant(EnsembleModel, "combine", lambda proba: proba + 2e-9)
    assert found(scheme).stage == "prediction"


@both_ensembles
def test_an_ensemble_whose_own_prediction_ignores_its_members(found, monkeypatch, scheme):
    def constant(model, data, in_sequence):
        return np.full((len(data.y), 2), 0.5)

    monkeypatch.setattr(EnsembleModel, "predict", constant)
    assert found(scheme).stage == "prediction"


@pytest.mark.parametrize("scheme", ["Bagging -I 3", "RandomForest -I 3"])
def test_a_wrong_bag(plant, scheme):
    plant(bagging, "draw_rows", lambda rows: np.minimum(rows, 50, dtype=rows.dtype))
    difference = wt.compare(scheme, "hepatitis", folds=3).difference
    assert (difference.stage, difference.place) == ("bag", "repeat 0, fold 0, member 0")


def test_a_wrong_round_of_boosting(found, plant):
    plant(adaboost, "_tried", lambda tried: (tried[0], tried[1] * 0.99, *tried[2:]))
    difference = found("AdaBoostM1")
    assert (difference.stage, difference.place) == (
        "round",
        "repeat 0, fold 0, the weight of member 0",
    )


def test_a_wrong_member_of_a_vote(found):
    difference = found("Vote -B J48 -B IBk", against="Vote -B J48 -B NaiveBayes")
    assert difference.stage == "member" and "member 1, row" in difference.place


SAMPLED = 'FilteredClassifier -F "unsupervised.instance.Resample -Z 80" -W '
TWICE_FILTERED = SAMPLED + "FilteredClassifier -- -F Standardize -W IBk"


def test_a_filter_that_keeps_a_wrong_row(found, plant):
    plant(Resample, "filtered", lambda rows: rows.take(np.arange(len(rows.y)).clip(0, 40)))
    difference = found(TWICE_FILTERED)
    assert difference.stage == "filter"
    assert "fold 0, after filter 0, training set, row 41, column" in difference.place


def test_a_second_filter_with_a_wrong_scale(found, plant):
    plant(Standardize, "learn", lambda scale: replace(scale, unit=scale.unit * np.inf))
    assert "after filter 1, training set, row 0, column 'age'" in found(TWICE_FILTERED).place


def test_a_filter_that_is_fitted_well_and_then_applied_wrongly(found, plant):
    def spoil(fitted):
        return replace(fitted[0], centre=fitted[0].centre + 9), fitted[1]

    plant(Standardize, "fit", spoil)
    assert "after filter 1, test set, row 0, column 'age'" in found(TWICE_FILTERED).place


def test_a_filter_that_chooses_a_wrong_column(found, plant):
    plant(Remove, "learn", lambda take: replace(take, kept=take.kept + 1))
    difference = found('FilteredClassifier -F "Remove -V -R 1,2,last" -W NaiveBayes')
    assert difference[:2] == ("filter", "repeat 0, fold 0, after filter 0, the columns")


def test_an_evaluator_that_gives_wrong_merits(found, plant):
    plant(InfoGainAttributeEval, "merits", lambda merits: np.roll(merits, 1))
    difference = found('AttributeSelectedClassifier -E InfoGainAttributeEval -S "Ranker -N 3"')
    assert difference[:2] == ("filter", "repeat 0, fold 0, after filter 0, the columns")


def test_a_fault_behind_sound_filters_is_not_laid_on_them(found):
    assert found(TWICE_FILTERED + " -- -K 3", against=TWICE_FILTERED).stage == "prediction"
