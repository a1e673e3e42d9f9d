"""Run a function on a thread of its own, and wait for it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


def on_new_thread(function: Callable[..., Any], *arguments: object) -> Any:
    """Return `function(*arguments)`. Ctrl-C ends the wait, and the function runs on, unheeded."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(function(*arguments))
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)  # Python does not wait for it at exit
    thread.start()
    while thread.is_alive():
        thread.join(0.05)  # short waits, because Ctrl-C does not interrupt a wait on Windows
    return outcome.result()
