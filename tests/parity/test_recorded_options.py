"""Every learner's defaults and options against WEKA's recorded predictions. This needs no Java."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import wekatwin as wt
from recorded import FOLDER, option_cases
from wekatwin.learners.command_line import parse
from wekatwin.learners.registry import LEARNERS
from wekatwin.learners.schemes import as_learner
from wekatwin.release import MAIN_RELEASES

each_learner = pytest.mark.parametrize("kind", LEARNERS, ids=lambda kind: kind.__name__)


@each_learner
def test_each_option_gives_wekas_predictions(kind):
    """A new option fails here until scripts/record_options.py has recorded it."""
    recordings, cases = np.load(FOLDER / "options" / f"{kind.__name__}.npz"), [*option_cases(kind)]
    assert cases
    for version, target, scheme in cases:
        data = wt.read_arff(FOLDER / "mixed.arff", target=target)
        estimator = wt.from_weka(scheme, version, regression=target == "price")
        weka = recordings[f"{version}|{target}|{scheme}"]
        if weka.size == 0:
            with pytest.raises(wt.DataError):
                wt.cross_validate(estimator, data, folds=3)
            continue
        ours = wt.cross_validate(estimator, data, folds=3).proba[0]
        assert_allclose(ours, weka, rtol=0, atol=1e-9, err_msg=f"{scheme} in {version}")
        assert (ours.argmax(axis=1) == weka.argmax(axis=1)).all()


@each_learner
@pytest.mark.parametrize("version", MAIN_RELEASES)
def test_an_estimators_defaults_are_wekas(kind, version):
    spelled_out = str(np.load(FOLDER / "options" / f"{kind.__name__}.npz")[version])
    assert as_learner(getattr(wt, kind.__name__)()) == parse(spelled_out)
