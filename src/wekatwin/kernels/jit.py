"""The decorators that compile our loops, and the cache of compiled code.

Numba checks a cached function against its own file only, so after a change to a callee it would
run stale code. The cache therefore lives in a folder named by a hash of every kernel file.

There is no `prange` or BLAS, and no `fastmath` outside `rough`: the order of floating-point
operations is behaviour. Kernels do not recurse, because Numba cannot cache that safely.
"""

import hashlib
import logging
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

from wekatwin.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
#: Row numbers and class codes. Unsigned, so that indexing skips the test for a negative index.
Codes = NDArray[np.uint32]
Records = NDArray[Any]
#: A plain 64-bit integer. Given a bare literal, Numba would compile the callee once more for it.
wide = cast(Callable[[Any], int], np.int64)


def _writable_cache() -> str | None:
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    folder = cache_folder() / "kernels" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None  # Numba would fall back to __pycache__, where stale code survives upgrades
    return str(folder)


_CACHE = _writable_cache()


def kernel(function: Function) -> Function:
    """Compile `function` on first use, and keep the result on disk."""
    settings: Any = numba.config
    theirs, settings.CACHE_DIR = settings.CACHE_DIR, _CACHE or ""
    try:
        return _compile(function, cache=_CACHE is not None, nogil=True)
    finally:
        settings.CACHE_DIR = theirs


def builder(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _compile(function, no_cpython_wrapper=True)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates nothing.

    Without Numba's reference counting, passing it an array costs no atomic operations.
    """
    return _compile(function, _nrt=False, no_cpython_wrapper=True)


def rough(function: Function) -> Function:
    """Compile a helper whose result only screens, and so may fuse a product with a sum."""
    return _compile(function, _nrt=False, fastmath={"contract"}, no_cpython_wrapper=True)


def view(function: Function) -> Function:
    """Compile a function into its callers. Unlike a helper, it can return part of an array."""
    return _compile(function, inline="always")


def _compile(function: Function, **options: object) -> Function:
    # NumPy's error model divides by zero as Java does.
    njit: Any = numba.njit  # its stubs lack the options that skip unused wrappers
    return njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)


class _CompileNotice(event.Listener):
    """Says once a process why a first run is slow."""

    said = False

    def on_start(self, happening: Any) -> None:
        if not self.said and happening.data["dispatcher"].__module__.startswith(__package__):
            self.said = True
            kept = "once" if _CACHE else f"every run, as {cache_folder()} is not writable"
            logging.getLogger("wekatwin").info(
                "compiling the learners with Numba, which takes a minute or so (%s)", kept
            )

    def on_end(self, happening: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())  # type: ignore[no-untyped-call]
