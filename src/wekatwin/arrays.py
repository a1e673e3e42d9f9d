"""The kinds of array that the package passes around."""

import mmap
import sys
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
#: Row numbers and class codes. Unsigned, so that a kernel's indexing skips the test for a negative.
Codes = NDArray[np.uint32]
#: From so many cells on, a table's memory is worth sparing, as `blank_table` does.
MANY_CELLS = 2**22


def blank_table(height: int, width: int) -> Floats:
    """Return zeros for a sparse table: only the pages that are written to take memory.

    On Linux `np.zeros` asks for pages of 2 MB, and a few cells then claim the whole table.
    """
    if sys.platform == "linux" and height * width >= MANY_CELLS:
        with suppress(OSError):  # NumPy then raises MemoryError, or has no such pages either
            pages = mmap.mmap(-1, height * width * 8, access=mmap.ACCESS_COPY)
            pages.madvise(mmap.MADV_NOHUGEPAGE)
            return np.frombuffer(pages).reshape(height, width)
    return np.zeros((height, width))


def sum_in_order(terms: Floats) -> float:
    """Add from left to right, as WEKA does. `cumsum` does so; `sum` need not."""
    return float(terms.cumsum()[-1]) if len(terms) else 0.0


def expect(array: Any, dtype: type, *shape: int, below: int | None = None, low: int = 0) -> None:
    """Check a stored array. A length of -1 is any length; values lie from `low` to `below` - 1."""
    if not (isinstance(array, np.ndarray) and array.dtype == dtype and array.ndim == len(shape)):
        raise ValueError("an array has the wrong type")
    if any(wanted not in (-1, found) for wanted, found in zip(shape, array.shape, strict=True)):
        raise ValueError(f"an array has the shape {array.shape}, not {shape}")
    if below is not None and ((array < low) | (array >= below)).any():
        raise ValueError("an index is out of range")
