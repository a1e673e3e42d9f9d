import os
import subprocess

import pytest
from hypothesis.internal.conjecture import providers

from wekatwin.bridge.engine import shared_engine
from wekatwin.bridge.java import find_java
from wekatwin.cli.main import main
from wekatwin.errors import WekaUnavailableError
from wekatwin.release import RELEASES

# Hypothesis also draws the literals of whichever of our modules happen to be imported. A seeded
# test's cases would then depend on the tests that ran before it.
providers._get_local_constants = lambda: providers._local_constants

DOCTESTS_WITH_WEKA = {
    "wekatwin.api.comparison.compare",
    "wekatwin.estimators.weka_estimator.WekaEstimator",
}


def pytest_collection_modifyitems(items):
    """Without Java, skip what runs real WEKA. In CI it runs anyway, and so fails."""
    if os.environ.get("CI"):
        return
    try:
        find_java()
    except WekaUnavailableError as missing:
        for item in items:
            if item.get_closest_marker("weka") or item.name in DOCTESTS_WITH_WEKA:
                item.add_marker(pytest.mark.skip(reason=str(missing)))


@pytest.fixture
def wekatwin(capsys):
    """Run the command in this process, and return its exit code, output and messages."""

    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def weka_program(tmp_path):
    """Run a class of WEKA's as a program, with no bridge, and return what it prints."""

    def run(version, *words):
        about = shared_engine(RELEASES[version]).about()
        settings = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Duser.language=en"]
        java = [about.java_home / "bin" / "java", *settings, "-XX:TieredStopAtLevel=1"]
        command = [*java, "-cp", os.pathsep.join(map(str, about.jars)), *map(str, words)]
        home = os.environ | {"WEKA_HOME": str(tmp_path)}
        return subprocess.check_output(command, env=home, encoding="utf-8")

    return run
