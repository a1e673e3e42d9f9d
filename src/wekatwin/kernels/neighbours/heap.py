"""The k nearest rows, and all that tie with the k-th, in the order in which WEKA counts them.

The order among equally near rows comes from WEKA's binary heap. It matters when their weights
differ: the last bit of a sum can decide between two classes.
"""

from wekatwin.arrays import Codes, Floats
from wekatwin.kernels.compiler.jit import helper


@helper
def nearest(distances: Floats, k: int, found: Codes) -> int:
    """List the neighbours in `found`, nearest first, and return their number. 1 ≤ k ≤ rows."""
    heap = found[:k]  # the farthest on top; the ties are listed after it
    for row in range(k):
        _push(heap, row, row, distances)
    count, farthest = k, distances[heap[0]]
    for row in range(k, len(distances)):
        if distances[row] > farthest:
            continue
        if distances[row] == farthest:
            found[count] = row
            count += 1
            continue
        evicted = _pop(heap, k, distances)
        _push(heap, k - 1, row, distances)
        if distances[heap[0]] == farthest:
            found[count] = evicted
            count += 1
        else:
            count, farthest = k, distances[heap[0]]
    for size in range(k, 1, -1):
        heap[size - 1] = _pop(heap, size, distances)
    return count


@helper
def _push(heap: Codes, size: int, row: int, distances: Floats) -> None:
    place = size
    while place > 0 and distances[row] > distances[heap[(place - 1) >> 1]]:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = row


@helper
def _pop(heap: Codes, size: int, distances: Floats) -> int:
    top, sinking, place = heap[0], heap[size - 1], 0
    while 2 * place + 1 < size - 1:
        child = 2 * place + 1
        if child + 1 < size - 1 and distances[heap[child + 1]] >= distances[heap[child]]:
            child += 1
        if not distances[sinking] < distances[heap[child]]:
            break
        heap[place], place = heap[child], child
    heap[place] = sinking
    return top
