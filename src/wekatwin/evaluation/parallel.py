"""Folds side by side. Processes, because on small tables half of a fit's time holds the GIL."""

import math
import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from numbers import Integral
from typing import Any, TypeVar

from wekatwin.errors import DataError

Item = TypeVar("Item")
MOST_JOBS = 1024
#: Windows can wait for at most 63 handles, and a pool needs some for itself.
_MOST_ON_WINDOWS = 60
#: Each batch carries the data, so there are only enough for the processes to end together.
_BATCHES_A_PROCESS = 16


def checked_jobs(n_jobs: object) -> int:
    """Return the number of processes. As in scikit-learn, None is one, and -1 is one a core."""
    if n_jobs is None or n_jobs == 1:
        return 1
    if not isinstance(n_jobs, Integral) or n_jobs == 0 or int(n_jobs) > MOST_JOBS:
        raise DataError(
            f"The number of jobs must be from 1 to {MOST_JOBS:,}, or -1 for all cores, "
            f"not {n_jobs!r}."
        )
    from joblib import effective_n_jobs  # which gives 1 in a process that may have no children

    count = effective_n_jobs(int(n_jobs))
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


def side_by_side(
    run: Callable[[range], Iterable[Item]], count: int, n_jobs: int
) -> Generator[Item, None, None]:
    """Yield what `run(range(count))` does, with the help of `n_jobs` - 1 other processes.

    They work from the end, and this one from the start. It waits only for a batch that one of them
    has begun, so a short job does not pay for their start. An error is raised here, as it would be
    without them.
    """
    if min(count, n_jobs) == 1:
        yield from run(range(count))
        return
    from wekatwin.processes import WAIT_SECONDS, process_pool

    size = math.ceil(count / (_BATCHES_A_PROCESS * n_jobs))
    batches = [range(start, min(start + size, count)) for start in range(0, count, size)]
    with process_pool(min(n_jobs, len(batches)) - 1) as pool:
        futures = [pool.submit(_as_list, run, batch) for batch in reversed(batches)]
        for batch in batches:
            future = futures.pop()
            if futures and futures[-1].done():  # so its process has gone on to this batch
                while wait([future], WAIT_SECONDS).not_done:
                    pass
            yield from future.result() if _has_result(future) else run(batch)


def _as_list(run: Callable[[range], Iterable[Item]], batch: range) -> list[Item]:
    return list(run(batch))


def _has_result(future: Future[Any]) -> bool:
    return future.done() and future.exception() is None
