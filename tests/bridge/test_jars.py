import hashlib
import os
import zipfile

import pytest

from wekatwin.bridge import jars
from wekatwin.bridge.artifacts import ROTATION_FOREST
from wekatwin.bridge.engine import WekaEngine
from wekatwin.errors import DataError, SchemeError, WekaUnavailableError
from wekatwin.release import RELEASES, release_named

pytestmark = pytest.mark.usefixtures("bare_machine")
NEW, OLD = RELEASES["3.9"], RELEASES["3.6"]


def named_release(named=()):
    return jars.release_to_run(None, named)


def class_path(release, *named):
    return [jar.path for jar in jars.class_path(release, jars.named_jars(named))]


def install_package(make_jar, version):
    jar = make_jar("WEKA_HOME/packages/rotationForest/rotationForest.jar", forest=True)
    jar.with_name("Description.props").write_text(f"PackageName=x\r\nVersion={version}\r\n")
    return jar


@pytest.mark.parametrize(
    ("version", "forest", "release"),
    [
        ("3-6-14", True, OLD),
        ("3-8-1", False, RELEASES["3.8.1"]),
        ("3.9.7", False, NEW),
        (None, True, NEW),
        (None, False, None),
    ],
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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("asked", ["3.8", "3.9", "3.8.5"])
def test_a_named_jar_that_predicts_as_asked_runs_without_a_word(make_jar, asked):
    engine = WekaEngine(release_named(asked), jars=[make_jar("mine.jar", "3-8-6")])
    assert engine.release.name == "3.8.6"


def test_a_named_jar_that_predicts_otherwise_is_followed_with_a_warning(make_jar):
    named = [make_jar("forest.jar", forest=True), make_jar("mine.jar", "3-8-1")]
    with pytest.warns(UserWarning, match=r'3\.9 was asked for.*weka_version="3\.8\.1"'):
        assert WekaEngine(NEW, jars=named).release.name == "3.8.1"


def test_a_named_jar_never_replaces_an_exact_release_that_predicts_otherwise(make_jar):
    with pytest.raises(SchemeError, match=r"3\.8\.6 was asked for.*\(WEKA 3\.8\.1\)"):
        WekaEngine(RELEASES["3.8.6"], jars=[make_jar("mine.jar", "3-8-1")])


def test_the_forest_package_goes_with_any_release_that_has_packages(make_jar):
    forest = make_jar("forest.jar", forest=True)
    assert WekaEngine(RELEASES["3.8.1"], jars=[forest]).release.name == "3.8.1"


def test_a_snapshot_is_matched_only_if_it_is_a_pinned_jar(make_jar, monkeypatch):
    jar = make_jar("mine.jar", "3-8-8-snapshot")
    with pytest.warns(UserWarning, match=r"not been checked against 3\.8\.8-snapshot"):
        named_release([jar])
    pinned = jars.WEKAS["3.8.7"]._replace(sha256=hashlib.sha256(jar.read_bytes()).hexdigest())
    monkeypatch.setitem(jars.WEKAS, "3.8.7", pinned)
    assert jars.named_jars([jar])[0].weka_version == "3.8.7"


@pytest.mark.parametrize("name", sorted(RELEASES.keys() - {"3.9", "3.8.7"}))
def test_a_release_that_cannot_be_fetched_is_named_and_not_replaced(name):
    with pytest.raises(WekaUnavailableError, match=f"WEKA {name}.*OFFLINE.*weka-\\w+:{name}"):
        class_path(RELEASES[name])


def test_the_newest_3_8_still_runs_offline_on_its_twin():
    with pytest.warns(UserWarning, match=r"3\.8\.7 is not installed.*bundled 3\.9\.7"):
        assert class_path(release_named("3.8"))[0] == class_path(NEW)[0]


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
    assert jars.installed_package(ROTATION_FOREST) is None
    places = [make_jar("a.jar", "3.6.10", True), "gone.jar", make_jar("b.jar", "3.6.14", True)]
    monkeypatch.setattr(jars, "_PLACES_OF_3_6", places)
    assert class_path(OLD) == [places[2]]


def test_a_missing_release_and_a_missing_forest_are_told_apart():
    with pytest.raises(WekaUnavailableError, match=r"weka-stable:3\.6\.14") as caught:
        class_path(OLD)
    assert not isinstance(caught.value, jars.RotationForestUnavailableError)
    with pytest.raises(jars.RotationForestUnavailableError, match=r"rotationForest:1\.0\.3"):
        jars.obtain(ROTATION_FOREST, NEW)


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ('Vote -B "functions.LibSVM -K 0"', ["LibSVM", "libsvm"]),
        (r'Vote -B "FilteredClassifier -F \"SMOTE\""', ["SMOTE"]),
        ("LibSVMLoader runs/SMOTE LibSVM.arff", []),
    ],
)
def test_a_package_is_fetched_only_for_a_line_that_names_its_class(command, names):
    assert [part.name for part in jars.missing_packages(command, ())] == names
