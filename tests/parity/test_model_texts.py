"""Every twin's model, printed by us and by live WEKA.

WEKATWIN_TEXTS=100 makes it a long run, and WEKATWIN_RELEASES="3.8.0 3.8.2" tries other releases.
"""

import io
import os
import pickle
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, reject, seed, settings
from hypothesis import strategies as st
from sklearn.base import clone

import wekatwin as wt
from weka_cases import learners, tables, usually, with_costs
from wekatwin.bridge.engine import shared_engine
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import WholeFile
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.learners.base import Learner
from wekatwin.learners.registry import LEARNERS
from wekatwin.release import MAIN_RELEASES, RELEASES

TEXTS = int(os.environ.get("WEKATWIN_TEXTS", 3))
VERSIONS = os.environ.get("WEKATWIN_RELEASES", "").split() or MAIN_RELEASES
#: The options that change only the text, and values for them. 3.6 has only the first.
PRINTING = {
    "old_layout": [False, True],
    "decimal_places": [4, 0, 5],
    "print_members": [True, False],
    "print_complexity": [False, True],
    "do_not_print": [False, True],
}
BREAKS_DOWN = "WEKA breaks down here, so our model is another"


def with_printing(draw, learner, version):
    """Also with fewer members, since each is printed."""
    changes = {}
    for name, declared in learner.all_options().items():
        value = getattr(learner, name)
        if name in PRINTING and (version != "3.6" or name == "old_layout"):
            changes[name] = draw(st.sampled_from(PRINTING[name]))
        elif name == "n_estimators":
            changes[name] = min(value, 3)
        elif isinstance(value, Learner):
            changes[name] = with_printing(draw, value, version)
        elif declared.holds_schemes and isinstance(value, tuple):
            changes[name] = tuple(with_printing(draw, each, version) for each in value)
    return replace(learner, **changes)


@st.composite
def cases(draw, kind, version):
    regression = kind.regresses and (not kind.classifies or draw(usually(False, st.just(True))))
    counts = "Multinomial" in kind.__name__
    arff, _, target, nominal = draw(tables(regression=regression, counts=counts))
    arff = arff.replace("'two words'", "'a label that is wider than any number'")
    arff = arff.replace("@attribute c2 ", "@attribute 'a rather long name for a column' ")
    learner = draw(learners(version, nominal, names=[kind.__name__], regression=regression))
    learner = with_costs(learner, arff, target)
    return wt.read_arff(io.StringIO(arff), target=target), with_printing(draw, learner, version)


def breaks_down(trace):
    return trace.breakdown or any(map(breaks_down, trace.members))


def text_of(engine, data, scheme):
    run = engine.run(Job(data, scheme, WholeFile(), trace=True, members=True)).runs[0]
    return BREAKS_DOWN if breaks_down(run.model) else run.text


@pytest.mark.weka
@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("kind", LEARNERS, ids=lambda kind: kind.__name__)
def test_a_model_prints_as_in_weka(kind, version):
    release, printed = RELEASES[version], []
    if kind.since and not release.is_at_least(kind.since):
        pytest.skip("the release lacks it")

    @seed(2012)
    @settings(
        max_examples=TEXTS,
        deadline=None,
        database=None,
        suppress_health_check=[*HealthCheck],
        phases=["generate"],
    )
    @given(cases(kind, version))
    def check(case):
        data, learner = case
        try:
            ours = text_of(PythonEngine(release), data, learner)
            wekas = text_of(shared_engine(release), data, learner.full_line(release))
        except (wt.DataError, wt.SchemeError, wt.WekaError):  # test_generated looks into these
            reject()
        if ours == BREAKS_DOWN:
            reject()
        assert ours == wekas, learner.full_line(release)
        printed.append(ours)

    check()
    assert len(printed) >= TEXTS


@pytest.mark.weka
@pytest.mark.parametrize(
    "line",
    [
        "RandomForest -I 2 -O -print -attribute-importance -num-decimal-places 10",
        "Bagging -I 3 -O -output-out-of-bag-complexity-statistics",
        "RandomSubSpace -I 2 -W REPTree -- -num-decimal-places 4",
        "RotationForest -I 1 -F 'PrincipalComponents -R 1 -A 2'",
        "RotationForest -I 2 -W Bagging -- -I 2 -print -W AttributeSelectedClassifier",
        "Vote -do-not-print -B 'NaiveBayes -O'",
        "Vote -B 'NaiveBayes -O -K'",
    ],
)
def test_an_estimator_from_a_command_line_keeps_its_text(line, tmp_path):
    line, data = line.replace("'", '"'), wt.load_dataset("labor")
    model = clone(wt.from_weka(line)).fit(data)
    wt.save_model(model, tmp_path / "saved")
    copies = [model, pickle.loads(pickle.dumps(model)), wt.load_model(tmp_path / "saved")]
    line = line.replace("Principal", "weka.filters.unsupervised.attribute.Principal")
    wekas = text_of(shared_engine(RELEASES["3.9"]), data, line)
    assert [str(each) for each in copies] == [wekas] * 3
