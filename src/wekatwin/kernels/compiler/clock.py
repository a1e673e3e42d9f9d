"""CPU time without the one-off cost of compiling kernels, or of loading them from the cache."""

import time
from typing import Any

from numba.core import event

from wekatwin import lapack


class _Preparing(event.Listener):
    """Adds up the time spent under Numba's compiler lock, which one thread can take repeatedly."""

    depth, seconds = 0, 0.0

    def on_start(self, happening: Any) -> None:
        self.depth += 1
        if self.depth == 1:
            self.since = time.process_time()

    def on_end(self, happening: Any) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.seconds += time.process_time() - self.since


_PREPARING = _Preparing()
event.register("numba:compiler_lock", _PREPARING)  # type: ignore[no-untyped-call]


def cpu_seconds() -> float:
    """Like `time.process_time`: only the difference between two calls has a meaning."""
    return time.process_time() - _PREPARING.seconds - lapack.loading_seconds()
