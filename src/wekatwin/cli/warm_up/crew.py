"""Child processes that make rehearsals. As a program, this file is one of them.

A child reads a rehearsal's name, makes it, and answers with an empty line. It exits as soon as its
input closes, so it cannot outlive its parent. It may be stopped at any time, because the cache's
files are renamed into place. Its errors go unheard: whoever needs the kernel will meet them again.
"""

import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue

#: Each takes some hundreds of MB, and more would only wait for each other.
MOST_CHILDREN = 6


@contextmanager
def crew(
    names: Iterable[str], n_children: int, after_each: Callable[[str], object] = lambda _: None
) -> Iterator[list[threading.Thread]]:
    """Have the rehearsals made during the block. The threads end when all of them are."""
    waiting, threads = deque(names), []
    with ExitStack() as cleanup:
        with suppress(OSError):  # fewer children, or none, only cost time
            for _ in range(min(n_children, len(waiting), MOST_CHILDREN)):
                child = _start_child()
                thread = threading.Thread(
                    target=_keep_busy, args=(child, waiting, after_each), daemon=True
                )
                thread.start()
                threads.append(thread)
                cleanup.callback(thread.join)
                cleanup.callback(child.kill)
        yield threads


def _start_child() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        bufsize=0,
    )


def _keep_busy(
    child: subprocess.Popen[bytes], waiting: deque[str], after_each: Callable[[str], object]
) -> None:
    assert child.stdin and child.stdout
    with suppress(IndexError, OSError), child:  # nothing is left, or the child was stopped
        while True:
            name = waiting.popleft()
            child.stdin.write(f"{name}\n".encode())
            if not child.stdout.readline():
                return
            after_each(name)


def _serve() -> None:
    from wekatwin.cli.warm_up.rehearsals import REHEARSALS

    names: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        with open(orders, "rb") as lines:  # noqa: PTH123
            for line in lines:
                names.put(line.decode().strip())
        os._exit(0)

    # On Windows, loading a library can hang while another thread reads the standard input.
    orders = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        REHEARSALS[names.get()]()
        print(flush=True)


if __name__ == "__main__":
    _serve()
