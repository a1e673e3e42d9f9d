"""Grow a J48 tree quickly when every row weighs 1 and nothing is missing.

All sums are then whole numbers, so their order is free, and the tree is the one that `j48_grow`
gives. Rotated data is always of this kind.

- A column with few distinct values, nominal or not, is kept as counts by value and class. Only
  the smaller children of a node are counted; the largest gets what is left.
- Any other column is sorted once, and its order is handed down.
"""

from typing import Any

import numpy as np

from wekatwin.kernels.j48 import draft as j48_draft
from wekatwin.kernels.j48 import prune as j48_prune
from wekatwin.kernels.j48 import scan as j48_scan
from wekatwin.kernels.j48 import split as j48_split
from wekatwin.kernels.j48.draft import Draft, Settings
from wekatwin.kernels.j48.grow import adopt
from wekatwin.kernels.j48.index import Index, Levels, Lists, new_index
from wekatwin.kernels.j48.scan import Scan
from wekatwin.kernels.jit import Codes, Floats, Ints, helper, kernel, wide
from wekatwin.kernels.numeric import LARGEST, TOLERANCE, exceeds
from wekatwin.kernels.trees.tree import AT_MOST, Tree, TreeArrays, branch_of


@kernel
def applies(columns: Floats, y: Codes, weights: Floats, n_classes: int) -> bool:
    plain = len(y) > 0
    for row in range(len(y)):
        plain &= (y[row] < n_classes) & (weights[row] == 1)
    for column in range(len(columns)):
        for row in range(len(y) * plain):
            plain &= abs(columns[column, row]) < LARGEST / 2  # known, and no midpoint overflows
    return plain


def grow(*arguments: Any) -> tuple[Tree, Floats]:
    """`grow.grow`, with `index_columns`' results as two more arguments."""
    arrays, class_weights = _grow(*arguments)
    return Tree(*arrays), class_weights


@kernel
def _grow(
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    weights: Floats,
    settings: Settings,
    table: Floats,
    levels: Levels,
    lists: Lists,
) -> tuple[TreeArrays, Floats]:
    """Do what `j48_grow.grow` does, without binary splits of nominal columns."""
    draft = j48_draft.new_draft(y, weights, settings.n_classes)
    index, widest = new_index(columns, levels, lists), j48_draft.most_branches(n_labels)
    scan = j48_scan.new_scan(len(n_labels), index.n_levels, len(y), settings.n_classes)
    # A smaller child has at most half of its parent's rows, so few tables are live at once.
    n_tables = 2 + int(np.log2(len(y)))
    counts = np.empty((n_tables, settings.n_classes, index.n_levels), np.uint32)
    # Each entry: a node, its table, whether to count it afresh, and which copy has its lists.
    pending = np.empty((n_tables * widest, 4), np.int64)
    pending[0, 0], pending[0, 1], pending[0, 2], pending[0, 3] = 0, 0, True, 0
    tally = np.empty(widest * settings.n_classes, np.uint32)
    spare = np.empty((2, len(y)), np.uint32), np.empty(widest, np.float64), tally
    j48_draft.weigh(draft, wide(0), y)
    top = wide(1)
    while top:
        draft = j48_draft.with_room(draft, widest, wide(0))
        top = _grow_on(
            draft, pending, top, counts, index, scan, spare, columns, n_labels, y, settings, table
        )
    return j48_prune.finish(draft, columns, y, settings)


@helper
def _grow_on(
    draft: Draft,
    pending: Ints,
    top: int,
    counts: Codes,
    index: Index,
    scan: Scan,
    spare: tuple[Codes, Floats, Codes],
    columns: Floats,
    n_labels: Ints,
    y: Codes,
    settings: Settings,
    table: Floats,
) -> int:
    """Work off `pending` for as long as the draft has room. Return how many entries are left."""
    side, moved, branches, tally = spare[0][0], spare[0][1], spare[1], spare[2]
    while top and draft.used[0] + len(branches) <= len(draft.nodes):
        top -= 1
        node, slot, copy = pending[top, 0], pending[top, 1], pending[top, 3]
        if pending[top, 2]:
            _count(index, j48_draft.rows_of(draft, node)[0], y, counts[slot])
            if node > 0:
                _subtract(counts[slot], counts[slot - 1])
        if not j48_draft.may_split(draft, node, settings.min_weight):
            continue
        lists = copy, draft.nodes[node]["start"], draft.nodes[node]["stop"]
        class_weights = draft.class_weights[node]
        j48_scan.make_offers(
            scan, index, lists, counts[slot], class_weights, n_labels, y, settings, table
        )
        column = j48_split.winning_column(scan.offers, n_labels, len(y))
        if column < 0:
            continue

        offer, values = scan.offers[column], columns[column]
        for branch in range(n_labels[column]):
            branches[branch] = scan.level_sizes[index.places[column, 0] + branch]
        adopt(draft, node, column, offer, branches, n_labels[column], settings)
        if n_labels[column] <= 0 and settings.lower_cuts:
            exactly = settings.numeric_test == AT_MOST
            draft.nodes[node]["cut"] = _lowered_cut(index, column, values, offer["cut"], exactly)
        largest = _divide_rows(draft, node, values, y, side, moved, tally)

        first, count = draft.nodes[node]["first_child"], draft.nodes[node]["n_children"]
        growing = False
        for child in range(first, first + count):
            growing |= j48_draft.may_split(draft, child, settings.min_weight)
        if not growing:
            continue
        _divide_lists(draft, node, index, copy, side)
        for offset in range(count):  # the largest goes in first, and so comes out last
            pending[top, 0] = first + (largest + offset) % count
            pending[top, 1], pending[top, 2] = slot + (offset > 0), offset > 0
            pending[top, 3] = 1 - copy
            top += 1
    return top


@helper
def _count(index: Index, rows: Codes, y: Codes, counts: Codes) -> None:
    """Count `rows` by class and level."""
    for label in range(counts.shape[0]):
        for level in range(counts.shape[1]):
            counts[label, level] = 0
    for row in rows:
        own, levels = counts[y[row]], index.level_of[row]
        for place in range(len(levels)):
            own[levels[place]] += 1


@helper
def _subtract(counts: Codes, parent_counts: Codes) -> None:
    for label in range(counts.shape[0]):
        for level in range(counts.shape[1]):
            parent_counts[label, level] -= counts[label, level]


@helper
def _lowered_cut(index: Index, column: int, values: Floats, cut: float, exactly: bool) -> float:
    """`j48_draft.lowered_cut` without a look at every row, where that is possible."""
    first, end = index.places[column, 0], index.places[column, 1]
    if end > first:
        return j48_draft.lowered_cut(index.levels_as_met[first:end], cut, exactly)
    order = index.order[index.places[column, 2]]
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
    draft: Draft, node: int, values: Floats, y: Codes, side: Codes, spare: Codes, tally: Codes
) -> int:
    """Part the node's rows in place, and note each row's branch. Return the largest branch."""
    parent, children = draft.nodes[node], j48_draft.children_of(draft, node)
    rows, n_classes = j48_draft.rows_of(draft, node)[0], draft.class_weights.shape[1]
    first, test, cut = parent["first_child"], parent["test"], parent["cut"]
    for cell in range(len(children) * n_classes):
        tally[cell] = 0
    for position in range(len(rows)):
        row = spare[position] = rows[position]
        taken = side[row] = np.uint32(branch_of(test, cut, values[row]))
        tally[taken * np.uint32(n_classes) + y[row]] += 1

    largest, start = 0, parent["start"]
    for branch in range(len(children)):
        child, size = children[branch], 0
        for label in range(n_classes):
            draft.class_weights[first + branch, label] = tally[branch * n_classes + label]
            size += int(tally[branch * n_classes + label])
        child["start"], child["stop"], child["total"] = start, start + size, size
        tally[branch] = start  # from here on, the branch's cursor
        start += size
        if size > children[largest]["total"]:
            largest = branch
    for position in range(len(rows)):
        row = spare[position]
        draft.rows[tally[side[row]]] = row
        tally[side[row]] += 1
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
