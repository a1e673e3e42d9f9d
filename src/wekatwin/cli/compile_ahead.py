"""Shorten the wait for the compiler, by child processes that fill the cache.

Only the commands do this; the library starts no process. A child may be killed at any time,
because the cache's files are renamed into place.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from wekatwin.errors import WekatwinError
from wekatwin.files import cache_folder

#: Each takes some hundreds of MB, and more would only wait for each other.
_MOST_CHILDREN = 6


@contextmanager
def compiling_ahead(schemes: Sequence[str]) -> Iterator[None]:
    """If the block has to compile, let the other cores start on the end of what `schemes` need.

    The children's errors go unheard: whoever needs the kernel will meet them again.
    """
    logger = logging.getLogger("wekatwin.compiler")

    def start(notice: logging.LogRecord) -> bool:
        from wekatwin.kernels.compiler.cache import is_writable

        logger.removeFilter(start)
        if is_writable():
            with suppress(OSError):  # without children it only takes longer
                tasks = [partial(_compile_scheme, scheme) for scheme in reversed(schemes)]
                _submit(tasks, cleanup, spared_cores=1)
        return True

    with ExitStack() as cleanup:
        logger.addFilter(start)  # the compiler gives notice before it first compiles or waits
        cleanup.callback(logger.removeFilter, start)
        yield


def _compile_scheme(command: str) -> None:
    from wekatwin.cli.sample_runs import compile_scheme  # in the child: the parent has no time

    compile_scheme(command)


def compile_everything() -> None:
    """Compile every kernel now, on all cores."""
    from tqdm import tqdm

    from wekatwin.cli.sample_runs import every_run
    from wekatwin.kernels.compiler.cache import is_writable
    from wekatwin.processes import WAIT_SECONDS

    if not is_writable():
        raise WekatwinError(
            f"Compiled code cannot be kept in {cache_folder()}, which is not writable. "
            "Set WEKATWIN_CACHE to another folder."
        )
    tasks, shape = every_run(), "compiling |{bar}| {n} of {total}, {elapsed} gone"
    bar = tqdm(total=len(tasks), bar_format=shape, leave=False, disable=None)
    with bar, ExitStack() as cleanup:
        for future in _submit(tasks, cleanup, spared_cores=0):
            while wait([future], WAIT_SECONDS).not_done:
                bar.refresh()
            future.result()
            bar.update()


def _submit(
    tasks: Sequence[Callable[[], None]], cleanup: ExitStack, spared_cores: int
) -> list[Future[None]]:
    from loky import cpu_count

    from wekatwin.processes import process_pool

    n_children = min(cpu_count() - spared_cores, len(tasks), _MOST_CHILDREN)
    if n_children < 1:
        return []
    pool = cleanup.enter_context(process_pool(n_children))
    return [pool.submit(task) for task in tasks]
