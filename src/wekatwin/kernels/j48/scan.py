"""What each column offers a J48 node whose rows all weigh 1: `split` for whole numbers.

Every x·ln x is then an entry of `table`. A first pass, which does not branch on the data, notes
the impurity after each cut. Most columns then fail to pay for their choice of cuts, and only the
others get the second pass, which picks a cut as WEKA does.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import TOLERANCE, exceeds, is_nominal
from wekatwin.kernels.compiler.jit import allocating_helper, helper
from wekatwin.kernels.j48 import split
from wekatwin.kernels.j48.index import END, FIRST, LIST, Index
from wekatwin.kernels.j48.mutable_tree import Records, Settings
from wekatwin.kernels.j48.split import LEAST_GAP, OFFER, Cut

#: By whether a cut is allowed, what to add to its impurity. A look-up cannot be mispredicted.
_BARRED = np.array([np.inf, 0.0])


class Scan(NamedTuple):
    """Working space."""

    offers: Records
    #: The node's rows at each level.
    level_sizes: Codes
    #: For each level that has rows: which it is, its value, and the rows up to it in its column.
    present: Codes
    values: Floats
    n_left: Codes
    #: The impurity that each cut leaves.
    after: Floats
    #: For sorted lists: what each row of each class, in turn, adds to the classes' x·ln x.
    steps: Floats
    cursors: Codes


@allocating_helper
def new_scan(n_columns: int, n_levels: int, n_rows: int, n_classes: int) -> Scan:
    return Scan(
        np.empty(n_columns, OFFER),
        np.empty(n_levels, np.uint32),
        np.empty(n_levels + 1, np.uint32),
        np.empty(n_levels, np.float64),
        np.empty(n_levels, np.uint32),
        np.empty(max(n_levels, n_rows), np.float64),
        np.empty(n_rows, np.float64),
        np.empty(n_classes, np.uint32),
    )


@helper
def make_offers(
    scan: Scan,
    index: Index,
    lists: tuple[int, int, int],
    n_originals: int,
    counts: Codes,
    class_weights: Floats,
    n_labels: Ints,
    y: Codes,
    settings: Settings,
    table: Floats,
) -> None:
    """Fill `scan.offers` from the node's classes × levels `counts`, and from its sorted `lists`:
    a copy of the index, a start and a stop."""
    copy, start, stop = lists
    n, cells = stop - start, 0.0
    for weight in class_weights:
        cells += table[int(weight)]
    before = table[n] - cells
    least = split.least_side(float(n), len(class_weights), settings.min_weight)
    fewest = max(1, int(least - TOLERANCE) + 1)  # rows on either side of a cut
    if exceeds(2 * least, float(n_originals)):  # WEKA compares a weight with a count here
        fewest = n
    for level in range(counts.shape[1]):
        scan.level_sizes[level] = 0
    for label in range(len(counts)):
        for level in range(counts.shape[1]):
            scan.level_sizes[level] += counts[label, level]

    _cut_levels(scan, index, counts, class_weights, n, table)
    end = 0
    for column in range(len(n_labels)):
        offer = scan.offers[column]
        offer["known"], offer["valid"] = n, False
        low, high = index.places[column, FIRST], index.places[column, END]
        if is_nominal(n_labels[column]):
            _offer_labels(offer, counts, scan.level_sizes, low, high, before, settings, table)
        elif high > low:
            first, best, n_candidates = end, before, 0
            while scan.n_left[end] < n:
                left = int(scan.n_left[end])
                parted = scan.values[end] + LEAST_GAP < scan.values[end + 1]
                allowed = parted & (min(left, n - left) >= fewest)
                scan.after[end] += _BARRED[np.uint64(allowed)]
                best = min(best, scan.after[end])
                n_candidates += allowed
                end += 1
            if _may_pay(before - best, n_candidates, settings, table):
                at, gain = _choose(scan.after[first:end], before, n)
                found = Cut(at, float(scan.n_left[first + max(at, 1) - 1]), gain, n_candidates)
                split.offer_cut(offer, scan.values[first:], found, float(n), settings, table)
            end += 1

    if len(index.order) == 0 or n < 2 * fewest:
        return
    _fill_steps(scan.steps, class_weights, table)
    for column in range(len(n_labels)):
        number = index.places[column, LIST]
        if number < 0:
            continue
        rows, values = index.rows[copy, number, start:stop], index.values[copy, number, start:stop]
        best, n_candidates = _cut_list(scan, rows, values, y, class_weights, cells, fewest, table)
        if _may_pay(before - best, n_candidates, settings, table):
            at, gain = _choose(scan.after[: n - fewest], before, n)
            found = Cut(at, float(at), gain, n_candidates)
            split.offer_cut(scan.offers[column], values, found, float(n), settings, table)


@helper
def _offer_labels(
    offer: Records,
    counts: Codes,
    level_sizes: Codes,
    low: int,
    high: int,
    before: float,
    settings: Settings,
    table: Floats,
) -> None:
    heavy, terms, cells = 0, 0.0, 0.0
    for size in level_sizes[low:high]:
        heavy += size >= settings.min_weight
        terms += table[size]
    if heavy < 2:
        return
    for label in range(len(counts)):
        for count in counts[label, low:high]:
            cells += table[count]
    n = float(offer["known"])
    gain = split.gain_of(before - (terms - cells), n, n)
    offer["valid"], offer["gain"] = True, gain
    offer["ratio"] = split.gain_ratio(gain, terms, n, n, table)


@helper
def _cut_levels(
    scan: Scan, index: Index, counts: Codes, class_weights: Floats, n: int, table: Floats
) -> None:
    """List the levels that have rows, of all numeric columns at once, and cut after each."""
    present, n_left, after, count = scan.present, scan.n_left, scan.after, 0
    for level in range(len(index.levels)):
        present[np.uint64(count)] = level
        count += scan.level_sizes[level] != 0
    left = 0
    for place in range(count):
        left += int(scan.level_sizes[present[place]])
        scan.values[place], n_left[place] = index.levels[present[place]], left
        after[place] = table[np.uint64(left)] + table[np.uint64(n - left)]
        left *= left < n  # 0 at a column's end, with no branch to mispredict
    for label in range(len(counts)):
        own, whole, left = counts[label], int(class_weights[label]), 0
        if whole == 0:
            continue
        for place in range(count):
            left += int(own[present[place]])
            after[place] -= table[np.uint64(left)] + table[np.uint64(whole - left)]
            left &= -int(n_left[place] < n)  # likewise


@helper
def _fill_steps(steps: Floats, class_weights: Floats, table: Floats) -> None:
    first = 0
    for weight in class_weights:
        whole = int(weight)
        for went in range(whole):
            gained, lost = table[went + 1] - table[went], table[whole - went]
            steps[first + went] = gained - (lost - table[whole - went - 1])
        first += whole


@helper
def _cut_list(
    scan: Scan,
    rows: Codes,
    values: Floats,
    y: Codes,
    class_weights: Floats,
    cells: float,
    fewest: int,
    table: Floats,
) -> tuple[float, int]:
    """Cut after each row. Return the least impurity, and the number of allowed cuts."""
    cursors, n, first = scan.cursors, len(rows), 0
    for label in range(len(cursors)):
        cursors[label] = first
        first += int(class_weights[label])
    best, n_candidates = np.inf, 0
    for place in range(n - fewest):
        own = y[rows[place]]
        cells += scan.steps[cursors[own]]  # its rounding is far below the tolerance on a gain
        cursors[own] += 1
        allowed = (values[place] + LEAST_GAP < values[place + 1]) & (place + 1 >= fewest)
        after = table[place + 1] + table[np.uint64(n - 1 - place)] - cells
        scan.after[place] = after = after + _BARRED[np.uint64(allowed)]
        best = after if after < best else best
        n_candidates += allowed
    return best, n_candidates


@helper
def _may_pay(drop: float, n_candidates: int, settings: Settings, table: Floats) -> bool:
    """Whether the best drop in impurity reaches the penalty, which is ln `n_candidates`."""
    return drop > 0 and (drop * n_candidates >= table[n_candidates] or not settings.penalise_cuts)


@helper
def _choose(after: Floats, before: float, n: int) -> tuple[int, float]:
    """Return the chosen cut's place + 1 (0 for none), and its gain."""
    at, best_gain, needed = 0, 0.0, before
    for place in range(len(after)):
        if after[place] < needed:
            gain = split.gain_of(before - after[place], float(n), float(n))
            if exceeds(gain, best_gain):
                at, best_gain, needed = place + 1, gain, after[place]
    return at, best_gain
