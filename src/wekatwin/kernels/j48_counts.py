"""Grow a J48 tree quickly when every row weighs 1 and nothing is missing.

All sums are then whole numbers, so their order is free, and the tree is the one that `j48_grow`
gives. Rotated data is always of this kind.

- A column with few distinct values, nominal or not, is kept as counts by value and class. Only
  the smaller children of a node are counted; the largest gets what is left.
- Any other column is sorted once, and its order is handed down.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.kernels import j48_draft, j48_split
from wekatwin.kernels.j48_draft import Draft, Settings
from wekatwin.kernels.j48_grow import adopt
from wekatwin.kernels.j48_index import Index
from wekatwin.kernels.jit import Codes, Flags, Floats, Ints, Records, helper, kernel, wide
from wekatwin.kernels.numeric import TOLERANCE, exceeds
from wekatwin.kernels.tree import AT_MOST, branch_of


class _Scratch(NamedTuple):
    values: Floats
    labels: Codes
    weights: Floats
    sides: Floats
    tally: Codes


@kernel
def grow(
    draft: Draft,
    columns: Floats,
    sizes: Ints,
    y: Codes,
    averaged: Flags,
    settings: Settings,
    table: Floats,
    index: Index,
) -> Draft:
    """Do what `j48_grow.grow` does. The sorted lists of `index` are used up."""
    n_rows, n_classes, n_levels = len(y), draft.class_weights.shape[1], len(index.levels)
    widest = 2
    for size in sizes:
        widest = max(widest, size)
    offers = np.empty(len(sizes), j48_split.OFFER)
    level_totals = np.empty(n_levels, np.float64)
    scratch = _Scratch(
        np.empty(n_rows, np.float64),
        np.empty(n_rows, np.uint32),
        np.empty(n_rows, np.float64),
        np.empty((2, n_classes), np.float64),
        np.empty(2 * n_classes, np.uint32),
    )
    side = np.empty(n_rows, np.uint32)
    # A smaller child has at most half of its parent's rows, so few tables are live at once.
    counts = np.empty((2 + int(np.log2(n_rows)), n_levels, n_classes), np.float64)
    # Each entry: a node, its table, whether to count it afresh, and which copy has its lists.
    pending = np.empty((len(counts) * widest, 4), np.int64)
    pending[0, 0], pending[0, 1], pending[0, 2], pending[0, 3] = 0, 1, True, 0
    j48_draft.weigh(draft, wide(0), y)
    for level in range(n_levels):
        for label in range(n_classes):
            counts[0, level, label] = 0.0

    top = 1
    while top:
        top -= 1
        node, slot, afresh, copy = (
            pending[top, 0],
            pending[top, 1],
            pending[top, 2],
            pending[top, 3],
        )
        if afresh:
            _count(index, j48_draft.rows_of(draft, node)[0], y, counts[slot], counts[slot - 1])
        if not j48_draft.may_split(draft, node, settings.min_weight):
            continue
        _make_offers(
            offers, draft, node, sizes, y, index, copy, counts[slot], level_totals, scratch,
            settings, table,
        )  # fmt: skip
        column = j48_split.winning_column(offers, averaged)
        if column < 0:
            continue

        draft = j48_draft.with_room(draft, widest, wide(0))
        branches = level_totals[index.first_level[column] :]
        adopt(draft, node, column, offers[column], branches, sizes[column], settings)
        if sizes[column] <= 0 and settings.lower_cuts:
            exactly = settings.numeric_test == AT_MOST
            cut = _lowered_cut(index, column, columns[column], offers[column]["cut"], exactly)
            draft.nodes[node]["cut"] = cut
        largest = _divide_rows(draft, node, columns[column], y, side, scratch.labels)

        first, count = draft.nodes[node]["first_child"], draft.nodes[node]["n_children"]
        growing = False
        for child in range(first, first + count):
            growing |= j48_draft.may_split(draft, child, settings.min_weight)
        if not growing:
            continue
        _divide_lists(draft, node, index, copy, side)
        for offset in range(count):  # the largest goes in first, and so comes out last
            child = first + (largest + offset) % count
            pending[top, 0], pending[top, 1] = child, slot + (offset > 0)
            pending[top, 2], pending[top, 3] = offset > 0, 1 - copy
            top += 1
    return draft


@helper
def _count(index: Index, rows: Codes, y: Codes, counts: Floats, parent_counts: Floats) -> None:
    """Count `rows` by level and class, and take them out of their parent's counts."""
    for level in range(counts.shape[0]):
        for label in range(counts.shape[1]):
            counts[level, label] = 0.0
    for row in rows:
        label = y[row]
        for level in index.level_of[row]:
            counts[level, label] += 1.0
    for level in range(counts.shape[0]):
        for label in range(counts.shape[1]):
            parent_counts[level, label] -= counts[level, label]


@helper
def _make_offers(
    offers: Records,
    draft: Draft,
    node: int,
    sizes: Ints,
    y: Codes,
    index: Index,
    copy: int,
    counts: Floats,
    level_totals: Floats,
    scratch: _Scratch,
    settings: Settings,
    table: Floats,
) -> None:
    start, stop = draft.nodes[node]["start"], draft.nodes[node]["stop"]
    total, class_weights = draft.nodes[node]["total"], draft.class_weights[node]
    least = j48_split.least_side(total, len(class_weights), settings.min_weight)
    for column in range(len(sizes)):
        offer = offers[column]
        offer["known"] = total
        first, end = index.first_level[column], index.first_level[column + 1]
        if sizes[column] > 0:
            for level in range(first, end):
                level_totals[level] = 0.0
                for count in counts[level]:
                    level_totals[level] += count
            j48_split.offer_labels(
                offer, counts[first:end], level_totals[first:end], class_weights, total,
                settings, table,
            )  # fmt: skip
            continue

        if end > first:
            n_cells = _list_cells(counts[first:end], index.levels[first:end], scratch)
            values = scratch.values[:n_cells]
            found = j48_split.best_cut(
                values, scratch.labels, scratch.weights, class_weights, total, total, least,
                scratch.sides, table,
            )  # fmt: skip
        else:
            values = index.values[copy, index.list_of[column], start:stop]
            rows = index.rows[copy, index.list_of[column], start:stop]
            found = _best_cut(values, rows, y, class_weights, least, scratch.tally, table)
        j48_split.offer_cut(offer, values, found, total, settings, table)


@helper
def _list_cells(counts: Floats, levels: Floats, scratch: _Scratch) -> int:
    """List each cell that is not empty as one weighted row. Return their number."""
    n = 0
    for level in range(len(levels)):
        for label in range(counts.shape[1]):
            count = counts[level, label]
            if count > 0:
                scratch.values[n], scratch.labels[n], scratch.weights[n] = (
                    levels[level], label, count,
                )  # fmt: skip
                n += 1
    return n


@helper
def _best_cut(
    values: Floats,
    rows: Codes,
    y: Codes,
    class_weights: Floats,
    least: float,
    tally: Codes,
    table: Floats,
) -> tuple[int, float, float, int]:
    """`j48_split.best_cut` for rows that weigh 1: each step changes four entries of `table`."""
    n, n_classes = len(values), len(class_weights)
    left, right = tally[:n_classes], tally[n_classes:]
    cells = 0.0
    for label in range(n_classes):
        left[label], right[label] = 0, class_weights[label]
        cells += table[right[label]]
    before = table[n] - cells
    margin = max(1, int(least - TOLERANCE) + 1)
    n_left, best_gain, n_candidates, needed = 0, 0.0, 0, before
    one = np.uint32(1)
    for position in range(n - margin):
        label = y[rows[position]]
        went, stay = left[label], right[label]
        left[label], right[label] = went + one, stay - one
        cells += (table[went + one] - table[went]) - (table[stay] - table[stay - one])
        if position + 1 < margin:
            continue
        parted = values[position] + j48_split.LEAST_GAP < values[position + 1]
        n_candidates += parted
        sides = table[position + 1] + table[np.uint64(n - 1 - position)]
        # The running sum only screens: its rounding is far below the tolerance on a gain.
        if parted & (sides - cells < needed):
            after = sides
            for label in range(n_classes):
                after -= table[left[label]] + table[right[label]]
            gain = j48_split.gain_of(before - after, float(n), float(n))
            if exceeds(gain, best_gain):
                n_left, best_gain, needed = position + 1, gain, after
    return n_left, float(n_left), best_gain, n_candidates


@helper
def _lowered_cut(index: Index, column: int, values: Floats, cut: float, exactly: bool) -> float:
    """`j48_draft.lowered_cut` without a look at every row, where that is possible."""
    first, end = index.first_level[column], index.first_level[column + 1]
    if end > first:
        return j48_draft.lowered_cut(index.levels_as_met[first:end], cut, exactly)
    order = index.order[index.list_of[column]]
    low, high = 0, len(order)
    while high - low > 1:
        middle = (low + high) // 2
        value = values[order[middle]]
        if value <= cut if exactly else value - cut < TOLERANCE:
            low = middle
        else:
            high = middle
    found = values[order[low]]
    while not exactly and low > 0 and not exceeds(found, values[order[low - 1]]):
        low -= 1
        if values[order[low]] != found:  # within the tolerance, the earlier row wins
            return j48_draft.lowered_cut(values, cut, exactly)
    return found


@helper
def _divide_rows(
    draft: Draft, node: int, values: Floats, y: Codes, side: Codes, spare: Codes
) -> int:
    """Part the node's rows in place, and note each row's branch. Return the largest branch."""
    parent, children = draft.nodes[node], j48_draft.children_of(draft, node)
    rows = j48_draft.rows_of(draft, node)[0]
    first, test, cut = parent["first_child"], parent["test"], parent["cut"]
    class_weights = draft.class_weights[first : first + len(children)]
    for branch in range(len(children)):
        for label in range(class_weights.shape[1]):
            class_weights[branch, label] = 0.0
    for position in range(len(rows)):
        row = spare[position] = rows[position]
        side[row] = branch_of(test, cut, values[row])
        class_weights[side[row], y[row]] += 1.0

    largest, start = 0, parent["start"]
    for branch in range(len(children)):
        child = children[branch]
        child["start"] = child["stop"] = start
        child["total"] = 0.0
        for weight in class_weights[branch]:
            child["total"] += weight
        start += int(child["total"])
        if child["total"] > children[largest]["total"]:
            largest = branch
    for row in spare[: len(rows)]:
        child = children[side[row]]
        draft.rows[child["stop"]] = row
        child["stop"] += 1
    return largest


@helper
def _divide_lists(draft: Draft, node: int, index: Index, copy: int, side: Codes) -> None:
    """Move the node's part of each sorted list to the other copy, child by child."""
    start, stop = draft.nodes[node]["start"], draft.nodes[node]["stop"]
    children = j48_draft.children_of(draft, node)
    for number in range(index.rows.shape[1]):
        rows, values = index.rows[copy, number, start:stop], index.values[copy, number, start:stop]
        new_rows, new_values = index.rows[1 - copy, number], index.values[1 - copy, number]
        if len(children) == 2:  # both cursors stay in registers, and nothing branches
            left, right = children[0]["start"], children[1]["start"]
            for position in range(len(rows)):
                goes_right = wide(side[rows[position]])
                place = np.uint64(left + (-goes_right & (right - left)))
                new_rows[place], new_values[place] = rows[position], values[position]
                left += 1 - goes_right
                right += goes_right
            continue
        for child in children:
            child["stop"] = child["start"]
        for position in range(len(rows)):
            child = children[side[rows[position]]]
            new_rows[child["stop"]], new_values[child["stop"]] = rows[position], values[position]
            child["stop"] += 1
