"""Calls the compiled `dsyevr`, which is loaded once a process."""

import math
import os
import threading
import time
from collections.abc import Callable
from ctypes import byref, c_char, c_int32, c_int64, c_void_p
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from wekatwin.errors import DataError, WekatwinError
from wekatwin.lapack.class_file import Member, read_class
from wekatwin.lapack.jar import open_jar
from wekatwin.lapack.native import Library, cached_code
from wekatwin.lapack.translate import translate

_TEXT, _CELL = "Ljava/lang/String;", "Lorg/netlib/util/intW;"
_DSYEVR = Member(
    "org/netlib/lapack/Dsyevr",
    "dsyevr",
    f"({_TEXT * 3}I[DIIDDIID{_CELL}[DI[DII[II[DII[III{_CELL})V",
)
_LARGEST_ORDER = math.isqrt(2**31 - 1)  # Java counts elements in 32 bits
#: The heap, in words: `solver.ll`'s work arrays for each row, and LAPACK's own (4,160 at most).
_WORDS_A_ROW, _LOCAL_WORDS = 45, 5000
#: An array's address, for a call. NumPy's `ctypes.data` takes six times as long.
_start_of: Callable[[Any], object] = (c_char * 0).from_buffer


def eigenpairs(
    bounds: NDArray[np.int64], matrices: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the eigenvalues, ascending, and the eigenvectors, as rows, of symmetric matrices.

    The matrices lie flattened one after another, and so do their vectors. Matrix `i` has the
    eigenvalues from `bounds[i]` up to `bounds[i + 1]`. Rounding can make a zero one negative.

    >>> values, vectors = eigenpairs(np.array([0, 1, 3]), np.array([5.0, 2, 0, 0, 1]))
    >>> values.tolist(), abs(vectors).tolist()
    ([5.0, 1.0, 2.0], [1.0, 0.0, 1.0, 1.0, 0.0])
    """
    bounds = np.array(bounds, np.int64)
    matrices = np.array(matrices, np.float64, order="C")  # a copy, as LAPACK overwrites it
    orders = (bounds[1:] - bounds[:-1]).tolist()
    largest = max(orders, default=0)
    if bounds[0] != 0 or min(orders, default=0) < 0 or sum(n * n for n in orders) != matrices.size:
        raise ValueError(f"The bounds do not describe matrices of {matrices.size} numbers in all.")
    if largest > _LARGEST_ORDER:
        raise DataError(f"A matrix of order {largest} is too large for WEKA's LAPACK.")
    if not np.isfinite(matrices).all():
        raise DataError("A matrix holds an infinity or a NaN, and so has no eigenvectors.")

    values, vectors = np.zeros(bounds[-1]), np.zeros(matrices.size)
    heap, info = np.empty(_WORDS_A_ROW * largest + _LOCAL_WORDS), c_int32(0)
    arrays = map(_start_of, (bounds, matrices, values, vectors))
    solved = _LOADER.solve()(len(orders), *arrays, byref(info), _start_of(heap), len(heap))
    if solved < len(orders):
        # Here MTJ throws, and WEKA's Rotation Forest adds random rows and tries again.
        cause = f"info = {info.value}" if info.value else "an index or argument was out of range"
        raise WekatwinError(
            f"LAPACK's dsyevr failed on a matrix of order {orders[solved]}: {cause}."
        )
    return values, vectors


def loading_seconds() -> float:
    """Return the CPU time that this process has spent compiling or loading LAPACK."""
    return _LOADER.seconds


def module_text(jar: ZipFile) -> str:
    """Return `dsyevr` and the loop that calls it, in LLVM's language."""
    routines = translate(_DSYEVR, lambda name: read_class(jar.read(f"{name}.class")))
    return routines + "\n" + Path(__file__).with_name("solver.ll").read_text(encoding="utf-8")


class _Loader:
    """Loads the library on first use. Nothing in it changes afterwards, so threads share it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.seconds = 0.0
        self._solve: Callable[..., int] | None = None

    def solve(self) -> Callable[..., int]:
        """Return `solver.ll`'s function."""
        with self.lock:
            if self._solve is None:
                started = time.process_time()
                jar = open_jar()  # even with a warm cache, so that a fault shows at once
                self.library = Library(cached_code(lambda: module_text(jar)))
                self._solve = self.library.function(
                    "solve", c_int64, c_int64, *[c_void_p] * 6, c_int32
                )
                self.seconds = time.process_time() - started
            return self._solve


_LOADER = _Loader()
if hasattr(os, "register_at_fork"):
    # A fork waits for loading to end, or the child would inherit locks that nobody releases.
    os.register_at_fork(
        before=_LOADER.lock.acquire,
        after_in_parent=_LOADER.lock.release,
        after_in_child=_LOADER.lock.release,
    )
