"""A lock between processes, which the system releases when its holder dies.

This is not `filelock`, because that takes a file system without locks for a busy one, and its
handler of `os.fork` deadlocks with a fork that waits for the compiler.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(path: Path, patience: float = 0) -> Iterator[bool]:
    """Hold the lock file `path`. Yield False if another still holds it after `patience` seconds.

    Where there can be no lock, as on some clusters' file systems, nobody holds one: yield True.
    """
    deadline, is_free = time.monotonic() + patience, True
    with ExitStack() as cleanup:
        with suppress(OSError):
            descriptor = cleanup.enter_context(path.open("ab")).fileno()
            while _is_taken(descriptor):
                if time.monotonic() >= deadline:
                    is_free = False
                    break
                time.sleep(0.02)
        yield is_free


def _is_taken(descriptor: int) -> bool:
    """Take the lock, unless it is taken. Closing the file releases it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return True
    return False
