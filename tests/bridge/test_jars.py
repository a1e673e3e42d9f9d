import os
import zipfile

import pytest

from wekatwin.bridge import jars
from wekatwin.bridge.engine import WekaEngine, named_release
from wekatwin.errors import DataError, SchemeError, WekaUnavailableError
from wekatwin.release import RELEASES

pytestmark = pytest.mark.usefixtures("bare_machine")
NEW, OLD = RELEASES["3.9"], RELEASES["3.6"]


def class_path(release, *named):
    return [jar.path for jar in jars.class_path(release, jars.named_jars(named))]


def install_package(make_jar, version):
    jar = make_jar("WEKA_HOME/packages/rotationForest/rotationForest.jar", forest=True)
    jar.with_name("Description.props").write_text(f"PackageName=x\r\nVersion={version}\r\n")
    return jar


@pytest.mark.parametrize(
    ("version", "forest", "release"),
    [("3-6-14", True, OLD), ("3.9.7", False, NEW), (None, True, NEW), (None, False, None)],
)
def test_a_named_jar_tells_its_release(make_jar, monkeypatch, version, forest, release):
    jar = make_jar("mine.jar", version, forest)
    assert named_release([jar]) == named_release(str(jar)) == release
    monkeypatch.setenv("WEKATWIN_JARS", os.pathsep.join([str(make_jar("lib.jar")), str(jar), ""]))
    assert named_release() == named_release([jar]) == release


def test_a_named_jar_is_not_mixed_with_another_release(make_jar, monkeypatch):
    old, forest = make_jar("old.jar", "3.6.14", True), make_jar("forest.jar", forest=True)
    with pytest.raises(SchemeError, match=r"3\.9 was asked for.*old\.jar \(WEKA 3\.6\.14\)"):
        WekaEngine(NEW, jars=[old])
    with pytest.raises(SchemeError, match=r"3\.6 was asked for.*forest\.jar"):
        WekaEngine(OLD, jars=[forest])
    with pytest.raises(SchemeError, match=r"both .*old\.jar.*forest\.jar"):
        named_release([old, forest])
    with pytest.raises(SchemeError, match=r"\(WEKA 3\.7\.13\): only"):
        named_release([make_jar("between.jar", "3.7.13")])
    monkeypatch.setenv("WEKATWIN_JARS", str(old))
    with pytest.raises(SchemeError, match=r"both .*new\.jar.*old\.jar"):
        named_release([make_jar("new.jar", "3.8.6")])


def test_something_that_is_no_jar_is_refused_by_name(tmp_path):
    (tmp_path / "text.jar").write_text("<html>")
    (tmp_path / "folder").mkdir()
    with zipfile.ZipFile(tmp_path / "package.zip", "w") as package:
        package.writestr("rotationForest.jar", "")
    for name in ("gone.jar", "text.jar", "folder", "package.zip"):
        with pytest.raises(DataError, match=name):
            named_release([tmp_path / name])


def test_a_named_weka_gets_the_bundled_libraries_but_no_bundled_weka_class(make_jar):
    mine = make_jar("mine.jar", "3.8.6")
    first, *others = class_path(NEW, mine)
    names = [name for jar in others for name in zipfile.ZipFile(jar).namelist()]
    assert first == mine
    assert {"org/bounce/net/DefaultAuthenticator.class", "no/uib/cipr/matrix/EVD.class"} < {*names}
    assert not [name for name in names if name.startswith("weka/")]


def test_a_named_forest_comes_before_an_installed_package(make_jar):
    installed = install_package(make_jar, "1.0.3")
    mine = make_jar("mine.jar", forest=True)
    assert installed in class_path(NEW)
    assert {mine, installed} & set(class_path(NEW, mine)) == {mine}


def test_only_the_releases_that_we_match_are_picked_up_unasked(make_jar, monkeypatch):
    install_package(make_jar, "1.0.2")
    assert jars.installed_forest() is None
    places = [make_jar("a.jar", "3.6.10", True), "gone.jar", make_jar("b.jar", "3.6.14", True)]
    monkeypatch.setattr(jars, "_PLACES_OF_3_6", places)
    assert class_path(OLD) == [places[2]]


def test_a_missing_release_and_a_missing_forest_are_told_apart():
    with pytest.raises(WekaUnavailableError, match=r"weka-stable:3\.6\.14") as caught:
        class_path(OLD)
    assert not isinstance(caught.value, jars.RotationForestUnavailableError)
    with pytest.raises(jars.RotationForestUnavailableError, match=r"rotationForest:1\.0\.3"):
        jars.obtain_forest(NEW)
