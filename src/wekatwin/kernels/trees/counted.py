"""Score a column by counting, for the trees of a forest with a nominal class.

Where a node's rows have whole weights and no missing value, every sum in it and below it is exact,
and so the same in any order. Nothing needs sorting then. The rows are counted by the rank of their
value, which is worked out once for the forest, and each x·ln x is in the table. The gains are those
of `entropy.offer` to the last bit.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Flags, Floats, Ints
from wekatwin.kernels.arithmetic.masks import first_of
from wekatwin.kernels.arithmetic.numeric import LN2, add_up
from wekatwin.kernels.compiler.jit import allocating_helper, as_int64, helper, inlined_helper
from wekatwin.kernels.trees.branching import LEFT, RIGHT, cut_between
from wekatwin.kernels.trees.tree import LABEL

#: Ranks × classes, beyond which a tree's counters would take too much memory.
MOST_COUNTERS = 2**25


class Ranks(NamedTuple):
    #: Columns × rows: a label's code, or a number's place among the column's distinct values.
    of_rows: Codes
    #: The numeric columns' distinct values, one column after another, and where each starts.
    values: Floats
    starts: Ints
    #: By row: whether any value is missing.
    incomplete: Flags
    most: int


class Counter(NamedTuple):
    """Working space. The first three are all zeros between one column and the next."""

    #: By rank, and within it by class.
    counts: Codes
    #: A bit for each rank that the node has, 32 to a mask.
    rank_masks: Codes
    #: A bit for each of `rank_masks` that is not 0, so that a small node skips the empty ones.
    used_masks: Codes
    #: The ranks that the node has, ascending.
    present: Codes
    #: The classes' counts: in the node, and left of the moving cut.
    totals: Codes
    left: Codes
    #: By row.
    weights: Codes
    #: By branch, for `divide`.
    ends: Ints


def ranks_of(columns: Floats, n_labels: Ints) -> Ranks:
    of_rows, distinct = np.empty(columns.shape, np.uint32), []
    for values, ranks, size in zip(columns, of_rows, n_labels, strict=True):
        if size:
            own, ranks[:] = values[:0], np.fmax(values, 0)  # `fmax` makes a missing value 0
        else:
            own, ranks[:] = np.unique(values, return_inverse=True)
        distinct.append(own)
    sizes = np.array([len(own) for own in distinct], np.int64)
    incomplete = np.logical_or.reduce(np.isnan(columns), axis=0)
    most = int(max(sizes.max(), n_labels.max()))
    return Ranks(of_rows, np.concatenate(distinct), sizes.cumsum() - sizes, incomplete, most)


@allocating_helper
def new_counter(n_ranks: int, n_classes: int, weights: Floats) -> Counter:
    whole = np.empty(len(weights), np.uint32)
    for row in range(len(weights)):
        whole[row] = weights[row]
    return Counter(
        np.zeros(n_ranks * n_classes, np.uint32),
        np.zeros(n_ranks // 32 + 1, np.uint32),
        np.zeros(n_ranks // 1024 + 1, np.uint32),
        np.empty(n_ranks, np.uint32),
        np.empty(n_classes, np.uint32),
        np.empty(n_classes, np.uint32),
        whole,
        np.empty(n_ranks + 2, np.int64),
    )


@helper
def applies(ranks: Ranks, rows: Codes) -> bool:
    for row in rows:  # noqa: SIM110, since Numba compiles no generator here
        if ranks.incomplete[row]:
            return False
    return True


@helper
def begin(class_weights: Floats, counter: Counter, logs: Floats) -> tuple[float, float]:
    """Take up a node. Return its entropy and its weight."""
    terms = total = 0.0
    for label in range(len(class_weights)):
        counter.totals[label] = class_weights[label]
        terms -= logs[counter.totals[label]]
        total += class_weights[label]
    return (terms + logs[np.uint32(total)]) / (total * LN2), total


@inlined_helper
def offer(
    y: Codes,
    ranks: Ranks,
    column: int,
    nominal: bool,
    rows: Codes,
    counter: Counter,
    node: tuple[float, float],
    logs: Floats,
    table: Floats,
) -> tuple[float, float]:
    """Return a column's gain and cut, and fill `table`. With one value only, the gain is -∞."""
    codes, n_classes = ranks.of_rows[column], np.uint64(table.shape[1])
    # Two classes have their own copy of the loops, which LLVM can unroll.
    if nominal and n_classes == 2:
        return _offer_labels(y, codes, rows, counter, node, logs, table, np.uint64(2)), 0.0
    if nominal:
        return _offer_labels(y, codes, rows, counter, node, logs, table, n_classes), 0.0
    if n_classes == 2:
        gain, place = _offer_cut(y, codes, rows, counter, node, logs, table, np.uint64(2))
    else:
        gain, place = _offer_cut(y, codes, rows, counter, node, logs, table, n_classes)
    if place < 0:
        return gain, 0.0
    values, present = ranks.values[ranks.starts[column] :], counter.present
    return gain, cut_between(values[present[place]], values[present[place + 1]])


@inlined_helper
def _offer_labels(
    y: Codes,
    codes: Codes,
    rows: Codes,
    counter: Counter,
    node: tuple[float, float],
    logs: Floats,
    table: Floats,
    n_classes: np.uint64,
) -> float:
    counts, weights = counter.counts, counter.weights
    for row in rows:
        counts[codes[row] * n_classes + y[row]] += weights[row]
    terms, n_present = 0.0, 0
    for branch in range(np.uint64(len(table))):
        margin = np.uint64(0)
        for label in range(n_classes):
            count = counts[branch * n_classes + label]
            counts[branch * n_classes + label], table[branch, label] = 0, count
            terms += logs[count]
            margin += count
        terms -= logs[margin]
        n_present += int(margin > 0)
    return _gain(terms, node) if n_present > 1 else -np.inf


@inlined_helper
def _offer_cut(
    y: Codes,
    ranks: Codes,
    rows: Codes,
    counter: Counter,
    node: tuple[float, float],
    logs: Floats,
    table: Floats,
    n_classes: np.uint64,
) -> tuple[float, int]:
    """Return the gain, and the place in `counter.present` of the rank below the cut; or -1."""
    counts, rank_masks, _, _, totals, left, weights, _ = counter
    for row in rows:
        rank = ranks[row]
        counts[rank * n_classes + y[row]] += weights[row]
        rank_masks[np.uint32(rank >> 5)] |= 1 << (rank & 31)
    n_present, present = _list_ranks(counter, ranks, rows), counter.present

    for label in range(n_classes):
        left[label] = 0
    best, best_terms, best_gain, total = -1, -np.inf, -np.inf, np.uint64(node[1])
    for place in range(n_present):
        first, terms, left_total = present[place] * n_classes, 0.0, np.uint64(0)
        for label in range(n_classes):
            count = np.uint32(left[label] + counts[first + label])
            left[label], counts[first + label] = count, 0
            terms += logs[count]
            left_total += count
        terms -= logs[left_total]
        for label in range(n_classes):
            terms += logs[np.uint32(totals[label] - left[label])]
        terms -= logs[total - left_total]
        # The gain rises with the terms, but rounding can make two of them give the same gain.
        if terms > best_terms and place < n_present - 1 and _gain(terms, node) > best_gain:
            best, best_terms, best_gain = place, terms, _gain(terms, node)
            for label in range(n_classes):
                table[LEFT, label], table[RIGHT, label] = left[label], totals[label] - left[label]
    return best_gain, best


@helper
def divide(
    rows: Codes,
    codes: Codes,
    values: Floats,
    test: int,
    cut: float,
    table: Floats,
    start: int,
    ends: Ints,
    divided: Codes,
) -> bool:
    """Send the rows down, in one pass. Return False if `divided` has too few places.

    From `start` on, each branch gets as many places as it has weight, the last branch first. Its
    rows go at the front of those, and `ends` notes where they end.
    """
    for branch in range(len(table) - 1, -1, -1):
        ends[branch] = start
        start += int(add_up(table[branch]))
    if start > len(divided):
        return False
    for row in rows:
        side = codes[row] if test == LABEL else np.uint32(values[row] >= cut)
        divided[np.uint64(ends[side])] = row
        ends[side] += 1
    return True


@helper
def _gain(terms: float, node: tuple[float, float]) -> float:
    entropy, weight = node
    return entropy - -terms / (weight * LN2)


@helper
def _list_ranks(counter: Counter, ranks: Codes, rows: Codes) -> int:
    """List the ranks that `rows` have marked, and clear the masks. Return their number."""
    rank_masks, used_masks, count = counter.rank_masks, counter.used_masks, 0
    if len(rank_masks) < len(rows):  # whichever is shorter
        for place in range(len(rank_masks)):
            used_masks[place >> 5] |= int(rank_masks[place] != 0) << (place & 31)
    else:
        for row in rows:
            used_masks[np.uint32(ranks[row] >> 10)] |= 1 << (ranks[row] >> 5 & 31)
    for block in range(len(used_masks)):
        used, used_masks[block] = as_int64(used_masks[block]), 0
        while used:
            place = 32 * block + first_of(used)
            mask, rank_masks[np.uint64(place)] = as_int64(rank_masks[np.uint64(place)]), 0
            used &= used - 1
            while mask:
                counter.present[np.uint64(count)] = 32 * place + first_of(mask)
                mask &= mask - 1
                count += 1
    return count
