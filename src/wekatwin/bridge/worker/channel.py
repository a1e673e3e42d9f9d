"""The worker's end of the pipes to its parent."""

import os
import pickle
import queue
import threading
from typing import Any, BinaryIO

from . import GREETING

_inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
_sending = threading.Lock()  # any of Java's threads may print
_replies: BinaryIO


def connect() -> None:
    """Move the pipes to private descriptors, out of reach of whatever WEKA reads or prints."""
    global _replies
    requests, _replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _replies.write(GREETING)
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()


def _listen(requests: BinaryIO) -> None:
    # However the parent ends, its end of the pipe closes. JPype releases the GIL during a Java
    # call, so this thread notices even while WEKA is in a loop that never returns.
    try:
        while True:
            _inbox.put(pickle.load(requests))
    finally:
        os._exit(0)


def receive() -> tuple[str, dict[str, Any]]:
    """Wait for the next action and its arguments."""
    return _inbox.get()


def send(status: str, answer: object) -> None:
    with _sending:
        pickle.dump((status, answer), _replies, pickle.HIGHEST_PROTOCOL)
        _replies.flush()
