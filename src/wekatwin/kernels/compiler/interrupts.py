"""Let Ctrl-C through while compiled code runs.

Python attends to a signal only between two of its own steps, and only on the main thread. So a
large call runs on another thread while the main thread waits. After Ctrl-C that call runs on to its
end, unheeded. A small call is over soon enough, and is made directly.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np

#: In array cells. J48 takes about a tenth of a second for so many; a thread starts in 0.1 ms.
LARGE = 2**17


def largest_array(*arguments: object) -> int:
    """The usual measure of a call's work."""
    largest = 0
    for argument in arguments:
        if isinstance(argument, np.ndarray) and argument.size > largest:
            largest = argument.size
    return largest


def call(function: Callable[..., Any], *arguments: object, work: float = LARGE) -> Any:
    """Return `function(*arguments)`, or raise KeyboardInterrupt soon after Ctrl-C."""
    if work >= LARGE and threading.current_thread() is threading.main_thread():
        return _on_another_thread(function, arguments)
    try:
        return function(*arguments)
    except SystemError as error:
        # Numba runs Python code to hand back each array, and carries on if a signal stops that.
        cause: BaseException | None = error
        while isinstance(cause, SystemError):
            cause = cause.__cause__
        raise cause or error from None


def _on_another_thread(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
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
