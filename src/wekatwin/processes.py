"""A pool of child processes that cannot outlive this one."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from typing import Any

from loky import ProcessPoolExecutor

#: On Windows, Ctrl-C does not end a wait, and is only noticed after it.
WAIT_SECONDS = 0.2
_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Unlike multiprocessing's, loky's workers do not run the caller's script again."""
    lifeline, held = Pipe(duplex=False)
    with lifeline, held:
        pool = ProcessPoolExecutor(
            workers, initializer=_follow_parent, initargs=(lifeline,), env=_ONE_THREAD
        )
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


def _follow_parent(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and exit when it does, even if it is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()  # nothing is ever sent: this ends when the parent's end closes
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
