"""java.util.Random. The generator is an array of one integer, which each draw advances."""

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Ints
from wekatwin.kernels.compiler.jit import helper, kernel

_MULTIPLIER = 0x5DEECE66D
_MASK = (1 << 48) - 1


def generator(seed: int) -> Ints:
    """Return the state of `new Random(seed)`."""
    return np.array([(int(seed) ^ _MULTIPLIER) & _MASK], dtype=np.int64)


@kernel
def string_hash(units: NDArray[np.uint16]) -> int:
    """Java's `String.hashCode`, from which WEKA makes seeds."""
    value = 0
    for unit in units:
        value = (31 * value + int(unit)) & 0xFFFFFFFF
    return value - (value >> 31 << 32)


@helper
def _advance(state: Ints) -> int:
    advanced = (int(state[0]) * _MULTIPLIER + 11) & _MASK
    state[0] = advanced
    return advanced


@helper
def boolean(state: Ints) -> bool:
    return _advance(state) >> 47 != 0


@helper
def uniform(state: Ints) -> float:
    high = _advance(state) >> 22
    return ((high << 27) + (_advance(state) >> 21)) / (1 << 53)


@kernel
def int32(state: Ints) -> int:
    return ((_advance(state) >> 16) ^ (1 << 31)) - (1 << 31)


@kernel
def below(state: Ints, bound: int) -> int:
    """Draw from 0 to `bound` - 1. A bound of 1 still uses up a draw."""
    while True:
        bits = _advance(state) >> 17
        if bound & (bound - 1) == 0:
            return (bound * bits) >> 31
        remainder = np.int64(np.uint32(bits) % np.uint32(bound))  # 32-bit division is quicker
        if bits - remainder + bound <= 1 << 31:
            return remainder  # type: ignore[return-value]


@kernel
def shuffle(state: Ints, items: Codes) -> None:
    """Shuffle in place, as WEKA shuffles rows and Java shuffles lists."""
    for last in range(len(items) - 1, 0, -1):
        other = np.uint32(below(state, last + 1))
        items[last], items[other] = items[other], items[last]
