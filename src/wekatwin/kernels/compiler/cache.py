"""Compiled code on disk. Whatever is wrong with the disk costs only the time to compile again.

Numba checks a cached function against its own file only, so after a change to a callee it would
run stale code. Its folder is therefore named by a hash of every kernel file that it could call.
Processes that share the folder take turns at each kernel, so it is compiled and written only once.
"""

# mypy: allow-untyped-calls

import contextlib
import functools
import hashlib
import logging
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, event, serialize

from wekatwin.compiling import announce, turn_to_compile
from wekatwin.files import cache_folder

_KERNELS = "wekatwin.kernels"
_FOLDER = cache_folder() / "kernels"
_IMPORT = re.compile(rb"^from wekatwin\.kernels([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@functools.cache
def _source(module: str) -> bytes:
    """The text of a module such as ".trees.tree"; nothing if that names no module."""
    file = Path(__file__).parent.parent.joinpath(*module.split(".")).with_suffix(".py")
    return file.read_bytes() if file.is_file() else b""


@functools.cache
def _digest(module: str) -> str:
    """A hash of the module and of every kernel file that it imports, directly or not."""
    reached = [module]
    for each in reached:  # which grows meanwhile
        for package, names in _IMPORT.findall(_source(each)):
            imported = [package, *(package + b"." + name for name in re.findall(rb"\w+", names))]
            reached += [name for name in map(bytes.decode, imported) if name not in reached]
    sources = b"".join(map(_source, reached))
    return hashlib.sha256(numba.__version__.encode() + sources).hexdigest()[:16]


def _name_of(function: Any) -> str:
    return f"{function.__module__}.{function.__name__}".removeprefix(f"{_KERNELS}.")


class _Locator(caching.CompileResultCacheImpl._locator_classes[0]):  # type: ignore[misc]
    """Only the folder that we name. In `__pycache__`, stale code would survive an upgrade."""

    def __init__(self, function: Any, file: str) -> None:
        super().__init__(function, file)
        self._digest = _digest(function.__module__.removeprefix(_KERNELS))
        self._cache_path = str(_FOLDER / self._digest)

    def get_source_stamp(self) -> str:
        return self._digest


class _CheckedCode(caching.CompileResultCacheImpl):
    """Stores a checksum with the code, because garbled machine code loads, and then crashes."""

    _locator_classes = [_Locator]  # noqa: RUF012

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        code = serialize.dumps(super().reduce(compiled))
        return hashlib.sha256(code).digest(), code

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        checksum, code = stored
        if hashlib.sha256(code).digest() != checksum:
            raise ValueError("the cached code is damaged")
        return super().rebuild(context, pickle.loads(code))


class _ForgivingCache(caching.FunctionCache):
    _impl_class = _CheckedCode

    def __init__(self, function: Callable[..., Any], until_compiled: contextlib.ExitStack) -> None:
        super().__init__(function)
        self._until_compiled = until_compiled
        self._kernel = _name_of(function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """If this returns None, Numba compiles the kernel and saves it, and it is our turn."""
        if compiled := self._load(signature, context):
            return compiled
        lock_file = Path(self.cache_path, f"{self._kernel}.lock")
        self._until_compiled.enter_context(turn_to_compile(self._kernel, lock_file))
        return self._load(signature, context)

    def _load(self, signature: Any, context: Any) -> Any:
        try:
            compiled = super().load_overload(signature, context)
            if compiled and compiled.signature.args != tuple(signature):
                raise ValueError("two processes wrote at once, on a disk that has no locks")
        except Exception:  # a damaged pickle can raise anything
            with contextlib.suppress(OSError):
                self.flush()
            return None
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception as error:  # a full disk, or a damaged index that could not be replaced
            _NOTICE.say(f"compiled code cannot be kept in {cache_folder()}: {error}")


def cache_for(function: Callable[..., Any], until_compiled: contextlib.ExitStack) -> Any:
    """Return the cache for a Numba dispatcher, which closes `until_compiled` after compiling."""
    settings: Any = numba.config
    theirs, settings.CACHE_DIR = settings.CACHE_DIR, str(_FOLDER)
    try:
        return _ForgivingCache(function, until_compiled)
    except RuntimeError:  # the folder is not writable
        _NOTICE.how_often = f"every run, as {cache_folder()} is not writable"
        return caching.NullCache()
    finally:
        settings.CACHE_DIR = theirs


class _CompileNotice(event.Listener):
    """Says why a run is slow. Each message comes once a process."""

    def __init__(self) -> None:
        self.how_often = "once"
        self._said: set[str] = set()

    def say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            logging.getLogger("wekatwin").info(message)

    def on_start(self, happening: Any) -> None:
        function = happening.data["dispatcher"]
        if function.__module__.startswith(_KERNELS):
            self.say(f"compiling the learners with Numba, which takes a while ({self.how_often})")
            announce(_name_of(function))

    def on_end(self, happening: Any) -> None:
        pass


_NOTICE = _CompileNotice()
event.register("numba:compile", _NOTICE)
