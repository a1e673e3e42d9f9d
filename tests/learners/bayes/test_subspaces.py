from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt
from wekatwin.data.examples import Examples
from wekatwin.learners.bayes.subspaces import predict_together
from wekatwin.learners.meta.ensemble import EnsembleModel
from wekatwin.learners.schemes import as_learner
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.scheme import Context


def assert_together_equals_apart(data, scheme, version):
    ensemble, context = as_learner(scheme), Context(RELEASES[version])
    model = ensemble.build(data, context)
    for member, columns in zip(model.members, model.subspaces, strict=True):
        alone = ensemble.estimator.build(data.select(columns), context)
        pairs = zip(member.estimates + member.counts, alone.estimates + alone.counts, strict=True)
        for together, apart in pairs:
            assert_array_equal(together, apart, strict=True)
    together = predict_together(model.members, model.subspaces, data)
    assert_array_equal(together, EnsembleModel.member_answers(model, data, True), strict=True)


@pytest.mark.parametrize("version", MAIN_RELEASES)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("share", [1, 0.5, 50])
def test_members_built_together_have_the_bits_of_those_built_apart(version, weighted, share):
    data = Examples.of(wt.load_dataset("labor"))
    data = data._replace(y=np.where(np.arange(len(data.y)) % 9, data.y, -1))
    if weighted:
        data = data._replace(weights=np.random.default_rng(1).random(len(data.y)))
    assert_together_equals_apart(data, f"RandomSubSpace -P {share} -I 4 -W NaiveBayes", version)


def test_a_member_whose_product_overflows_is_mended_as_it_is_alone():
    X = np.random.default_rng(1).normal(0, 0.001, (12, 400))
    model = wt.NaiveBayes().fit(X, np.arange(12) % 2)
    data = model._rows(X)._replace(y=np.arange(12) % 2)
    assert model._fitted.model.trace(data).breakdown
    assert_together_equals_apart(data, "RandomSubSpace -P 0.9 -I 2 -W NaiveBayes", "3.9")


def test_members_of_different_makes_are_asked_apart():
    data = Examples.of(wt.load_dataset("labor"))
    model = as_learner("RandomSubSpace -I 2 -W NaiveBayes").build(data, Context(RELEASES["3.9"]))
    first, second = model.members
    assert predict_together([first, replace(second, density=False)], model.subspaces, data) is None
