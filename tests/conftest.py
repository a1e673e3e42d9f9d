import os

import pytest

from wekatwin.bridge.java import find_java
from wekatwin.cli.main import main
from wekatwin.errors import WekaUnavailableError


def pytest_collection_modifyitems(items):
    """Without Java, skip what runs real WEKA. In CI it runs anyway, and so fails."""
    if os.environ.get("CI"):
        return
    try:
        find_java()
    except WekaUnavailableError as missing:
        for item in items:
            if item.get_closest_marker("weka") or item.name == "wekatwin.api.comparison.compare":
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
