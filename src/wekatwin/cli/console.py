"""What commands show: results on standard output, everything else on standard error."""

import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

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


def table(rows: Sequence[Sequence[str]], align: str) -> str:
    """Lay out `rows` in columns. `align` has a "<" or ">" for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map("{:{}{}}".format, row, align, widths)).rstrip() for row in rows)
