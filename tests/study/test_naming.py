import re

import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import wekatwin as wt
from wekatwin.study.naming import describe_command
from wekatwin.study.schemes import prepare_schemes

LONG = SVC(C=123.456, gamma=0.001234, class_weight="balanced", cache_size=300, random_state=0)


def labels(*schemes, paper=False):
    given = [each if isinstance(each, tuple) else (None, each) for each in schemes]
    return [info.label for info in prepare_schemes(given, "python", None, (), None, paper).infos]


def test_a_default_name_is_short_and_whole():
    schemes = [LONG, make_pipeline(StandardScaler(), GaussianNB()), wt.RandomSubSpace(LONG, 3)]
    assert labels(*schemes) == ["SVC", "Pipeline (GaussianNB)", "RS -I 3 (SVC)"]


def test_the_registrys_ensembles_are_ensembles_and_the_others_are_not():
    names = [
        "Bagging -W J48",
        "AdaBoostM1",
        "RandomForest -I 5",
        "Vote -B J48 -B IBk",
        "RandomTree",
    ]
    infos = prepare_schemes([(None, name) for name in names], "python", None, (), None, False).infos
    assert [(info.label, info.is_ensemble) for info in infos] == [
        ("Bagging (J48)", True),
        ("AdaBoostM1 (DecisionStump)", True),
        ("RandomForest -I 5", True),
        ('Vote -B "J48" -B "IBk"', True),
        ("RandomTree", False),
    ]


def test_namesakes_are_told_apart_by_their_parameters_or_else_by_a_number():
    schemes = [SVC(C=2, random_state=0), LONG, ("SVC", "J48")]
    assert labels(*schemes) == ["SVC(C=2, random_state=0)", "SVC #2", "SVC"]


@pytest.mark.parametrize(("paper", "subspace"), [(False, "RandomSubSpace"), (True, "RS")])
def test_beside_a_random_forest_rotation_forest_is_written_out(paper, subspace):
    schemes = ["RotationForest", "RandomSubSpace -W J48"]
    assert labels(*schemes, paper=paper) == ["RF (J48)", "RS (J48)"]
    assert labels(*schemes, RandomForestClassifier(), paper=paper) == [
        "RotationForest (J48)",
        f"{subspace} (J48)",
        "RandomForestClassifier",
    ]


def test_beside_a_random_forest_no_part_of_the_papers_report_says_rf(tmp_path):
    schemes = ["J48", "RandomSubSpace -W J48", "RotationForest", RandomForestClassifier(2)]
    wt.run_study(
        "labor", tmp_path, schemes=schemes, noise=0, repeats=1, folds=2, paper=True, n_jobs=1
    )
    for path in tmp_path.rglob("*"):
        if path.suffix in (".html", ".svg", ".csv", ".tex"):
            text = re.sub(r'"data:[^"]*"', "", path.read_text(encoding="utf-8"))
            assert not re.search(r"\bRF\b", text), path.name


@pytest.mark.parametrize(
    ("typed", "text", "family", "label"),
    [
        (
            "functions.SMO -C 2.5",
            "weka.classifiers.functions.SMO -C 2.5 -W 1",
            "single",
            "SMO -C 2.5",
        ),
        ("IBk -I", "weka.classifiers.lazy.IBk -W 0 -I", "single", "IBk -I"),
        ("Stacking", "weka.classifiers.meta.Stacking -B x", "Stacking", "Stacking"),
        (
            "LogitBoost -W weka.classifiers.trees.M5P -- -U",
            "weka.classifiers.meta.LogitBoost -I 10 -W weka.classifiers.trees.M5P -- -U -M 4",
            "LogitBoost",
            "LogitBoost (M5P -U)",
        ),
    ],
)
def test_a_scheme_that_only_weka_has_is_named_as_it_was_typed(typed, text, family, label):
    described = describe_command(typed, text)
    assert (described.family, described.labels[0]) == (family, label)
