import os
import subprocess

import pytest

from wekatwin.bridge.engine import shared_engine
from wekatwin.release import RELEASES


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
