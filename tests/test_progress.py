import io
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wekatwin import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def train():
    with progress.progress("Network", "epoch", 500) as reach:
        reach(120)
        reach(500)


def on_a_thread():
    with ThreadPoolExecutor() as pool:
        pool.submit(train).result()


@pytest.mark.parametrize(
    ("quiet_seconds", "stream", "work", "is_shown"),
    [
        (0, Terminal, train, True),
        (1000, Terminal, train, False),
        (0, io.StringIO, train, False),
        (0, Terminal, on_a_thread, False),
    ],
    ids=["long", "short", "into a file", "in a worker"],
)
def test_only_long_training_on_a_terminal_shows_a_bar(
    monkeypatch, quiet_seconds, stream, work, is_shown
):
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr(sys, "stderr", stream())
    work()
    shown = sys.stderr.getvalue()
    assert ("Network" in shown and "120/500" in shown) if is_shown else shown == ""
