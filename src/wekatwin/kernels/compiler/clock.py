"""CPU time without the one-off cost of compiling, or of loading from the cache."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class _LeftOut(threading.local):
    in_process = 0.0  # set on the class, which all threads share
    in_thread = 0.0


_LEFT_OUT = _LeftOut()


def cpu_seconds() -> float:
    """Return the process's CPU time on the main thread, and the thread's own on any other.

    Only the difference between two calls has a meaning.
    """
    if threading.current_thread() is threading.main_thread():
        return time.process_time() - _LeftOut.in_process
    return time.thread_time() - _LEFT_OUT.in_thread


@contextmanager
def left_out() -> Iterator[None]:
    """Do not count what this thread does in the block. One thread at a time may be in it."""
    start = time.thread_time()
    try:
        yield
    finally:
        seconds = time.thread_time() - start
        _LeftOut.in_process += seconds
        _LEFT_OUT.in_thread += seconds
