import pytest

from wekatwin.study.report import figures


@pytest.fixture(autouse=True)
def only_svg(monkeypatch):
    """Drawing is most of a small study's time. A module's shared studies have every format."""
    monkeypatch.setattr(figures, "_FORMATS", {"svg": figures._FORMATS["svg"]})
