"""Compiled code on disk. Whatever is wrong with the disk costs only the time to compile again.

A file's name is a hash of all that its code depends on, so no file is ever stale, and machines of
different kinds can share the folder. Processes take turns at each file, so it is compiled once.
Where the disk has no locks both compile, which is harmless, as each renames a whole file.
"""

import hashlib
import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from wekatwin.files import cache_folder, replacing
from wekatwin.kernels.compiler import clock, interrupts, native
from wekatwin.locks import locked

Loaded = TypeVar("Loaded")
#: Returns the code ready to use, and as bytes to keep, if it can be kept.
Build = Callable[[], tuple[Loaded, bytes | None]]

FOLDER = cache_folder() / "compiled"
#: After so long, the process whose turn it is has probably been suspended.
_PATIENCE_SECONDS = 120
#: Held for all compiling and loading in this process.
_LOCK = threading.RLock()
_in_memory: dict[Path, Any] = {}


def file_for(name: str, *depends_on: object) -> Path:
    """Name the file for some code on this machine. Each dependency counts by its `repr`."""
    digest = hashlib.sha256(repr((_target(), depends_on)).encode()).hexdigest()
    return FOLDER / f"{name}-{digest[:20]}.bin"


_target = cache(native.describe_target)


def load_or_build(
    file: Path, load: Callable[[bytes], Loaded | None], build: Build[Loaded]
) -> Loaded:
    """Return what `load` makes of the file's code. If there is none, or it gives None, `build`."""

    def once() -> Loaded:
        if file not in _in_memory:
            _in_memory[file] = _load(file, load) or _build(file, load, build)
        return _in_memory[file]

    return exclusively(once)


def exclusively(prepare: Callable[[], Loaded]) -> Loaded:
    """Compile or load, while no other thread does, and with no fork in between."""

    def under_lock() -> Loaded:
        with _LOCK, clock.left_out():
            return prepare()

    # Not on the main thread, where Ctrl-C would be lost in one of LLVM's callbacks, or would leave
    # Numba half set up.
    try:
        return interrupts.call(under_lock)
    except KeyboardInterrupt:
        native.stop_llvm_at_exit()
        raise


def _load(file: Path, load: Callable[[bytes], Loaded | None]) -> Loaded | None:
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    seal, code = stored[:32], stored[32:]
    return load(code) if seal == _seal(file, code) else None


def _build(file: Path, load: Callable[[bytes], Loaded | None], build: Build[Loaded]) -> Loaded:
    how_often = "once" if is_writable() else f"every run, as {FOLDER.parent} is not writable"
    _say_once(f"compiling the learners, which takes a while ({how_often})")
    with locked(file.with_suffix(".lock"), _PATIENCE_SECONDS):
        if loaded := _load(file, load):  # another process had its turn meanwhile
            return loaded
        built, code = build()
        if code is not None and is_writable():
            _save(file, code)
        return built


def is_writable() -> bool:
    try:
        FOLDER.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(FOLDER, os.W_OK)


def _save(file: Path, code: bytes) -> None:
    try:
        with replacing(file) as temporary:
            temporary.write_bytes(_seal(file, code) + code)
    except OSError as error:
        _say_once(f"compiled code cannot be kept in {FOLDER.parent}: {error.strerror}")


def _seal(file: Path, code: bytes) -> bytes:
    """Return the checksum that starts the file. Damaged machine code loads, and then crashes."""
    return hashlib.sha256(file.name.encode() + code).digest()


@cache
def _say_once(message: str) -> None:
    logging.getLogger("wekatwin.compiler").info(message)


def _wait_for_the_compiler() -> None:
    while True:
        with suppress(KeyboardInterrupt):  # Python would drop it here, and fork all the same
            _LOCK.acquire()
            return


if hasattr(os, "register_at_fork"):
    # A fork waits, or the child would inherit locks that nobody releases. Handlers run from the
    # last to the first, so this wait comes before `logging` takes a lock that compiling needs.
    os.register_at_fork(
        before=_wait_for_the_compiler, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )
