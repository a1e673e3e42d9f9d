"""What commands show: results on standard output, everything else on standard error."""

import errno
import json
import logging
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from operator import methodcaller
from typing import Any, TextIO

INTERRUPTED = 130


def say(message: str) -> None:
    """Write a line to standard error, above any progress bar."""
    from tqdm import tqdm  # which is slow to import

    # Its own lock is a semaphore between processes, which Python reports as leaked after os._exit.
    if not hasattr(tqdm, "_lock"):
        tqdm.set_lock(threading.RLock())
    with reader_may_leave(sys.stderr):
        tqdm.write(f"wekatwin: {message}", file=sys.stderr)


@contextmanager
def reader_may_leave(stream: TextIO) -> Iterator[None]:
    """End the block quietly if a pipe's reader, such as `head`, has all that it wants."""
    try:
        yield
        stream.flush()
    except OSError as error:
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if not (isinstance(error, BrokenPipeError) or on_windows):
            raise
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())


class _Say(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def notices() -> Iterator[None]:
    """Show warnings, and what the library logs at INFO, which is what it is waiting for."""
    logger, handler = logging.getLogger("wekatwin"), _Say()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}")
            yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Ctrl-C end the block with KeyboardInterrupt, wherever it lands.

    An extension module that is being imported turns it into another exception, and Python drops
    it in a callback from C, such as the compiler's.
    """
    pressed = False

    def on_signal(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def on_dropped(dropped: Any) -> None:
        if dropped.exc_type is KeyboardInterrupt:
            say("interrupted")
            os._exit(INTERRUPTED)  # no exception gets out of here
        usual_hook(dropped)

    usual_hook, sys.unraisablehook = sys.unraisablehook, on_dropped
    ours_to_handle = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if ours_to_handle:
        signal.signal(signal.SIGINT, on_signal)
    try:
        yield
    finally:
        sys.unraisablehook = usual_hook
        if ours_to_handle:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if pressed:
            raise KeyboardInterrupt


def print_json(content: object) -> None:
    """JSON has no NaN or infinity, so those become null."""
    plain = json.loads(
        json.dumps(content, default=methodcaller("tolist")), parse_constant=lambda _: None
    )
    print(json.dumps(plain, indent=2))
