"""What Numba's kernels and LAPACK share as they compile: processes take turns, and say so."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

#: Each is called with the name of what is being compiled, again and again, and then with None.
watchers: list[Callable[[str | None], None]] = []

#: After so long, the process whose turn it is has probably been suspended.
_PATIENCE_SECONDS = 120


def announce(name: str | None) -> None:
    for watcher in watchers:
        watcher(name)


@contextmanager
def turn_to_compile(name: str, lock_file: Path) -> Iterator[None]:
    """Wait for any other process that compiles `name`. Then look in the cache again."""
    import filelock  # slow to import, and a warm cache does without

    with ExitStack() as held:
        held.callback(announce, None)
        announce(name)
        with suppress(OSError, NotImplementedError):  # without a lock, both compile
            held.enter_context(filelock.FileLock(lock_file, timeout=_PATIENCE_SECONDS))
        yield
