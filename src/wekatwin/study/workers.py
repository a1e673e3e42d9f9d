"""Spread tasks over this machine's cores, or over a Dask cluster, and yield them as they end."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Any

from wekatwin.errors import WekatwinError
from wekatwin.processes import WAIT_SECONDS, process_pool
from wekatwin.study.design import Cell
from wekatwin.study.store import Failure, Outcome
from wekatwin.study.task import Task, error_text, run_task

#: Each cell and its end, in any order. Closing the generator stops the work.
Finished = Generator[tuple[Cell, Outcome | Failure], None, None]
_Completed = Generator[tuple[Task, Future[Any]], None, None]

_DIED = "The worker process died. It may have run out of memory."


def on_this_machine(tasks: Sequence[Task], workers: int) -> Finished:
    if workers == 1:
        return (end for task in tasks for end in run_task(task).items())

    def run(waiting: deque[Task], alone: bool) -> _Completed:
        while waiting:  # one death breaks the whole pool
            with process_pool(1 if alone else workers) as pool:
                yield from _completed(pool, waiting, lambda: 1 if alone else 2 * workers)

    return _with_retries(run, tasks, BrokenExecutor)


def on_dask(tasks: Sequence[Task], address: str) -> Finished:
    try:
        import distributed
    except ImportError:
        raise WekatwinError(
            "A scheduler needs Dask. Run `pip install distributed` (wekatwin's `dask` extra)."
        ) from None
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WekatwinError(f"Cannot reach a Dask scheduler at {address}: {error}") from error

    had_workers = True

    def ahead(alone: bool) -> int:
        nonlocal had_workers
        threads = sum(client.nthreads().values())  # workers come and go
        if had_workers and not threads:
            logging.getLogger("wekatwin").warning("waiting for a worker to join %s", address)
        had_workers = threads > 0
        return 1 if alone else 2 * max(threads, 1)

    def run(waiting: deque[Task], alone: bool) -> _Completed:
        for task, future in _completed(executor, waiting, partial(ahead, alone)):
            if future.cancelled() or client.status != "running":
                raise lost
            yield task, future

    lost = WekatwinError(f"Lost the Dask scheduler at {address}. The same command carries on.")
    logger = logging.getLogger("distributed.client")
    with ExitStack() as cleanup, client, client.get_executor(pure=False) as executor:
        logger.addFilter(_has_no_traceback)  # it logs one for a lost scheduler, which we report
        cleanup.callback(logger.removeFilter, _has_no_traceback)
        try:
            yield from _with_retries(run, tasks, distributed.KilledWorker)
        except Exception as error:
            if client.status != "running" or isinstance(error, OSError):
                raise lost from error
            raise
        finally:
            executor.shutdown(wait=False)  # cancels what is left; leaving the block would wait


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info


def _with_retries(
    run: Callable[[deque[Task], bool], _Completed], tasks: Sequence[Task], death: type[Exception]
) -> Finished:
    """A worker's death fails every task near it. Running each alone shows which caused it."""
    suspects: deque[Task] = deque()
    for waiting, alone in [(deque(tasks), False), (suspects, True)]:
        with closing(run(waiting, alone)) as completed:
            for task, future in completed:
                error = future.exception()
                if error is None:
                    yield from future.result().items()
                elif not alone and (isinstance(error, death) or len(task.schemes) > 1):
                    suspects += task.apart()
                else:
                    message = _DIED if isinstance(error, death) else error_text(error)
                    yield from task.failed(message).items()


def _completed(executor: Executor, waiting: deque[Task], ahead: Callable[[], int]) -> _Completed:
    """Submit from `waiting`, until it is empty or the executor breaks.

    Each task carries its own data, which no worker's death can then lose. So only `ahead()` of
    them are handed over at a time.
    """
    running: dict[Future[Any], Task] = {}
    while True:
        with suppress(BrokenExecutor):
            for _ in range(min(len(waiting), ahead() - len(running))):
                # As a partial, the task is opaque to Dask, which takes arguments apart.
                running[executor.submit(partial(run_task, waiting[0]))] = waiting[0]
                waiting.popleft()
        if not running:
            return
        for future in wait(running, WAIT_SECONDS, FIRST_COMPLETED).done:
            yield running.pop(future), future
