"""python-weka-wrapper3's objects. Its JVM cannot be stopped, so it gets a process of its own."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import wekatwin as wt
from wekatwin.bridge.engine import shared_engine
from wekatwin.errors import NoTwinError, WekaUnavailableError
from wekatwin.release import RELEASES

EVERY_KIND = """@relation 'every kind'
@attribute x numeric
@attribute day date yyyy-MM-dd
@attribute class {a,'b c'}
@attribute note string
@attribute bag relational
@attribute y numeric
@end bag
@data
0.1234567890123456,2020-02-29,a,'one text','1\\n2',{0.3}
{0 1e-300,2 'b c',3 two,4 '5'}
?,?,?,?,?
"""


def test_instances_need_the_wrappers_jvm():
    with pytest.raises(WekaUnavailableError, match=r"jvm\.start"):
        wt.load_dataset("labor").to_instances()


@pytest.mark.weka
def test_the_wrappers_objects_are_taken(tmp_path):
    weka = shared_engine(RELEASES["3.9"])
    weka.require("RotationForest")
    (package := tmp_path / "packages" / "rotationForest").mkdir(parents=True)
    shutil.copy(weka.about().forest_jar, package)
    (package / "Description.props").write_text("PackageName=rotationForest\nVersion=1.0.3\n")
    settings = {
        "JAVA_HOME": str(weka.about().java_home),
        "WEKA_HOME": str(tmp_path),
        "JAVA_TOOL_OPTIONS": "-Dweka.packageManager.offline=true -Duser.timezone=UTC "
        "-Dcom.github.fommil.netlib.LAPACK=com.github.fommil.netlib.F2jLAPACK",
    }
    subprocess.run([sys.executable, __file__, tmp_path], check=True, env=os.environ | settings)


def in_the_users_process(folder):
    import weka.core.jvm as jvm
    from weka.classifiers import Classifier, Evaluation
    from weka.core.classes import Random
    from weka.core.converters import load_any_file

    from wekatwin.bridge import process

    jvm.start(packages=True)
    (path := folder / "kinds.arff").write_text(EVERY_KIND)
    ours, theirs = wt.read_arff(io.StringIO(EVERY_KIND), target=2), load_any_file(str(path))
    theirs.class_index = 2
    assert wt.Dataset.from_instances(theirs) == ours
    assert str(ours.to_instances()) == str(theirs)
    assert wt.Dataset.from_instances(ours.to_instances()) == ours

    data = load_any_file(str(wt.load_dataset("labor").source.path), class_index="last")
    tree = Classifier("weka.classifiers.trees.J48", options=["-M", "5"])
    evaluation = Evaluation(data)
    evaluation.crossvalidate_model(tree, data, 10, Random(1))
    result = wt.cross_validate(tree, data)
    assert (result.engine, result.metrics.correct) == ("python", evaluation.correct)
    tree.build_classifier(data)
    for model in (wt.from_weka(tree), wt.Vote([tree])):
        assert np.allclose(
            model.fit(data).predict_proba(data), tree.distributions_for_instances(data)
        )
    study = wt.run_study(data, folder / "study", schemes=tree, noise=0, repeats=1, n_jobs=1)
    assert "-M 5" in study.tables["schemes"].command_line.item()

    forest = Classifier("weka.classifiers.meta.RotationForest", options=["-I", "2"])
    assert wt.compare(forest, data, folds=2).verdict == "identical"
    assert wt.compare("J48", data, against=tree).verdict == "different"
    with pytest.MonkeyPatch.context() as patch:  # WEKA's side has the very Instances
        patch.setattr(wt.Dataset, "from_instances", lambda _: wt.load_dataset("labor")[1:])
        assert wt.compare(tree, data).first_difference == "data"
    lazy = Classifier("weka.classifiers.lazy.KStar")
    with pytest.raises(NoTwinError):
        wt.compare(lazy, data)
    assert not process._workers, "WEKA's side ran here"
    assert wt.evaluate(lazy, data).engine == "weka"


if __name__ == "__main__":
    in_the_users_process(Path(sys.argv[1]))
