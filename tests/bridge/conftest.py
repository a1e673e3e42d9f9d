import zipfile

import pytest

from wekatwin.bridge import jars


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """No WEKA but the bundled one, an empty cache, and no downloads."""
    for name in ("WEKATWIN_CACHE", "M2_REPO", "WEKA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("WEKATWIN_OFFLINE", "1")
    monkeypatch.delenv("WEKATWIN_JARS", raising=False)
    monkeypatch.setattr(jars, "_PLACES_OF_3_6", ())
    return tmp_path


@pytest.fixture
def make_jar(tmp_path):
    """Write a jar that looks like a WEKA release, a rotationForest package or a library."""

    def make(name, version=None, forest=False):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(path, "w") as jar:
            jar.writestr("some/Thing.class", "")
            if version:
                jar.writestr("weka/core/version.txt", f"{version}\n")
            if forest:
                jar.writestr("weka/classifiers/meta/RotationForest.class", "")
        return path.resolve()

    return make
