"""Compare a block of numbers with one limit at once, and visit those that pass.

A mask has a bit for each of BLOCK numbers, with the first number's lowest. LLVM turns the
comparison into the processor's vector instructions. A plain loop would either branch on each
number, and be mispredicted, or store something for each.

The array must be contiguous, and hold the whole block. NaN passes. Each function's body says what
it does, and runs with NUMBA_DISABLE_JIT.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekatwin.kernels.compiler.jit import before_compiling

BLOCK = 64


def _packed(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags.reshape(BLOCK), bitorder="little").tobytes(), "little")


def at_most(numbers: NDArray[Any], start: int, limit: Any) -> int:
    return _packed(~(numbers[start : start + BLOCK] > limit))


def at_least(numbers: NDArray[Any], start: int, limit: Any) -> int:
    return _packed(~(numbers[start : start + BLOCK] < limit))


def first_of(mask: int) -> int:
    """Return the place of the lowest bit. There must be one."""
    return int(mask & -mask).bit_length() - 1


def last_of(mask: int) -> int:
    """Return the place of the highest bit. There must be one."""
    return mask.bit_length() - 1


@before_compiling
def _declare() -> None:
    from wekatwin.kernels.compiler import mask_instructions

    mask_instructions.declare(at_most, at_least, first_of, last_of)
