"""Let Ctrl-C through while compiled code runs.

Python attends to a signal only between two of its own steps, and only on the main thread. So a
large call runs on another thread while the main thread waits. After Ctrl-C that call runs on to its
end, unheeded. A small call is over soon enough, and is made directly.
"""

import threading
from collections.abc import Callable
from typing import Any

from wekatwin.threads import on_new_thread

#: In array cells. J48 takes about a tenth of a second for so many; a thread starts in 0.1 ms.
LARGE = 2**17


def call(function: Callable[..., Any], *arguments: object, work: float = LARGE) -> Any:
    """Return `function(*arguments)`, or raise KeyboardInterrupt soon after Ctrl-C."""
    if work >= LARGE and threading.current_thread() is threading.main_thread():
        return on_new_thread(function, *arguments)
    return function(*arguments)
