"""Unless the user asks for real WEKA, no file makes Java load objects."""

import shutil
from pathlib import Path

import pytest

import wekatwin as wt
from wekatwin.errors import ModelFileError

pytestmark = pytest.mark.weka

ADVICE = "If you trust the file, give --engine weka"
ROUTES = {
    "-l": "KStar -l k.model -T labor",
    "-l of XML": "KStar -l k.xml -t labor",
    "-l within -xml": "KStar -xml options.xml",
    "a clusterer's -l": "EM -l k.model -T labor",
    "objects in XML": "weka.core.xml.XMLSerialization k.xml",
    "SerializedClassifier": "SerializedClassifier -model k.model -t labor",
    "Vote -P": "Vote -P k.model -t labor",
    "AddClassification": "AddClassification -serialized k.model -classification -i labor -c last",
    ".bsi": "ZeroR -t labor.bsi",
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    from wekatwin.cli.main import main

    folder = tmp_path_factory.mktemp("guard")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        shutil.copy(wt.load_dataset("labor").source.path, "labor.arff")
        for line in (
            "KStar -t labor.arff -no-cv -v -o -d k.model",
            "KStar -t labor.arff -no-cv -v -o -d k.xml",
            "SerializedInstancesSaver -i labor.arff -o labor.bsi",
        ):
            assert main(["run", "--engine", "weka", *line.split()]) == 0
        Path("options.xml").write_text(
            '<options><option name="l" type="single">k.xml</option></options>'
        )
        yield folder


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_is_refused_by_default(saved, wekatwin, route):
    code, out, err = wekatwin("run", ROUTES[route])
    assert (code, out) == (2, "")
    assert ADVICE in err


@pytest.mark.parametrize("route", ["-l", "SerializedClassifier", "AddClassification", ".bsi"])
def test_asking_for_weka_opens_the_file(saved, wekatwin, route):
    code, out, _ = wekatwin("run", "--engine", "weka", ROUTES[route])
    assert code == 0
    assert "good" in out


def test_cross_validation_and_studies_are_guarded_too(saved):
    scheme = "Bagging -I 1 -W SerializedClassifier -- -model " + (saved / "k.model").as_posix()
    with pytest.raises(ModelFileError, match=ADVICE):
        wt.cross_validate(scheme, "labor")
    with pytest.raises(ModelFileError, match=ADVICE):
        wt.run_study("labor", saved / "study", schemes=[scheme], repeats=1, n_jobs=1)
    assert wt.cross_validate(scheme, "labor", engine="weka").accuracy > 0.9
