"""Calls the compiled `dsyevr`, which is loaded once a process."""

import math
from collections.abc import Callable
from ctypes import CFUNCTYPE, byref, c_char, c_double, c_int32, c_int64, c_void_p
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from wekatwin.errors import DataError, WekatwinError
from wekatwin.kernels.compiler import native
from wekatwin.kernels.compiler.cache import exclusively, file_for, load_or_build
from wekatwin.lapack.class_file import Member, read_class
from wekatwin.lapack.jar import open_jar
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
_STATIC_WORDS = 512  # Dlaruv's table of multipliers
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
    solved = _load()(len(orders), *arrays, byref(info), _start_of(heap), len(heap))
    if solved < len(orders):
        # Here MTJ throws, and WEKA's Rotation Forest adds random rows and tries again.
        cause = f"info = {info.value}" if info.value else "an index or argument was out of range"
        raise WekatwinError(
            f"LAPACK's dsyevr failed on a matrix of order {orders[solved]}: {cause}."
        )
    return values, vectors


def module_text(jar: ZipFile) -> str:
    """Return `dsyevr` and the loop that calls it, in LLVM's language."""
    routines = translate(_DSYEVR, lambda name: read_class(jar.read(f"{name}.class")))
    return routines + "\n" + Path(__file__).with_name("solver.ll").read_text(encoding="utf-8")


class Solver:
    """The module in memory, with its static tables filled. Threads share it, as nothing changes."""

    def __init__(self, code: bytes) -> None:
        self._library = native.Library(code)
        self._statics = (c_double * _STATIC_WORDS)()
        self.function("initialise", None, c_void_p, c_int32)(self._statics, _STATIC_WORDS)

    def function(self, name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
        """Return a function with these ctypes. A call releases the GIL."""
        function: Any = CFUNCTYPE(result, *parameters)(self._library.function(name))
        function.keeps_alive = self
        return function


@cache
def _load() -> Callable[..., int]:
    """Return `solver.ll`'s function."""

    def build() -> tuple[Solver, bytes]:
        code = native.compile_module(module_text(jar))
        return Solver(code), code

    jar = exclusively(open_jar)  # even with a warm cache, so that a fault shows at once
    folder = Path(__file__).parent
    sources = [*sorted(folder.glob("*.py")), *sorted(folder.glob("*.ll")), Path(native.__file__)]
    # The jar's SHA-256 is in our source.
    file = file_for("lapack", *(source.read_bytes() for source in sources))
    solver = load_or_build(file, Solver, build)
    return exclusively(lambda: solver.function("solve", c_int64, c_int64, *[c_void_p] * 6, c_int32))
