"""A progress bar for a training that turns out to be long."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

#: Most fits are over sooner, and so never pay for a bar.
QUIET_SECONDS = 2.0


@contextmanager
def progress(name: str, unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the number of units done so far.

    The bar is shown only on a terminal, and is wiped at the end. Workers on other threads or in
    other processes show none, since they would write over each other.
    """
    due, bar = time.monotonic() + QUIET_SECONDS, None

    def reach(done: int) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(done - bar.n)
        elif time.monotonic() >= due and _is_main():  # even a hidden bar would leak a semaphore
            from tqdm import tqdm

            shown = tqdm(desc=name, unit=unit, total=total, initial=done, leave=False, disable=None)
            bar = until_done.enter_context(shown)

    with ExitStack() as until_done:
        yield reach


def _is_main() -> bool:
    from multiprocessing import parent_process

    return threading.current_thread() is threading.main_thread() and parent_process() is None
