"""What WEKA's cache of kernel values would hold, without the values.

That cache is behaviour. The RBF formula rounds differently for (i, j) and for (j, i), and the cache
keeps the one that was asked for first, until it is pushed out. WEKA also prints the misses.

A pair of rows has a key. Divided by the cache's size, that leaves the number of a bucket of four
slots, and the quotient is the pair's tag. A slot holds 2·(tag + 1), plus 1 if the pair came in with
its later row first. Where no bucket can overflow, a table of all pairs does the same in a third of
the time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Flags, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.compiler.jit import as_int64, helper

#: Two sizes have a meaning of their own: keep nothing; find all at once, with the later row first.
NO_CACHE, FULL_CACHE = -1, 0
DEFAULT_SIZE = 250_007
_MOST_TAGS = 2**31 - 2


class Cache(NamedTuple):
    size: int
    n_rows: int
    #: Buckets × slots.
    slots: Codes
    #: Rows × rows, or else empty. A pair's cell is as its slot would be with the tag 0.
    pairs: NDArray[np.uint8]
    #: One number each.
    requests: Ints
    hits: Ints


def new_cache(size: int, n_rows: int) -> Cache:
    if n_rows**2 > size * _MOST_TAGS > 0:
        raise DataError(f"The kernel's cache (-C {size}) is too small for {n_rows:,} rows.")
    all_fit = n_rows**2 <= 4 * size
    slots = np.zeros((0 if all_fit else max(size, 0), 4), np.uint32)
    pairs = np.zeros((n_rows, n_rows) if all_fit else (0, 0), np.uint8)
    return Cache(size, n_rows, slots, pairs, np.zeros(1, np.int64), np.zeros(1, np.int64))


def misses_and_hits(cache: Cache) -> list[int]:
    """Return WEKA's counts, which overflow at 32 bits."""
    requests, hits = int(cache.requests[0]), int(cache.hits[0])
    counts = requests - hits, hits
    if cache.size == FULL_CACHE and requests:
        counts = cache.n_rows * (cache.n_rows + 1) // 2, requests
    return np.array(counts).astype(np.int32).tolist()


@helper
def request_all(cache: Cache, first: int, second: int, others: Codes, later_first: Flags) -> None:
    """Ask for each of `others` with the rows `first` and `second`, which is -1 if there is none.

    As WEKA does, this goes from last to first, takes both rows in turn, and in that case passes
    over those two themselves. `later_first` is 2 × others, for the order that each value has.
    """
    requests = hits = 0
    for place in range(len(others) - 1, -1, -1):
        at = np.uint64(place)
        other = as_int64(others[at])
        if second < 0 or (other != first and other != second):
            for side in range(1 if second < 0 else 2):
                row = second if side else first
                if len(cache.pairs):
                    is_hit, is_later = _request_pair(cache.pairs, row, other)
                elif len(cache.slots):
                    is_hit, is_later = _request_slot(cache, row, other)
                else:
                    is_hit, is_later = False, cache.size == FULL_CACHE or row > other
                later_first[side, at] = is_later
                requests, hits = requests + 1, hits + is_hit
    cache.requests[0] += requests
    cache.hits[0] += hits


@helper
def _request_pair(pairs: NDArray[np.uint8], row: int, other: int) -> tuple[bool, bool]:
    """Return whether the pair was there, and whether its value has the later row first."""
    cell = pairs[np.uint64(row), np.uint64(other)]
    if cell == 0:
        pairs[row, other] = pairs[other, row] = 2 + (row > other)
        return False, row > other
    return True, bool(cell & 1)


@helper
def _request_slot(cache: Cache, row: int, other: int) -> tuple[bool, bool]:
    """A hit changes places with the front. A miss enters there, and pushes the last out.

    Hits follow no pattern, so this is written for the compiler to need no branch.
    """
    key, size = np.uint64(max(row, other) + min(row, other) * cache.n_rows), np.uint64(cache.size)
    bucket, tag = cache.slots[key % size], as_int64(key // size) + 1
    a, b, c, d = as_int64(bucket[0]), as_int64(bucket[1]), as_int64(bucket[2]), as_int64(bucket[3])
    in_a, in_b, in_c, in_d = a >> 1 == tag, b >> 1 == tag, c >> 1 == tag, d >> 1 == tag
    is_miss = not in_a | in_b | in_c | in_d
    front = a * in_a + b * in_b + c * in_c + d * in_d + (2 * tag + (row > other)) * is_miss
    bucket[0] = front
    bucket[1] = b + (a - b) * (in_b | is_miss)
    bucket[2] = c + (a - c) * in_c + (b - c) * is_miss
    bucket[3] = d + (a - d) * in_d + (c - d) * is_miss
    return not is_miss, front & 1 == 1
