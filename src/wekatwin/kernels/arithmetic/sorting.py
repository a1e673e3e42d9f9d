"""WEKA's unstable quicksort. Where it leaves equal values fixes the order of later sums.

The exchanges are WEKA's, but they are found without branching on each key: a partition takes a
mask of where each of its two scans would stop, and pairs the bits off. Where all keys are
equal the exchanges are known beforehand, and no key is looked at.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.masks import BLOCK, at_least, at_most, first_of, last_of
from wekatwin.kernels.arithmetic.numeric import LARGEST
from wekatwin.kernels.compiler.jit import allocating_helper, as_int64, helper, inlined_helper

_SHORT = 128
#: A key, and its row.
Entry = tuple[int, int]


def _orders_of_equal_keys() -> NDArray[np.uint8]:
    """Row n, up to its n-th entry, is the order in which the sort leaves n equal keys."""
    orders = np.tile(np.arange(_SHORT, dtype=np.uint8), (_SHORT + 1, 1))
    for n in range(4, len(orders)):
        order, middle = orders[n, :n], (n - 1) // 2
        order[[middle, -2]] = order[[-2, middle]]
        order[1:-2] = order[-3:0:-1]  # both scans stop at every key
        order[[middle, -2]] = order[[-2, middle]]
        for side in (order[:middle], order[middle + 1 :]):
            side[:] = side[orders[len(side), : len(side)]]
    return orders


_EQUAL_ORDERS = _orders_of_equal_keys()


class Sorter(NamedTuple):
    """Working space."""

    keys: Ints
    spare: Codes
    pending: Ints


@allocating_helper
def new_sorter(n: int) -> Sorter:
    return Sorter(np.empty(n + BLOCK, np.int64), np.empty(n, np.uint32), np.empty(n + 2, np.int64))


@helper
def sort_rows(column: Floats, rows: Codes, sorter: Sorter) -> int:
    """Sort `rows` in place by `column`, missing values last. Return how many are known."""
    n_known = 0
    for position in range(len(rows)):
        value = column[rows[position]]
        known = value == value
        n_known += known
        # Integers in the same order as the doubles; adding 0 makes -0 equal to 0.
        bits = np.float64(value + 0.0 if known else LARGEST).view(np.int64)
        sorter.keys[position] = bits ^ ((bits >> 63) & 0x7FFFFFFFFFFFFFFF)
    _quicksort(rows, sorter)
    return n_known


@helper
def _exchange(keys: Ints, order: Codes, first: int, second: int) -> None:
    a, b = np.uint32(first), np.uint32(second)
    keys[a], keys[b] = keys[b], keys[a]
    order[a], order[b] = order[b], order[a]


@helper
def _ordered(a: Entry, b: Entry) -> tuple[Entry, Entry]:
    """Return the smaller first. Bit masks exchange them, since a branch would be mispredicted."""
    (key_a, from_a), (key_b, from_b) = a, b
    wrong = -as_int64(key_a > key_b)  # all bits or none
    key_bits, from_bits = (key_a ^ key_b) & wrong, (from_a ^ from_b) & wrong
    return (key_a ^ key_bits, from_a ^ from_bits), (key_b ^ key_bits, from_b ^ from_bits)


@helper
def _put_in_order(keys: Ints, order: Codes, left: int, middle: int, right: int) -> None:
    """Order three entries, or two if `middle` is `left`."""
    i, j, k = np.uint64(left), np.uint64(middle), np.uint64(right)
    a, b = _ordered((keys[i], as_int64(order[i])), (keys[j], as_int64(order[j])))
    a, c = _ordered(a, (keys[k], as_int64(order[k])))
    b, c = _ordered(b, c)
    keys[j], order[j] = b
    keys[i], order[i] = a
    keys[k], order[k] = c


@helper
def _quicksort(order: Codes, sorter: Sorter) -> None:
    keys, spare, pending = sorter
    pending[0], pending[1] = 0, len(order) - 1
    top = 2
    while top:
        top -= 2
        left, right = pending[top], pending[top + 1]
        while right > left:
            middle = (left + right) >> 1
            _put_in_order(keys, order, left, middle, right)
            if right - left < 3:
                break
            if keys[np.uint64(left)] != keys[np.uint64(right)] or _vary(keys[left:right]):
                middle = _partition(keys, order, left, middle, right)
            elif _move_equal_keys(order[left : right + 1], spare):
                break
            pending[top], pending[top + 1] = middle + 1, right
            top += 2 * (right - middle > 1)
            right = middle - 1


@inlined_helper
def _partition(keys: Ints, order: Codes, left: int, middle: int, right: int) -> int:
    """Part the range by the key at `middle`, and return where that key ends up.

    One scan goes up and one goes down. The pivot stops the first, and the key at `left` the second.
    """
    _exchange(keys, order, middle, right - 1)
    pivot, meeting = keys[np.uint64(right - 1)], right - 1
    up_block, down_block = left + 1, max(right - 1 - BLOCK, left)
    ups = at_least(keys, up_block, pivot)
    downs = at_most(keys, down_block, pivot) & ((2 << int(right - 2 - down_block)) - 1)
    while True:
        while not ups:
            up_block += BLOCK
            ups = at_least(keys, up_block, pivot)
        while not downs:
            step = min(BLOCK, int(down_block - left))
            down_block -= step
            downs = at_most(keys, down_block, pivot) & ((2 << (step - 1)) - 1)
        last = last_of(downs)
        up, down = up_block + first_of(ups), down_block + last
        if up >= down:
            break
        _exchange(keys, order, up, down)
        ups, downs, meeting = ups & (ups - 1), downs ^ (1 << last), down
    meeting = min(meeting, up)
    _exchange(keys, order, meeting, right - 1)
    return meeting


@helper
def _vary(keys: Ints) -> bool:
    vary = False
    for position in range(len(keys)):
        vary |= keys[position] != keys[0]
    return vary


@helper
def _move_equal_keys(order: Codes, spare: Codes) -> bool:
    """Finish a short range and return True, or partition a long one about its middle."""
    n, middle = len(order), (len(order) - 1) >> 1
    for position in range(n):
        spare[position] = order[position]
    if n <= _SHORT:
        for position in range(n):
            order[position] = spare[_EQUAL_ORDERS[n, position]]
        return True
    spare[middle], spare[n - 2] = spare[n - 2], spare[middle]
    for position in range(1, n - 2):
        order[position] = spare[np.uint64(n - 2 - position)]
    order[n - 2], order[middle] = order[middle], spare[n - 2]
    return False
