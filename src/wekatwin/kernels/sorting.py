"""WEKA's unstable quicksort. Where it leaves equal values fixes the order of later sums.

The exchanges are WEKA's, but they are found without branching on the data: a partition first
lists where each of its two scans would stop, and then pairs the lists off. A short range whose
keys all differ, or are all equal, has a known outcome, and is not partitioned at all.
"""

import sys
from typing import NamedTuple

import numpy as np

from wekatwin.kernels.jit import Codes, Floats, Ints, helper, kernel, view, wide

_LARGEST = sys.float_info.max
_SHORT, _SHORT_IF_EQUAL = 16, 128


def _orders_of_equal_keys() -> Codes:
    """Row n, up to its n-th entry, is the order in which the sort leaves n equal keys."""
    orders = np.tile(np.arange(_SHORT_IF_EQUAL, dtype=np.uint32), (_SHORT_IF_EQUAL + 1, 1))
    for n in range(4, len(orders)):
        order, middle, meeting = orders[n, :n], (n - 1) // 2, (n - 1) // 2
        order[[middle, -2]] = order[[-2, middle]]
        order[1:-2] = order[-3:0:-1]  # both scans stop at every key
        order[[meeting, -2]] = order[[-2, meeting]]
        for side in (order[:meeting], order[meeting + 1 :]):
            side[:] = side[orders[len(side), : len(side)]]
    return orders


_EQUAL_ORDERS = _orders_of_equal_keys()


class Sorter(NamedTuple):
    """Working space. After `sort_rows`, `order` holds the positions of the rows, ascending."""

    order: Codes
    keys: Ints
    high: Codes
    low: Codes
    pending: Ints


@kernel
def new_sorter(n: int) -> Sorter:
    return Sorter(
        np.empty(n, np.uint32),
        np.empty(n + _SHORT, np.int64),
        np.empty(n, np.uint32),
        np.empty(n, np.uint32),
        np.empty(n + 2, np.int64),
    )


@helper
def sort_rows(column: Floats, rows: Codes, sorter: Sorter) -> int:
    """Sort `rows` in place by `column`, missing values last. Return how many are known."""
    n, n_known = len(rows), 0
    for position in range(n):
        value = column[rows[position]]
        known = value == value
        n_known += known
        # Integers in the same order as the doubles; adding 0 makes -0 equal to 0.
        bits = np.float64(value + 0.0 if known else _LARGEST).view(np.int64)
        sorter.keys[position] = bits ^ ((bits >> 63) & 0x7FFFFFFFFFFFFFFF)
        sorter.order[position] = position
    for position in range(n, n + _SHORT):
        sorter.keys[position] = 0x7FFFFFFFFFFFFFFF
    _quicksort(sorter, n)
    for position in range(n):
        sorter.high[position] = rows[sorter.order[position]]
    for position in range(n):
        rows[position] = sorter.high[position]
    return n_known


@helper
def _exchange(keys: Ints, order: Codes, first: int, second: int) -> None:
    a, b = np.uint32(first), np.uint32(second)
    keys[a], keys[b] = keys[b], keys[a]
    order[a], order[b] = order[b], order[a]


@helper
def _put_in_order(keys: Ints, order: Codes, first: int, second: int) -> None:
    a, b = np.uint32(first), np.uint32(second)
    wrong = -wide(keys[a] > keys[b])  # all bits or none
    key_bits, order_bits = (keys[a] ^ keys[b]) & wrong, (order[a] ^ order[b]) & wrong
    keys[a] ^= key_bits
    keys[b] ^= key_bits
    order[a] ^= order_bits
    order[b] ^= order_bits


@view
def _settle(keys: Ints, order: Codes, spare: Codes) -> bool:
    """Finish a range if its outcome is known. No key after it is smaller than one in it."""
    n = len(order)
    first, middle, last = keys[0], keys[np.uint64((n - 1) >> 1)], keys[np.uint64(n - 1)]
    settled = False
    if first == last and n <= _SHORT_IF_EQUAL:
        settled = True
        for position in range(n):
            settled &= keys[position] == first
        for position in range(n if settled else 0):
            spare[position] = order[_EQUAL_ORDERS[n, position]]
    elif (n <= _SHORT) & (first < middle) & (middle < last):
        ranks = 0
        for position in range(n):
            rank = 0
            for other in range(_SHORT):
                rank += keys[other] < keys[position]
            spare[np.uint64(rank)] = order[position]
            ranks += rank
        settled = 2 * ranks == n * (n - 1)
    for position in range(n if settled else 0):
        order[position] = spare[position]
    return settled


@helper
def _quicksort(sorter: Sorter, n: int) -> None:
    order, keys, high, low, pending = sorter
    pending[0], pending[1] = 0, n - 1
    top = 2
    while top:
        top -= 2
        left, right = pending[top], pending[top + 1]
        while right > left:
            middle = (left + right) >> 1
            _put_in_order(keys, order, left, middle)
            _put_in_order(keys, order, left, right)
            _put_in_order(keys, order, middle, right)
            if right - left < 3 or _settle(keys[left:], order[left : right + 1], high):
                break
            _exchange(keys, order, middle, right - 1)
            pivot = keys[right - 1]

            n_high = n_low = 0
            for position in range(np.uint64(left + 1), np.uint64(right - 1)):
                high[np.uint64(n_high)] = low[np.uint64(n_low)] = position
                n_high += keys[position] >= pivot
                n_low += keys[position] <= pivot
            high[n_high] = right - 1

            meeting = right - 1
            pairs = 0
            while pairs < n_low:
                up, down = high[np.uint64(pairs)], low[np.uint64(n_low - 1 - pairs)]
                if up >= down:
                    break
                _exchange(keys, order, up, down)
                meeting = wide(down)
                pairs += 1
            meeting = min(meeting, wide(high[pairs]))
            _exchange(keys, order, meeting, right - 1)

            pending[top], pending[top + 1] = meeting + 1, right
            top += 2 * (right - meeting > 1)
            right = meeting - 1
