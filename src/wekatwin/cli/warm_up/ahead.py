"""While a command compiles one kernel, or waits for WEKA, let the other cores compile the next."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Never

from tqdm import tqdm

from wekatwin import compiling
from wekatwin.cli.warm_up.crew import crew
from wekatwin.files import cache_folder


@contextmanager
def compiling_ahead(schemes: Sequence[str]) -> Iterator[None]:
    """If the block has to compile, show that, and start a crew on what `schemes` will need."""
    with ExitStack() as cleanup:
        watcher = _Watcher(schemes, cleanup)
        compiling.watchers.append(watcher.hear)
        try:
            yield
        finally:
            compiling.watchers.remove(watcher.hear)
            watcher.hear(None)


class _Watcher:
    def __init__(self, schemes: Sequence[str], cleanup: ExitStack) -> None:
        self._schemes, self._cleanup = schemes, cleanup
        self._lock = threading.Lock()
        self._line: tqdm[Never] | None = None
        self._n_functions = 0

    def hear(self, name: str | None) -> None:
        with self._lock:  # any thread may compile
            if name is not None:
                if self._n_functions == 0:
                    self._start_crew()
                self._show(name)
            elif self._line is not None:
                self._line.close()
                self._line = None

    def _show(self, name: str) -> None:
        self._n_functions += 1
        if self._line is None:
            self._line = tqdm(bar_format="{desc}", leave=False, disable=None)
        self._line.set_description_str(f"compiling, step {self._n_functions}: {name}")

    def _start_crew(self) -> None:
        from loky import cpu_count

        from wekatwin.cli.warm_up.rehearsals import needed_by

        if os.access(cache_folder(), os.W_OK):
            self._cleanup.enter_context(crew(needed_by(self._schemes), cpu_count() - 1))
