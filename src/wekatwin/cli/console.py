"""What commands show: results on standard output, everything else on standard error."""

import json
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from operator import methodcaller
from typing import Any

from tqdm import tqdm


def say(message: str) -> None:
    """Write a line to standard error, above any progress bar."""
    tqdm.write(f"wekatwin: {message}", file=sys.stderr)


class _Say(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def notices() -> Iterator[None]:
    """Show what the library logs at INFO, which is what it is waiting for."""
    logger, handler = logging.getLogger("wekatwin"), _Say()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


@contextmanager
def interruptible() -> Iterator[None]:
    """Obey a Ctrl-C that lands in one of the compiler's callbacks, where Python would drop it."""
    usual = sys.unraisablehook

    def stop(dropped: Any) -> None:
        if dropped.exc_type is KeyboardInterrupt:
            say("interrupted")
            os._exit(130)  # no exception gets out of here
        usual(dropped)

    sys.unraisablehook = stop
    try:
        yield
    finally:
        sys.unraisablehook = usual


def print_json(content: object) -> None:
    """JSON has no NaN or infinity, so those become null."""
    plain = json.loads(
        json.dumps(content, default=methodcaller("tolist")), parse_constant=lambda _: None
    )
    print(json.dumps(plain, indent=2))
