"""A worker process that answers requests, and that can always be stopped."""

import contextlib
import logging
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from pathlib import Path
from typing import IO, Any, cast

from wekatwin.bridge.worker import GREETING

#: The statuses of a message that comes before the answer: bytes that a program has printed.
_OUTPUT = ("stdout", "stderr")
_workers: weakref.WeakSet["Worker"] = weakref.WeakSet()


class WorkerDied(Exception):
    """The process ended before it answered. The message says how."""

    def __init__(self, how: str, code: int) -> None:
        super().__init__(how)
        self.code = code


class Worker:
    """One `wekatwin.bridge.worker` process. It takes one request at a time."""

    def __init__(self) -> None:
        # -P and our own sys.path: the worker imports what we would, whatever the working folder.
        path = [*filter(None, sys.path), Path(__file__).parents[2]]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "wekatwin.bridge.worker"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self.folder = Path.cwd()
        self._greeted = False
        self._last_output: deque[bytes] = deque(maxlen=8)
        self._drain = threading.Thread(
            target=_drain, args=(self._process.stderr, self._last_output), daemon=True
        )
        self._drain.start()
        self._stop = weakref.finalize(self, _kill, self._process)  # also runs at exit
        _workers.add(self)

    @property
    def alive(self) -> bool:
        return self._stop.alive and self._process.poll() is None

    def stop(self) -> None:
        """End the process now, whatever it is doing. Any thread may call this."""
        self._stop()

    def ask(self, action: str, arguments: dict[str, Any], timeout: float | None) -> tuple[str, Any]:
        """Return the worker's (status, answer). Raises TimeoutError or WorkerDied.

        Whatever a program prints meanwhile goes to our own standard streams.
        """
        outcome: queue.SimpleQueue[Any] = queue.SimpleQueue()
        deadline = time.monotonic() + (timeout or math.inf)
        try:
            request = (action, arguments)
            threading.Thread(target=self._exchange, args=(request, outcome), daemon=True).start()
            while time.monotonic() < deadline:
                # Short waits, because Ctrl-C does not interrupt a wait on Windows.
                with contextlib.suppress(queue.Empty):
                    reply = outcome.get(timeout=0.1)
                    if isinstance(reply, EOFError | OSError | ValueError | pickle.UnpicklingError):
                        raise WorkerDied(self._epitaph(), self._process.wait())
                    if isinstance(reply, Exception):
                        raise reply
                    if reply[0] not in _OUTPUT:
                        return reply
                    _show(*reply)
            raise TimeoutError
        except BaseException:  # Ctrl-C too: a late answer must not be taken for the next one
            self.stop()
            raise

    def _exchange(self, request: object, outcome: queue.SimpleQueue[Any]) -> None:
        try:
            with os.fdopen(os.dup(self._requests.fileno()), "wb") as pipe:
                pickle.dump(request, pipe, pickle.HIGHEST_PROTOCOL)
            with os.fdopen(os.dup(self._replies.fileno()), "rb") as pipe:
                while not self._greeted and (line := pipe.readline()):
                    self._greeted = line.endswith(GREETING)  # past anything Python's start printed
                while (reply := pickle.load(pipe))[0] in _OUTPUT:
                    outcome.put(reply)
                outcome.put(reply)
        except Exception as error:
            outcome.put(error)

    def _epitaph(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.stop()
        self._drain.join(1)
        code = self._process.wait()
        if code < 0:
            return f"killed by signal {-code}"
        lines = b"".join(self._last_output).decode(errors="replace").strip().splitlines()
        return f"exit code {code}: {lines[-1].strip()}" if lines else f"exit code {code}"

    def _disown(self) -> None:
        if self._stop.detach():
            self._requests.close()
            self._replies.close()
            self._process.poll()  # not our child: this marks it as ended


def _show(stream: str, data: bytes) -> None:
    text = getattr(sys, stream)
    text.flush()
    text.buffer.write(data)
    text.buffer.flush()


def _drain(output: IO[bytes], last: deque[bytes]) -> None:
    with output:
        while chunk := output.read(4096):
            last.append(chunk)
            logging.getLogger("wekatwin").debug("WEKA: %s", chunk.decode(errors="replace").rstrip())


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    for pipe in (process.stdin, process.stdout):
        cast(IO[bytes], pipe).close()
    process.wait()


def _disown_all() -> None:
    """A forked child must not talk to its parent's workers, stop them, or keep them alive."""
    for worker in list(_workers):
        worker._disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
