import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt
from wekatwin.data.examples import Examples
from wekatwin.evaluation import sharing
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.noise import Noise
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.learners.schemes import as_learner
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.scheme import Context

MEMBERS = ["J48", "NaiveBayes", "IBk -- -K 3"]
SCHEMES = [f"RotationForest -I 3 -W {member}" for member in [*MEMBERS, "REPTree"]]
SCHEMES += ["RotationForest -I 3 -P 30", "J48", "RandomSubSpace -I 3 -W IBk"]


@pytest.mark.parametrize("version", MAIN_RELEASES)
@pytest.mark.parametrize("place", ["all", "train"])
def test_schemes_that_share_work_give_what_each_gives_alone(version, place):
    engine, data = PythonEngine(RELEASES[version]), wt.load_dataset("hepatitis")
    learners = [*map(as_learner, SCHEMES)]
    assert sharing.groups_of(learners, engine.release) == [[0, 1, 2], [3], [4], [5], [6]]
    plan = CrossValidation(3, repeats=2, noise=Noise(20, place=place))
    jobs = [Job(data, learner, plan, members=True) for learner in learners]
    for shared, alone in zip(engine.run_together(jobs), map(engine.run, jobs), strict=True):
        for name in ("scheme", "proba", "member_proba", "labels", "fold", "prior"):
            assert_array_equal(getattr(shared, name), getattr(alone, name))


def test_each_forest_is_charged_for_the_rotations_and_for_its_own_members(monkeypatch):
    # The clock is read before and after the forest, and before and after each member.
    monkeypatch.setattr(sharing, "cpu_seconds", iter([0, 10, 11, 11, 14, 100]).__next__)
    forests = [as_learner(f"RotationForest -I 1 -W {member}") for member in MEMBERS[:2]]
    data = Examples.of(wt.load_dataset("labor"))
    built = sharing.build_group(forests, data, Context(RELEASES["3.6"]))
    assert [each.seconds for each in built] == [96 + 1, 96 + 3]
