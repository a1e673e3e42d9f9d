import pandas as pd
import pytest

import wekatwin as wt
from wekatwin.study.schemes import prepare_schemes
from wekatwin.study.sweep import read_sweep

SCHEMES = ["IBk", "RandomSubSpace -I 7 -W IBk", "RotationForest"]


def swept(sweep, schemes=SCHEMES, engine="python"):
    given = [(None, scheme) for scheme in schemes]
    return prepare_schemes(given, engine, None, (), None, False, read_sweep(sweep))


@pytest.mark.parametrize(
    ("sweep", "expected"),
    [
        ("-I 3", ["IBk", "RandomSubSpace -I 3 -W IBk", "RotationForest -I 3 -W J48"]),
        ("-K 5", ["IBk -K 5", "RandomSubSpace -I 7 -W IBk -- -K 5", "RotationForest -W J48"]),
        ("-G -H 2", [*SCHEMES[:2], "RotationForest -G 2 -H 2 -W J48"]),
        (
            "RandomSubSpace -P .25",
            ["IBk", "RandomSubSpace -P 0.25 -I 7 -W IBk", "RotationForest -W J48"],
        ),
    ],
)
def test_the_outermost_scheme_that_takes_a_number_for_the_flag_gets_it(sweep, expected):
    assert [scheme.label for scheme in swept(sweep).runnable.values()] == expected


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ("-Z 1,2", "Cannot sweep -Z: no scheme"),
        ("Bagging -I 1,2", "Bagging's -I"),
        ("-P 0.25,0.5", "RotationForest cannot take -P 0.25.*name its class"),
        ("-I 0,1", "whole number from 1"),
        ("-I", "such as"),
        ("-I ten", "such as"),
    ],
)
def test_a_bad_sweep_is_refused(sweep, message):
    with pytest.raises(wt.SchemeError, match=message):
        swept(sweep)


@pytest.mark.weka
def test_a_scheme_that_only_weka_has_is_swept_too():
    infos = swept("-I 2,30", ["LogitBoost"], "auto").infos
    assert [info.label for info in infos] == [f"LogitBoost -I {n} (DecisionStump)" for n in (2, 30)]
    assert " -I 30 " in infos[1].text


def test_a_sweep_has_its_table_and_figure(wekatwin, tmp_path):
    words = ["--scheme", "J48", "--scheme", "RandomSubSpace -W J48", "--sweep", "-I 4,2"]
    words += ["--noise", 20, "--repeats", 1, "--jobs", 1, "--out", tmp_path]
    assert wekatwin("study", "labor", *words)[0] == 0
    table = pd.read_csv(tmp_path / "tables" / "sweep.csv")
    assert table[["scheme", "swept", "value"]].values.tolist() == [
        ["RS -I 2 (J48)", "RS (J48)", 2],
        ["RS -I 4 (J48)", "RS (J48)", 4],
    ]
    expected = wt.cross_validate("RandomSubSpace -I 4 -W J48", "labor", noise=20).accuracy
    assert table.accuracy[1] == pytest.approx(100 * expected)
    assert (tmp_path / "figures" / "sweep.svg").exists()
    assert "need noise level 0" in (tmp_path / "report.html").read_text(encoding="utf-8")
